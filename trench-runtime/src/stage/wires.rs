//! Connections as they are kept: small records that point at shared, already parsed text.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::action::Action;
use super::aim::Aim;
use super::pool::{Id, Keyed, Pool};
use super::slots::{Scope, Slots};
use crate::NodeId;
use crate::name::OutputKey;
use crate::ring::{Linked, Links, Ring};

/// A connection, or a direct call until it is delivered. This half is all that most deliveries read.
#[derive(Clone, Copy)]
pub(crate) struct Wire {
    pub(crate) action: Id<Action>,
    pub(crate) origin: Id<Origin>,
    /// The number of its query if it aims at a name or a wildcard, and else one that no query has.
    pub(crate) named: u32,
    /// Firings left, -1 for always, or one of the constants below.
    pub(crate) times: i32,
    /// How many of its deliveries are queued.
    pub(crate) pending: u32,
    /// A queued delivery counts only if it has this epoch, so cancelling is one addition.
    pub(crate) epoch: u32,
    links: Links,
}

/// The other half of a wire: where it runs.
#[derive(Clone, Copy)]
pub(crate) struct Ends {
    pub(crate) sender: Option<NodeId>,
    pub(crate) aim: Aim,
    pub(crate) scope: Scope,
    pub(crate) line: u32,
}

impl Ends {
    #[inline]
    fn named(&self) -> u32 {
        if let Aim::Named(query) = self.aim { query.number() } else { u32::MAX }
    }
}

impl Wire {
    /// It fires no more, and goes once its last delivery is made.
    pub(crate) const LOOSE: i32 = -2;
    const FREE: i32 = -3;
}

impl Linked for Wire {
    #[inline]
    fn links(&self) -> Links {
        self.links
    }

    #[inline]
    fn links_mut(&mut self) -> &mut Links {
        &mut self.links
    }
}

/// What sets a wire off, how soon, and where it was written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub(crate) key: OutputKey,
    /// In nanoseconds. A direct call's is not kept.
    pub(crate) delay: u64,
    /// As written. A direct call has none.
    pub(crate) output: Option<Arc<str>>,
    pub(crate) file: Option<Arc<str>>,
    /// What the sender was called, once it is dead.
    pub(crate) late_sender: Option<Arc<str>>,
}

impl Keyed for Origin {
    type Key<'a> = (OutputKey, u64, [Option<&'a str>; 3]);

    fn key(&self) -> Self::Key<'_> {
        (self.key, self.delay, [&self.output, &self.file, &self.late_sender].map(Option::as_deref))
    }

    fn has_key(&self, key: Self::Key<'_>) -> bool {
        self.key() == key
    }
}

pub(crate) struct Wires {
    pub(crate) list: Vec<Wire>,
    ends: Vec<Ends>,
    free: Vec<u32>,
    pub(crate) origins: Pool<Origin>,
    /// The origin of every direct call.
    pub(crate) direct: Id<Origin>,
    /// The wire being delivered. It is not reused meanwhile, so messages can still describe it.
    pub(crate) current: Option<u32>,
}

impl Default for Wires {
    fn default() -> Self {
        let mut origins = Pool::default();
        let direct = Origin {
            key: OutputKey::new(""),
            delay: 0,
            output: None,
            file: None,
            late_sender: None,
        };
        let direct = origins.insert(direct);
        Self {
            list: Vec::new(),
            ends: Vec::new(),
            free: Vec::new(),
            origins,
            direct,
            current: None,
        }
    }
}

impl Wires {
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        ends: Ends,
        action: Id<Action>,
        origin: Id<Origin>,
        times: i32,
    ) -> u32 {
        let links = Links::default();
        let wire = Wire { action, origin, named: ends.named(), times, pending: 0, epoch: 0, links };
        let reusable = self.free.iter().rposition(|&free| Some(free) != self.current);
        let Some(index) = reusable.map(|place| self.free.swap_remove(place)) else {
            self.list.push(wire);
            self.ends.push(ends);
            return u32::try_from(self.list.len() - 1)
                .expect("a world holds under 2^32 connections");
        };
        self[index] = Wire { epoch: self[index].epoch, ..wire };
        self.ends[index as usize] = ends;
        index
    }

    #[inline]
    pub(crate) fn ends(&self, index: u32) -> &Ends {
        &self.ends[index as usize]
    }

    pub(crate) fn set_ends(&mut self, index: u32, ends: Ends) {
        self[index].named = ends.named();
        self.ends[index as usize] = ends;
    }

    /// Joins or leaves the ring through which a loose wire is cancelled: its sender's, else its map's.
    #[inline]
    pub(crate) fn list_loose(
        &mut self,
        wire: u32,
        slots: &mut Slots,
        change: fn(Ring, &mut [Wire], u32) -> Ring,
    ) {
        let Ends { sender, scope, .. } = *self.ends(wire);
        let sender = sender.filter(|&sender| slots.get(sender).is_some());
        if let Some(holder) = sender.or_else(|| slots.map(scope)) {
            let ring = &mut slots.details_mut(holder).extra_mut().calls;
            *ring = change(*ring, &mut self.list, wire);
        }
    }

    /// Frees a wire if it is loose and has nothing left to deliver.
    pub(crate) fn release(&mut self, wire: u32, slots: &mut Slots) {
        if self[wire].times == Wire::LOOSE && self[wire].pending == 0 {
            self.list_loose(wire, slots, Ring::without);
            self.remove(wire);
        }
    }

    /// Frees a wire that has nothing pending and is in no ring.
    #[inline]
    pub(crate) fn remove(&mut self, index: u32) {
        self[index].times = Wire::FREE;
        self.free.push(index);
    }

    pub(crate) fn is_free(&self, index: u32) -> bool {
        self[index].times == Wire::FREE
    }

    pub(crate) fn in_use(&self) -> impl Iterator<Item = (&Wire, &Ends)> {
        self.list.iter().zip(&self.ends).filter(|(wire, _)| wire.times != Wire::FREE)
    }

    pub(crate) fn origin(&self, index: u32) -> &Origin {
        &self.origins[self[index].origin]
    }

    pub(crate) fn intern(&mut self, origin: &Origin) -> Id<Origin> {
        self.origins.intern(origin.key(), || origin.clone())
    }

    pub(crate) fn sweep(&mut self) {
        let used: Vec<_> =
            self.in_use().map(|(wire, _)| wire.origin).chain([self.direct]).collect();
        self.origins.sweep(used.into_iter(), |_| false);
    }
}

impl Index<u32> for Wires {
    type Output = Wire;

    #[inline]
    fn index(&self, index: u32) -> &Wire {
        &self.list[index as usize]
    }
}

impl IndexMut<u32> for Wires {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Wire {
        &mut self.list[index as usize]
    }
}
