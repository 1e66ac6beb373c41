use super::press::{Phase, Press};
use crate::prelude::*;

/// Fires on release, if the press was short.
#[trigger]
#[derive(Clone, Debug)]
pub struct Tap {
    /// The longest press that counts.
    #[property(default = 0.2)]
    pub seconds: Duration,
    press: Press,
}

impl Tap {
    /// Fires on a release within `seconds`.
    pub fn new(seconds: Duration) -> Self {
        Self { seconds, ..Self::default() }
    }
}

impl Trigger for Tap {
    fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> bool {
        matches!(self.press.see(value, event.time), Phase::Ended(held) if held <= self.seconds)
    }
}
