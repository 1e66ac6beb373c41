//! Finds and replaces the handles inside values of any type.
//!
//! serde passes no context down to a field, so the thread holds it for as long as it is needed.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::stage::lock;
use crate::{NodeId, NodeOf};

enum Task {
    None,
    Collect(Vec<NodeId>),
    Replace(Arc<Mapping>),
}

thread_local!(static TASK: RefCell<Task> = const { RefCell::new(Task::None) });

/// Gives each handle that `run` serializes.
pub(crate) fn collected<R>(run: impl FnOnce() -> R) -> (R, Vec<NodeId>) {
    let _outer = Outer(TASK.replace(Task::Collect(Vec::new())));
    let result = run();
    let Task::Collect(nodes) = TASK.replace(Task::None) else { unreachable!() };
    (result, nodes)
}

/// Replaces each handle that `run` deserializes.
pub(crate) fn mapped<R>(mapping: &Arc<Mapping>, run: impl FnOnce() -> R) -> R {
    let _outer = Outer(TASK.replace(Task::Replace(Arc::clone(mapping))));
    run()
}

/// Puts back the task from before, even after a panic.
struct Outer(Task);

impl Drop for Outer {
    fn drop(&mut self) {
        TASK.set(std::mem::replace(&mut self.0, Task::None));
    }
}

/// From the handles of the world that was saved to those of this one.
pub(crate) struct Mapping(Mutex<HashMap<NodeId, NodeId>>);

impl Mapping {
    pub(crate) fn new(mut known: HashMap<NodeId, NodeId>) -> Arc<Self> {
        known.entry(NodeId::DEAD).or_insert(NodeId::DEAD);
        Arc::new(Self(Mutex::new(known)))
    }

    /// Dead nodes stay distinct, or a set of them would shrink.
    pub(crate) fn get(&self, old: NodeId) -> NodeId {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let dead =
            || NodeId::from_parts(NodeId::DEAD.index(), NEXT.fetch_add(1, Ordering::Relaxed));
        *lock(&self.0).entry(old).or_insert_with(dead)
    }
}

/// A handle means something only in its own world, and through [`Restored`](crate::Restored).
impl Serialize for NodeId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TASK.with_borrow_mut(|task| {
            if let Task::Collect(nodes) = task {
                nodes.push(*self);
            }
        });
        // One number, so that it can be a key in JSON.
        serializer.serialize_u64(u64::from(self.generation()) << 32 | u64::from(self.index()))
    }
}

impl<'de> Deserialize<'de> for NodeId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bits = u64::deserialize(deserializer)?;
        if bits as u32 == u32::MAX {
            return Err(serde::de::Error::custom("not a node's handle"));
        }
        let node = Self::from_parts(bits as u32, (bits >> 32) as u32);
        Ok(TASK.with_borrow(|task| match task {
            Task::Replace(mapping) => mapping.get(node),
            _ => node,
        }))
    }
}

impl<T> Serialize for NodeOf<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id().serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for NodeOf<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        NodeId::deserialize(deserializer).map(Self::new)
    }
}
