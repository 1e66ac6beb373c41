use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use glam::{Vec2, Vec3};
use trench_level::Connection;

use super::Source;
use crate::Value;

/// One firing of an action. It is cheap to clone.
#[derive(Clone)]
pub struct Action {
    pub(super) origin: Arc<Origin>,
    pub(super) player: usize,
    pub(super) value: Vec3,
    pub(super) time: Duration,
}

/// What every firing of one mapping shares.
#[derive(PartialEq)]
pub(super) struct Origin {
    pub(super) action: Box<str>,
    /// The action's place in the tables of values and subscribers.
    pub(super) index: usize,
    pub(super) context: Option<Box<str>>,
    pub(super) shape: Shape,
    /// Whether a zero always follows a value that is not zero.
    pub(super) returns_to_zero: bool,
    pub(super) connections: Vec<Connection>,
}

/// What a source's value is carried as.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Bool,
    Float,
    Vector,
}

impl From<Source> for Shape {
    fn from(source: Source) -> Self {
        match source {
            Source::Boolean(_) => Self::Bool,
            Source::Digital { y: None, .. } | Source::Analog { y: None, .. } => Self::Float,
            _ => Self::Vector,
        }
    }
}

impl Action {
    /// The action's name.
    #[inline]
    pub fn name(&self) -> &str {
        &self.origin.action
    }

    /// The context of the mapping that fired. An injected action has none if no context in force
    /// maps it.
    pub fn context(&self) -> Option<&str> {
        self.origin.context.as_deref()
    }

    /// Whose it is. The first player is 0.
    #[inline]
    pub fn player(&self) -> usize {
        self.player
    }

    /// When it fired.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The value after the modifiers. It is zero for a trigger that fires on release.
    #[inline]
    pub fn value<T: ActionValue>(&self) -> T {
        T::from_vector(self.value)
    }

    /// The value as connections carry it: a bool for a button, a float for one axis, or else a
    /// vector.
    pub fn carried(&self) -> Value {
        match self.origin.shape {
            Shape::Bool => Value::Bool(self.value()),
            // A modifier may have moved the one axis away from x.
            Shape::Float => Value::Float(self.value[self.value.abs().max_position()].into()),
            Shape::Vector => Value::Vector(self.value),
        }
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Action")
            .field("name", &self.name())
            .field("context", &self.context())
            .field("player", &self.player)
            .field("value", &self.value)
            .field("time", &self.time)
            .finish()
    }
}

/// A type that an action's value can be taken as.
///
/// A `bool` tells whether it is non-zero, an `f32` is its x, and a `Vec2` is its x and y.
pub trait ActionValue {
    /// Takes its part of a value.
    fn from_vector(value: Vec3) -> Self;

    /// The value that it stands for.
    fn into_vector(self) -> Vec3;
}

macro_rules! action_values {
    ($($ty:ty: $from:expr, $into:expr;)*) => {$(
        impl ActionValue for $ty {
            #[inline]
            fn from_vector(value: Vec3) -> Self {
                $from(value)
            }

            #[inline]
            fn into_vector(self) -> Vec3 {
                $into(self)
            }
        }
    )*};
}

action_values! {
    bool: |value| value != Vec3::ZERO, |on| if on { Vec3::X } else { Vec3::ZERO };
    f32: |value: Vec3| value.x, |x| Vec3::new(x, 0.0, 0.0);
    Vec2: Vec3::truncate, |value: Vec2| value.extend(0.0);
    Vec3: std::convert::identity, std::convert::identity;
}
