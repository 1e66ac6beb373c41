//! Reads a trigger or a modifier.

use trench_level::Error;
use trench_level::shared::{choices, excerpt, members};

use super::document::{Document, Item};
use crate::controls::Setup;
use crate::controls::setup::{Field, Part};
use crate::name::fold;
use crate::{Kind, Value};

pub(super) fn read<T: Part + ?Sized>(document: &Document, item: &Item) -> Result<Setup<T>, Error> {
    let table = item.get_ref().as_table();
    let name = table.map_or(Some(item), |table| table.get("type"));
    let name =
        name.ok_or_else(|| document.error(item, format!("this {} has no `type`", T::NOUN)))?;
    let mut setup = named::<T>(document, name)?;
    let owner = setup.name();

    for (key, _, item) in table.into_iter().flat_map(members).filter(|&(key, ..)| key != "type") {
        let Some(field) = setup.fields().find(|field| field.answers_to(key)) else {
            let names: Vec<_> = setup.fields().map(Field::name).collect();
            let names: Vec<_> = names.iter().map(String::as_str).collect();
            let help = if names.is_empty() { "it has none".into() } else { choices(key, &names) };
            let message = format!("`{owner}` has no property `{}`", excerpt(key));
            return Err(document.error(item, message).help(help));
        };
        let wrong =
            |why: &str| document.error(item, format!("`{}` of `{owner}`{why}", field.name()));
        if setup.settings().iter().any(|(set, _)| set.name() == field.name()) {
            return Err(wrong(" is set twice"));
        }
        let value = strict(document, item, field.property.ty.kind)?;
        setup.set(field, &value).map_err(|why| wrong(&format!(": {why}")))?;
    }
    setup.instance().check().map_err(|why| document.error(item, format!("`{owner}`: {why}")))?;
    Ok(setup)
}

fn named<T: Part + ?Sized>(document: &Document, item: &Item) -> Result<Setup<T>, Error> {
    let typed = document.name(item)?;
    let mut all: Vec<_> = T::registered().collect();
    all.sort_unstable_by_key(|def| (def.names.name, def.path));
    let folded = fold(typed);
    let mut found = all.iter().filter(|def| fold(def.names.name) == folded);
    match (found.next(), found.next()) {
        (Some(def), None) => Ok(Setup::new(def)),
        (Some(one), Some(other)) => {
            let message = format!("`{typed}` names both `{}` and `{}`", one.path, other.path);
            let help = format!("rename one with `#[{}(name = \"...\")]`", T::NOUN);
            Err(document.error(item, message).help(help))
        }
        (None, _) => {
            let names: Vec<_> = all.iter().map(|def| def.names.name).collect();
            let message = format!("there is no {} `{}`", T::NOUN, excerpt(typed));
            Err(document.error(item, message).help(choices(typed, &names)))
        }
    }
}

/// A value, unless converting it to `kind` would quietly make another of it.
pub(super) fn strict(document: &Document, item: &Item, kind: Kind) -> Result<Value, Error> {
    let value = document.value(item)?;
    let scalar = match &value {
        Value::Text(text) => Value::parse(text),
        other => other.clone(),
    };
    match (kind, scalar) {
        (Kind::Integer, Value::Float(number)) if number.fract() != 0.0 => {
            Err(document.expected(item, "a whole number"))
        }
        (Kind::Integer | Kind::Float, Value::Bool(_)) => Err(document.expected(item, "a number")),
        (Kind::Float, Value::Text(text)) if text.contains(',') => {
            Err(document.expected(item, "a number").help("write a fraction with a point, as 0.5"))
        }
        (Kind::Bool, Value::Float(_) | Value::Int(..0 | 2..)) => {
            Err(document.expected(item, "true or false"))
        }
        _ => Ok(value),
    }
}
