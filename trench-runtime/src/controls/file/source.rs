//! Reads what a mapping reads.

use toml::de::DeTable;
use trench_level::Error;
use trench_level::shared::{choices, excerpt, members, one_or_many};

use super::document::{Document, Item};
use crate::controls::{Axis, Button, Source};

const KEYS: [&str; 5] = ["button", "digital", "analog", "delta", "pointer"];

pub(super) fn read(document: &Document, mapping: &Item, table: &DeTable) -> Result<Source, Error> {
    let mut sources = members(table).filter(|(key, ..)| KEYS.contains(key));
    let (key, _, item) = sources.next().ok_or_else(|| {
        let help = format!("give it one of `{}`", KEYS.join("`, `"));
        document.error(mapping, "this mapping reads no control").help(help)
    })?;
    if let Some((second, _, item)) = sources.next() {
        let message = format!("this mapping has both `{key}` and `{second}`");
        return Err(document.error(item, message).help(ONE_EACH));
    }
    match key {
        "button" if item.get_ref().is_array() => {
            Err(document.expected(item, "one button").help(ONE_EACH))
        }
        "button" if document.control::<Axis>(item).is_ok() => {
            Err(document.expected(item, "a button, and this is an axis").help(AXIS_AS_BUTTON))
        }
        "button" => document.control(item).map(Source::Boolean),
        "digital" => digital(document, item),
        "analog" => match one_or_many(item) {
            [x] => Ok(Source::Analog { x: document.control(x)?, y: None }),
            [x, y] => Ok(Source::Analog { x: document.control(x)?, y: Some(document.control(y)?) }),
            _ => Err(document.expected(item, "one or two axes")),
        },
        "delta" => one_of(document, item, &[("mouse", Source::Motion), ("wheel", Source::Wheel)]),
        _ => one_of(document, item, &[("mouse", Source::Pointer)]),
    }
}

const AXIS_AS_BUTTON: &str =
    "write `analog`, with the trigger `on_key_down` if it is to be a press";
const ONE_EACH: &str = "write a mapping for each, with the same `action`";

fn digital(document: &Document, item: &Item) -> Result<Source, Error> {
    if !item.get_ref().is_table() {
        return Ok(Source::Digital { x: pair(document, item)?, y: None });
    }
    let table = document.table(item, "`digital`", &["x", "y"])?;
    let x = table.get("x").ok_or_else(|| {
        let help = "write a single pair as `x`; the modifier `swizzle` moves it to y";
        document.error(item, "`digital` has no `x`").help(help)
    })?;
    let y = table.get("y").map(|y| pair(document, y));
    Ok(Source::Digital { x: pair(document, x)?, y: y.transpose()? })
}

fn pair(document: &Document, item: &Item) -> Result<[Button; 2], Error> {
    match one_or_many(item) {
        [negative, positive] => Ok([document.control(negative)?, document.control(positive)?]),
        _ => {
            Err(document.expected(item, r#"two buttons, negative first, such as ["KeyA", "KeyD"]"#))
        }
    }
}

fn one_of(document: &Document, item: &Item, options: &[(&str, Source)]) -> Result<Source, Error> {
    let typed = document.name(item)?;
    let found = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed));
    found.map(|&(_, source)| source).ok_or_else(|| {
        let names: Vec<_> = options.iter().map(|&(name, _)| name).collect();
        let message = format!("there is no source `{}`", excerpt(typed));
        document.error(item, message).help(choices(typed, &names))
    })
}
