use std::time::Duration;

use glam::Vec3;

/// Follows a value through its presses, for the triggers that need to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Press {
    since: Option<Duration>,
}

/// Where a press stands. One that ended has its length.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Idle,
    Began,
    Held,
    Ended(Duration),
}

impl Press {
    #[inline]
    pub(super) fn see(&mut self, value: Vec3, now: Duration) -> Phase {
        match (self.since, value != Vec3::ZERO) {
            (None, false) => Phase::Idle,
            (None, true) => {
                self.since = Some(now);
                Phase::Began
            }
            (Some(_), true) => Phase::Held,
            (Some(since), false) => {
                self.since = None;
                Phase::Ended(now.saturating_sub(since))
            }
        }
    }
}
