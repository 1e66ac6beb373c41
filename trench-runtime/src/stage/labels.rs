//! Changes what a node is found by, and keeps the lookups current.

use std::sync::Arc;

use super::slots::{Flags, Slot, State};
use super::{Stage, lock};
use crate::NodeId;
use crate::scene::Label;
use crate::table::Role;

impl Stage {
    /// A node's targetname, else its node name.
    pub(crate) fn label(&self, node: NodeId) -> Option<&str> {
        self.targetname(node).or_else(|| self.scene.name(node))
    }

    pub(crate) fn targetname(&self, node: NodeId) -> Option<&str> {
        self.slots.details(node).targetname.as_deref()
    }

    pub(crate) fn set_targetname(&mut self, node: NodeId, name: Option<Arc<str>>) {
        if self.record_targetname(node, name) {
            self.scene.label(node, Label::Targetname(self.slots.details(node).targetname.as_ref()));
        }
    }

    /// Gives whether anything changed.
    pub(super) fn record_targetname(&mut self, node: NodeId, name: Option<Arc<str>>) -> bool {
        let name = name.and_then(trimmed);
        if !self.adopt(node) || self.slots.details(node).targetname == name {
            return false;
        }
        self.index.list_name(node, self.slots.details(node), false);
        self.slots.details_mut(node).targetname = name;
        self.index.list_name(node, self.slots.details(node), true);
        true
    }

    pub(crate) fn set_groups(&mut self, node: NodeId, groups: Vec<Arc<str>>) {
        if self.record_groups(node, groups) {
            self.scene.label(node, Label::Groups(self.slots.details(node).groups()));
        }
    }

    /// Gives whether anything changed.
    pub(super) fn record_groups(&mut self, node: NodeId, groups: Vec<Arc<str>>) -> bool {
        let mut groups: Vec<_> = groups.into_iter().filter_map(trimmed).collect();
        groups.sort_unstable();
        groups.dedup();
        if !self.adopt(node) || self.slots.details(node).groups() == groups {
            return false;
        }
        let details = self.slots.details_mut(node);
        for left in details.groups().iter().filter(|group| groups.binary_search(group).is_err()) {
            self.index.list_group(node, details.serial, left, false);
        }
        groups.iter().for_each(|group| self.index.list_group(node, details.serial, group, true));
        details.extra_mut().groups = groups;
        true
    }

    pub(crate) fn set_name(&mut self, node: NodeId, name: Arc<str>) {
        if self.is_alive(node) {
            self.scene.set_name(node, name);
            lock(&self.paths).clear();
        }
    }

    /// Refuses to put a node under itself or under a dead one.
    pub(crate) fn set_parent(&mut self, node: NodeId, parent: Option<NodeId>) -> bool {
        let allowed = self.adopt(node)
            && parent.is_none_or(|parent| self.adopt(parent) && !self.contains(node, parent));
        if allowed {
            self.scene.set_parent(node, parent);
            self.moved(node);
        }
        allowed
    }

    fn contains(&mut self, ancestor: NodeId, node: NodeId) -> bool {
        // A deep tree is mostly built leaf by leaf, and a leaf needs no walk to the root.
        self.scene.children(Some(ancestor), &mut self.walk);
        let reach = if self.walk.drain(..).len() == 0 { 1 } else { usize::MAX };
        let line = std::iter::successors(Some(node), |&node| self.scene.parent(node));
        line.take(reach).any(|node| node == ancestor)
    }

    pub(super) fn moved(&mut self, node: NodeId) {
        lock(&self.paths).clear();
        self.walk.push(node);
        self.inherit();
    }

    pub(crate) fn set_processing(&mut self, node: NodeId, processing: bool) {
        if self.adopt(node) && self.slots[node].flags.contains(Flags::PAUSED) == processing {
            self.slots[node].flags.toggle(Flags::PAUSED);
            self.list_processing(node, true);
            self.scene.children(Some(node), &mut self.walk);
            self.inherit();
        }
    }

    pub(crate) fn is_processing(&self, node: NodeId) -> bool {
        self.is_alive(node)
            && self.slots.get(node).is_none_or(|slot| !slot.flags.contains(Flags::PAUSED))
    }

    pub(super) fn record_map(&mut self, node: NodeId, is_map: bool) {
        if self.adopt(node) && self.slots[node].flags.contains(Flags::MAP) != is_map {
            self.slots.set_map(node, is_map);
            self.rescope_wires(node);
            self.scene.children(Some(node), &mut self.walk);
            self.inherit();
        }
    }

    /// Has each node of the walk take its map and its pause from its parent, and goes on down
    /// only where that changes something.
    fn inherit(&mut self) {
        while let Some(node) = self.walk.pop() {
            let parent = self.scene.parent(node);
            let (scope, paused) = (self.slots.scope_under(parent), self.slots.paused_under(parent));
            let Some(&Slot { flags, .. }) = self.slots.living(node) else { continue };
            self.slots[node].flags.set(Flags::PAUSED_ABOVE, paused);
            let details = self.slots.details_mut(node);
            if (details.scope, flags.contains(Flags::PAUSED_ABOVE)) == (scope, paused) {
                continue;
            }
            if details.scope != scope {
                self.index.list_name(node, details, false);
                details.scope = scope;
                self.index.list_name(node, details, true);
                if !flags.contains(Flags::MAP) {
                    self.rescope_wires(node);
                }
            }
            self.list_processing(node, true);
            self.scene.children(Some(node), &mut self.walk);
        }
    }

    pub(super) fn list_processing(&mut self, node: NodeId, if_running: bool) {
        if self.class_of(node).is_some_and(|class| !class.hooks(Role::Process).is_empty()) {
            let runs =
                self.slots[node].state == State::Alive && !self.slots.paused_under(Some(node));
            self.processing.set(self.slots.details(node).serial, node, if_running && runs);
        }
    }

    pub(super) fn unlist(&mut self, node: NodeId) {
        let details = self.slots.details(node);
        self.index.list_name(node, details, false);
        for group in details.groups() {
            self.index.list_group(node, details.serial, group, false);
        }
        self.list_processing(node, false);
    }
}

/// Targets are read without the spaces around them, so names are kept that way.
fn trimmed(name: Arc<str>) -> Option<Arc<str>> {
    match name.trim() {
        "" => None,
        inner if inner.len() < name.len() => Some(inner.into()),
        _ => Some(name),
    }
}
