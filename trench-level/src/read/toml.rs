//! trench's own format.

use std::ops::Range;

use glam::Vec3;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::draft::Draft;
use super::limits::too_deep;
use super::text::{choices, excerpt, name};
use super::{Error, sections, wire};
use crate::{Bounds, Connection, Entity, Finding, Format, Level, Up};

type Value<'a> = Spanned<DeValue<'a>>;

const LEVEL_FIELDS: &[&str] = &["entity", "up", "unlinked"];
const ENTITY_FIELDS: &[&str] = &[
    "class",
    "targetname",
    "parent",
    "groups",
    "position",
    "angles",
    "bounds",
    "properties",
    "connections",
];

pub(super) fn read(text: &str) -> Result<Level, Error> {
    let mut reader = Reader { text, draft: Draft::new(text, Up::Y), base: 0 };
    sections::each(text, |section| reader.section(section))?;
    Ok(reader.draft.level)
}

struct Reader<'a> {
    text: &'a str,
    draft: Draft<'a>,
    /// Where the section being read starts. The parser's offsets count from there.
    base: usize,
}

impl Reader<'_> {
    fn section(&mut self, section: Range<usize>) -> Result<(), Error> {
        self.base = section.start;
        let document = DeTable::parse(&self.text[section]).map_err(|error| {
            let line = self.draft.lines.at(self.base + error.span().map_or(0, |span| span.start));
            match error.message() {
                message if message.contains("recurs") => Error::broken(line, too_deep()),
                message => Error::syntax(self.text, line, message),
            }
        })?;
        for (key, at, value) in members(document.get_ref()) {
            match key {
                "up" => self.draft.level.up = self.choice(value, [("y", Up::Y), ("z", Up::Z)])?,
                "unlinked" => {
                    let formats = [("vmf", Format::Vmf), ("map", Format::Map)];
                    self.draft.level.unlinked = Some(self.choice(value, formats)?);
                }
                "entity" => {
                    let entities = value.get_ref().as_array();
                    for entity in entities.ok_or_else(|| self.expected(value, "`[[entity]]`"))? {
                        self.entity(entity)?;
                    }
                }
                _ => return Err(self.unknown("a level", key, at, LEVEL_FIELDS)),
            }
        }
        Ok(())
    }

    fn entity(&mut self, table: &Value) -> Result<(), Error> {
        let mut entity = self.draft.entity(self.base + table.span().start)?;
        for (key, at, value) in members(self.table(table)?) {
            match key {
                "class" => entity.class = self.name(value)?.unwrap_or_default(),
                "targetname" => entity.targetname = self.name(value)?,
                "parent" => entity.parent = self.name(value)?,
                "groups" => {
                    for group in one_or_many(value) {
                        entity.groups.extend(self.name(group)?);
                    }
                }
                "position" => entity.position = self.vector(value)?,
                "angles" => entity.angles = self.vector(value)?,
                "bounds" => entity.bounds = Some(self.bounds(value)?),
                "properties" => self.properties(&mut entity, value)?,
                "connections" => {
                    for wire in one_or_many(value) {
                        let read = |line| connection(wire.get_ref(), line);
                        self.draft.connection(&mut entity, self.base + wire.span().start, read)?;
                    }
                }
                _ => {
                    let mut error = self.unknown("an entity", key, at, ENTITY_FIELDS);
                    if crate::nearest(key, ENTITY_FIELDS.iter().copied()).is_none() {
                        error.help = error
                            .help
                            .map(|help| help + "; a key of its class goes in `properties`");
                    }
                    return Err(error);
                }
            }
        }
        if entity.class.is_empty() {
            return Err(Error::broken(entity.line, "this entity has no `class`"));
        }
        self.draft.keep(entity)
    }

    /// Reads one table, or a list of them, which is how a key repeats.
    fn properties(&mut self, entity: &mut Entity, tables: &Value) -> Result<(), Error> {
        for table in one_or_many(tables) {
            for (key, at, value) in members(self.table(table)?) {
                let text = text(value.get_ref())
                    .ok_or_else(|| self.expected(value, "text, a number, a bool or an array"))?;
                self.draft.property(entity, (key, text), self.base + at)?;
            }
        }
        Ok(())
    }

    fn table<'v>(&self, value: &'v Value) -> Result<&'v DeTable<'v>, Error> {
        value.get_ref().as_table().ok_or_else(|| self.expected(value, "a table"))
    }

    fn name(&self, value: &Value) -> Result<Option<String>, Error> {
        value.get_ref().as_str().map(name).ok_or_else(|| self.expected(value, "a name in quotes"))
    }

    fn choice<T>(&self, value: &Value, options: [(&str, T); 2]) -> Result<T, Error> {
        let typed = self.name(value)?.unwrap_or_default();
        let wanted = format!("\"{}\" or \"{}\"", options[0].0, options[1].0);
        let found = options.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed));
        found.map(|(_, option)| option).ok_or_else(|| self.expected(value, &wanted))
    }

    fn vector(&self, value: &Value) -> Result<Vec3, Error> {
        let axis = |value: &Value| number(value.get_ref())?.parse().ok();
        let vector = || match one_or_many(value) {
            [x, y, z] => Some(Vec3::new(axis(x)?, axis(y)?, axis(z)?)),
            _ => None,
        };
        let finite = vector().filter(|vector| vector.is_finite());
        finite.ok_or_else(|| self.expected(value, "three numbers, such as [0, 64, 0]"))
    }

    fn bounds(&self, value: &Value) -> Result<Bounds, Error> {
        let table = self.table(value)?;
        match (table.get("min"), table.get("max"), table.len()) {
            (Some(min), Some(max), 2) => {
                Ok(Bounds { min: self.vector(min)?, max: self.vector(max)? })
            }
            _ => Err(self.expected(value, "`min` and `max`")),
        }
    }

    fn unknown(&self, owner: &str, key: &str, at: usize, known: &[&str]) -> Error {
        let message = format!("{owner} has no field `{}`", excerpt(key));
        self.error(at, message).help(choices(key, known))
    }

    fn expected(&self, value: &Value, wanted: &str) -> Error {
        self.error(value.span().start, format!("expected {wanted}"))
    }

    fn error(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::broken(self.draft.lines.at(self.base + offset), message)
    }
}

/// A sound connection from its table.
pub fn connection(value: &DeValue, line: u32) -> Result<Connection, Finding> {
    let table = value.as_table().ok_or_else(|| {
        wire::bad(line, "a connection is a table")
            .help(r#"write { output = "...", target = "...", input = "..." }"#)
    })?;
    let fields = members(table).map(|(key, _, value)| {
        let fits = key == "parameter" || !value.get_ref().is_array();
        (key, text(value.get_ref()).filter(|_| fits))
    });
    wire::named(fields, line)
}

/// Each key with its offset and its value, in the order they were written.
pub fn members<'v>(table: &'v DeTable) -> impl Iterator<Item = (&'v str, usize, &'v Value<'v>)> {
    let members = table.iter().map(|(key, value)| (&**key.get_ref(), key.span().start, value));
    let mut members: Vec<_> = members.collect();
    members.sort_unstable_by_key(|&(_, at, _)| at);
    members.into_iter()
}

/// The items of an array, or else the value itself.
pub fn one_or_many<'v>(value: &'v Value) -> &'v [Value<'v>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array)
}

/// A value as the text that an editor would hold. An array becomes JSON.
fn text(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Boolean(flag) => Some(flag.to_string()),
        DeValue::Datetime(date) => Some(date.to_string()),
        DeValue::Integer(_) | DeValue::Float(_) => number(value),
        DeValue::Array(items) => {
            let items: Option<Vec<_>> = items.iter().map(|item| json(item.get_ref())).collect();
            Some(format!("[{}]", items?.join(", ")))
        }
        DeValue::Table(_) => None,
    }
}

fn json(value: &DeValue) -> Option<String> {
    let text = text(value)?;
    match value {
        DeValue::String(_) | DeValue::Datetime(_) => serde_json::to_string(&text).ok(),
        DeValue::Float(_) if text.ends_with(char::is_alphabetic) => None,
        _ => Some(text.trim_start_matches('+').to_owned()),
    }
}

/// A number as typed, except for the forms that only TOML reads: `1_000` and `0xff`.
fn number(value: &DeValue) -> Option<String> {
    match value {
        DeValue::Float(float) => Some(float.as_str().to_owned()),
        DeValue::Integer(integer) if integer.radix() == 10 => Some(integer.as_str().to_owned()),
        DeValue::Integer(integer) => {
            u128::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n.to_string())
        }
        _ => None,
    }
}
