//! Finds a child by its name without reading all of a large family.

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::NodeId;

/// The children of one parent, by name. Those that have left are not taken out: the reader checks
/// each, and the whole is made anew after as many arrivals as it started with.
pub(super) struct Listing {
    names: HashMap<Arc<str>, SmallVec<[NodeId; 1]>>,
    room: usize,
}

impl Listing {
    pub(super) fn new<'a>(children: impl Iterator<Item = (&'a Arc<str>, NodeId)>) -> Self {
        let mut listing = Self { names: HashMap::default(), room: 16 };
        for (name, child) in children {
            listing.names.entry(Arc::clone(name)).or_default().push(child);
            listing.room += 1;
        }
        listing
    }

    pub(super) fn get(&self, name: &str) -> &[NodeId] {
        self.names.get(name).map_or(&[], SmallVec::as_slice)
    }

    /// Gives whether the listing is still of use. Only a new node is sure to be its namesakes' last.
    pub(super) fn add(&mut self, name: &Arc<str>, child: NodeId, is_new: bool) -> bool {
        let namesakes = self.names.entry(Arc::clone(name)).or_default();
        namesakes.push(child);
        self.room -= 1;
        self.room > 0 && (is_new || namesakes.len() == 1)
    }
}
