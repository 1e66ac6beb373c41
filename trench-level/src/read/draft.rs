//! The level that a reader is filling in, and the rules that all formats share.

use super::limits::{MAX_ENTITIES, MAX_ITEMS, SPLIT};
use super::text::{Lines, excerpt};
use super::{Error, wire};
use crate::{Code, Connection, Entity, Finding, Level, Property, Up};

pub(super) struct Draft<'a> {
    pub(super) level: Level,
    pub(super) lines: Lines<'a>,
    /// The entities of the file so far, those left out included.
    entities: usize,
    items: usize,
}

impl<'a> Draft<'a> {
    pub(super) fn new(text: &'a str, up: Up) -> Self {
        let level = Level { up, ..Level::default() };
        Self { level, lines: Lines::new(text), entities: 0, items: 0 }
    }

    /// Starts the file's next entity.
    pub(super) fn entity(&mut self, offset: usize) -> Result<Entity, Error> {
        let line = self.lines.at(offset);
        self.count(2, line)?;
        self.entities += 1;
        if self.entities > MAX_ENTITIES {
            let message = format!("the file has over {MAX_ENTITIES} entities");
            return Err(Error::broken(line, message).help(SPLIT));
        }
        Ok(Entity { index: self.entities - 1, line, ..Entity::default() })
    }

    pub(super) fn property(
        &mut self,
        entity: &mut Entity,
        (key, value): (&str, String),
        offset: usize,
    ) -> Result<(), Error> {
        let line = self.lines.at(offset);
        self.count(1, line)?;
        entity.properties.push(Property { key: key.trim_ascii().to_owned(), value, line });
        Ok(())
    }

    /// Adds the connection that `read` makes for a line, or else its finding.
    pub(super) fn connection(
        &mut self,
        entity: &mut Entity,
        offset: usize,
        read: impl FnOnce(u32) -> Result<Connection, Finding>,
    ) -> Result<(), Error> {
        let line = self.lines.at(offset);
        self.count(2, line)?;
        wire::attach(read(line), &mut entity.connections, &mut self.level.findings);
        Ok(())
    }

    /// Adds a finished entity to the level.
    pub(super) fn keep(&mut self, mut entity: Entity) -> Result<(), Error> {
        self.count(entity.groups.len(), entity.line)?;
        if admit(&mut entity, &mut self.level.findings) {
            self.level.entities.push(entity);
        }
        Ok(())
    }

    /// The level of an editor that always saves a world, so that no entity means a lost file.
    pub(super) fn finish_some(self) -> Result<Level, Error> {
        if self.entities == 0 {
            let error = Error::broken(1, "the file holds no entity, not even the world");
            return Err(error.help("it is empty, cut short or in another format"));
        }
        Ok(self.level)
    }

    /// Counts things that take memory.
    pub(super) fn count(&mut self, items: usize, line: u32) -> Result<(), Error> {
        self.items += items;
        if self.items > MAX_ITEMS {
            let message = format!("the file has over {MAX_ITEMS} keys and other items");
            return Err(Error::broken(line, message).help(SPLIT));
        }
        Ok(())
    }
}

/// Finishes an entity, and says whether it belongs in the level.
pub(super) fn admit(entity: &mut Entity, findings: &mut Vec<Finding>) -> bool {
    if entity.class.is_empty() {
        let message = "this entity has no `classname`, and is left out";
        findings.push(Finding::new(Code::BadProperty, entity.line, message));
        return false;
    }
    if entity.class.eq_ignore_ascii_case("func_instance") {
        let file = entity.get("file").unwrap_or_default();
        findings.push(instance("func_instance", file, entity.line));
    }
    entity.properties.shrink_to_fit();
    entity.connections.shrink_to_fit();
    true
}

/// Says that an editor's reference to another file is not followed.
pub(super) fn instance(kind: &str, file: &str, line: u32) -> Finding {
    let message = format!("`{kind}` is not carried out, so `{}` is not loaded", excerpt(file));
    Finding::new(Code::Unsupported, line, message)
        .help("merge the instance into the level in the editor")
}
