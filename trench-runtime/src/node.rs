use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU64;

/// A handle to a node. Once its node is dead, it never reaches another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(4))] // Lets the records that hold one pack tightly.
pub struct NodeId(NonZeroU64);

impl NodeId {
    /// A handle that reaches nothing.
    pub const DEAD: Self = Self::from_parts(u32::MAX - 1, u32::MAX);

    /// Makes a handle, for a [`Scene`](crate::scene::Scene). Indices should be small and reused.
    ///
    /// # Panics
    ///
    /// If `index` is `u32::MAX`.
    #[inline]
    pub const fn from_parts(index: u32, generation: u32) -> Self {
        let bits = (generation as u64) << 32 | (index as u64 + 1);
        assert!(index != u32::MAX, "a node's index must be less than u32::MAX");
        Self(NonZeroU64::new(bits).unwrap())
    }

    /// The node's slot in its scene, which a later node may take over.
    #[inline]
    pub const fn index(self) -> u32 {
        (self.0.get() as u32).wrapping_sub(1)
    }

    /// Tells apart the nodes that have had one index.
    #[inline]
    pub const fn generation(self) -> u32 {
        (self.0.get() >> 32) as u32
    }
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}v{}", self.index(), self.generation())
    }
}

/// A handle to a node that holds a `T`, or a class that includes `T`.
///
/// As an argument, it makes an input refuse every other node.
pub struct NodeOf<T>(NodeId, PhantomData<fn() -> T>);

impl<T> NodeOf<T> {
    pub(crate) fn new(node: NodeId) -> Self {
        Self(node, PhantomData)
    }

    /// The plain handle.
    pub fn id(self) -> NodeId {
        self.0
    }
}

impl<T> From<NodeOf<T>> for NodeId {
    fn from(node: NodeOf<T>) -> Self {
        node.0
    }
}

// Derives would ask the same of `T`.
impl<T> Clone for NodeOf<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for NodeOf<T> {}

impl<T> PartialEq for NodeOf<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for NodeOf<T> {}

impl<T> PartialOrd for NodeOf<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for NodeOf<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for NodeOf<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for NodeOf<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A [`NodeId`], or a [`NodeOf<T>`], which spares naming `T` again.
pub trait Handle<T>: Into<NodeId> {}

impl<T> Handle<T> for NodeId {}
impl<T> Handle<T> for NodeOf<T> {}
