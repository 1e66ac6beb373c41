//! Takes TOML values apart, with errors that give the line.

use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use trench_level::Error;
use trench_level::shared::{Lines, choices, excerpt, members, one_or_many};

use crate::Value;
use crate::controls::{Bindings, UnknownName};

pub(super) type Item<'a> = Spanned<DeValue<'a>>;

pub(super) struct Document<'a> {
    lines: Lines<'a>,
}

impl<'a> Document<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { lines: Lines::new(text) }
    }

    pub(super) fn line(&self, offset: usize) -> u32 {
        self.lines.at(offset)
    }

    pub(super) fn error(&self, item: &Item, message: impl Into<String>) -> Error {
        Error::broken(self.line(item.span().start), message)
    }

    pub(super) fn expected(&self, item: &Item, wanted: &str) -> Error {
        self.error(item, format!("expected {wanted}"))
    }

    pub(super) fn unknown(&self, item: &Item, unknown: &UnknownName, otherwise: &str) -> Error {
        let help = unknown.help().unwrap_or_else(|| otherwise.to_owned());
        self.error(item, unknown.message()).help(help)
    }

    /// A table whose keys are all among `known`.
    pub(super) fn table<'v>(
        &self,
        item: &'v Item,
        owner: &str,
        known: &[&str],
    ) -> Result<&'v DeTable<'v>, Error> {
        let table = item.get_ref().as_table();
        let table = table.ok_or_else(|| self.error(item, format!("{owner} must be a table")))?;
        self.check_keys(table, owner, known).map(|()| table)
    }

    pub(super) fn check_keys(
        &self,
        table: &DeTable,
        owner: &str,
        known: &[&str],
    ) -> Result<(), Error> {
        members(table).find(|(key, ..)| !known.contains(key)).map_or(Ok(()), |(key, at, _)| {
            let message = format!("{owner} has no field `{}`", excerpt(key));
            Err(Error::broken(self.line(at), message).help(choices(key, known)))
        })
    }

    pub(super) fn name<'v>(&self, item: &'v Item) -> Result<&'v str, Error> {
        let name = item.get_ref().as_str().map(str::trim).filter(|name| !name.is_empty());
        name.ok_or_else(|| self.expected(item, "a name in quotes"))
    }

    pub(super) fn flag(&self, item: &Item) -> Result<bool, Error> {
        item.get_ref().as_bool().ok_or_else(|| self.expected(item, "true or false"))
    }

    pub(super) fn control<T: FromStr<Err = UnknownName>>(&self, item: &Item) -> Result<T, Error> {
        let names = "names are like `KeyW`, `Space`, `MouseLeft` and `PadSouth` for buttons, \
            and `LeftStickX` for axes";
        self.name(item)?.parse().map_err(|unknown| self.unknown(item, &unknown, names))
    }

    /// Reads each item of a list. One item may stand without brackets.
    pub(super) fn list<T>(
        &self,
        item: &Item,
        read: impl FnMut(&Item) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let items = one_or_many(item);
        if items.len() > Bindings::MAX_LIST {
            return Err(
                self.error(item, format!("this list has over {} items", Bindings::MAX_LIST))
            );
        }
        items.iter().map(read).collect()
    }

    /// A property's value. TOML has no null, so `{}` stands for it.
    pub(super) fn value(&self, item: &Item) -> Result<Value, Error> {
        let value = match item.get_ref() {
            DeValue::String(text) => Some(Value::Text((**text).into())),
            DeValue::Boolean(flag) => Some(Value::Bool(*flag)),
            DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix()).ok().map(Value::Int),
            DeValue::Float(number) => number.as_str().parse().ok().map(Value::Float),
            DeValue::Array(items) => {
                return items
                    .iter()
                    .map(|item| self.value(item))
                    .collect::<Result<_, _>>()
                    .map(Value::List);
            }
            DeValue::Table(table) => table.is_empty().then_some(Value::Null),
            DeValue::Datetime(_) => None,
        };
        value.ok_or_else(|| self.expected(item, "text, a 64-bit number, a bool or an array"))
    }
}
