//! The connections of a player's controls. They are wires of the player's node, under a key that no
//! output has.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use trench_level::Connection;

use super::{Mode, Stage};
use crate::name::OutputKey;
use crate::{NodeId, Value};

/// One mapping's connections, as one world has bound them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ControlWires {
    world: u64,
    sender: NodeId,
    /// A scene may keep a killed node's handle alive, and then it is a new node with no wires.
    serial: Option<u64>,
    key: OutputKey,
}

impl Stage {
    pub(crate) fn bind_control(
        &mut self,
        sender: NodeId,
        output: &str,
        connections: &[Connection],
        file: Option<&Arc<str>>,
    ) -> ControlWires {
        static BOUND: AtomicUsize = AtomicUsize::new(0);
        let key = OutputKey::new("\0").numbered(BOUND.fetch_add(1, Ordering::Relaxed));
        for connection in if self.adopt(sender) { connections } else { &[] } {
            let mut connection = connection.clone();
            connection.output = output.into();
            let delay = connection.validate();
            let wire = delay
                .and_then(|delay| self.bind(sender, key, Mode::Control, &connection, delay, file));
            if let Err(finding) = wire {
                self.report_at(finding, connection.line, Some(sender), file);
            }
        }
        ControlWires { world: self.identity, sender, serial: self.serial_of(sender), key }
    }

    /// Whether the wires are this world's, and their sender lives.
    pub(crate) fn is_bound(&self, wires: ControlWires) -> bool {
        wires.world == self.identity
            && wires.serial.is_some()
            && wires.serial == self.serial_of(wires.sender)
    }

    fn serial_of(&self, node: NodeId) -> Option<u64> {
        self.slots.living(node).map(|_| self.slots.details(node).serial)
    }

    pub(crate) fn fire_control(&mut self, wires: ControlWires, value: &Value) {
        if self.is_bound(wires) {
            let queued = self.queue.next.records.len();
            let values = self.queue.next.carry(std::slice::from_ref(value));
            self.send(wires.sender, wires.key, values, Some(wires.sender));
            self.drop_unused(values, queued);
        }
    }

    /// Notes the zero that a held control will send on release. A save holds it as pending, since
    /// the key will not be down when that is restored.
    pub(crate) fn owe_control(&mut self, wires: ControlWires, zero: Option<Value>) {
        match zero {
            Some(zero) => self.owed_zeros.insert(wires.key, zero),
            None => self.owed_zeros.remove(&wires.key),
        };
    }

    pub(crate) fn unbind_control(&mut self, wires: ControlWires) {
        self.owe_control(wires, None);
        if self.is_bound(wires) {
            self.disconnect(wires.sender, wires.key);
        }
    }
}
