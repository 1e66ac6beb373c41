//! Moves time on.

use std::time::Duration;

use super::Stage;
use super::queue::Batch;
use crate::table::Role;
use crate::{Value, ValueType};

impl Stage {
    pub(crate) fn tick(&mut self, step: Duration) {
        self.catch_up();
        self.queue.end =
            self.queue.end.saturating_add(step.as_nanos().try_into().unwrap_or(u64::MAX));
        self.start_watch();
        self.drain();
        if !self.processing.is_empty() {
            self.process(&step.to_value());
            self.drain();
        }
        self.sweep();
    }

    fn process(&mut self, step: &Value) {
        for &node in self.processing.snapshot().as_slice() {
            // An earlier one may have stopped it.
            if self.slots.living(node).is_some() && !self.slots.paused_under(Some(node)) {
                self.run_hooks(node, Role::Process, std::slice::from_ref(step));
                self.settle();
            }
        }
    }

    /// Delivers all that is due by the tick's end, and what that causes.
    fn drain(&mut self) {
        // What the game itself queued is finite, however much it is.
        let mut counts = false;
        loop {
            if self.queue.running.records.is_empty() {
                if self.queue.next.records.is_empty() && !self.queue.advance() {
                    return;
                }
                std::mem::swap(&mut self.queue.running, &mut self.queue.next);
            }
            self.guard.start_round(self.queue.now, std::mem::replace(&mut counts, true));
            Run { batch: std::mem::take(&mut self.queue.running), stage: self }.finish();
        }
    }

    /// Lets go of text that no wire uses, so that calls with ever new text do not fill memory.
    #[inline]
    pub(super) fn sweep(&mut self) {
        let users = self.wires.list.len();
        if self.actions.is_bloated(users) {
            self.actions.sweep(self.wires.in_use().map(|(wire, _)| wire.action), |_| false);
        }
        if self.index.queries.is_bloated(users) {
            self.index.sweep(self.wires.in_use().flat_map(|(_, ends)| ends.aim.queries()));
        }
        if self.wires.origins.is_bloated(users) {
            self.wires.sweep();
        }
    }
}

/// A batch out of its queue, so that inputs can borrow its values. If one panics, the rest of the
/// batch goes back for the next tick.
struct Run<'s> {
    stage: &'s mut Stage,
    batch: Batch,
}

impl Run<'_> {
    fn finish(mut self) {
        let (stage, batch) = (&mut *self.stage, &mut self.batch);
        while let Some(record) = batch.records.get(batch.taken) {
            let run = stage.starts_run(record).map_or(0, |first| stage.deliver_run(batch, first));
            let receivers = if run > 0 { run } else { stage.deliver_next(batch) };
            if stage.guard.spend(receivers) {
                stage.inspect(&batch.records[batch.taken..]);
                stage.sweep();
            }
        }
        batch.clear();
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.stage.wires.current = None;
        std::mem::swap(&mut self.stage.queue.running, &mut self.batch);
    }
}
