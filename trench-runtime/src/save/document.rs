//! Version 1 of the format. Players keep these for years: a change here needs a new version, and a
//! migration from this one.
//!
//! Handles are those of the world that was saved. Each `usize` is a place in one of the document's
//! own lists, never in the game's tables.

use std::sync::Arc;

use foldhash::HashSet;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::stage::Mode;
use crate::target::Form;
use crate::{NodeId, Space, Transform};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Document {
    /// Whether it is of the whole world. If not, its first node is the map.
    pub(crate) whole: bool,
    /// In nanoseconds.
    pub(crate) clock: u64,
    pub(crate) random: u64,
    /// The world that it was made in, if it has outsiders. There, their handles still hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) world: Option<u64>,
    pub(crate) classes: Vec<Class>,
    pub(crate) spaces: Vec<Space>,
    pub(crate) sources: Vec<Source>,
    /// Parents come before their children, and siblings are in their order.
    pub(crate) nodes: Vec<Node>,
    /// Parents come before their children.
    pub(crate) outsiders: Vec<Outsider>,
    /// Each sender's are in their order.
    pub(crate) wires: Vec<Wire>,
    /// In the order of delivery.
    pub(crate) pending: Vec<Pending>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Class {
    pub(crate) name: String,
    /// Whether it is trench's own, which a game's class of that name does not stand in for.
    pub(crate) standard: bool,
    pub(crate) fields: Vec<Field>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Field {
    pub(crate) name: String,
    /// A property is stored as a `Value`, and any other field as its own type.
    pub(crate) property: bool,
    /// Whether the game would rather lose it than refuse the save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) optional: bool,
}

/// What a level said of an entity.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Source {
    pub(crate) unknown_class: Option<String>,
    /// Key, value and line.
    pub(crate) keys: Vec<(String, String, u32)>,
    pub(crate) bounds: Option<[Vec3; 2]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Node {
    pub(crate) id: NodeId,
    /// Sorting by it gives the order of spawning.
    pub(crate) order: u64,
    pub(crate) name: Arc<str>,
    pub(crate) parent: Option<NodeId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) targetname: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) groups: Vec<Arc<str>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) transform: Transform,
    /// `None` for its natural size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) scale: Option<Vec3>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) paused: bool,
    /// Only a map has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) space: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) source: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) from_keys: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) class: Option<usize>,
    /// One for each of its class's fields. They stay encoded until the new handles are known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fields: Vec<ByteBuf>,
}

/// A node that is not saved, but that a saved one has a handle to, or an ancestor of one.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Outsider {
    pub(crate) id: NodeId,
    pub(crate) parent: Option<NodeId>,
    pub(crate) label: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) trace: Trace,
}

/// How an outsider can be found again.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trace {
    /// By its handle, else by its label, which no sibling had.
    #[default]
    Label,
    Handle,
    /// It was an engine's own child of a saved node, and goes with the old node.
    None,
}

/// A connection, or a direct call that is pending.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Wire {
    pub(crate) sender: Option<NodeId>,
    /// Where it searches.
    pub(crate) map: Option<NodeId>,
    pub(crate) output: Option<Arc<str>>,
    pub(crate) target: Target,
    pub(crate) input: Box<str>,
    /// `None` if it fires no more, and is kept only for what it has pending.
    pub(crate) times: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) parameter: Box<str>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) delay: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) mode: Mode,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) space: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) file: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) line: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) late_sender: Option<Arc<str>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Target {
    Text(String),
    Node(NodeId),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pending {
    pub(crate) wire: usize,
    /// The nanoseconds that are left.
    pub(crate) wait: u64,
    pub(crate) activator: Option<NodeId>,
    /// A list of `Value`s, encoded as fields are.
    pub(crate) values: ByteBuf,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Document {
    /// Checks all that restoring relies on, since anyone can write a right checksum.
    pub(super) fn validate(&self) -> Result<(), &'static str> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let is_map = self.nodes.first().is_some_and(|node| node.space.is_some());
        require(self.whole || is_map, "it has no map")?;

        let mut seen = HashSet::default();
        let outsiders = self.outsiders.iter().map(|outsider| (outsider.id, outsider.parent));
        for (id, parent) in outsiders.chain(self.nodes.iter().map(|node| (node.id, node.parent))) {
            require(parent.is_none_or(|parent| seen.contains(&parent)), "a parent is missing")?;
            require(seen.insert(id), "a node is there twice")?;
        }
        for node in &self.nodes {
            let class = node.class.map(|class| self.classes.get(class));
            let fields = class.map_or(Some(0), |class| Some(class?.fields.len()));
            require(fields == Some(node.fields.len()), "an entity does not match its class")?;
            require(node.space.is_none_or(|at| at < self.spaces.len()), "a space is missing")?;
            require(node.source.is_none_or(|at| at < self.sources.len()), "keys are missing")?;
        }
        let nodes: HashSet<_> = self.nodes.iter().map(|node| node.id).collect();
        for wire in &self.wires {
            let has_sender = wire.sender.is_some_and(|sender| nodes.contains(&sender));
            let is_sound = wire.times.is_none_or(|times| times >= -1 && has_sender)
                && !matches!(&wire.target, Target::Text(text) if Form::parse(text).is_err())
                && wire.space < self.spaces.len();
            require(is_sound, "a connection is broken")?;
        }
        let has_wire = |pending: &Pending| pending.wire < self.wires.len();
        require(self.pending.iter().all(has_wire), "a delivery has no connection")
    }
}
