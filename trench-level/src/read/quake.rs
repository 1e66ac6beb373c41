//! A `.map` has only keys, and its class decides which of them are connections.

use serde::de::IgnoredAny;

use super::text::excerpt;
use super::wire;
use crate::{Classes, Connection, Entity, Finding, Level, Property};

pub(super) fn link(level: &mut Level, classes: &dyn Classes) {
    for entity in &mut level.entities {
        let mut wires = outputs(entity, classes);
        if classes.has_output(&entity.class, "triggered") {
            wires.extend(quake_links(entity, classes));
        }
        for read in wires {
            wire::attach(read, &mut entity.connections, &mut level.findings);
        }
    }
}

type Wires = Vec<Result<Connection, Finding>>;

/// Takes out the keys that are outputs, in the order of their `#n`.
fn outputs(entity: &mut Entity, classes: &dyn Classes) -> Wires {
    let is_wire = |Property { key, value, .. }: &mut Property| {
        numbered(key).is_some()
            || classes.has_output(&entity.class, key)
                && (value.contains(',') || !classes.has_property(&entity.class, key))
    };
    let keys: Vec<_> = entity.properties.extract_if(.., is_wire).collect();
    let mut wires = Vec::new();
    for Property { key, value, line } in &keys {
        match numbered(key) {
            Some((output, n)) => wires.push((Some(n), connection(output, value, *line))),
            // An editor may save every key of the class, wired or not.
            None if value.trim().is_empty() => {}
            None => wires.push((None, connection(key, value, *line))),
        }
    }
    wires.sort_by_key(|&(n, _)| n);
    wires.into_iter().map(|(_, wire)| wire).collect()
}

/// Splits `pressed#2`.
fn numbered(key: &str) -> Option<(&str, u64)> {
    let (output, n) = key.rsplit_once('#')?;
    Some((output, n.trim().parse().ok()?))
}

/// Reads `target,input[,parameter[,delay[,times]]]`.
fn connection(output: &str, value: &str, line: u32) -> Result<Connection, Finding> {
    let (target, rest) = field(value);
    let (input, rest) = field(rest);
    let (parameter, rest) = array(rest).unwrap_or_else(|| field(rest));
    let (delay, rest) = field(rest);
    let (times, surplus) = field(rest);
    if !surplus.trim().is_empty() {
        return Err(wire::bad(line, format!("`{}` has over five fields", excerpt(value)))
            .help(r#"write a parameter that has commas as a JSON array, such as ["a, b"]"#));
    }
    let read = wire::connection([output, target, input, parameter, delay, times], line);
    let is_word = |field: &str| field.trim_start().starts_with(char::is_alphabetic);
    let spills = !parameter.trim().is_empty() && (is_word(delay) || is_word(times));
    read.map_err(|finding| match finding.help {
        Some(_) if spills => finding.help(
            r#"a comma ends the parameter; several arguments go in a JSON array, such as [2, "fire"]"#,
        ),
        Some(_) => finding,
        None => {
            finding.help(format!("`{}` is read as an output; write target,input", excerpt(output)))
        }
    })
}

fn field(text: &str) -> (&str, &str) {
    text.split_once(',').unwrap_or((text, ""))
}

/// As [`field`], for one that is a JSON array.
fn array(text: &str) -> Option<(&str, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Vec<IgnoredAny>>();
    values.next()?.ok()?;
    let (spaces, rest) = field(&text[values.byte_offset()..]);
    spaces.trim().is_empty().then(|| (&text[..values.byte_offset() + spaces.len()], rest))
}

/// The links that Quake itself has. Their keys stay, since a game may read them as well.
fn quake_links(entity: &Entity, classes: &dyn Classes) -> Wires {
    let key = |key| {
        let set = entity.find(key).filter(|property| !property.value.trim().is_empty());
        set.filter(|_| !classes.has_property(&entity.class, key))
    };
    let input = key("targetfunc").map_or("trigger", |input| &input.value);
    let delay = key("delay").map_or("", |delay| &delay.value);
    let triggers = ["target", "target2", "target3", "target4"].map(|name| (name, input));
    let links = triggers.into_iter().chain([("killtarget", "kill")]).filter_map(|(name, input)| {
        let Property { value: target, line, .. } = key(name)?;
        Some(wire::connection(["triggered", target, input, "", delay, ""], *line))
    });
    links.collect()
}
