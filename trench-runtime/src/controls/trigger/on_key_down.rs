use super::press::{Phase, Press};
use crate::prelude::*;

/// Fires when the value goes from zero to non-zero.
#[trigger]
#[derive(Clone, Debug, Default)]
pub struct OnKeyDown {
    press: Press,
}

impl Trigger for OnKeyDown {
    fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> bool {
        self.press.see(value, event.time) == Phase::Began
    }
}
