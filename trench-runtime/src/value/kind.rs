use std::any::TypeId;
use std::sync::Arc;

use glam::Vec3;

use crate::Value;

/// The family that a [`ValueType`](crate::ValueType) belongs to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// A whole number.
    Integer,
    /// A number, or a duration in seconds.
    Float,
    /// True or false.
    Bool,
    /// Text.
    Text,
    /// Three numbers.
    Vector,
    /// Three numbers in the level's axes and units. See [`Point`](crate::Point).
    Point,
    /// A [`Target`](crate::Target).
    Target,
    /// Any number of items.
    List(&'static Kind),
    /// One of a few names.
    Choice(&'static [Choice]),
    /// Any node.
    Node,
    /// A node that holds the entity type with this id.
    NodeOf(fn() -> TypeId),
    /// A [`Value`].
    Any,
    /// A game's own type, which has no empty value.
    Custom,
}

impl Kind {
    /// Whether it is [`Kind::Node`] or [`Kind::NodeOf`].
    pub const fn is_node(self) -> bool {
        matches!(self, Self::Node | Self::NodeOf(_))
    }

    pub(crate) fn is_vector(self) -> bool {
        matches!(self, Self::Vector | Self::Point)
    }

    /// What an argument gets when it has neither a value nor a default.
    pub(crate) fn empty(self) -> Option<Value> {
        Some(match self {
            Self::Integer => Value::Int(0),
            Self::Float => Value::Float(0.0),
            Self::Bool => Value::Bool(false),
            Self::Text | Self::Target => Value::Text(Arc::default()),
            Self::Vector | Self::Point => Value::Vector(Vec3::ZERO),
            Self::List(_) => Value::List(Arc::default()),
            Self::Any => Value::Null,
            Self::Choice(_) | Self::Node | Self::NodeOf(_) | Self::Custom => return None,
        })
    }
}

/// One variant of a [`Choices`](crate::Choices) enum.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// Its name, in `snake_case`.
    pub name: &'static str,
    /// Its discriminant.
    pub number: i64,
    /// Its doc comment.
    pub doc: &'static str,
}
