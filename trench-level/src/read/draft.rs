//! The level that a reader is filling in, and the rules that all formats share.

use super::text::{Lines, excerpt};
use super::{Error, MAX_ITEMS, wire};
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
        self.count(line)?;
        self.entities += 1;
        Ok(Entity { index: self.entities - 1, line, ..Entity::default() })
    }

    pub(super) fn property(
        &mut self,
        entity: &mut Entity,
        (key, value): (&str, String),
        offset: usize,
    ) -> Result<(), Error> {
        let line = self.lines.at(offset);
        self.count(line)?;
        entity.properties.push(Property { key: key.trim().to_owned(), value, line });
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
        self.count(line)?;
        wire::attach(read(line), &mut entity.connections, &mut self.level.findings);
        Ok(())
    }

    /// Adds a finished entity to the level.
    pub(super) fn keep(&mut self, entity: Entity) {
        if entity.class.is_empty() {
            let message = "this entity has no `classname`, and is left out";
            return self.level.findings.push(Finding::new(Code::BadProperty, entity.line, message));
        }
        if entity.class.eq_ignore_ascii_case("func_instance") {
            self.instance("func_instance", entity.get("file").unwrap_or_default(), entity.line);
        }
        self.level.entities.push(entity);
    }

    /// Reports that an editor's reference to another file is not followed.
    pub(super) fn instance(&mut self, kind: &str, file: &str, line: u32) {
        let message = format!("`{kind}` is not carried out, so `{}` is not loaded", excerpt(file));
        let finding = Finding::new(Code::Unsupported, line, message);
        self.level.findings.push(finding.help("merge the instance into the level in the editor"));
    }

    /// The level of an editor that always saves a world, so that no entity means a lost file.
    pub(super) fn finish_some(self) -> Result<Level, Error> {
        if self.entities == 0 {
            let error = Error::broken(1, "the file holds no entity, not even the world");
            return Err(error.help("it is empty, cut short or in another format"));
        }
        Ok(self.level)
    }

    /// Counts one thing that takes memory.
    pub(super) fn count(&mut self, line: u32) -> Result<(), Error> {
        self.items += 1;
        if self.items > MAX_ITEMS {
            let message = format!("over {MAX_ITEMS} entities, keys, connections and brushes");
            return Err(Error::broken(line, message).help("split it into several levels"));
        }
        Ok(())
    }
}
