use crate::controls::setup::require;
use crate::prelude::*;

/// Raises the value's length to a power, and keeps its direction.
#[modifier]
#[derive(Clone, Debug)]
pub struct Curve {
    /// Above 1, small movements give finer control.
    #[property(default = 2)]
    pub exponent: f32,
}

impl Modifier for Curve {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        value.normalize_or_zero() * value.length().powf(self.exponent)
    }

    fn validate(&self) -> Result<(), String> {
        require(self.exponent > 0.0, "`exponent` must be above 0")
    }
}
