use std::fmt;
use std::time::Duration;

use crate::address::Address;
use crate::nodes::Access;
use crate::stage::{Mode, Order, Stage, Viewpoint};
use crate::{Emit, NodeId, Nodes, Parameter, Vec3};

/// What an entity's methods reach the world through. Most of that is in [`Nodes`].
///
/// Targets are searched from this entity, and what it sends inherits its activator.
pub struct Ctx<'w> {
    stage: &'w mut Stage,
    node: NodeId,
    activator: Option<NodeId>,
}

impl<'w> Ctx<'w> {
    #[inline]
    pub(crate) fn new(stage: &'w mut Stage, node: NodeId, activator: Option<NodeId>) -> Self {
        Self { stage, node, activator }
    }

    /// This entity's node.
    #[inline]
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The node that began this chain, if it still lives.
    #[inline]
    pub fn activator(&self) -> Option<NodeId> {
        self.activator.filter(|&node| self.stage.is_alive(node))
    }

    /// Where this entity is in world space.
    pub fn here(&self) -> Vec3 {
        self.stage.position(self.node).unwrap_or_default()
    }

    /// Queues a delivery for each of the output's connections.
    ///
    /// The first node that the output carries becomes the activator. Without one, it is inherited.
    #[inline]
    pub fn emit(&mut self, output: impl Emit) {
        output.send(self.stage, self.node, |carried| carried.or(self.activator));
    }

    /// Emits with another activator, or with none.
    #[inline]
    pub fn emit_as(&mut self, activator: impl Into<Option<NodeId>>, output: impl Emit) {
        output.send(self.stage, self.node, |_| activator.into());
    }

    /// Whether the output has a connection that can still fire.
    #[allow(clippy::needless_pass_by_value)] // So that it is written as for `emit`.
    pub fn is_connected(&self, output: impl Emit) -> bool {
        output.key(self.stage, self.node).is_ok_and(|key| self.stage.is_connected(self.node, key))
    }

    /// Calls one of this entity's own inputs after a delay. It reaches `#[input(private)]` too.
    pub fn schedule(&mut self, delay: Duration, input: &str, parameter: impl Parameter) {
        let order = Order { from: self.viewpoint(), input, mode: Mode::Scheduled, delay };
        parameter
            .give(|text, values| self.stage.fire(order, Address::Node(self.node), text, values));
    }

    /// Cancels the calls of one input that this entity has [scheduled](Self::schedule).
    pub fn cancel_scheduled(&mut self, input: &str) {
        self.stage.cancel_scheduled(self.node, input);
    }

    /// Cancels all that this entity has emitted, fired or scheduled and that has not yet arrived.
    pub fn cancel_pending(&mut self) {
        self.stage.cancel(self.node, |_| true);
    }
}

impl Access for Ctx<'_> {
    #[inline]
    fn stage(&self) -> &Stage {
        self.stage
    }

    #[inline]
    fn stage_mut(&mut self) -> &mut Stage {
        self.stage
    }

    #[inline]
    fn viewpoint(&self) -> Viewpoint {
        Viewpoint { sender: Some(self.node), activator: self.activator }
    }
}

impl Nodes for Ctx<'_> {}

impl fmt::Debug for Ctx<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ctx").field("node", &self.node).field("activator", &self.activator).finish()
    }
}
