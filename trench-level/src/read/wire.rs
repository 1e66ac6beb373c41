//! A connection's fields as text, which is how every format hands them over.

use super::text::{choices, excerpt};
use crate::{Code, Connection, Finding};

/// The names of a connection's fields, in the order that [`connection`] takes them.
const FIELDS: [&str; 6] = ["output", "target", "input", "parameter", "delay", "times"];

pub(super) fn bad(line: u32, message: impl Into<String>) -> Finding {
    Finding::new(Code::BadConnection, line, message)
}

/// A sound connection. A blank delay or times takes its default.
pub(super) fn connection(fields: [&str; 6], line: u32) -> Result<Connection, Finding> {
    let [output, target, input, _, delay, times] = fields.map(str::trim);
    let [.., parameter, _, _] = fields;
    let mut wire = Connection::new(output, target, input).parameter(parameter);
    wire.line = line;
    if !delay.is_empty() {
        wire.delay = delay.parse().map_err(|_| {
            bad(line, format!("the delay `{}` is not a number", excerpt(delay)))
                .help("write the seconds with a point, such as 0.5")
        })?;
    }
    if !times.is_empty() {
        wire.times = whole(times).ok_or_else(|| {
            bad(line, format!("a connection cannot fire `{}` times", excerpt(times)))
                .help("write -1 for always, or a count")
        })?;
    }
    wire.validate()?;
    Ok(wire)
}

/// A sound connection from named fields. A value is `None` if it cannot be written as text.
pub(super) fn named(
    members: impl IntoIterator<Item = (impl AsRef<str>, Option<impl AsRef<str> + Default>)>,
    line: u32,
) -> Result<Connection, Finding> {
    let mut fields: [_; 6] = Default::default();
    for (key, value) in members {
        let key = key.as_ref();
        let place = FIELDS.iter().position(|field| *field == key).ok_or_else(|| {
            bad(line, format!("a connection has no field `{}`", excerpt(key)))
                .help(choices(key, &FIELDS))
        })?;
        fields[place] = value.ok_or_else(|| {
            bad(line, format!("this connection's `{key}` has a value of the wrong kind"))
        })?;
    }
    connection(fields.each_ref().map(AsRef::as_ref), line)
}

/// Adds a connection to its list, or reports why there is none.
pub(super) fn attach(
    read: Result<Connection, Finding>,
    connections: &mut Vec<Connection>,
    findings: &mut Vec<Finding>,
) {
    match read {
        Ok(wire) => {
            findings.extend(unsupported(&wire));
            connections.push(wire);
        }
        Err(finding) => findings.push(finding),
    }
}

/// A finding if the input is one that Source's engine itself provides.
fn unsupported(wire: &Connection) -> Option<Finding> {
    let inputs = ["AddOutput", "FireUser1", "FireUser2", "FireUser3", "FireUser4"];
    let input = inputs.iter().find(|input| input.eq_ignore_ascii_case(&wire.input))?;
    Some(Finding::new(Code::Unsupported, wire.line, format!("`{input}` is not carried out")))
}

/// Some exporters write every number with a fraction, as in `-1.0`.
fn whole(text: &str) -> Option<i32> {
    let number: f64 = text.parse().ok()?;
    Some(number as i32).filter(|&whole| f64::from(whole) == number)
}
