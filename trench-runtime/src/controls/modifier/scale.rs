use crate::prelude::*;

/// Multiplies the value.
#[modifier]
#[derive(Clone, Debug)]
pub struct Scale {
    /// Multiplies every axis.
    #[property(default = 1)]
    pub factor: f32,
    /// Multiplies x alone.
    #[property(default = 1)]
    pub x: f32,
    /// Multiplies y alone.
    #[property(default = 1)]
    pub y: f32,
    /// Multiplies z alone.
    #[property(default = 1)]
    pub z: f32,
}

impl Scale {
    /// Multiplies every axis by `factor`.
    pub fn new(factor: f32) -> Self {
        Self { factor, ..Self::default() }
    }
}

impl Modifier for Scale {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        value * Vec3::new(self.x, self.y, self.z) * self.factor
    }
}
