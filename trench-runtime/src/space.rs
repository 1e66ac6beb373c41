use glam::{Mat3, Quat, Vec3};
use trench_level::Bounds;

use crate::{Kind, Value};

/// Where a node is and how it is turned, relative to its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Transform {
    /// The offset from the parent.
    pub position: Vec3,
    /// The rotation.
    pub rotation: Quat,
}

/// Converts a level's axes and units to the game's. The default changes nothing.
///
/// It applies to transforms, to bounds, and to text that is read as a [`Point`](crate::Point).
///
/// ```
/// use trench_runtime::{Space, World, level::Entity, prelude::*};
///
/// let level = Level::new([Entity::new("logic_relay").position([0.0, 0.0, 64.0])]);
/// let mut world = World::new();
/// let loaded = world.load_as(&level, NewNode::map().space(Space::Z_UP.units_per_meter(32.0)));
/// assert_eq!(world.position(loaded.entities[0]), Some(Vec3::Y * 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Space {
    /// A rotation. Its columns are the level's X, Y and Z in the game's axes.
    pub axes: Mat3,
    /// The length of one of the level's units in the game's.
    pub scale: f32,
}

impl Default for Space {
    fn default() -> Self {
        Self { axes: Mat3::IDENTITY, scale: 1.0 }
    }
}

impl Space {
    /// For a Hammer or TrenchBroom level in a game whose Y is up, as Bevy's is: the level's X becomes
    /// forward (-Z), its Y left and its Z up.
    pub const Z_UP: Self =
        Self { axes: Mat3::from_cols(Vec3::NEG_Z, Vec3::NEG_X, Vec3::Y), scale: 1.0 };

    /// Sets how many of the level's units make one of the game's.
    ///
    /// # Panics
    ///
    /// Unless it is a positive number.
    #[must_use]
    #[track_caller]
    pub fn units_per_meter(self, units: f32) -> Self {
        assert!(units.is_normal() && units > 0.0, "{units} units cannot make a metre");
        Self { scale: units.recip(), ..self }
    }

    /// Converts a position or an offset.
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.axes * point * self.scale
    }

    /// Converts a rotation.
    pub fn rotation(&self, rotation: Quat) -> Quat {
        let axis = self.axes * rotation.xyz();
        Quat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }

    pub(crate) fn bounds(&self, bounds: Bounds) -> Bounds {
        let (a, b) = (self.point(bounds.min), self.point(bounds.max));
        Bounds { min: a.min(b), max: a.max(b) }
    }

    /// Converts the points in a value that was read from a level's text.
    pub(crate) fn value(&self, kind: Kind, value: Value) -> Value {
        match (kind, value) {
            (Kind::Point, Value::Vector(point)) => Value::Vector(self.point(point)),
            (Kind::List(&kind), Value::List(items)) => {
                Value::List(items.iter().map(|item| self.value(kind, item.clone())).collect())
            }
            (_, value) => value,
        }
    }
}
