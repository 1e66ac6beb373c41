//! What the runtime keeps for each node, beside what the scene keeps.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use trench_level::{Bounds, Property};

use crate::NodeId;
use crate::registry::{ClassId, Registry};
use crate::ring::Ring;

/// Where names are searched: a map, by its node's index, or the whole world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Scope(pub(super) u32);

impl Scope {
    pub(crate) const WORLD: Self = Self(u32::MAX);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Free,
    Alive,
    /// Killed, and kept until no entity is running.
    Dying,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Flags: u8 {
        const MAP = 1;
        /// Its own processing flag is off.
        const PAUSED = 1 << 1;
        /// An ancestor's is.
        const PAUSED_ABOVE = 1 << 2;
        /// A spare has its entity's place, while one of the entity's methods has the real value.
        const LENT = 1 << 3;
        /// Watchers have been told of it.
        const ANNOUNCED = 1 << 4;
        /// Its `#[spawn]` methods have run, so its `#[despawn]` methods will.
        const STARTED = 1 << 5;
        /// It was made from a class's name and keys, so those are what a copy starts from.
        const FROM_KEYS = 1 << 6;
        /// It comes from a save, so it starts with its `#[restore]` methods.
        const RESTORED = 1 << 7;
    }
}

/// All that a delivery reads of its sender and its receiver. Four fit in a cache line.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    generation: u32,
    /// Its connections.
    pub(crate) wires: Ring,
    /// Its entity's place in its class's column, unless it has none or the scene holds it.
    row: u32,
    pub(crate) class: ClassId,
    pub(crate) state: State,
    pub(crate) flags: Flags,
}

/// The rest of what is kept for a node.
pub(crate) struct Details {
    pub(crate) targetname: Option<Arc<str>>,
    /// Its place in the order of spawning.
    pub(crate) serial: u64,
    /// The nearest map above it.
    pub(crate) scope: Scope,
    extra: Option<Box<Extra>>,
}

/// What most nodes do without.
#[derive(Default)]
pub(crate) struct Extra {
    pub(crate) groups: Vec<Arc<str>>,
    pub(crate) source: Option<Arc<Source>>,
    /// Wires that last only until delivered: its direct calls and, on a map, those of dead senders.
    pub(crate) calls: Ring,
    /// On a map, its place in the stage's spaces.
    pub(crate) space: u32,
}

/// What a level said of an entity. Copies of a template share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    /// Only if no type has that name.
    pub(crate) class: Option<String>,
    pub(crate) keys: Vec<Property>,
    pub(crate) bounds: Option<Bounds>,
}

const NO_ROW: u32 = u32::MAX;

impl Slot {
    const FREE: Self = Self {
        generation: 0,
        wires: Ring::EMPTY,
        row: NO_ROW,
        class: ClassId::PLAIN,
        state: State::Free,
        flags: Flags::empty(),
    };

    #[inline]
    pub(super) fn row(self) -> Option<u32> {
        (self.row != NO_ROW).then_some(self.row)
    }

    pub(super) fn set_row(&mut self, row: Option<u32>) {
        self.row = row.unwrap_or(NO_ROW);
    }
}

impl Details {
    const NONE: Self = Self { targetname: None, serial: 0, scope: Scope::WORLD, extra: None };

    pub(crate) fn extra(&self) -> Option<&Extra> {
        self.extra.as_deref()
    }

    pub(crate) fn extra_mut(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
    }

    pub(crate) fn groups(&self) -> &[Arc<str>] {
        self.extra().map_or(&[], |extra| &extra.groups)
    }

    pub(crate) fn source(&self) -> Option<&Arc<Source>> {
        self.extra()?.source.as_ref()
    }

    pub(crate) fn calls(&self) -> Ring {
        self.extra().map_or(Ring::EMPTY, |extra| extra.calls)
    }
}

/// The slots, at their nodes' indices.
pub(crate) struct Slots {
    list: Vec<Slot>,
    details: Vec<Details>,
    spawned: u64,
    rosters: Vec<Roster>,
}

/// The nodes of one class. The dead are swept out once they are half of it.
#[derive(Clone, Default)]
struct Roster {
    nodes: Vec<NodeId>,
    dead: usize,
}

impl Slots {
    pub(super) fn new(registry: &Registry) -> Self {
        Self {
            list: Vec::new(),
            details: Vec::new(),
            spawned: 0,
            rosters: vec![Roster::default(); registry.all().len()],
        }
    }

    /// The slot of a node that is alive or dying.
    #[inline]
    pub(crate) fn get(&self, node: NodeId) -> Option<&Slot> {
        let slot = self.list.get(node.index() as usize)?;
        (slot.generation == node.generation() && slot.state != State::Free).then_some(slot)
    }

    #[inline]
    pub(crate) fn living(&self, node: NodeId) -> Option<&Slot> {
        let slot = self.list.get(node.index() as usize)?;
        (slot.generation == node.generation() && slot.state == State::Alive).then_some(slot)
    }

    /// A node with no slot has empty ones.
    #[inline]
    pub(crate) fn details(&self, node: NodeId) -> &Details {
        static NONE: Details = Details::NONE;
        self.get(node).map_or(&NONE, |_| &self.details[node.index() as usize])
    }

    /// For a node that is known to have a slot.
    #[inline]
    pub(crate) fn details_mut(&mut self, node: NodeId) -> &mut Details {
        &mut self.details[node.index() as usize]
    }

    /// The node that has this index now.
    pub(crate) fn occupant(&self, index: u32) -> Option<NodeId> {
        let slot = self.list.get(index as usize).filter(|slot| slot.state != State::Free)?;
        Some(NodeId::from_parts(index, slot.generation))
    }

    pub(crate) fn map(&self, scope: Scope) -> Option<NodeId> {
        self.occupant(scope.0)
    }

    /// Where a sender searches, and where its children belong.
    #[inline]
    pub(crate) fn scope_under(&self, node: Option<NodeId>) -> Scope {
        match node.and_then(|node| Some((node, self.get(node)?))) {
            Some((node, slot)) if slot.flags.contains(Flags::MAP) => Scope(node.index()),
            Some((node, _)) => self.details[node.index() as usize].scope,
            None => Scope::WORLD,
        }
    }

    pub(crate) fn paused_under(&self, node: Option<NodeId>) -> bool {
        let slot = node.and_then(|node| self.get(node));
        slot.is_some_and(|slot| slot.flags.intersects(Flags::PAUSED | Flags::PAUSED_ABOVE))
    }

    pub(super) fn occupy(&mut self, node: NodeId, parent: Option<NodeId>) {
        let index = node.index() as usize;
        if index >= self.list.len() {
            self.list.resize(index + 1, Slot::FREE);
            self.details.resize_with(index + 1, || Details::NONE);
        }
        self.spawned += 1;
        let scope = self.scope_under(parent);
        self.details[index] = Details { serial: self.spawned, scope, ..Details::NONE };
        self.list[index] = Slot {
            generation: node.generation(),
            state: State::Alive,
            flags: if self.paused_under(parent) { Flags::PAUSED_ABOVE } else { Flags::empty() },
            ..Slot::FREE
        };
    }

    pub(super) fn vacate(&mut self, node: NodeId) {
        *self.details_mut(node) = Details::NONE;
        let class = std::mem::replace(&mut self[node], Slot::FREE).class;
        let Some(roster) = self.rosters.get_mut(class.index()) else { return };
        roster.dead += 1;
        if roster.dead * 2 > roster.nodes.len() {
            let mut nodes = std::mem::take(roster).nodes;
            nodes.retain(|&node| self.get(node).is_some());
            self.rosters[class.index()].nodes = nodes;
        }
    }

    pub(super) fn set_class(&mut self, node: NodeId, class: ClassId) {
        let old = std::mem::replace(&mut self[node].class, class);
        if let Some(roster) = self.rosters.get_mut(old.index()) {
            roster.nodes.retain(|&other| other != node);
        }
        if let Some(roster) = self.rosters.get_mut(class.index()) {
            roster.nodes.push(node);
        }
    }

    /// The nodes of a class, some of them dead.
    pub(crate) fn roster(&self, class: ClassId) -> &[NodeId] {
        &self.rosters[class.index()].nodes
    }
}

/// For a node that is known to have a slot.
impl Index<NodeId> for Slots {
    type Output = Slot;

    #[inline]
    fn index(&self, node: NodeId) -> &Slot {
        &self.list[node.index() as usize]
    }
}

impl IndexMut<NodeId> for Slots {
    #[inline]
    fn index_mut(&mut self, node: NodeId) -> &mut Slot {
        &mut self.list[node.index() as usize]
    }
}
