//! What happens to a mapping's value before its triggers see it.

mod clamp;
mod curve;
mod deadzone;
mod invert;
mod normalize;
mod pointer_space;
mod scale;
mod swizzle;

use std::any::Any;

use glam::Vec3;

pub use self::clamp::Clamp;
pub use self::curve::Curve;
pub use self::deadzone::Deadzone;
pub use self::invert::Invert;
pub use self::normalize::Normalize;
pub use self::pointer_space::PointerSpace;
pub use self::scale::Scale;
pub use self::swizzle::{Order, Swizzle};

/// Changes a mapping's value before its triggers see it.
///
/// Mark the type with `#[modifier]`, which gives it a name for bindings files. Each mapping of
/// each player has an instance of its own.
///
/// ```
/// use trench_runtime::prelude::*;
///
/// /// Rounds each axis to a multiple of `step`.
/// #[modifier]
/// struct Snap {
///     #[property(default = 0.25)]
///     step: f32,
/// }
///
/// impl Modifier for Snap {
///     fn apply(&mut self, value: Vec3) -> Vec3 {
///         (value / self.step).round() * self.step
///     }
/// }
/// ```
pub trait Modifier: Any + Send + Sync {
    /// The new value.
    ///
    /// So that nothing sticks, the result counts as zero if it is not finite, or if the mapping's
    /// buttons and axes are at rest.
    fn apply(&mut self, value: Vec3) -> Vec3;

    /// Checks the properties, once they are set.
    ///
    /// # Errors
    ///
    /// What is wrong with them.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }

    /// Forgets what it has seen, if it keeps anything. Runs when the mapping's triggers are reset.
    fn reset(&mut self) {}
}
