//! What the runtime keeps for each node, beside what the scene keeps.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use foldhash::HashMap;
use trench_level::{Bounds, Property};

use super::roster::Roster;
use crate::NodeId;
use crate::registry::{ClassId, Registry};
use crate::ring::Ring;

/// Where names are searched: a map, by its number, or the whole world.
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
    roster_place: u32,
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
    /// On a map, the scope of what is under it.
    scope: Option<Scope>,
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
    const NONE: Self =
        Self { targetname: None, serial: 0, scope: Scope::WORLD, roster_place: 0, extra: None };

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

    fn own_scope(&self) -> Option<Scope> {
        self.extra()?.scope
    }

    pub(crate) fn calls(&self) -> Ring {
        self.extra().map_or(Ring::EMPTY, |extra| extra.calls)
    }
}

/// The slots, at their nodes' indices.
pub(crate) struct Slots {
    list: Vec<Slot>,
    details: Vec<Details>,
    /// Dying nodes whose indices the scene has given to others. One that systems change can do so
    /// before the `#[despawn]` methods have run.
    displaced: HashMap<NodeId, (Slot, Details)>,
    /// The map of each scope.
    maps: Vec<Option<NodeId>>,
    free_scopes: Vec<Scope>,
    spawned: u64,
    rosters: Vec<Roster>,
}

impl Slots {
    pub(super) fn new(registry: &Registry) -> Self {
        Self {
            list: Vec::new(),
            details: Vec::new(),
            displaced: HashMap::default(),
            maps: Vec::new(),
            free_scopes: Vec::new(),
            spawned: 0,
            rosters: vec![Roster::default(); registry.all().len()],
        }
    }

    #[inline]
    fn is_listed(&self, node: NodeId) -> bool {
        let slot = self.list.get(node.index() as usize);
        slot.is_some_and(|slot| slot.generation == node.generation() && slot.state != State::Free)
    }

    #[cold]
    fn displaced(&self, node: NodeId) -> Option<&(Slot, Details)> {
        self.displaced.get(&node)
    }

    #[cold]
    fn displaced_mut(&mut self, node: NodeId) -> &mut (Slot, Details) {
        self.displaced.get_mut(&node).expect(HAS_SLOT)
    }

    /// The slot of a node that is alive or dying.
    #[inline]
    pub(crate) fn get(&self, node: NodeId) -> Option<&Slot> {
        match self.is_listed(node) {
            true => Some(&self.list[node.index() as usize]),
            false => Some(&self.displaced(node)?.0),
        }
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
        match self.is_listed(node) {
            true => &self.details[node.index() as usize],
            false => self.displaced(node).map_or(&NONE, |(_, details)| details),
        }
    }

    /// For a node that is known to have a slot.
    #[inline]
    pub(crate) fn details_mut(&mut self, node: NodeId) -> &mut Details {
        match self.is_listed(node) {
            true => &mut self.details[node.index() as usize],
            false => &mut self.displaced_mut(node).1,
        }
    }

    /// The node that has this index now.
    pub(super) fn occupant(&self, index: u32) -> Option<NodeId> {
        let slot = self.list.get(index as usize).filter(|slot| slot.state != State::Free)?;
        Some(NodeId::from_parts(index, slot.generation))
    }

    pub(crate) fn map(&self, scope: Scope) -> Option<NodeId> {
        *self.maps.get(scope.0 as usize)?
    }

    /// Makes a node a map, or no map. It keeps its scope for as long as it has a slot.
    pub(super) fn set_map(&mut self, node: NodeId, is_map: bool) {
        self[node].flags.set(Flags::MAP, is_map);
        if self.details(node).own_scope().is_none() {
            let scope = self.free_scopes.pop().unwrap_or_else(|| {
                self.maps.push(None);
                Scope(self.maps.len() as u32 - 1)
            });
            self.maps[scope.0 as usize] = Some(node);
            self.details_mut(node).extra_mut().scope = Some(scope);
        }
    }

    /// Where a sender searches, and where its children belong.
    #[inline]
    pub(crate) fn scope_under(&self, node: Option<NodeId>) -> Scope {
        let Some(node) = node else { return Scope::WORLD };
        let is_map = self.get(node).is_some_and(|slot| slot.flags.contains(Flags::MAP));
        let details = self.details(node);
        is_map.then(|| details.own_scope()).flatten().unwrap_or(details.scope)
    }

    pub(crate) fn paused_under(&self, node: Option<NodeId>) -> bool {
        let slot = node.and_then(|node| self.get(node));
        slot.is_some_and(|slot| slot.flags.intersects(Flags::PAUSED | Flags::PAUSED_ABOVE))
    }

    /// Any node that has the same index must be dying.
    pub(super) fn occupy(&mut self, node: NodeId, parent: Option<NodeId>) {
        let index = node.index() as usize;
        if index >= self.list.len() {
            self.list.resize(index + 1, Slot::FREE);
            self.details.resize_with(index + 1, || Details::NONE);
        }
        self.spawned += 1;
        let scope = self.scope_under(parent);
        let details = Details { serial: self.spawned, scope, ..Details::NONE };
        let details = std::mem::replace(&mut self.details[index], details);
        if let Some(old) = self.occupant(node.index()) {
            self.displaced.insert(old, (self.list[index], details));
        }
        self.list[index] = Slot {
            generation: node.generation(),
            state: State::Alive,
            flags: if self.paused_under(parent) { Flags::PAUSED_ABOVE } else { Flags::empty() },
            ..Slot::FREE
        };
    }

    pub(super) fn vacate(&mut self, node: NodeId) {
        self.set_class(node, ClassId::PLAIN);
        if let Some(scope) = std::mem::replace(self.details_mut(node), Details::NONE).own_scope() {
            self.maps[scope.0 as usize] = None;
            self.free_scopes.push(scope);
        }
        match self.is_listed(node) {
            true => self[node] = Slot::FREE,
            false => _ = self.displaced.remove(&node),
        }
    }

    pub(super) fn set_class(&mut self, node: NodeId, class: ClassId) {
        let old = std::mem::replace(&mut self[node].class, class).index();
        let place = self.details(node).roster_place;
        if self.rosters.get_mut(old).is_some_and(|roster| roster.remove(place)) {
            for place in 0..self.rosters[old].nodes.len() {
                self.details_mut(self.rosters[old].nodes[place]).roster_place = place as u32;
            }
        }
        if let Some(place) = self.rosters.get_mut(class.index()).map(|roster| roster.add(node)) {
            self.details_mut(node).roster_place = place;
        }
    }

    #[cfg(feature = "save")]
    pub(super) fn has_entities(&self) -> bool {
        self.rosters.iter().any(|roster| !roster.nodes.is_empty())
    }

    /// The nodes of a class, among some dead handles.
    pub(crate) fn roster(&self, class: ClassId) -> &[NodeId] {
        &self.rosters[class.index()].nodes
    }
}

const HAS_SLOT: &str = "only a node that is alive or dying is indexed";

impl Index<NodeId> for Slots {
    type Output = Slot;

    #[inline]
    fn index(&self, node: NodeId) -> &Slot {
        self.get(node).expect(HAS_SLOT)
    }
}

impl IndexMut<NodeId> for Slots {
    #[inline]
    fn index_mut(&mut self, node: NodeId) -> &mut Slot {
        match self.is_listed(node) {
            true => &mut self.list[node.index() as usize],
            false => &mut self.displaced_mut(node).0,
        }
    }
}
