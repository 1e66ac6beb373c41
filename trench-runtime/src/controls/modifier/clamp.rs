use crate::controls::setup::require;
use crate::prelude::*;

/// Keeps each axis within a range. An axis at zero stays there.
#[modifier]
#[derive(Clone, Debug)]
pub struct Clamp {
    /// The lowest value.
    #[property(default = -1)]
    pub min: f32,
    /// The highest value.
    #[property(default = 1)]
    pub max: f32,
}

impl Modifier for Clamp {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        value.map(|axis| if axis == 0.0 { axis } else { axis.max(self.min).min(self.max) })
    }

    fn validate(&self) -> Result<(), String> {
        require(self.min <= self.max, "`min` cannot be above `max`")
    }
}
