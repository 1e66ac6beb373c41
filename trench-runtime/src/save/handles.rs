//! Finds and replaces the handles and moments inside values of any type.
//!
//! serde passes no context down to a field, so the thread holds it for as long as it is needed.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::stage::lock;
use crate::{Moment, NodeId, NodeOf};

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

/// Leaves alone the handles of a save that lies within another. They mean something only there.
pub(super) fn untouched<R>(run: impl FnOnce() -> R) -> R {
    let _outer = Outer(TASK.replace(Task::None));
    run()
}

/// Puts back the task from before, even after a panic.
struct Outer(Task);

impl Drop for Outer {
    fn drop(&mut self) {
        TASK.set(std::mem::replace(&mut self.0, Task::None));
    }
}

/// From the handles and moments of the world that was saved to those of this one.
pub(crate) struct Mapping {
    nodes: Mutex<HashMap<NodeId, NodeId>>,
    /// How far this world's clock is ahead, in nanoseconds.
    lead: i128,
}

impl Mapping {
    pub(crate) fn new(mut known: HashMap<NodeId, NodeId>, lead: i128) -> Arc<Self> {
        known.entry(NodeId::DEAD).or_insert(NodeId::DEAD);
        Arc::new(Self { nodes: Mutex::new(known), lead })
    }

    /// Dead nodes stay distinct, or a set of them would shrink.
    pub(crate) fn get(&self, old: NodeId) -> NodeId {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let dead =
            || NodeId::from_parts(NodeId::DEAD.index(), NEXT.fetch_add(1, Ordering::Relaxed));
        *lock(&self.nodes).entry(old).or_insert_with(dead)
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

/// A moment is written as a `Duration` is, but its seconds may be negative.
#[derive(Serialize, Deserialize)]
struct Seconds {
    secs: i64,
    nanos: u32,
}

const SECOND: i128 = 1_000_000_000;

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let secs = self.nanos.div_euclid(SECOND).try_into().unwrap_or(i64::MAX);
        Seconds { secs, nanos: self.nanos.rem_euclid(SECOND) as u32 }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Moment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Seconds { secs, nanos } = Seconds::deserialize(deserializer)?;
        let lead = TASK.with_borrow(|task| match task {
            Task::Replace(mapping) => mapping.lead,
            _ => 0,
        });
        Ok(Self { nanos: i128::from(secs) * SECOND + i128::from(nanos) + lead })
    }
}
