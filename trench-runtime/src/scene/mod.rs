//! The seam between trench's rules and whatever stores the nodes. Only an engine's plugin needs it.
//!
//! A scene keeps the tree: parents, node names, transforms and visibility. The runtime keeps the
//! rest: the index of targetnames and groups, connections and the queue.

mod listing;
mod tree;

use std::any::Any;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;
use trench_level::{Bounds, Connection, Entity, Level, Property};

pub use self::tree::Tree;
use crate::nodes::Access;
use crate::registry::Class;
use crate::stage::{Mode, Order, Stage, Viewpoint};
use crate::{Emit, Loaded, NodeId, Parameter, Recipient, Space, Transform, World};

/// An entity's value, with its type erased.
pub type AnyEntity = dyn Any + Send + Sync;

/// Stores nodes for a [`World`]. A parent of `None` is `/root`.
///
/// The provided methods matter only to a scene that others can change too, as Bevy's systems do.
/// There a method may be called for a node that is already gone, and must then do nothing.
#[allow(unused_variables)]
pub trait Scene: Any + Send + Sync {
    /// Adds a visible node as its parent's last child.
    fn spawn(&mut self, parent: Option<NodeId>, name: Arc<str>, transform: Transform) -> NodeId;

    /// Removes a node, after all the children that the runtime knows of.
    fn despawn(&mut self, node: NodeId);

    /// Whether the node exists.
    fn contains(&self, node: NodeId) -> bool;

    /// The node's parent.
    fn parent(&self, node: NodeId) -> Option<NodeId>;

    /// Moves a node, and keeps its local transform. The runtime has ruled out a cycle.
    fn set_parent(&mut self, node: NodeId, parent: Option<NodeId>);

    /// Appends the children of `parent` to `children`.
    fn children(&self, parent: Option<NodeId>, children: &mut Vec<NodeId>);

    /// The node's path segment.
    fn name(&self, node: NodeId) -> Option<&str>;

    /// Sets the node's path segment.
    fn set_name(&mut self, node: NodeId, name: Arc<str>);

    /// The node's local transform.
    fn transform(&self, node: NodeId) -> Transform;

    /// Sets the node's local transform.
    fn set_transform(&mut self, node: NodeId, transform: Transform);

    /// The node's own visible flag.
    fn is_visible(&self, node: NodeId) -> bool;

    /// Sets the node's own visible flag.
    fn set_visible(&mut self, node: NodeId, visible: bool);

    /// Appends the children of `parent` that have this name, in their order.
    fn children_named(&self, parent: Option<NodeId>, name: &str, children: &mut Vec<NodeId>) {
        let mut all = Vec::new();
        self.children(parent, &mut all);
        children.extend(all.into_iter().filter(|&child| self.name(child) == Some(name)));
    }

    /// The node's local scale, in a scene that has one. It moves the children, and is saved.
    fn scale(&self, node: NodeId) -> Vec3 {
        Vec3::ONE
    }

    /// Restores the node's local scale.
    fn set_scale(&mut self, node: NodeId, scale: Vec3) {}

    /// Whether the scene holds the entities of a class. The runtime holds the others.
    fn holds(&self, class: &Class) -> bool {
        false
    }

    /// Takes an entity of a class that the scene [holds](Self::holds).
    fn hold(&mut self, node: NodeId, class: &Class, entity: Box<AnyEntity>) {}

    /// An entity that the scene holds.
    fn entity(&self, node: NodeId, class: &Class) -> Option<&AnyEntity> {
        None
    }

    /// An entity that the scene holds, to be changed.
    fn entity_mut(&mut self, node: NodeId, class: &Class) -> Option<&mut AnyEntity> {
        None
    }

    /// Hands `run` the entities of a class, so that reaching many of them is set up only once.
    fn open(&mut self, class: &Class, run: &mut dyn FnMut(&mut dyn Held)) {}

    /// Tells the scene of a label that the runtime changed.
    fn label(&mut self, node: NodeId, label: Label<'_>) {}

    /// Tells the scene that the runtime now has a record of a node that it did not spawn, and so
    /// needs to hear when that node moves or goes.
    fn adopted(&mut self, node: NodeId) {}

    /// The oldest change that others made and the runtime has not been told of.
    fn next_change(&mut self) -> Option<Change> {
        None
    }
}

impl<S: Scene> World<S> {
    /// Loads a level into a node that the scene has, which becomes its map.
    ///
    /// `existing` gives the child of that node which stands for an entity, as when a geometry
    /// loader has spawned one. The other entities get new nodes.
    pub fn load_into(
        &mut self,
        level: &Level,
        map: NodeId,
        space: Space,
        existing: impl Fn(&Entity) -> Option<NodeId>,
    ) -> Loaded {
        let loaded = self.stage_mut().populate(level, map, space, &existing);
        self.sync();
        loaded
    }
}

/// The node name that a level's map has by default: its file's stem.
pub fn map_name(level: &Level) -> &str {
    level.file.as_deref().and_then(|file| Path::new(file).file_stem()?.to_str()).unwrap_or("map")
}

/// The entities of one class that a scene holds.
pub trait Held {
    /// A node's entity, to be changed.
    fn entity_mut(&mut self, node: NodeId) -> Option<&mut AnyEntity>;
}

/// What the runtime knows a node by.
#[derive(Clone, Copy, Debug)]
pub enum Label<'a> {
    /// Its targetname.
    Targetname(Option<&'a Arc<str>>),
    /// All its groups.
    Groups(&'a [Arc<str>]),
    /// It is a map.
    Map,
    /// What a level said of it. This comes just before its entity is offered.
    Source {
        /// The name of its class, even of one that no type has.
        class: &'a str,
        /// Its keys, as written.
        keys: &'a [Property],
        /// The box around its brushes, relative to its position.
        bounds: Option<Bounds>,
    },
}

/// A change that was made to a scene behind the runtime's back.
#[derive(Debug)]
#[non_exhaustive]
pub enum Change {
    /// The node has this targetname now.
    Targetname(NodeId, Option<Arc<str>>),
    /// The node has exactly these groups now.
    Groups(NodeId, Vec<Arc<str>>),
    /// The node became a map, or stopped being one.
    Map(NodeId, bool),
    /// The node has another parent or node name.
    Moved(NodeId),
    /// The scene holds an entity of this class for the node.
    EntityAdded(NodeId, &'static Class),
    /// The node lives on without its entity of this class.
    EntityRemoved(NodeId, &'static Class),
    /// The value that a node took with it, for its `#[despawn]` method.
    Remains(NodeId, Box<AnyEntity>),
    /// The node has one more connection.
    Connected(NodeId, Box<Connection>),
    /// The node has no connections of this output.
    Disconnected(NodeId, String),
    /// The node is gone. Its descendants come before it.
    Despawned(NodeId),
    /// The game emitted or fired at this point among the changes.
    Sent(Sent),
}

/// An `emit` or a `fire` that waits for the changes that were made before it.
pub struct Sent(pub(crate) Box<dyn FnOnce(&mut Stage) + Send + Sync>);

impl Sent {
    /// As [`World::emit`], or `emit_as` if there is an activator.
    pub fn emit(
        activator: Option<NodeId>,
        node: NodeId,
        output: impl Emit + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(move |stage| output.send(stage, node, |carried| activator.or(carried))))
    }

    /// As [`Nodes::fire`](crate::Nodes::fire), with an activator and a delay.
    pub fn fire(
        activator: Option<NodeId>,
        delay: Duration,
        target: impl Recipient + Send + Sync + 'static,
        input: impl AsRef<str> + Send + Sync + 'static,
        parameter: impl Parameter + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(move |stage| {
            let from = Viewpoint { sender: None, activator };
            let order = Order { from, input: input.as_ref(), mode: Mode::Public, delay };
            parameter.give(|text, values| stage.fire(order, target.address(), text, values));
        }))
    }
}

impl fmt::Debug for Sent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sent").finish_non_exhaustive()
    }
}
