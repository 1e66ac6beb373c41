use crate::prelude::*;

/// Reverses the axes set to `true`. If there are none, it reverses all that are not `false`.
#[modifier]
#[derive(Clone, Debug, Default)]
pub struct Invert {
    /// Whether x is reversed.
    #[property]
    pub x: Option<bool>,
    /// Whether y is reversed.
    #[property]
    pub y: Option<bool>,
    /// Whether z is reversed.
    #[property]
    pub z: Option<bool>,
}

impl Invert {
    /// Reverses x alone.
    pub const X: Self = Self { x: Some(true), y: None, z: None };
    /// Reverses y alone.
    pub const Y: Self = Self { x: None, y: Some(true), z: None };
}

impl Modifier for Invert {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        let axes = [self.x, self.y, self.z];
        let unnamed = !axes.contains(&Some(true));
        Vec3::select(axes.map(|axis| axis.unwrap_or(unnamed)).into(), -value, value)
    }
}
