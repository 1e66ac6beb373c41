use super::Watch;
use crate::prelude::*;

/// Fires when the value differs from the last one, to and from zero included.
#[trigger]
#[derive(Clone, Debug, Default)]
pub struct OnChange {
    last: Vec3,
}

impl Trigger for OnChange {
    fn evaluate(&mut self, value: Vec3, _event: &InputEvent) -> bool {
        std::mem::replace(&mut self.last, value) != value
    }

    fn watches(&self) -> Watch {
        Watch::Changes
    }
}
