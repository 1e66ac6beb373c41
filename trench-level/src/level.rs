use glam::Vec3;

use crate::{Connection, Finding};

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
