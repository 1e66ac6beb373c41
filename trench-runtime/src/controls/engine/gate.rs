use std::time::Duration;

use super::Turn;
use crate::controls::{Control, Mapping};

/// How far an axis must be pushed to count as held.
const HELD: f32 = 0.5;

/// What can stop a mapping from firing: `requires`, `unless` and `cooldown`.
pub(super) struct Gate {
    /// Each with whether it must be held, or must not.
    conditions: Box<[(Control, bool)]>,
    cooldown: Duration,
    ready_at: Duration,
}

impl Gate {
    pub(super) fn new(mapping: &Mapping) -> Self {
        let requires = mapping.requires.iter().map(|&control| (control, true));
        let conditions = requires.chain(mapping.unless.iter().map(|&control| (control, false)));
        Self {
            conditions: conditions.collect(),
            cooldown: mapping.cooldown,
            ready_at: Duration::ZERO,
        }
    }

    pub(super) fn controls(&self) -> impl Iterator<Item = Control> {
        self.conditions.iter().map(|&(control, _)| control)
    }

    /// When its cooldown ends, if it has one and has fired.
    pub(super) fn cooling(&self) -> Option<Duration> {
        (!self.cooldown.is_zero() && !self.ready_at.is_zero()).then_some(self.ready_at)
    }

    /// Takes over the cooldown of the mapping that it replaces, if it has one itself.
    pub(super) fn cool_until(&mut self, ready_at: Duration) {
        if !self.cooldown.is_zero() {
            self.ready_at = ready_at;
        }
    }

    #[inline]
    pub(super) fn is_open(&self, turn: &Turn) -> bool {
        (self.conditions.iter())
            .all(|&(control, held)| (turn.position(control).abs() >= HELD) == held)
    }

    /// Lets one firing through, if it may be.
    #[inline]
    pub(super) fn pass(&mut self, turn: &Turn) -> bool {
        let passes = turn.now >= self.ready_at && self.is_open(turn);
        if passes {
            self.ready_at = turn.now.saturating_add(self.cooldown);
        }
        passes
    }
}
