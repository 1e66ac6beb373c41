//! Keeps one copy of each value that wires share, and lets go of those that none uses.

use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// A value that is found by a key which it can lend.
pub(crate) trait Keyed {
    type Key<'a>: Hash + Copy;

    fn key(&self) -> Self::Key<'_>;

    fn has_key(&self, key: Self::Key<'_>) -> bool;
}

/// A value's place in its pool.
pub(crate) struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(crate) fn number(self) -> u32 {
        self.0
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

pub(crate) struct Pool<T> {
    items: Vec<Option<T>>,
    table: HashTable<u32>,
    free: Vec<u32>,
    hasher: RandomState,
    /// How many values the last sweep left.
    kept: usize,
    /// What was interned last. It is often asked for again, and comparing is cheaper than hashing.
    latest: u32,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        let (table, hasher) = Default::default();
        Self { items: Vec::new(), table, free: Vec::new(), hasher, kept: 0, latest: 0 }
    }
}

impl<T: Keyed> Pool<T> {
    #[inline]
    pub(crate) fn find(&self, key: T::Key<'_>) -> Option<Id<T>> {
        let matches = |&place: &u32| self[Id(place, PhantomData)].has_key(key);
        self.table.find(self.hasher.hash_one(key), matches).map(|&place| Id(place, PhantomData))
    }

    #[inline(always)]
    pub(crate) fn intern(&mut self, key: T::Key<'_>, make: impl FnOnce() -> T) -> Id<T> {
        if !matches!(self.items.get(self.latest as usize), Some(Some(latest)) if latest.has_key(key))
        {
            self.latest = self.find(key).unwrap_or_else(|| self.insert(make())).0;
        }
        Id(self.latest, PhantomData)
    }

    /// Adds a value that is not there.
    pub(crate) fn insert(&mut self, value: T) -> Id<T> {
        let place = self.free.pop().unwrap_or_else(|| {
            self.items.push(None);
            self.items.len() as u32 - 1
        });
        self.items[place as usize] = Some(value);
        let hash = |&place: &u32| {
            self.hasher.hash_one(self.items[place as usize].as_ref().map(T::key).expect(IN_USE))
        };
        self.table.insert_unique(hash(&place), place, hash);
        Id(place, PhantomData)
    }

    /// Whether enough has been added to pay for a sweep that first looks at `users` things.
    #[inline]
    pub(crate) fn is_bloated(&self, users: usize) -> bool {
        self.table.len() > 2 * self.kept + users + 4096
    }

    /// Drops each value that is neither in `used` nor worth keeping.
    pub(crate) fn sweep(&mut self, used: impl Iterator<Item = Id<T>>, keep: impl Fn(&T) -> bool) {
        let mut marks: Vec<_> =
            self.items.iter().map(|item| item.as_ref().is_some_and(&keep)).collect();
        used.for_each(|id| marks[id.0 as usize] = true);
        self.table.retain(|place| marks[*place as usize]);
        for (place, (item, marked)) in (0..).zip(self.items.iter_mut().zip(marks)) {
            if !marked && item.take().is_some() {
                self.free.push(place);
            }
        }
        self.kept = self.table.len();
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.items.iter().flatten()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut().flatten()
    }
}

const IN_USE: &str = "a sweep keeps every value that a wire uses";

impl<T> Index<Id<T>> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        self.items[id.0 as usize].as_ref().expect(IN_USE)
    }
}

impl<T> IndexMut<Id<T>> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.items[id.0 as usize].as_mut().expect(IN_USE)
    }
}
