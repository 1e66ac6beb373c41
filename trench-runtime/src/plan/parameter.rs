//! A parameter's text, taken apart.

use glam::Vec3;

use crate::Value;
use crate::value::text;

pub(crate) enum Parameter {
    Empty,
    Single(Item),
    Array {
        items: Vec<Item>,
        /// The whole as one value, for an input that wants a vector or a list.
        whole: Item,
    },
}

#[derive(Clone)]
pub(crate) enum Item {
    /// A declared type reads `text`, so that `007` stays `007` in a `String`.
    Literal {
        text: Value,
        typed: Value,
    },
    Placeholder(Placeholder),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placeholder {
    Activator,
    Receiver,
    Position,
    ReceiverName,
}

impl Parameter {
    pub(crate) fn parse(parameter: &str) -> Self {
        if parameter.trim().is_empty() {
            return Self::Empty;
        }
        let text = Value::Text(parameter.into());
        let Some(items) = text::array(parameter) else {
            let literal = || Item::Literal { typed: Value::parse(parameter), text };
            return Self::Single(
                Placeholder::parse(parameter).map_or_else(literal, Item::Placeholder),
            );
        };
        let typed = text::array_vector(&items).map_or(Value::Null, Value::Vector);
        let items = items.into_iter().map(|item| {
            let placeholder = item.string().and_then(|string| Placeholder::parse(&string));
            let literal = || Item::Literal { text: item.text(), typed: item.typed() };
            placeholder.map_or_else(literal, Item::Placeholder)
        });
        Self::Array { items: items.collect(), whole: Item::Literal { text, typed } }
    }
}

impl Item {
    pub(crate) fn is_node(&self) -> bool {
        matches!(self, Self::Placeholder(Placeholder::Activator | Placeholder::Receiver))
    }

    /// Whether it is text that could only be a name.
    pub(crate) fn is_string(&self) -> bool {
        matches!(self, Self::Literal { typed: Value::Text(_), .. })
    }

    pub(crate) fn is_vector(&self) -> bool {
        matches!(self, Self::Literal { typed: Value::Vector(_), .. })
    }
}

impl Placeholder {
    const ALL: [(&str, Self); 5] = [
        ("$activator", Self::Activator),
        ("$self", Self::Receiver),
        ("$caller", Self::Receiver),
        ("$position", Self::Position),
        ("$caller_name", Self::ReceiverName),
    ];

    pub(super) fn parse(text: &str) -> Option<Self> {
        Self::ALL.iter().find(|(word, _)| *word == text.trim()).map(|&(_, placeholder)| placeholder)
    }

    pub(crate) fn word(self) -> &'static str {
        Self::ALL.iter().find(|(_, placeholder)| *placeholder == self).map_or("", |(word, _)| word)
    }

    /// A value of its type, where the type alone decides whether it fits.
    pub(crate) fn sample(self) -> Option<Value> {
        match self {
            Self::Activator | Self::Receiver => Some(Value::Node(crate::NodeId::DEAD)),
            Self::Position => Some(Value::Vector(Vec3::ZERO)),
            Self::ReceiverName => None,
        }
    }
}
