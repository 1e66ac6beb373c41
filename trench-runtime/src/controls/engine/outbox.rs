//! Where actions go: to the queue, the subscribers, the polled values and the connections.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;
use glam::Vec3;

use super::pipeline::Pipeline;
use crate::NodeId;
use crate::controls::action::{Action, Origin};
use crate::controls::{Context, Controls, Mapping, UnknownName};

/// Ends a subscription when given to [`Controls::unsubscribe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subscription(u64);

pub(super) type Subscriber = Box<dyn FnMut(&Action) + Send + Sync>;

pub(super) struct Outbox {
    /// Actions are never forgotten, so that their subscribers outlast a change of bindings.
    indices: HashMap<Box<str>, usize>,
    entries: Vec<Entry>,
    subscriptions: u64,
    /// Each player's node.
    pub(super) nodes: Vec<Option<NodeId>>,
    pub(super) unread: VecDeque<Action>,
    /// The actions that have connections to fire, each with its sender.
    pub(super) undispatched: VecDeque<(NodeId, Action)>,
    pub(super) dropped: u64,
}

/// What is kept for one action.
struct Entry {
    /// For an injected action that no context in force maps.
    bare: Arc<Origin>,
    /// The last, for each player.
    values: Vec<Vec3>,
    subscribers: Vec<(Subscription, Subscriber)>,
}

impl Outbox {
    pub(super) fn new() -> Self {
        Self {
            indices: HashMap::default(),
            entries: Vec::new(),
            subscriptions: 0,
            nodes: Vec::new(),
            unread: VecDeque::with_capacity(Controls::MAX_UNREAD),
            undispatched: VecDeque::new(),
            dropped: 0,
        }
    }

    pub(super) fn add_player(&mut self) {
        self.nodes.push(None);
        for entry in &mut self.entries {
            entry.values.push(Vec3::ZERO);
        }
    }

    pub(super) fn set_node(&mut self, player: usize, node: Option<NodeId>) {
        self.nodes[player] = node;
        self.undispatched.reserve_exact(Controls::MAX_UNREAD - self.undispatched.len());
    }

    /// Describes a mapping's firings, and makes room for its action.
    pub(super) fn origin(&mut self, context: &Context, mapping: &Mapping) -> Origin {
        let (action, shape) = (mapping.action.as_str(), mapping.source.into());
        let index = *self.indices.entry(action.into()).or_insert(self.entries.len());
        let bare = || Origin {
            action: action.into(),
            index,
            context: None,
            shape,
            returns_to_zero: false,
            connections: vec![],
        };
        if index == self.entries.len() {
            let values = vec![Vec3::ZERO; self.nodes.len()];
            self.entries.push(Entry { bare: Arc::new(bare()), values, subscribers: Vec::new() });
        }
        let connections = mapping.connections.clone();
        let returns_to_zero = Pipeline::new(mapping).follows && !mapping.source.is_pointer();
        Origin { context: Some(context.name().into()), returns_to_zero, connections, ..bare() }
    }

    #[inline]
    pub(super) fn index(&self, action: &str) -> Result<usize, UnknownName> {
        let known = self.entries.iter().map(|entry| &*entry.bare.action);
        self.indices.get(action).copied().ok_or_else(|| UnknownName::new("action", action, known))
    }

    pub(super) fn bare(&self, index: usize) -> &Arc<Origin> {
        &self.entries[index].bare
    }

    #[inline]
    pub(super) fn value(&self, player: usize, index: usize) -> Vec3 {
        self.entries[index].values[player]
    }

    pub(super) fn subscribe(&mut self, index: usize, subscriber: Subscriber) -> Subscription {
        self.subscriptions += 1;
        self.entries[index].subscribers.push((Subscription(self.subscriptions), subscriber));
        Subscription(self.subscriptions)
    }

    pub(super) fn unsubscribe(&mut self, subscription: Subscription) {
        for entry in &mut self.entries {
            entry.subscribers.retain(|(other, _)| *other != subscription);
        }
    }

    #[inline]
    pub(super) fn send(&mut self, action: Action) {
        let entry = &mut self.entries[action.origin.index];
        entry.values[action.player] = action.value;
        for (_, subscriber) in &mut entry.subscribers {
            subscriber(&action);
        }
        if !action.origin.connections.is_empty()
            && let Some(node) = self.nodes[action.player]
        {
            enqueue(&mut self.undispatched, (node, action.clone()), &mut self.dropped);
        }
        enqueue(&mut self.unread, action, &mut self.dropped);
    }
}

/// A game that only polls never reads the queue, so it must not grow for ever.
#[inline]
fn enqueue<T>(queue: &mut VecDeque<T>, item: T, dropped: &mut u64) {
    match queue.len() {
        // Starts again at the front, so that a steady game stays within a few cache lines.
        0 => queue.clear(),
        Controls::MAX_UNREAD => {
            queue.pop_front();
            *dropped += 1;
        }
        _ => {}
    }
    queue.push_back(item);
}
