//! Queues deliveries: those of an output, and direct calls.

use std::time::Duration;

use trench_level::{Code, Connection, Finding};

use super::aim::Aim;
use super::connect::unknown_word;
use super::queue::{Record, Span};
use super::wires::{Ends, Wire};
use super::{Mode, Stage, Viewpoint};
use crate::address::Address;
use crate::diagnostic::quoted;
use crate::name::OutputKey;
use crate::ring::Ring;
use crate::{Emitted, NodeId, Value};

/// A direct call, less its receiver and parameter.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    pub(crate) from: Viewpoint,
    pub(crate) input: &'a str,
    pub(crate) mode: Mode,
    pub(crate) delay: Duration,
}

impl Stage {
    /// `activator` chooses, given the first node that the output carries.
    #[inline(always)]
    pub(crate) fn emit(
        &mut self,
        sender: NodeId,
        key: OutputKey,
        (name, number): (&str, Option<usize>),
        values: &[Value],
        activator: impl FnOnce(Option<NodeId>) -> Option<NodeId>,
    ) {
        let carried = values.iter().filter_map(Value::node).find(|&node| node != NodeId::DEAD);
        let activator = activator(carried);
        let queued = self.queue.next.records.len();
        let values = self.queue.next.carry(values);
        if self.output_watchers.any() {
            self.tell_of_output(sender, name, number, values, activator);
        }
        self.send(sender, key, values, activator);
        self.drop_unused(values, queued);
    }

    #[cold]
    fn tell_of_output(
        &mut self,
        sender: NodeId,
        name: &str,
        number: Option<usize>,
        values: Span,
        activator: Option<NodeId>,
    ) {
        if self.slots.get(sender).is_some() {
            let values = &self.queue.next.values[values.range()];
            let output = || number.map_or_else(|| name.into(), |number| format!("{name}_{number}"));
            let event = || Emitted { sender, output: output(), values: values.to_vec(), activator };
            self.output_watchers.tell(event);
        }
    }

    /// Fires each of the sender's wires that has this key.
    #[inline(always)]
    pub(super) fn send(
        &mut self,
        sender: NodeId,
        key: OutputKey,
        values: Span,
        activator: Option<NodeId>,
    ) {
        let ring = self.slots.get(sender).map_or(Ring::EMPTY, |slot| slot.wires);
        let mut next = ring.first();
        while let Some(index) = next {
            let wire = &mut self.wires.list[index as usize];
            next = ring.after(wire);
            let origin = &self.wires.origins[wire.origin];
            if origin.key != key {
                continue;
            }
            if wire.times < 0
                && origin.delay == 0
                && !self.guard.wants_to_see(wire.pending, self.queue.pending)
            {
                self.queue
                    .push_now(wire, Record { wire: index, epoch: wire.epoch, activator, values });
            } else {
                self.send_one(index, values, activator);
            }
        }
    }

    #[inline(never)]
    fn send_one(&mut self, index: u32, values: Span, activator: Option<NodeId>) {
        let times = &mut self.wires[index].times;
        if *times != 0 {
            *times -= i32::from(*times > 0);
            self.push(index, self.wires.origin(index).delay, values, activator);
        }
    }

    pub(crate) fn fire(
        &mut self,
        order: Order<'_>,
        to: Address<'_>,
        parameter: &str,
        values: &[Value],
    ) {
        let Order { from: Viewpoint { sender, activator }, input, mode, delay } = order;
        let scope = self.slots.scope_under(sender);
        let aim = match to {
            Address::Node(node) => Aim::Node(node),
            Address::Text(target) => match self.aim(target, scope) {
                Ok(aim) => aim,
                Err(_) => return self.report_call(unknown_word(target), sender),
            },
        };
        if parameter.len() > Connection::MAX_PARAMETER {
            return self.report_call(too_long(input, parameter), sender);
        }
        let action = self.action(input, parameter, mode, scope);
        let ends = Ends { sender, aim, scope, line: 0 };
        let wire = self.wires.add(ends, action, self.wires.direct, Wire::LOOSE);
        self.wires.list_loose(wire, &mut self.slots, Ring::with);
        let delay = delay.as_nanos().try_into().unwrap_or(u64::MAX);
        self.push_one(wire, delay, values, activator);
        if self.wires[wire].pending == 0 {
            // The call was refused.
            self.wires.release(wire, &mut self.slots);
        }
    }

    #[inline(always)]
    pub(super) fn push_one(
        &mut self,
        wire: u32,
        delay: u64,
        values: &[Value],
        activator: Option<NodeId>,
    ) {
        let queued = self.queue.next.records.len();
        let values = self.queue.next.carry(values);
        self.push(wire, delay, values, activator);
        self.drop_unused(values, queued);
    }

    #[inline]
    pub(super) fn drop_unused(&mut self, values: Span, queued: usize) {
        if !values.is_empty() && self.queue.next.records.len() == queued {
            self.queue.next.values.truncate(values.range().start);
        }
    }

    #[inline(always)]
    fn push(&mut self, index: u32, delay: u64, values: Span, activator: Option<NodeId>) {
        if self.guard.wants_to_see(self.wires[index].pending, self.queue.pending)
            && !self.admit(index, delay)
        {
            return;
        }
        let wire = &mut self.wires[index];
        let record = Record { wire: index, epoch: wire.epoch, activator, values };
        if delay == 0 {
            self.queue.push_now(wire, record);
        } else if let Some(due) = self.queue.now.checked_add(delay).filter(|&due| due < u64::MAX) {
            self.queue.push_timed(wire, due, record);
        } else {
            self.report_overflow(index);
        }
    }

    #[cold]
    fn report_overflow(&mut self, wire: u32) {
        self.report_wire(wire, None, Code::BadConnection, (), |_| {
            Finding::new(
                Code::BadConnection,
                0,
                "the delay ends beyond the clock's range of 584 years",
            )
        });
    }
}

#[cold]
fn too_long(input: &str, parameter: &str) -> Finding {
    let (input, length, limit) = (quoted(input), parameter.len(), Connection::MAX_PARAMETER);
    let message = format!("the parameter of {input} is {length} bytes long; the limit is {limit}");
    Finding::new(Code::BadConnection, 0, message)
}
