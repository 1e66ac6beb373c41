use crate::controls::setup::require;
use crate::prelude::*;

/// Makes a weak value zero, so that a stick at rest does not drift.
#[modifier]
#[derive(Clone, Debug)]
pub struct Deadzone {
    /// The longest value that counts as zero.
    #[property(default = 0.2)]
    pub radius: f32,
    /// Whether lengths from `radius` to 1 are stretched to run from 0 to 1.
    #[property]
    pub rescale: bool,
}

impl Modifier for Deadzone {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        match value.length() {
            length if length <= self.radius => Vec3::ZERO,
            length if self.rescale && length < 1.0 => {
                value / length * ((length - self.radius) / (1.0 - self.radius))
            }
            _ => value,
        }
    }

    fn validate(&self) -> Result<(), String> {
        require(self.radius >= 0.0, "`radius` cannot be negative")?;
        require(!self.rescale || self.radius < 1.0, "`rescale` needs a `radius` under 1")
    }
}
