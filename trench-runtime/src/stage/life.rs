//! Nodes come and go.
//!
//! Lookups change at once. Hooks and removal wait until no entity is running, since an input may
//! kill the node whose value it holds.

use std::sync::Arc;

use super::Stage;
use super::slots::{Flags, State};
use crate::registry::ClassId;
use crate::ring::Ring;
use crate::scene::Label;
use crate::table::{Object, Role};
use crate::{NodeEvent, NodeId, Transform};

impl Stage {
    #[inline]
    pub(crate) fn is_alive(&self, node: NodeId) -> bool {
        self.slots
            .get(node)
            .map_or_else(|| self.scene.contains(node), |slot| slot.state == State::Alive)
    }

    /// Adds a node with no entity under a parent that lives.
    pub(super) fn create(
        &mut self,
        parent: Option<NodeId>,
        name: Arc<str>,
        transform: Transform,
    ) -> NodeId {
        let node = self.scene.spawn(parent, name, transform);
        self.occupy(node, parent);
        node
    }

    pub(super) fn occupy(&mut self, node: NodeId, parent: Option<NodeId>) {
        // A scene that others change can reuse an index before it has told of the last node's end.
        if let Some(old) = self.slots.occupant(node.index()) {
            self.mark_dying(old);
        }
        self.slots.occupy(node, parent);
        self.newborn.push_back(node);
    }

    pub(super) fn set_entity(&mut self, node: NodeId, class: ClassId, value: Option<Box<Object>>) {
        self.list_processing(node, false);
        self.unstore(node);
        self.slots.set_class(node, class);
        value.into_iter().for_each(|value| self.store(node, value));
        self.list_processing(node, true);
    }

    /// Offers the scene an entity's value, once its properties are set.
    pub(super) fn hand_over(&mut self, node: NodeId) {
        if let Some(source) = self.slots.details(node).source() {
            let known = self.class_of(node).map(|class| class.name());
            let class = source.class.as_deref().or(known).unwrap_or_default();
            self.scene
                .label(node, Label::Source { class, keys: &source.keys, bounds: source.bounds });
        }
        if let Some(class) = self.class_of(node)
            && self.scene.holds(class)
            && let Some(value) = self.unstore(node)
        {
            self.scene.hold(node, class, value);
        }
    }

    pub(crate) fn kill(&mut self, node: NodeId) {
        if self.adopt(node) {
            self.mark_dying(node);
            self.settle();
        }
    }

    /// Takes a node and its descendants out of every lookup, and lines them up children first.
    pub(super) fn mark_dying(&mut self, root: NodeId) {
        let mut doomed = std::mem::take(&mut self.walk);
        doomed.push(root);
        let mut visited = 0;
        while let Some(&node) = doomed.get(visited) {
            visited += 1;
            if self.slots.living(node).is_some() {
                self.scene.children(Some(node), &mut doomed);
            }
        }
        for node in doomed.drain(..).rev() {
            if self.slots.living(node).is_some() {
                self.unlist(node);
                self.slots[node].state = State::Dying;
                self.dying.push_back(node);
            }
        }
        self.walk = doomed;
    }

    /// Does what was put off, unless an entity is still running.
    #[inline]
    pub(crate) fn settle(&mut self) {
        let is_settled = self.newborn.is_empty() && self.dying.is_empty() && self.dead.is_empty();
        if (self.unsynced || !is_settled) && self.depth == 0 {
            self.settle_all();
        }
    }

    fn settle_all(&mut self) {
        loop {
            // What trench does to a scene can set off the scene's own reactions.
            self.sync();
            if !self.dying.is_empty() || !self.dead.is_empty() {
                self.bury();
            } else if let Some(node) = self.newborn.pop_front() {
                self.start(node);
            } else {
                return;
            }
        }
    }

    fn start(&mut self, node: NodeId) {
        let has_entity = self.class_of(node).is_some();
        let Some(before) = self.slots.living(node).map(|slot| slot.flags) else { return };
        let flags = &mut self.slots[node].flags;
        flags.insert(Flags::ANNOUNCED);
        flags.remove(Flags::RESTORED);
        flags.set(Flags::STARTED, has_entity);
        if !before.contains(Flags::ANNOUNCED) {
            self.node_watchers.tell(|| NodeEvent::Spawned(node));
        }
        if !before.contains(Flags::STARTED) {
            let role = if before.contains(Flags::RESTORED) { Role::Restore } else { Role::Spawn };
            self.run_hooks(node, role, &[]);
        }
    }

    pub(super) fn stop(&mut self, node: NodeId) {
        if self.slots.get(node).is_some_and(|slot| slot.flags.contains(Flags::STARTED)) {
            self.slots[node].flags.remove(Flags::STARTED);
            self.run_hooks(node, Role::Despawn, &[]);
        }
    }

    /// Every `#[despawn]` method runs before any node goes, so each can still read its place.
    fn bury(&mut self) {
        while let Some(node) = self.dying.pop_front() {
            self.dead.push_back(node);
            self.stop(node);
            if self.dying.is_empty() {
                // What the methods asked of the scene is done while their nodes are still there.
                self.sync();
            }
        }
        while let Some(node) = self.dead.pop_front() {
            if self.slots[node].flags.contains(Flags::ANNOUNCED) {
                self.node_watchers.tell(|| NodeEvent::Killed(node));
            }
            let orphans = self.orphan_wires(node);
            self.unstore(node);
            self.slots.vacate(node);
            orphans
                .into_iter()
                .for_each(|wire| self.wires.list_loose(wire, &mut self.slots, Ring::with));
            self.scene.despawn(node);
        }
    }
}
