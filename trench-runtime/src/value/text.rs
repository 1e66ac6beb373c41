//! What a level's text reads as.

use glam::Vec3;
use serde_json::value::RawValue;

use crate::Value;

/// Arrays nested deeper than this stay text, so that no parameter can exhaust the stack.
const MAX_DEPTH: usize = 16;

/// The value of text that is not just text.
pub(crate) fn scalar(text: &str) -> Option<Value> {
    let text = text.trim();
    if text.is_empty() {
        return Some(Value::Null);
    }
    (text.parse().ok().map(Value::Int))
        .or_else(|| float(text).map(Value::Float))
        .or_else(|| word(text, "true", "false").map(Value::Bool))
        .or_else(|| vector(text.split_whitespace()).map(Value::Vector))
}

pub(crate) fn word(text: &str, yes: &str, no: &str) -> Option<bool> {
    let text = text.trim();
    let is_yes = text.eq_ignore_ascii_case(yes);
    (is_yes || text.eq_ignore_ascii_case(no)).then_some(is_yes)
}

fn float(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub(crate) fn vector<'a>(parts: impl IntoIterator<Item = &'a str>) -> Option<Vec3> {
    let mut numbers = parts.into_iter().map(|part| float(part).map(|number| number as f32));
    let vector = Vec3::new(numbers.next()??, numbers.next()??, numbers.next()??);
    (numbers.next().is_none() && vector.is_finite()).then_some(vector)
}

/// One item of a JSON array, as it was typed.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a>(pub(crate) &'a str);

/// The items of a JSON array.
pub(crate) fn array(text: &str) -> Option<Vec<Item<'_>>> {
    if !text.trim_start().starts_with('[') {
        return None;
    }
    let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
    Some(items.into_iter().map(|item| Item(item.get())).collect())
}

pub(crate) fn array_vector(items: &[Item<'_>]) -> Option<Vec3> {
    vector(items.iter().map(|item| item.0))
}

impl Item<'_> {
    pub(crate) fn string(self) -> Option<String> {
        self.0.starts_with('"').then(|| serde_json::from_str(self.0).ok())?
    }

    /// The item as text for a declared type to read, so that `1.50` stays `1.50` in a `String`.
    pub(crate) fn text(self) -> Value {
        match self.string() {
            Some(string) => Value::Text(string.into()),
            None if self.0 == "null" => Value::Null,
            None => Value::Text(self.0.into()),
        }
    }

    /// The item with the type that JSON gives it.
    pub(crate) fn typed(self) -> Value {
        self.typed_within(MAX_DEPTH)
    }

    fn typed_within(self, depth: usize) -> Value {
        match array(self.0).filter(|_| depth > 0) {
            Some(items) => array_vector(&items).map(Value::Vector).unwrap_or_else(|| {
                Value::List(items.iter().map(|item| item.typed_within(depth - 1)).collect())
            }),
            None => scalar(self.0).unwrap_or_else(|| self.text()),
        }
    }
}
