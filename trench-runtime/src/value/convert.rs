//! Conversions of text, vectors, nodes, choices and containers.

use std::any::TypeId;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::text;
use crate::name::fold;
use crate::{Choice, EntityType, Kind, Mismatch, NodeId, NodeOf, Target, Value, ValueType};

impl ValueType for Value {
    const KIND: Kind = Kind::Any;

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        Ok(value.clone())
    }

    fn to_value(&self) -> Value {
        self.clone()
    }
}

/// Passes text on without copying it.
impl ValueType for Arc<str> {
    const KIND: Kind = Kind::Text;

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        match value {
            Value::Text(text) => Ok(Arc::clone(text)),
            Value::Node(_) => Err(Mismatch::new("text")),
            other => Ok(other.to_string().into()),
        }
    }

    fn to_value(&self) -> Value {
        Value::Text(Arc::clone(self))
    }
}

impl ValueType for String {
    const KIND: Kind = Kind::Text;

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        Arc::<str>::from_value(value).map(|text| Self::from(&*text))
    }

    fn to_value(&self) -> Value {
        Value::Text(self.as_str().into())
    }
}

impl ValueType for Target {
    const KIND: Kind = Kind::Target;

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        Self::from_shared(&Arc::from_value(value)?)
    }

    fn to_value(&self) -> Value {
        Value::Text(self.shared())
    }
}

impl ValueType for Vec3 {
    const KIND: Kind = Kind::Vector;

    #[inline]
    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        match value {
            Value::Vector(vector) => Some(*vector),
            Value::Text(text) => read_vector(text),
            Value::List(_) => read_vector(&value.to_string()),
            _ => None,
        }
        .ok_or_else(|| Mismatch::new("three numbers, such as `0 64 0`"))
    }

    #[inline]
    fn to_value(&self) -> Value {
        Value::Vector(*self)
    }
}

fn read_vector(text: &str) -> Option<Vec3> {
    text::vector(text.split_whitespace()).or_else(|| text::array_vector(&text::array(text)?))
}

impl ValueType for [f32; 3] {
    const KIND: Kind = Kind::Vector;

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        Vec3::from_value(value).map(Self::from)
    }

    fn to_value(&self) -> Value {
        Value::Vector(Vec3::from(*self))
    }
}

/// A list of two numbers. It also takes the x and y of a vector, which is what a stick carries.
impl ValueType for Vec2 {
    const KIND: Kind = Kind::List(&Kind::Float);

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        match value {
            Value::Vector(vector) => Some(vector.truncate()),
            Value::List(items) if items.is_empty() => Some(Self::ZERO),
            Value::List(items) => pair(items, f32::from_value),
            _ => Vec::from_value(value).ok().and_then(|items| pair(&items, f32::from_value)),
        }
        .ok_or_else(|| Mismatch::new("two numbers, such as `0 64`"))
    }

    fn from_own(value: &Value) -> Result<Self, Mismatch> {
        let own = if let Value::List(items) = value { pair(items, f32::from_own) } else { None };
        own.map_or_else(|| Self::from_value(value), Ok)
    }

    fn to_value(&self) -> Value {
        Value::List([self.x.to_value(), self.y.to_value()].into())
    }
}

fn pair(items: &[Value], number: fn(&Value) -> Result<f32, Mismatch>) -> Option<Vec2> {
    let [x, y] = items else { return None };
    Some(Vec2::new(number(x).ok()?, number(y).ok()?))
}

/// A position or an offset, written in a level's axes and units and read in the game's.
///
/// A bare [`Vec3`] is never converted, since it may be a colour. The two differ only when the
/// level is loaded with a [`Space`](crate::Space).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Point(pub Vec3);

impl ValueType for Point {
    const KIND: Kind = Kind::Point;

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        Vec3::from_value(value).map(Self)
    }

    fn to_value(&self) -> Value {
        Value::Vector(self.0)
    }
}

impl ValueType for NodeId {
    const KIND: Kind = Kind::Node;

    #[inline]
    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        value.node().ok_or_else(|| Mismatch::new("a node"))
    }

    #[inline]
    fn to_value(&self) -> Value {
        Value::Node(*self)
    }
}

impl<T: EntityType> ValueType for NodeOf<T> {
    const KIND: Kind = Kind::NodeOf(TypeId::of::<T>);

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        NodeId::from_value(value).map(Self::new)
    }

    fn to_value(&self) -> Value {
        Value::Node(self.id())
    }
}

impl<T: ValueType> ValueType for Option<T> {
    const KIND: Kind = T::KIND;
    const OPTIONAL: bool = true;

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        match value {
            Value::Null => Ok(None),
            _ => T::from_value(value).map(Some),
        }
    }

    fn from_own(value: &Value) -> Result<Self, Mismatch> {
        (*value != Value::Null).then(|| T::from_own(value)).transpose()
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_value)
    }
}

impl<T: ValueType> ValueType for Vec<T> {
    const KIND: Kind = Kind::List(&T::KIND);

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        let typed = matches!(T::KIND, Kind::Any);
        let items: Vec<Value> = match value {
            Value::List(items) => return items.iter().map(T::from_value).collect(),
            Value::Text(text) => match text::array(text) {
                Some(items) if typed => items.into_iter().map(text::Item::typed).collect(),
                Some(items) => items.into_iter().map(text::Item::text).collect(),
                None if typed => text.split_whitespace().map(Value::parse).collect(),
                None if T::KIND.is_vector() => {
                    let numbers: Vec<_> = text.split_whitespace().collect();
                    numbers.chunks(3).map(|three| Value::Text(three.join(" ").into())).collect()
                }
                None => text.split_whitespace().map(|word| Value::Text(word.into())).collect(),
            },
            Value::Vector(vector) if !T::KIND.is_vector() => {
                vector.to_array().iter().map(f32::to_value).collect()
            }
            Value::Null => Vec::new(),
            single => vec![single.clone()],
        };
        items.iter().map(T::from_value).collect()
    }

    fn from_own(value: &Value) -> Result<Self, Mismatch> {
        match value {
            Value::List(items) => items.iter().map(T::from_own).collect(),
            _ => Self::from_value(value),
        }
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }
}

/// The place in `choices` of the one that `value` names or numbers.
#[doc(hidden)]
pub fn choose(choices: &[Choice], value: &Value) -> Result<usize, Mismatch> {
    let numbered = |number: i64| choices.iter().position(|choice| choice.number == number);
    let by_number = |value: &Value| match *value {
        Value::Int(number) => numbered(number),
        Value::Float(number) if number.fract() == 0.0 => numbered(number as i64),
        _ => None,
    };
    match value {
        // A planned constant is spelled exactly, and so is found without allocating.
        Value::Text(text) => (choices.iter().position(|choice| choice.name == &**text))
            .or_else(|| choices.iter().position(|choice| fold(choice.name) == fold(text)))
            .or_else(|| by_number(&text::scalar(text)?)),
        other => by_number(other),
    }
    .ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.name).collect();
        Mismatch::new(format!("one of {}", names.join(", ")))
    })
}
