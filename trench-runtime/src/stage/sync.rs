//! Follows what others do to the scene.

use trench_level::{Code, Finding};

use super::Stage;
use super::slots::{Flags, Slot, State};
use crate::NodeId;
use crate::registry::{Class, ClassId};
use crate::scene::{Change, Scene};
use crate::table::Object;

impl Stage {
    /// Makes sure that a node has a slot, and gives whether it lives.
    #[inline]
    pub(crate) fn adopt(&mut self, node: NodeId) -> bool {
        match self.slots.get(node) {
            Some(slot) => slot.state == State::Alive,
            None => self.adopt_stranger(node),
        }
    }

    /// Ancestors are adopted too, since a node takes its map from them.
    #[cold]
    fn adopt_stranger(&mut self, node: NodeId) -> bool {
        if !self.scene.contains(node) {
            return false;
        }
        let line = std::iter::successors(Some(node), |&node| self.scene.parent(node));
        let strangers: Vec<_> = line.take_while(|&node| self.slots.get(node).is_none()).collect();
        for stranger in strangers.into_iter().rev() {
            self.occupy(stranger, self.scene.parent(stranger));
            self.scene.adopted(stranger);
        }
        true
    }

    pub(crate) fn scene_mut(&mut self) -> &mut dyn Scene {
        self.unsynced = true;
        &mut self.scene
    }

    #[inline]
    pub(crate) fn catch_up(&mut self) {
        self.unsynced = true;
        self.settle();
    }

    pub(super) fn sync(&mut self) {
        self.unsynced = false;
        while let Some(change) = self.scene.next_change() {
            match change {
                Change::Targetname(node, name) => _ = self.record_targetname(node, name),
                Change::Groups(node, groups) => _ = self.record_groups(node, groups),
                Change::Map(node, is_map) => self.record_map(node, is_map),
                Change::Moved(node) => self.follow_move(node),
                Change::EntityAdded(node, class) => self.entity_added(node, class),
                Change::EntityRemoved(node, class) => self.entity_removed(node, class),
                Change::Remains(node, value) => self.keep_remains(node, value),
                Change::Connected(node, connection) => _ = self.connect(node, &connection, None),
                Change::Disconnected(node, output) => self.disconnected(node, &output),
                Change::Despawned(node) => self.mark_dying(node),
                Change::Sent(sent) => sent.0(self),
            }
        }
    }

    fn follow_move(&mut self, node: NodeId) {
        if self.slots.living(node).is_some() && self.scene.contains(node) {
            self.scene.parent(node).map(|parent| self.adopt(parent));
            self.moved(node);
        }
    }

    fn entity_added(&mut self, node: NodeId, class: &'static Class) {
        if !self.adopt(node) {
            return;
        }
        // One class may have been put in before the other was taken out.
        let is_gone =
            |held: &&Class| self.scene.holds(held) && self.scene.entity(node, held).is_none();
        if let Some(held) = self.class_of(node).filter(is_gone) {
            self.entity_removed(node, held);
        }
        match self.class_of(node) {
            None => {
                self.set_entity(node, class.id, None);
                self.rekey_wires(node);
                self.newborn.push_back(node);
            }
            Some(held) if held.id == class.id => {}
            Some(_) => {
                let (holder, class) = (self.describe(node), class.name());
                let message =
                    format!("{holder} holds an entity already, so its {class} gets no inputs");
                let finding = Finding::new(Code::Unsupported, 0, message).help("put it on a child");
                self.report_at(finding, 0, Some(node), None);
            }
        }
    }

    fn entity_removed(&mut self, node: NodeId, class: &Class) {
        let is_held = self.class_of(node).is_some_and(|held| held.id == class.id);
        if is_held && self.slots.living(node).is_some() {
            self.slots[node].flags.remove(Flags::STARTED | Flags::FROM_KEYS);
            self.set_entity(node, ClassId::PLAIN, None);
        }
    }

    fn keep_remains(&mut self, node: NodeId, value: Box<Object>) {
        let is_held =
            self.class_of(node).is_some_and(|class| class.type_id() == (*value).type_id());
        // While the entity is lent, what the scene gave up is only the spare.
        let is_free = |slot: &Slot| !slot.flags.contains(Flags::LENT) && slot.row().is_none();
        if is_held && is_free(&self.slots[node]) {
            self.store(node, value);
        }
    }

    fn disconnected(&mut self, node: NodeId, output: &str) {
        // A dying node keeps its connections for its `#[despawn]` method.
        if self.slots.living(node).is_some()
            && let Ok(key) = self.output_key(node, output)
        {
            self.disconnect(node, key);
        }
    }
}
