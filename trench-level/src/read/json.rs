//! A view of JSON that keeps order and offsets, and leaves values unparsed until they are needed.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::limits::MAX_ITEMS;

/// An object, and the objects below it in `layers` or `children`.
#[derive(Default)]
pub(super) struct Object<'a> {
    pub(super) members: Members<'a>,
    pub(super) children: Vec<Self>,
}

pub(super) type Members<'a> = Vec<(&'a RawValue, &'a RawValue)>;

impl<'a> Object<'a> {
    /// Reads a whole document.
    pub(super) fn parse(text: &'a str) -> serde_json::Result<Self> {
        let mut json = serde_json::Deserializer::from_str(text);
        let document = Node { items: &mut 0, nests: true }.deserialize(&mut json)?;
        json.end().map(|()| document)
    }

    /// The value of a key, unless it is missing or `null`.
    pub(super) fn get(&self, key: &str) -> Option<&'a RawValue> {
        let found = self.members.iter().rfind(|(name, _)| name.get().trim_matches('"') == key);
        found.map(|&(_, value)| value).filter(|value| value.get() != "null")
    }

    pub(super) fn text(&self, key: &str) -> Cow<'a, str> {
        self.get(key).and_then(text).unwrap_or_default()
    }
}

/// A string's content, or any other value as it was typed. An object has no text.
pub(super) fn text(value: &RawValue) -> Option<Cow<'_, str>> {
    match value.get() {
        "null" => Some("".into()),
        json if json.starts_with('"') && json.contains('\\') => parse(value).map(Cow::Owned),
        json if json.starts_with('"') => Some(json.trim_matches('"').into()),
        json if json.starts_with('{') => None,
        json => Some(super::scan::unix(json)),
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

/// The members of an object in which no key is special.
pub(super) fn members(value: &RawValue) -> Option<Members<'_>> {
    let object = Node { items: &mut 0, nests: false }.deserialize(value);
    object.ok().map(|object| object.members)
}

/// A number, in quotes or not.
pub(super) struct Number(pub(super) f32);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(json)?.get();
        text.trim_matches('"').parse().map(Self).map_err(Error::custom)
    }
}

/// Reads an [`Object`], and counts what takes memory.
struct Node<'a> {
    items: &'a mut usize,
    nests: bool,
}

impl Node<'_> {
    fn count<E: Error>(&mut self, items: usize) -> Result<(), E> {
        *self.items += items;
        if *self.items > MAX_ITEMS {
            return Err(E::custom(format!("the file has over {MAX_ITEMS} keys and other items")));
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = Object<'de>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Object<'de>, D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = Object<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Object<'de>, A::Error> {
        let mut object = Object::default();
        self.count(2)?;
        while let Some(key) = map.next_key::<&RawValue>()? {
            self.count(1)?;
            if self.nests && matches!(key.get(), r#""layers""# | r#""children""#) {
                map.next_value_seed(Children { items: self.items, list: &mut object.children })?;
            } else {
                object.members.push((key, map.next_value()?));
            }
        }
        Ok(object)
    }
}

/// Adds an array of objects, or `null`, to a list.
struct Children<'a, 'de> {
    items: &'a mut usize,
    list: &'a mut Vec<Object<'de>>,
}

impl<'de> DeserializeSeed<'de> for Children<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Children<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of objects")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<(), A::Error> {
        while let Some(child) = array.next_element_seed(Node { items: self.items, nests: true })? {
            self.list.push(child);
        }
        Ok(())
    }
}
