use super::press::{Phase, Press};
use crate::controls::setup::require;
use crate::prelude::*;

/// Fires on the last of several quick presses, and then counts from the start.
#[trigger]
#[derive(Clone, Debug)]
pub struct MultiTap {
    /// How many presses it takes.
    #[property(default = 2)]
    pub count: u32,
    /// The longest time from one press to the next.
    #[property(default = 0.3)]
    pub seconds: Duration,
    press: Press,
    presses: u32,
    last_press: Duration,
}

impl MultiTap {
    /// Fires on the last of `count` presses, each within `seconds` of the one before.
    pub fn new(count: u32, seconds: Duration) -> Self {
        Self { count, seconds, ..Self::default() }
    }
}

impl Trigger for MultiTap {
    fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> bool {
        if self.press.see(value, event.time) != Phase::Began {
            return false;
        }
        let in_time = event.time.saturating_sub(self.last_press) <= self.seconds;
        self.last_press = event.time;
        self.presses = if in_time && self.presses < self.count { self.presses + 1 } else { 1 };
        self.presses == self.count
    }

    fn validate(&self) -> Result<(), String> {
        require(self.count > 0, "`count` must be at least 1")
    }
}
