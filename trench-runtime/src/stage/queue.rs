//! Pending deliveries, by due time and then first in, first out.
//!
//! Those due now are appended to a batch, which is delivered whole while the next one fills. Those
//! due later wait in a heap.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::iter::once_with;
use std::ops::Range;

use super::wires::{Wire, Wires};
use crate::{NodeId, Value};

#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(crate) wire: u32,
    pub(crate) epoch: u32,
    pub(crate) activator: Option<NodeId>,
    pub(crate) values: Span,
}

impl Record {
    #[inline]
    pub(crate) fn is_cancelled(&self, wires: &Wires) -> bool {
        wires[self.wire].epoch != self.epoch
    }
}

/// Some of a batch's values. All the deliveries of one output share them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) records: Vec<Record>,
    pub(crate) values: Vec<Value>,
    /// How many of the records have been taken.
    pub(crate) taken: usize,
}

impl Batch {
    #[inline(always)]
    pub(crate) fn carry(&mut self, values: &[Value]) -> Span {
        if values.is_empty() {
            return Span::default();
        }
        let start = self.values.len() as u32;
        for value in values {
            // A number is built anew in its place. Copying one that was just written to the stack
            // stalls for as long as the rest of the emit takes.
            match *value {
                Value::Int(number) => self.values.extend(once_with(|| Value::Int(number))),
                Value::Float(number) => self.values.extend(once_with(|| Value::Float(number))),
                _ => self.values.push(value.clone()),
            }
        }
        Span { start, end: self.values.len() as u32 }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.records.clear();
        self.values.clear();
        self.taken = 0;
    }
}

struct Timed {
    due: u64,
    order: u64,
    /// Its span is empty, or starts at a place in the queue's `parcels`.
    record: Record,
}

impl Ord for Timed {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (other.due, other.order).cmp(&(self.due, self.order))
    }
}

impl PartialOrd for Timed {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Timed {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order
    }
}

impl Eq for Timed {}

#[derive(Default)]
pub(crate) struct Queue {
    /// When the deliveries being made were due, in nanoseconds.
    pub(crate) now: u64,
    /// When the latest tick ends.
    pub(crate) end: u64,
    /// The batch being delivered. It has records left between ticks only if an input panicked.
    pub(crate) running: Batch,
    pub(crate) next: Batch,
    timed: BinaryHeap<Timed>,
    timed_so_far: u64,
    /// The values of delayed deliveries. Emptied ones are reused, with their allocations.
    parcels: Vec<Vec<Value>>,
    free_parcels: Vec<u32>,
    /// How many deliveries are queued and not cancelled.
    pub(crate) pending: usize,
}

impl Queue {
    /// Queues a record whose values are in the next batch.
    #[inline(always)]
    pub(crate) fn push_now(&mut self, wire: &mut Wire, record: Record) {
        wire.pending += 1;
        self.pending += 1;
        self.next.records.push(record);
    }

    /// As [`push_now`](Self::push_now), and copies the values out of that batch.
    #[inline(always)]
    pub(crate) fn push_timed(&mut self, wire: &mut Wire, due: u64, mut record: Record) {
        wire.pending += 1;
        self.pending += 1;
        let values = &self.next.values[record.values.range()];
        if !values.is_empty() {
            let parcel = self.free_parcels.pop().unwrap_or_else(|| {
                self.parcels.push(Vec::with_capacity(values.len()));
                self.parcels.len() as u32 - 1
            });
            self.parcels[parcel as usize].extend_from_slice(values);
            record.values = Span { start: parcel, end: parcel + 1 };
        }
        self.timed_so_far += 1;
        self.timed.push(Timed { due, order: self.timed_so_far, record });
    }

    /// Notes that one of a wire's deliveries is being made, and gives whether it is loose.
    #[inline(always)]
    pub(crate) fn count_off(&mut self, wire: &mut Wire) -> bool {
        wire.pending -= 1;
        self.pending -= 1;
        wire.times == Wire::LOOSE
    }

    /// Moves the clock to the next due time in this tick, and its deliveries to the next batch.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        let due = self.timed.peek().map(|timed| timed.due).filter(|&due| due <= self.end);
        self.now = due.unwrap_or(self.end);
        due.is_some() && self.release_due()
    }

    fn release_due(&mut self) -> bool {
        while self.timed.peek().is_some_and(|timed| timed.due == self.now) {
            let Some(Timed { mut record, .. }) = self.timed.pop() else { break };
            let parcel = record.values.range().next();
            record.values = Span::default();
            if let Some(parcel) = parcel {
                record.values = self.next.carry(&self.parcels[parcel]);
                self.parcels[parcel].clear();
                self.free_parcels.push(parcel as u32);
            }
            self.next.records.push(record);
        }
        true
    }

    /// Clears out cancelled deliveries once they outnumber the others.
    #[inline]
    pub(crate) fn compact(&mut self, wires: &Wires) {
        if self.timed.len() <= 2 * self.pending + 64 {
            return;
        }
        self.timed.retain(|Timed { record, .. }| {
            let cancelled = record.is_cancelled(wires);
            if let (true, Some(parcel)) = (cancelled, record.values.range().next()) {
                self.parcels[parcel].clear();
                self.free_parcels.push(parcel as u32);
            }
            !cancelled
        });
    }

    /// Sets the time, and leaves each delivery the wait that it had.
    #[cfg(feature = "save")]
    pub(crate) fn set_clock(&mut self, now: u64) {
        let shift = |timed: Timed| Timed { due: now.saturating_add(timed.due - self.now), ..timed };
        self.timed = std::mem::take(&mut self.timed).into_iter().map(shift).collect();
        (self.now, self.end) = (now, now);
    }

    /// Each queued record with its due time and values, in the order of delivery.
    #[cfg(feature = "save")]
    pub(crate) fn in_order(&self) -> impl Iterator<Item = (u64, Record, &[Value])> {
        let batches = [&self.running, &self.next].into_iter().flat_map(|batch| {
            let rest = batch.records[batch.taken..].iter();
            rest.map(|record| (self.now, *record, &batch.values[record.values.range()]))
        });
        let mut timed: Vec<_> = self.timed.iter().collect();
        timed.sort_unstable_by(|a, b| b.cmp(a));
        batches.chain(timed.into_iter().map(|timed| {
            let parcel = timed.record.values.range().next();
            (timed.due, timed.record, parcel.map_or(&[][..], |parcel| &self.parcels[parcel]))
        }))
    }
}
