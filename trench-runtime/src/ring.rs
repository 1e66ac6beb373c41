//! Ordered lists that are threaded through a `Vec`, so that joining and leaving cost nothing more
//! as they grow.

/// An item's neighbours. The first item's `prev` is the last.
#[derive(Clone, Copy, Default)]
pub(crate) struct Links {
    prev: u32,
    next: u32,
}

pub(crate) trait Linked {
    fn links(&self) -> Links;
    fn links_mut(&mut self) -> &mut Links;
}

/// A list, as the index of its first item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ring(u32);

impl Default for Ring {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Ring {
    pub(crate) const EMPTY: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn first(self) -> Option<u32> {
        (self != Self::EMPTY).then_some(self.0)
    }

    #[inline]
    pub(crate) fn after(self, item: &impl Linked) -> Option<u32> {
        Some(item.links().next).filter(|&next| next != self.0)
    }

    pub(crate) fn iter(self, items: &[impl Linked]) -> impl Iterator<Item = u32> {
        std::iter::successors(self.first(), move |&index| self.after(&items[index as usize]))
    }

    /// Starts a walk during which the item last visited may leave.
    pub(crate) fn cursor(self, items: &[impl Linked]) -> Cursor {
        Cursor {
            next: self.first(),
            last: self.first().map_or(0, |first| items[first as usize].links().prev),
        }
    }

    #[must_use]
    pub(crate) fn with(self, items: &mut [impl Linked], index: u32) -> Self {
        let first = self.first().unwrap_or(index);
        let last = self.first().map_or(index, |first| items[first as usize].links().prev);
        *items[index as usize].links_mut() = Links { prev: last, next: first };
        items[last as usize].links_mut().next = index;
        items[first as usize].links_mut().prev = index;
        Self(first)
    }

    #[must_use]
    pub(crate) fn without(self, items: &mut [impl Linked], index: u32) -> Self {
        let Links { prev, next } = items[index as usize].links();
        items[prev as usize].links_mut().next = next;
        items[next as usize].links_mut().prev = prev;
        match (next == index, self.0 == index) {
            (true, _) => Self::EMPTY,
            (false, true) => Self(next),
            (false, false) => self,
        }
    }
}

pub(crate) struct Cursor {
    next: Option<u32>,
    last: u32,
}

impl Cursor {
    pub(crate) fn step(&mut self, items: &[impl Linked]) -> Option<u32> {
        let index = self.next?;
        self.next = (index != self.last).then(|| items[index as usize].links().next);
        Some(index)
    }
}
