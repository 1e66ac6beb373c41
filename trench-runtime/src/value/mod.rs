//! Values as they travel between entities, and their conversion to and from Rust types.

mod convert;
mod kind;
mod number;
pub(crate) mod text;

use std::fmt;
use std::sync::Arc;

use glam::Vec3;

pub use self::convert::{Point, choose};
pub use self::kind::{Choice, Kind};
use crate::NodeId;

/// A value of any type that a level can express.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(rename_all = "snake_case"))]
// With a one-byte tag, a move copies the rest in odd pieces, which stalls the processor.
#[repr(u64)]
pub enum Value {
    /// Nothing.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Three numbers.
    Vector(Vec3),
    /// A node.
    Node(NodeId),
    /// Text.
    Text(Arc<str>),
    /// Several values.
    List(Arc<[Value]>),
}

impl Value {
    /// Reads text as the first that it fits of integer, float, bool, vector and text. Spaces
    /// alone are [`Value::Null`].
    ///
    /// ```
    /// # use trench_runtime::Value;
    /// assert_eq!(Value::parse(" +5 "), Value::Int(5));
    /// assert_eq!(Value::parse("0x10"), Value::Text("0x10".into()));
    /// ```
    pub fn parse(text: &str) -> Self {
        text::scalar(text).unwrap_or_else(|| Self::Text(text.into()))
    }

    #[inline]
    pub(crate) fn node(&self) -> Option<NodeId> {
        match self {
            Self::Node(node) => Some(*node),
            _ => None,
        }
    }
}

/// Writes the value as a level would.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            // A widened `0.1_f32` should still read 0.1. Only such a number has this many digits.
            Self::Float(x)
                if f64::from(*x as f32) == *x && format!("{x:.14e}").parse() != Ok(*x) =>
            {
                if x.fract() == 0.0 { x.fmt(f) } else { (*x as f32).fmt(f) }
            }
            Self::Float(value) => value.fmt(f),
            Self::Vector(v) => write!(f, "{} {} {}", v.x, v.y, v.z),
            Self::Node(node) => write!(f, "{node:?}"),
            Self::Text(text) => text.fmt(f),
            Self::List(items) => {
                f.write_str("[")?;
                for (i, item) in items.iter().enumerate() {
                    f.write_str(if i == 0 { "" } else { ", " })?;
                    match item {
                        Self::Null => f.write_str("null"),
                        Self::Vector(v) => write!(f, "[{}, {}, {}]", v.x, v.y, v.z),
                        Self::Text(text) => serde_json::Value::from(&**text).fmt(f),
                        other => other.fmt(f),
                    }?;
                }
                f.write_str("]")
            }
        }
    }
}

/// A type that can be an argument, a property or an output's value.
///
/// A level's text arrives as [`Value::Text`], exactly as typed. It is converted once, when its
/// connection is planned, and kept as what [`to_value`](Self::to_value) gives. So `from_value`
/// must turn that back into an equal value.
///
/// ```
/// use trench_runtime::{Kind, Mismatch, Value, ValueType};
///
/// struct Percent(u8);
///
/// impl ValueType for Percent {
///     const KIND: Kind = Kind::Integer;
///
///     fn from_value(value: &Value) -> Result<Self, Mismatch> {
///         match u8::from_value(value) {
///             Ok(percent @ 0..=100) => Ok(Self(percent)),
///             _ => Err(Mismatch::new("a percentage from 0 to 100")),
///         }
///     }
///
///     fn to_value(&self) -> Value {
///         self.0.to_value()
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "a level cannot express `{Self}`",
    label = "unsupported type",
    note = "use a number, `bool`, `String`, `Vec3`, `Duration`, `Target`, `NodeId`, `Value`, or an `Option` or `Vec` of one",
    note = "for a type of your own, derive `Choices` on an enum or implement `ValueType`"
)]
pub trait ValueType: Sized {
    /// What an editor should offer for it, and which empty value it has.
    const KIND: Kind = Kind::Custom;

    /// Whether it can do without a value, as `Option` can.
    #[doc(hidden)]
    const OPTIONAL: bool = false;

    /// Converts a value.
    ///
    /// # Errors
    ///
    /// What was expected, if the value does not fit.
    fn from_value(value: &Value) -> Result<Self, Mismatch>;

    /// Converts what [`to_value`](Self::to_value) gave, even if no level may write it, as infinity.
    #[doc(hidden)]
    fn from_own(value: &Value) -> Result<Self, Mismatch> {
        Self::from_value(value)
    }

    /// Converts back.
    fn to_value(&self) -> Value;
}

/// A value does not fit a type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    expected: Box<str>,
}

impl Mismatch {
    /// `expected` completes "expected ...", as in `"a percentage from 0 to 100"`.
    #[cold]
    pub fn new(expected: impl Into<Box<str>>) -> Self {
        Self { expected: expected.into() }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl std::error::Error for Mismatch {}
