use super::press::{Phase, Press};
use crate::prelude::*;

/// Fires when the value goes back to zero.
#[trigger]
#[derive(Clone, Debug, Default)]
pub struct OnKeyUp {
    press: Press,
}

impl Trigger for OnKeyUp {
    fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> bool {
        matches!(self.press.see(value, event.time), Phase::Ended(_))
    }
}
