use std::any::TypeId;
use std::fmt::{self, Display};
use std::sync::Arc;

use glam::{Quat, Vec3};
use trench_level::{Connection, Property};

use crate::registry::{Class, Registry};
use crate::stage::Source;
use crate::table::{Object, Spawnable};
use crate::{NodeId, Space, Transform};

/// A node to be [spawned](crate::Nodes::spawn). An entity's value converts into one.
///
/// ```
/// # use trench_runtime::{World, prelude::*};
/// # #[entity] #[derive(Default)] struct Grunt;
/// let mut world = World::new();
/// let grunt = world.spawn(NewNode::from(Grunt).group("enemies").position([0.0, 0.0, 8.0]));
/// assert_eq!(world.find("@enemies"), Some(grunt));
/// ```
#[derive(Default)]
#[must_use = "a node exists only once it is passed to `spawn`"]
pub struct NewNode {
    pub(crate) content: Content,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) targetname: Option<Arc<str>>,
    pub(crate) groups: Vec<Arc<str>>,
    /// `None` until one is chosen, and then `None` inside for `/root`.
    pub(crate) parent: Option<Option<NodeId>>,
    /// The map of the node that it is a copy of.
    pub(crate) home: Option<NodeId>,
    pub(crate) transform: Transform,
    /// In world space, as is the next. They replace those of the transform.
    pub(crate) position: Option<Vec3>,
    pub(crate) rotation: Option<Quat>,
    pub(crate) visible: Option<bool>,
    pub(crate) map: Option<Space>,
    pub(crate) source: Option<Arc<Source>>,
    /// How many of the keys have had their effect on the entity's value.
    pub(crate) spent_keys: usize,
    pub(crate) connections: Vec<(Connection, Option<Arc<str>>)>,
}

#[derive(Default)]
pub(crate) enum Content {
    #[default]
    None,
    Value(&'static Class, Box<Object>),
    Class(String),
}

impl NewNode {
    /// A node with no entity.
    pub fn new() -> Self {
        Self::default()
    }

    /// A node with the default entity of the class that has this name.
    pub fn of_class(class: &str) -> Self {
        let unknown = Registry::expect().class(class.trim()).is_none();
        let source =
            unknown.then(|| Arc::new(Source { class: Some(class.into()), ..Source::default() }));
        Self { content: Content::Class(class.into()), source, ..Self::default() }
    }

    /// A map: a node within which targetnames are searched.
    pub fn map() -> Self {
        Self::new().space(Space::default())
    }

    /// Makes it a map whose level is written in other axes or units than the game's.
    pub fn space(self, space: Space) -> Self {
        Self { map: Some(space), ..self }
    }

    /// Sets its segment of a path. The default is its targetname, else its class.
    pub fn name(self, name: impl Into<Arc<str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the name that connections reach it by.
    pub fn targetname(self, name: impl Into<Arc<str>>) -> Self {
        Self { targetname: Some(name.into()), ..self }
    }

    /// Adds it to a group.
    pub fn group(mut self, group: impl Into<Arc<str>>) -> Self {
        self.groups.push(group.into());
        self
    }

    /// Sets its parent, or `/root` for `None`. The default is the map of the entity that spawns it,
    /// else that of the node which it is a copy of.
    pub fn parent(self, parent: impl Into<Option<NodeId>>) -> Self {
        Self { parent: Some(parent.into()), ..self }
    }

    /// Sets where it is in world space.
    pub fn position(self, position: impl Into<Vec3>) -> Self {
        Self { position: Some(position.into()), ..self }
    }

    /// Sets where it is and how it is turned, relative to its parent.
    pub fn transform(self, transform: Transform) -> Self {
        Self { transform, position: None, rotation: None, ..self }
    }

    /// Sets whether it is visible.
    pub fn visible(self, visible: bool) -> Self {
        Self { visible: Some(visible), ..self }
    }

    /// Adds a key, as a level would, with the text that `value` displays as.
    pub fn key(mut self, key: impl Into<String>, value: impl Display) -> Self {
        let key = Property { key: key.into(), value: value.to_string(), line: 0 };
        Arc::make_mut(self.source.get_or_insert_default()).keys.push(key);
        self
    }

    /// Adds a connection, which is in place before the entity's `#[spawn]` method runs.
    pub fn connect(mut self, connection: Connection) -> Self {
        self.connections.push((connection, None));
        self
    }
}

impl<T: Spawnable> From<T> for NewNode {
    fn from(entity: T) -> Self {
        let class = Registry::expect().by_type(TypeId::of::<T>());
        let class = class.expect("`#[entity]` registers every type that it marks");
        Self { content: Content::Value(class, Box::new(entity)), ..Self::default() }
    }
}

impl fmt::Debug for NewNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NewNode").field("targetname", &self.targetname).finish_non_exhaustive()
    }
}

/// The nodes that [loading](crate::Nodes::load) a level made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The map. Killing it unloads the level.
    pub map: NodeId,
    /// The node of each of the level's entities, in their order.
    pub entities: Vec<NodeId>,
}
