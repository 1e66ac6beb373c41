use glam::Vec2;

use crate::controls::setup::require;
use crate::prelude::*;

/// Gives a position as 0 to 1 within a rectangle. One outside it moves to the nearest edge.
#[modifier]
#[derive(Clone, Debug, Default)]
pub struct PointerSpace {
    /// The rectangle's lowest x.
    #[property]
    pub x: f32,
    /// The rectangle's lowest y.
    #[property]
    pub y: f32,
    /// The rectangle's width, which must be set.
    #[property]
    pub width: f32,
    /// The rectangle's height, which must be set.
    #[property]
    pub height: f32,
}

impl Modifier for PointerSpace {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        let offset = value.truncate() - Vec2::new(self.x, self.y);
        (offset / Vec2::new(self.width, self.height)).clamp(Vec2::ZERO, Vec2::ONE).extend(0.0)
    }

    fn validate(&self) -> Result<(), String> {
        require(self.width > 0.0 && self.height > 0.0, "`width` and `height` must be above 0")
    }
}
