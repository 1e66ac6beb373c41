//! A view of JSON that keeps order and offsets, and leaves values unparsed until they are needed.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// An object, and the objects below it in `layers` or `children`.
pub(super) struct Object<'a> {
    pub(super) members: Members<'a>,
    pub(super) children: Vec<Self>,
}

pub(super) type Members<'a> = Vec<(&'a RawValue, &'a RawValue)>;

impl<'a> Object<'a> {
    /// The value of a key, unless it is missing or `null`.
    pub(super) fn get(&self, key: &str) -> Option<&'a RawValue> {
        let found = self.members.iter().rfind(|(name, _)| name.get().trim_matches('"') == key);
        found.map(|&(_, value)| value).filter(|value| value.get() != "null")
    }

    pub(super) fn text(&self, key: &str) -> String {
        self.get(key).and_then(text).unwrap_or_default()
    }
}

/// A string's content, or any other value as it was typed. An object has no text.
pub(super) fn text(value: &RawValue) -> Option<String> {
    match value.get() {
        "null" => Some(String::new()),
        json if json.starts_with('"') => serde_json::from_str(json).ok(),
        json if json.starts_with('{') => None,
        json => Some(json.replace('\r', "")),
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

/// The members of an object in which no key is special.
pub(super) fn members(value: &RawValue) -> Option<Members<'_>> {
    let mut json = serde_json::Deserializer::from_str(value.get());
    json.deserialize_map(ObjectVisitor { nests: false }).ok().map(|object| object.members)
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ObjectVisitor { nests: true })
    }
}

struct ObjectVisitor {
    nests: bool,
}

impl<'de> Visitor<'de> for ObjectVisitor {
    type Value = Object<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Object<'de>, A::Error> {
        let mut object = Object { members: Vec::new(), children: Vec::new() };
        while let Some(key) = map.next_key::<&RawValue>()? {
            if self.nests && matches!(key.get(), r#""layers""# | r#""children""#) {
                object.children.extend(map.next_value::<Option<Vec<_>>>()?.unwrap_or_default());
            } else {
                object.members.push((key, map.next_value()?));
            }
        }
        Ok(object)
    }
}
