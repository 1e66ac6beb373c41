use super::press::{Phase, Press};
use crate::prelude::*;

/// Fires on release, if the control was held long enough.
#[trigger]
#[derive(Clone, Debug)]
pub struct HoldAndRelease {
    /// The shortest hold that counts.
    #[property(default = 0.5)]
    pub seconds: Duration,
    press: Press,
}

impl HoldAndRelease {
    /// Fires on a release after at least `seconds`.
    pub fn new(seconds: Duration) -> Self {
        Self { seconds, ..Self::default() }
    }
}

impl Trigger for HoldAndRelease {
    fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> bool {
        matches!(self.press.see(value, event.time), Phase::Ended(held) if held >= self.seconds)
    }
}
