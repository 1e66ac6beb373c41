use std::fmt::Display;

use glam::{EulerRot, Quat, Vec3};

use crate::{Connection, Finding, Format};

/// The entities of one level, in the order they were written.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The file it was read from, for messages and for the map's name.
    pub file: Option<String>,
    /// Which way is up, which also decides what `angles` mean.
    pub up: Up,
    /// The entities.
    pub entities: Vec<Entity>,
    /// What was wrong in the file. The rest of it was read.
    pub findings: Vec<Finding>,
    /// The format whose habits [`Level::link`] has yet to resolve.
    pub(crate) unlinked: Option<Format>,
}

impl Level {
    /// A level made in code. Each entity's `index` becomes its place in the list.
    ///
    /// ```
    /// use trench_level::{Connection, Entity, Level};
    ///
    /// let level = Level::new([
    ///     Entity::new("func_button").connect(Connection::new("pressed", "door", "open")),
    ///     Entity::new("func_door").targetname("door").property("speed", 2.5),
    /// ]);
    /// assert_eq!(level.entities[1].get("speed"), Some("2.5"));
    /// ```
    pub fn new(entities: impl IntoIterator<Item = Entity>) -> Self {
        let numbered = entities.into_iter().enumerate();
        let entities = numbered.map(|(index, entity)| Entity { index, ..entity }).collect();
        Self { entities, ..Self::default() }
    }
}

/// The axes that a level's positions and angles are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Up {
    /// Angles are degrees about X, Y and Z, applied in the order Y, X, Z.
    #[default]
    Y,
    /// Angles are pitch, yaw and roll in degrees, as in Quake and Source.
    Z,
}

impl Up {
    /// The rotation that an entity's `angles` stand for.
    pub fn rotation(self, angles: Vec3) -> Quat {
        let [a, b, c] = angles.to_array().map(f32::to_radians);
        Quat::from_euler(self.order(), b, a, c)
    }

    /// The `angles` that stand for a rotation.
    pub fn angles(self, rotation: Quat) -> Vec3 {
        let (b, a, c) = rotation.to_euler(self.order());
        Vec3::new(a, b, c).map(f32::to_degrees)
    }

    /// The axes of yaw, pitch and roll.
    fn order(self) -> EulerRot {
        match self {
            Self::Y => EulerRot::YXZ,
            Self::Z => EulerRot::ZYX,
        }
    }
}

/// One entity of a level.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// Its class, such as `func_door`.
    pub class: String,
    /// The name that connections reach it by.
    pub targetname: Option<String>,
    /// The targetname of its parent.
    pub parent: Option<String>,
    /// The groups that it belongs to.
    pub groups: Vec<String>,
    /// Where it is, relative to its parent.
    pub position: Vec3,
    /// How it is turned, relative to its parent. See [`Up`].
    pub angles: Vec3,
    /// The box around its brushes, relative to its position. Read on request.
    pub bounds: Option<Bounds>,
    /// Its other keys, in order. A key may repeat.
    pub properties: Vec<Property>,
    /// Its connections, in order.
    pub connections: Vec<Connection>,
    /// Its place among the file's entities, from 0, counting those that were left out.
    pub index: usize,
    /// Where it starts in its file, from 1. It is 0 for one made in code.
    pub line: u32,
}

impl Entity {
    /// An entity of this class, at the origin, with no name and no keys.
    pub fn new(class: impl Into<String>) -> Self {
        Self { class: class.into(), ..Self::default() }
    }

    /// Sets the name that connections reach it by.
    #[must_use]
    pub fn targetname(mut self, name: impl Into<String>) -> Self {
        self.targetname = Some(name.into());
        self
    }

    /// Sets the targetname of its parent.
    #[must_use]
    pub fn parent(mut self, name: impl Into<String>) -> Self {
        self.parent = Some(name.into());
        self
    }

    /// Adds it to a group.
    #[must_use]
    pub fn group(mut self, group: impl Into<String>) -> Self {
        self.groups.push(group.into());
        self
    }

    /// Sets where it is, relative to its parent.
    #[must_use]
    pub fn position(mut self, position: impl Into<Vec3>) -> Self {
        self.position = position.into();
        self
    }

    /// Sets how it is turned, in degrees, relative to its parent.
    #[must_use]
    pub fn angles(mut self, angles: impl Into<Vec3>) -> Self {
        self.angles = angles.into();
        self
    }

    /// Adds a key, with the text that `value` displays as.
    #[must_use]
    pub fn property(mut self, key: impl Into<String>, value: impl Display) -> Self {
        self.properties.push(Property { key: key.into(), value: value.to_string(), line: 0 });
        self
    }

    /// Adds a connection.
    #[must_use]
    pub fn connect(mut self, connection: Connection) -> Self {
        self.connections.push(connection);
        self
    }

    /// The text of a key, in any letter case. Of repeated keys, the last counts.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.find(key).map(|property| property.value.as_str())
    }

    pub(crate) fn find(&self, key: &str) -> Option<&Property> {
        self.properties.iter().rfind(|property| property.key.eq_ignore_ascii_case(key))
    }
}

/// A key of an entity and its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Property {
    /// The key.
    pub key: String,
    /// Its value, as written.
    pub value: String,
    /// Where it stands in its file, from 1. It is 0 for one made in code.
    pub line: u32,
}

/// A box along the level's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// Whether a point is in the box or on its surface.
    ///
    /// ```
    /// # use {glam::Vec3, trench_level::Bounds};
    /// let unit = Bounds { min: Vec3::ZERO, max: Vec3::ONE };
    /// assert!(unit.contains(Vec3::X) && !unit.contains(-Vec3::X));
    /// ```
    pub fn contains(self, point: Vec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// The smallest box that holds all the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }
}
