//! Reads contexts and mappings.

use std::time::Duration;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use trench_level::shared::{self, excerpt, members, one_or_many};
use trench_level::{Connection, Error};

use super::comments::Comments;
use super::document::{Document, Item};
use super::{setup, source};
use crate::controls::{Bindings, Context, Control, Mapping};
use crate::stage::unknown_word;
use crate::{Target, ValueType};

const CONTEXT_FIELDS: &[&str] = &["name", "exclusive", "mapping"];
const MAPPING_FIELDS: &[&str] = &[
    "action",
    "button",
    "digital",
    "analog",
    "delta",
    "pointer",
    "modifiers",
    "triggers",
    "requires",
    "unless",
    "cooldown",
    "passthrough",
    "connections",
];
const CONNECTION_FIELDS: &[&str] = &["target", "input", "parameter", "delay", "times"];

pub(super) fn bindings(text: &str) -> Result<Bindings, Error> {
    let document = Document::new(text);
    let root = DeTable::parse(text).map_err(|error| {
        let line = error.span().map_or(0, |span| document.line(span.start));
        Error::syntax(text, line, error.message())
    })?;
    document.check_keys(root.get_ref(), "a bindings file", &["context"])?;
    // A file that was emptied by mistake must not take a player's controls away.
    let contexts = root.get_ref().get("context").ok_or_else(|| {
        Error::broken(0, "the file has no `[[context]]`").help("it is empty or cut short")
    })?;

    let mut reader = Reader { document, comments: Comments::new(text), tables: 0 };
    let mut bindings = Bindings::default();
    for item in one_or_many(contexts) {
        if let Some(first) = bindings.insert(reader.context(item)?) {
            let message = format!("there are two contexts named `{}`", excerpt(first.name()));
            return Err(reader.document.error(item, message));
        }
    }
    bindings.comments = reader.comments.take_through(u32::MAX);
    Ok(bindings)
}

struct Reader<'a> {
    document: Document<'a>,
    comments: Comments<'a>,
    tables: usize,
}

impl Reader<'_> {
    fn context(&mut self, item: &Item) -> Result<Context, Error> {
        let document = &self.document;
        let table = document.table(item, "a context", CONTEXT_FIELDS)?;
        let name =
            table.get("name").ok_or_else(|| document.error(item, "this context has no `name`"))?;
        let mut context = Context::new(document.name(name)?);
        context.exclusive = table.get("exclusive").map_or(Ok(false), |flag| document.flag(flag))?;
        context.comments = self.keep(item, table)?;
        for mapping in table.get("mapping").map(one_or_many).unwrap_or_default() {
            context.mappings.push(self.mapping(mapping)?);
        }
        Ok(context)
    }

    fn mapping(&mut self, item: &Item) -> Result<Mapping, Error> {
        let document = &self.document;
        let table = document.table(item, "a mapping", MAPPING_FIELDS)?;
        let action = table
            .get("action")
            .ok_or_else(|| document.error(item, "this mapping has no `action`"))?;
        let action = document.name(action)?;
        let mut mapping = Mapping::new(action, source::read(document, item, table)?);
        for (key, _, item) in members(table) {
            match key {
                "modifiers" => {
                    mapping.modifiers = document.list(item, |one| setup::read(document, one))?;
                }
                "triggers" => {
                    mapping.triggers = document.list(item, |one| setup::read(document, one))?;
                }
                "requires" => mapping.requires = document.list(item, |one| held(document, one))?,
                "unless" => mapping.unless = document.list(item, |one| held(document, one))?,
                "passthrough" => mapping.passthrough = document.flag(item)?,
                "cooldown" => {
                    mapping.cooldown = setup::strict(document, item, Duration::KIND)
                        .map(|value| Duration::from_value(&value))?
                        .map_err(|why| document.error(item, format!("`cooldown`: {why}")))?;
                }
                "connections" => {
                    mapping.connections =
                        document.list(item, |one| connection(document, one, action))?;
                }
                _ => {}
            }
        }
        if let Some(both) = mapping.requires.iter().find(|one| mapping.unless.contains(one)) {
            let message =
                format!("`{both}` is in both `requires` and `unless`, so this never fires");
            return Err(document.error(item, message));
        }
        mapping.comments = self.keep(item, table)?;
        Ok(mapping)
    }

    /// Counts a table, and gives it the comments above and within it.
    fn keep(&mut self, item: &Item, table: &DeTable) -> Result<Vec<String>, Error> {
        self.tables += 1;
        if self.tables > Bindings::MAX_TABLES {
            let message =
                format!("the file has over {} contexts and mappings", Bindings::MAX_TABLES);
            return Err(self.document.error(item, message));
        }
        let own = members(table).filter(|&(key, ..)| key != "mapping");
        let end = own.map(|(.., value)| value.span().end).max().unwrap_or_default();
        Ok(self.comments.take_through(self.document.line(end)))
    }
}

fn held(document: &Document, item: &Item) -> Result<Control, Error> {
    let control = Some(document.control::<Control>(item)?).filter(|control| control.can_be_held());
    control.ok_or_else(|| document.expected(item, "a button or an axis, which can be held"))
}

/// Reads it as a level's connection, whose output is the action.
fn connection(document: &Document, item: &Item, action: &str) -> Result<Connection, Error> {
    let mut table = document.table(item, "a mapping's connection", CONNECTION_FIELDS)?.clone();
    let output = DeValue::String(action.into());
    table.insert(Spanned::new(item.span(), "output".into()), Spanned::new(item.span(), output));
    let line = document.line(item.span().start);
    let read = shared::connection(&DeValue::Table(table), line).and_then(|wire| {
        wire.target.parse::<Target>().map_err(|_| unknown_word(&wire.target))?;
        Ok(wire)
    });
    read.map_err(|finding| {
        let mut error = Error::broken(line, finding.message);
        error.help = finding.help;
        error
    })
}
