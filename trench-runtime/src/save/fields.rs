//! Turns an entity into the bytes of its fields, and back.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;

use super::{SaveError, document, options};
use crate::Registry;
use crate::registry::{Class, Route};
use crate::table::{Given, Names, Object, Property, Saved, State, named};

pub(crate) fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).map_err(|error| match error {
        ciborium::ser::Error::Value(reason) => reason,
        ciborium::ser::Error::Io(error) => error.to_string(),
    })?;
    Ok(bytes)
}

/// As [`encode`], for a type of the game's, which may hold what CBOR would lose.
pub(crate) fn encode_checked(value: &impl Serialize) -> Result<Vec<u8>, String> {
    let bytes = encode(value)?;
    options::check(value, &bytes)?;
    Ok(bytes)
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    ciborium::from_reader(bytes).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, reason) => reason,
        ciborium::de::Error::RecursionLimitExceeded => "it is nested over 256 deep".into(),
        ciborium::de::Error::Io(_) | ciborium::de::Error::Syntax(_) => "it is not CBOR".into(),
    })
}

/// One field of a class or of its bases.
#[derive(Clone)]
struct Field {
    /// After the names of the `#[include]` fields that lead to it.
    name: String,
    /// What a property may have been saved as.
    aliases: Vec<String>,
    /// Whether a value that does not fit is let go.
    optional: bool,
    route: &'static Route,
    access: Access,
}

#[derive(Clone, Copy)]
enum Access {
    /// With the element, for a numbered one.
    Property(&'static Property, usize),
    State(fn(&Object) -> &dyn Saved, fn(&mut Object) -> &mut dyn Saved),
}

impl Field {
    /// A class's fields that are saved, and the names of those that are not marked.
    fn all(class: &'static Class) -> (Vec<Self>, Vec<String>) {
        let (mut fields, mut unmarked) = (Vec::new(), Vec::new());
        for part in &class.parts {
            let (route, prefix) = (&part.route, part.route.prefix());
            let mut add = |names: Names, suffix: &str, access| {
                let full = |name: &&str| format!("{prefix}{name}{suffix}");
                let (name, aliases) = (full(&names.name), names.aliases.iter().map(full).collect());
                fields.push(Self { name, aliases, optional: false, route, access });
            };
            for property @ &Property { names, .. } in part.definition.properties {
                if names.numbered == 0 {
                    add(names, "", Access::Property(property, 0));
                }
                for element in 0..names.numbered {
                    add(names, &format!("_{}", element + 1), Access::Property(property, element));
                }
            }
            for state in part.definition.state {
                match *state {
                    State::Unmarked(name) => unmarked.push(format!("{prefix}{name}")),
                    State::Saved { name, get, get_mut } => {
                        add(named(name, ""), "", Access::State(get, get_mut));
                    }
                }
            }
        }
        (fields, unmarked)
    }

    fn is_property(&self) -> bool {
        matches!(self.access, Access::Property(..))
    }

    fn get(&self, entity: &Object) -> Result<Vec<u8>, String> {
        let part = self.route.follow(entity);
        match self.access {
            Access::Property(property, element) => encode(&(property.get)(part, element)),
            Access::State(get, _) => get(part).encode(),
        }
    }

    fn set(&self, entity: &mut Object, bytes: &[u8]) -> Result<(), String> {
        let part = self.route.follow_mut(entity);
        match self.access {
            Access::Property(property, element) => {
                (property.set)(part, element, Given::Own(&decode(bytes)?))
                    .map_err(|mismatch| mismatch.to_string())
            }
            Access::State(_, get_mut) => get_mut(part).decode(bytes),
        }
    }
}

/// Which of a class's fields each of a saved entity's values is for.
pub(crate) struct Layout {
    pub(crate) class: &'static Class,
    /// `None` for a value that is dropped.
    fields: Vec<Option<Field>>,
}

impl Layout {
    /// For saving.
    pub(crate) fn of(class: &'static Class) -> Result<Self, SaveError> {
        let (fields, unmarked) = Field::all(class);
        if !unmarked.is_empty() {
            return Err(SaveError::Unmarked { class: class.name().into(), fields: unmarked });
        }
        Ok(Self { class, fields: fields.into_iter().map(Some).collect() })
    }

    /// For restoring. Fields that the game has added since keep their defaults.
    pub(crate) fn find(
        registry: &'static Registry,
        saved: &document::Class,
    ) -> Result<Self, SaveError> {
        let is_it = |class: &&Class| class.is_standard() && class.own_name() == saved.name;
        let class = if saved.standard {
            registry.all().iter().find(is_it)
        } else {
            registry.class(&saved.name)
        };
        let class = class.ok_or_else(|| SaveError::UnknownClass { class: saved.name.clone() })?;
        let (own, _) = Field::all(class);
        let fields = saved.fields.iter().map(|field| {
            let document::Field { name, property, optional } = field;
            let mut own = own.iter().filter(|own| own.is_property() == *property);
            match own.find(|own| own.name == *name || own.aliases.contains(name)) {
                Some(own) => Ok(Some(Field { optional: *optional, ..own.clone() })),
                None if *optional => Ok(None),
                None => {
                    Err(SaveError::UnknownField { class: saved.name.clone(), field: name.clone() })
                }
            }
        });
        Ok(Self { class, fields: fields.collect::<Result<_, _>>()? })
    }

    pub(crate) fn describe(&self) -> document::Class {
        let fields = self.fields.iter().flatten().map(|field| document::Field {
            name: field.name.clone(),
            property: field.is_property(),
            optional: false,
        });
        document::Class {
            name: self.class.own_name().into(),
            standard: self.class.is_standard(),
            fields: fields.collect(),
        }
    }

    pub(crate) fn write(&self, entity: &Object, node: &str) -> Result<Vec<ByteBuf>, SaveError> {
        let write = |field: &Field| field.get(entity).map_err(|why| self.fault(node, field, why));
        self.fields.iter().flatten().map(|field| write(field).map(ByteBuf::from)).collect()
    }

    pub(crate) fn read(&self, node: &document::Node) -> Result<Box<Object>, SaveError> {
        let (mut entity, label) =
            (self.class.create(), node.targetname.as_ref().unwrap_or(&node.name));
        for (field, bytes) in self.fields.iter().zip(&node.fields) {
            if let Some(field) = field
                && let Err(why) = field.set(&mut *entity, bytes)
                && !field.optional
            {
                return Err(self.fault(label, field, why));
            }
        }
        Ok(entity)
    }

    fn fault(&self, node: &str, field: &Field, reason: String) -> SaveError {
        let (class, field) = (self.class.name().into(), field.name.clone());
        SaveError::Field { node: node.into(), class, field, reason }
    }
}
