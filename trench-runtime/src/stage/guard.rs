//! Stops wiring from hanging the game or filling memory.
//!
//! Ordinary play only counts. Halfway to a limit the guard starts to trace which wire sets off
//! which, and at the limit it cuts the loops that the trace shows to be responsible.

use foldhash::HashMap;
use trench_level::{Code, Finding};

use super::Stage;
use super::queue::Record;
use super::slots::Scope;
use super::wires::{Ends, Wire};
use crate::Limits;
use crate::cycles::components;
use crate::name::OutputKey;

/// How many receivers are called between two looks at the counts.
const STRIDE: usize = 1024;
/// The counts start again after this much game time, so that a long tick is not taken for a loop.
const WINDOW: u64 = 1_000_000_000;
/// A loop with delays this long is a timer, unless it is also growing.
const SLOW: u64 = 1_000_000;

/// What a wire has in common with its copies: output, line, map, target and input. A loop that
/// spawns or makes direct calls has new wires at each turn, and would otherwise never close.
type Identity = (OutputKey, u32, Scope, Option<u32>, OutputKey);

#[derive(Default)]
pub(crate) struct Guard {
    limits: Limits,
    window_start: u64,
    steps: usize,
    deliveries: usize,
    /// Whether the deliveries being made count. Those that the game queued do not.
    counts: bool,
    fuel: isize,
    /// At this many of its own pending, or of all, a wire's firing is looked at.
    marks: (u32, usize),
    /// The last wire seen with half the backlog that a loop may have.
    crowded: Option<u32>,
    /// Whether a refusal has been reported in this tick.
    refusing: bool,
    since_review: usize,
    tracing: bool,
    /// How often each cause has fired each wire, and with what delay.
    trace: HashMap<(Identity, Identity, u32), (usize, u64)>,
}

impl Guard {
    pub(crate) fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
        self.set_tracing(false);
    }

    fn set_tracing(&mut self, tracing: bool) {
        self.tracing = tracing;
        self.marks =
            if tracing { (0, 0) } else { (self.limits.backlog / 2, self.limits.pending / 2) };
        if !tracing && !self.trace.is_empty() {
            self.trace = HashMap::default();
        }
    }

    #[inline]
    pub(super) fn wants_to_see(&self, own: u32, all: usize) -> bool {
        own >= self.marks.0 || all >= self.marks.1
    }

    #[inline]
    pub(super) fn start_round(&mut self, now: u64, counts: bool) {
        if now - self.window_start >= WINDOW {
            (self.window_start, self.steps, self.deliveries) = (now, 0, 0);
        }
        self.steps += 1;
        self.counts = counts;
    }

    /// Gives whether it is time to [`inspect`](Stage::inspect).
    #[inline]
    pub(super) fn spend(&mut self, receivers: usize) -> bool {
        self.fuel -= receivers as isize + 1;
        self.fuel < 0
    }
}

impl Stage {
    #[inline]
    pub(super) fn start_watch(&mut self) {
        let is_pressed = self.is_pressed();
        let guard = &mut self.guard;
        (guard.window_start, guard.steps, guard.deliveries) = (self.queue.now, 0, 0);
        guard.refusing = false;
        guard.set_tracing(is_pressed);
    }

    /// A loop that doubles slowly builds up over many ticks, so this keeps the trace between them.
    #[inline]
    fn is_pressed(&self) -> bool {
        self.backlog() >= self.guard.limits.backlog / 2
            || self.queue.pending >= self.guard.limits.pending / 2
    }

    #[inline]
    fn backlog(&self) -> u32 {
        self.guard.crowded.map_or(0, |wire| self.wires[wire].pending)
    }

    fn identity(&self, wire: u32) -> Identity {
        let Ends { line, scope, aim, .. } = *self.wires.ends(wire);
        let target = aim.queries().next().map(|query| query.number());
        let input = OutputKey::new(&self.action_of(wire).input);
        (self.wires.origin(wire).key, line, scope, target, input)
    }

    /// Notes a firing under pressure, and gives whether it may be queued.
    #[cold]
    pub(super) fn admit(&mut self, wire: u32, delay: u64) -> bool {
        let (limits, pending) = (self.guard.limits, self.wires[wire].pending);
        if pending >= limits.backlog / 2 && pending >= self.backlog() {
            self.guard.crowded = Some(wire);
        }
        let is_pressed = self.is_pressed();
        self.guard.set_tracing(self.guard.tracing || is_pressed);
        if let Some(cause) = self.wires.current.filter(|_| self.guard.tracing) {
            let edge = (self.identity(cause), self.identity(wire), wire);
            if self.guard.trace.len() >= limits.pending / 2 {
                self.guard.trace.clear();
            }
            let seen = self.guard.trace.entry(edge).or_default();
            *seen = (seen.0 + 1, delay);
        }
        // A connection with nothing pending is not what filled the queue, and can add only one.
        let is_quiet = pending == 0 && self.wires[wire].times != Wire::LOOSE;
        let refused = self.queue.pending >= limits.pending && !is_quiet;
        if refused && !std::mem::replace(&mut self.guard.refusing, true) {
            self.report_wire(wire, None, Code::Overload, (), |stage| {
                let (wire, limit) = (stage.describe_wire(wire), limits.pending);
                Finding::new(
                    Code::Overload,
                    0,
                    format!("{limit} deliveries are pending, so more are refused, first {wire}"),
                )
            });
        }
        !refused
    }

    /// Compares the counts with the limits. `rest` is what is left of the batch being delivered.
    #[cold]
    pub(super) fn inspect(&mut self, rest: &[Record]) {
        let guard = &mut self.guard;
        let spent =
            (STRIDE as isize - std::mem::replace(&mut guard.fuel, STRIDE as isize)) as usize;
        guard.deliveries += if guard.counts { spent } else { 0 };
        guard.since_review += spent;
        let limits = guard.limits;
        if guard.steps >= limits.steps / 2 || guard.deliveries >= limits.deliveries / 2 {
            guard.set_tracing(true);
        }
        let (too_deep, too_many) =
            (guard.steps >= limits.steps, guard.deliveries >= limits.deliveries);
        // A review costs as much as the trace is long, so it waits for that much work.
        let is_due = guard.since_review >= guard.trace.len();
        let is_full = is_due && self.queue.pending >= limits.pending;
        let at_limit = too_deep || too_many || is_full;
        let is_crowded = is_due && self.backlog() >= limits.backlog;
        if !at_limit && !is_crowded {
            return;
        }
        self.guard.since_review = 0;
        if self.cut_loops(at_limit) {
            (self.guard.steps, self.guard.deliveries) = (0, 0);
            self.guard.set_tracing(false);
        } else if too_many {
            self.drop_due(rest);
        } else if too_deep {
            // A long chain that never meets itself will end.
            self.guard.steps = 0;
        }
    }

    /// Cuts the loops that are growing and, `at_limit`, those that are spinning.
    fn cut_loops(&mut self, at_limit: bool) -> bool {
        let limits = self.guard.limits;
        let mut loops = self.traced_loops();
        loops.retain(|found| {
            let wires = found.wires.iter().map(|&wire| self.wires[wire].pending);
            let pending: usize = wires.clone().map(|pending| pending as usize).sum();
            let grows = wires.max() >= Some(limits.backlog / 2) || pending >= limits.pending / 4;
            grows || (at_limit && pending > 0 && found.busiest.1 < SLOW)
        });
        // A loop that was only passing by has had far fewer turns.
        let most = loops.iter().map(|found| found.firings).max().unwrap_or_default();
        loops.retain(|found| found.firings >= most / 4);
        for Loop { wires, .. } in &loops {
            let message = format!("an endless loop was cut off: {}", self.describe_wires(wires));
            let finding = Finding::new(Code::RunawayLoop, 0, message)
                .help("give one of its connections a longer delay or a number of times");
            self.reporter.report(self.diagnostic(wires[0], None, finding));
            for &wire in wires {
                if self.wires[wire].times != Wire::LOOSE {
                    self.wires[wire].times = 0;
                }
                self.cancel_wire(wire);
            }
        }
        self.queue.compact(&self.wires);
        !loops.is_empty()
    }

    fn traced_loops(&self) -> Vec<Loop> {
        let mut numbers = HashMap::default();
        let mut number = |identity| {
            let next = numbers.len();
            *numbers.entry(identity).or_insert(next)
        };
        let edges: Vec<_> =
            self.guard.trace.keys().map(|&(from, to, _)| (number(from), number(to))).collect();
        let component = components(numbers.len(), &edges);

        let mut loops = HashMap::<usize, Loop>::default();
        for ((&(_, identity, wire), &(firings, delay)), (from, to)) in
            self.guard.trace.iter().zip(edges)
        {
            if component[from] == component[to] {
                let found = loops.entry(component[to]).or_default();
                found.firings += firings;
                // The wire's place may have been freed or reused since.
                if !self.wires.is_free(wire) && self.identity(wire) == identity {
                    found.busiest = found.busiest.max((firings, delay));
                    found.wires.push(wire);
                }
            }
        }
        let mut loops: Vec<_> =
            loops.into_values().filter(|found| !found.wires.is_empty()).collect();
        for found in &mut loops {
            found.wires.sort_unstable_by_key(|&wire| (self.wires.ends(wire).line, wire));
            found.wires.dedup();
        }
        loops.sort_unstable_by_key(|found| found.wires[0]);
        loops
    }

    /// With no loop to blame, refuses all that is due.
    fn drop_due(&mut self, rest: &[Record]) {
        let due = rest
            .iter()
            .chain(&self.queue.next.records)
            .filter(|record| !record.is_cancelled(&self.wires));
        let mut wires: Vec<_> = due.map(|record| record.wire).collect();
        wires.sort_unstable();
        wires.dedup();
        self.guard.deliveries = 0;
        let Some(&first) = wires.first() else { return };
        let (limit, named) = (self.guard.limits.deliveries, self.describe_wires(&wires));
        let message = format!(
            "a tick has made {limit} deliveries, so those pending on these were dropped: {named}"
        );
        self.reporter.report(self.diagnostic(
            first,
            None,
            Finding::new(Code::Overload, 0, message),
        ));
        wires.into_iter().for_each(|wire| self.cancel_wire(wire));
    }
}

#[derive(Default)]
struct Loop {
    wires: Vec<u32>,
    firings: usize,
    /// The firings and the delay of the wire that fired most.
    busiest: (usize, u64),
}
