use glam::Vec3Swizzles;

use crate::prelude::*;

/// Reorders the axes.
#[modifier]
#[derive(Clone, Debug, Default)]
pub struct Swizzle {
    /// Which old axes become x, y and z.
    #[property]
    pub order: Order,
}

/// An order of the three axes.
#[derive(Choices, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Changes nothing.
    Xyz,
    /// Swaps y and z, which lays a stick's value on the ground.
    Xzy,
    /// Swaps x and y.
    #[default]
    Yxz,
    /// Moves y to x, z to y and x to z.
    Yzx,
    /// Moves z to x, x to y and y to z.
    Zxy,
    /// Swaps x and z.
    Zyx,
}

impl Modifier for Swizzle {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        match self.order {
            Order::Xyz => value,
            Order::Xzy => value.xzy(),
            Order::Yxz => value.yxz(),
            Order::Yzx => value.yzx(),
            Order::Zxy => value.zxy(),
            Order::Zyx => value.zyx(),
        }
    }
}
