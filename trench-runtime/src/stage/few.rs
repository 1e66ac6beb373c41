//! Ordered sets of nodes that cost no allocation while they hold one, as most names do.

use std::collections::BTreeMap;
use std::ops::RangeBounds;
use std::sync::Arc;

use crate::NodeId;

#[derive(Default)]
pub(crate) enum Few<K> {
    #[default]
    None,
    One(K, NodeId),
    Many(Box<Many<K>>),
}

pub(crate) struct Many<K> {
    nodes: BTreeMap<K, NodeId>,
    snapshot: Option<Arc<[NodeId]>>,
}

/// Nodes by their serial, and so in the order they were spawned.
pub(crate) type Members = Few<u64>;

impl<K: Ord + Copy> Few<K> {
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::None)
    }

    pub(crate) fn sole(&self) -> Option<NodeId> {
        if let Self::One(_, node) = self { Some(*node) } else { None }
    }

    pub(crate) fn set(&mut self, key: K, node: NodeId, present: bool) {
        match self {
            Self::None if present => *self = Self::One(key, node),
            Self::One(only, _) if *only == key && !present => *self = Self::None,
            Self::One(only, other) if *only != key && present => {
                let nodes = BTreeMap::from([(*only, *other), (key, node)]);
                *self = Self::Many(Box::new(Many { nodes, snapshot: None }));
            }
            Self::Many(many) => {
                let old =
                    if present { many.nodes.insert(key, node) } else { many.nodes.remove(&key) };
                if old.is_some() != present {
                    many.snapshot = None;
                }
                if let (1, Some((&key, &node))) = (many.nodes.len(), many.nodes.first_key_value()) {
                    *self = Self::One(key, node);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn range(&self, keys: impl RangeBounds<K>) -> impl Iterator<Item = (K, NodeId)> {
        let (one, many) = match self {
            Self::None => (None, None),
            Self::One(key, node) => (keys.contains(key).then_some((*key, *node)), None),
            Self::Many(many) => (None, Some(many.nodes.range(keys))),
        };
        one.into_iter().chain(many.into_iter().flatten().map(|(&key, &node)| (key, node)))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = NodeId> {
        self.range(..).map(|(_, node)| node)
    }

    /// The nodes as they are now, for a visit during which they may change.
    #[inline]
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        match self {
            Self::None => Snapshot::None,
            Self::One(_, node) => Snapshot::One(*node),
            Self::Many(many) => Snapshot::Many(many.snapshot()),
        }
    }
}

impl<K> Many<K> {
    fn snapshot(&mut self) -> Arc<[NodeId]> {
        Arc::clone(self.snapshot.get_or_insert_with(|| self.nodes.values().copied().collect()))
    }
}

pub(crate) enum Snapshot {
    None,
    One(NodeId),
    Many(Arc<[NodeId]>),
}

impl Snapshot {
    #[inline]
    pub(crate) fn as_slice(&self) -> &[NodeId] {
        match self {
            Self::None => &[],
            Self::One(node) => std::slice::from_ref(node),
            Self::Many(nodes) => nodes,
        }
    }
}

impl From<Option<NodeId>> for Snapshot {
    #[inline]
    fn from(node: Option<NodeId>) -> Self {
        node.map_or(Self::None, Self::One)
    }
}
