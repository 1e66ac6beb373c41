//! Makes a designer's text fit to be shown.

use std::borrow::Cow;

use clap::builder::styling::{AnsiColor, Style};
use trench_runtime::{NodeId, Severity, Value};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();

/// Whether a character could move a terminal's cursor, reorder a line or break an XML file.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text on one line, with what is unprintable spelled out, as in `\n`.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_unprintable(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown.into()
}

/// The text, with an ellipsis in place of all past `length` characters.
pub(crate) fn cut(text: &str, length: usize) -> Cow<'_, str> {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// The word `error` or `warning`, in its colour.
pub(crate) fn styled(severity: Severity) -> String {
    let color = if severity == Severity::Error { AnsiColor::Red } else { AnsiColor::Yellow };
    let style = color.on_default().bold();
    format!("{style}{severity}{style:#}")
}

/// The end of a message, which offers the nearest name if one is close.
pub(crate) fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let near = trench_runtime::level::nearest(typed, known);
    near.map(|name| format!("; did you mean '{name}'?")).unwrap_or_default()
}

/// A doc comment on one line.
pub(crate) fn sentence(doc: &str) -> String {
    doc.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A number and its noun, as in `2 errors`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A value for people to read: text in quotes, and a node by its name.
pub(crate) fn show<'a>(value: &Value, label: &dyn Fn(NodeId) -> Option<&'a str>) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Node(node) => label(*node).unwrap_or("null").into(),
        Value::Text(text) => serde_json::Value::from(&**text).to_string(),
        Value::Vector(vector) => format!("[{}, {}, {}]", vector.x, vector.y, vector.z),
        Value::List(items) => {
            let items: Vec<_> = items.iter().map(|item| show(item, label)).collect();
            format!("[{}]", items.join(", "))
        }
        other => other.to_string(),
    }
}
