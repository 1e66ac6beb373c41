//! The lines that `--format json` prints.

use std::io::{self, Write};

use serde::Serialize;
use trench_runtime::{NodeId, Value};

use crate::text::is_unprintable;

/// Writes one object and a line break.
pub(crate) fn line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    // JSON lets some of a terminal's control codes stand bare in a string.
    for piece in serde_json::to_string(object)?.split_inclusive(is_unprintable) {
        match piece.char_indices().next_back().filter(|&(_, c)| is_unprintable(c)) {
            Some((end, c)) => write!(out, "{}\\u{:04x}", &piece[..end], u32::from(c))?,
            None => out.write_all(piece.as_bytes())?,
        }
    }
    writeln!(out)
}

/// A value, with `label` to name its nodes.
pub(crate) fn value<'a>(
    value: &Value,
    label: &dyn Fn(NodeId) -> Option<&'a str>,
) -> serde_json::Value {
    match value {
        Value::Null => serde_json::Value::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(whole) => (*whole).into(),
        Value::Float(float) => number(*float),
        Value::Vector(vector) => vector.to_array().map(|x| number(x.into())).into_iter().collect(),
        Value::Node(node) => serde_json::json!({ "node": label(*node) }),
        Value::Text(text) => (**text).into(),
        Value::List(items) => items.iter().map(|item| self::value(item, label)).collect(),
    }
}

/// A number as a level would write it: 25 and not 25.0, and 0.1 for the `f32` nearest to that.
pub(crate) fn number(float: f64) -> serde_json::Value {
    let text = Value::Float(float).to_string();
    text.parse::<i64>().map_or_else(|_| text.parse::<f64>().ok().into(), Into::into)
}
