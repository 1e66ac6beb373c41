//! What a game can watch a world do.

use std::fmt;
use std::sync::mpsc;
use std::time::Duration;

use crate::stage::Stage;
use crate::{NodeId, Value};

/// An input that is about to be called. See [`World::on_delivery`](crate::World::on_delivery).
#[non_exhaustive]
pub struct Delivery<'a> {
    /// When it was due.
    pub time: Duration,
    /// The node that sent it, which may have died since. Game code is no node.
    pub sender: Option<NodeId>,
    /// The sender's targetname, else its node name.
    pub from: Option<&'a str>,
    /// The output that caused it, as the connection spells it.
    pub output: Option<&'a str>,
    /// The node that gets it.
    pub receiver: NodeId,
    /// The receiver's targetname, else its node name.
    pub to: &'a str,
    /// The input, as the connection spells it.
    pub input: &'a str,
    /// What answers to that name.
    pub via: Via,
    /// The arguments, converted to the input's types.
    pub args: &'a [Value],
    /// The node that began the chain.
    pub activator: Option<NodeId>,
    /// Whether it is an `#[input(private)]`, which the entity scheduled for itself.
    pub private: bool,
    pub(crate) stage: &'a Stage,
}

impl Delivery<'_> {
    /// The targetname, else the node name, of a node among the arguments.
    pub fn label(&self, node: NodeId) -> Option<&str> {
        self.stage.label(node)
    }
}

impl fmt::Debug for Delivery<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}.{}{:?}", self.time, self.to, self.input, self.args)
    }
}

/// What carried an input out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Via {
    /// An `#[input]` method.
    Method,
    /// A property was set.
    Property,
    /// An input that every node has.
    Builtin,
    /// Nothing: the class is unknown. See [`World::allow_stand_ins`](crate::World::allow_stand_ins).
    StandIn,
}

impl Via {
    /// Its name in `snake_case`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Method => "method",
            Self::Property => "property",
            Self::Builtin => "builtin",
            Self::StandIn => "stand_in",
        }
    }
}

/// An output that fired, wired or not. See [`World::watch_outputs`](crate::World::watch_outputs).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitted {
    /// The node that emitted it.
    pub sender: NodeId,
    /// Its name.
    pub output: String,
    /// What it carried.
    pub values: Vec<Value>,
    /// The node that began the chain.
    pub activator: Option<NodeId>,
}

/// A node came or went. See [`World::watch_nodes`](crate::World::watch_nodes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeEvent {
    /// It was spawned, loaded or restored.
    Spawned(NodeId),
    /// It was killed, or an ancestor was.
    Killed(NodeId),
}

/// Channels that each get every event, until their receivers are dropped.
pub(crate) struct Watchers<T>(Vec<mpsc::Sender<T>>);

impl<T> Default for Watchers<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Watchers<T> {
    pub(crate) fn add(&mut self) -> mpsc::Receiver<T> {
        let (sender, receiver) = mpsc::channel();
        self.0.push(sender);
        receiver
    }

    #[inline]
    pub(crate) fn any(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline]
    pub(crate) fn tell(&mut self, event: impl Fn() -> T) {
        if self.any() {
            self.send(&event);
        }
    }

    #[cold]
    fn send(&mut self, event: &dyn Fn() -> T) {
        self.0.retain(|watcher| watcher.send(event()).is_ok());
    }
}
