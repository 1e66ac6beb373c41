//! When a mapping's action fires.

mod continuous;
mod hold;
mod hold_and_release;
mod multi_tap;
mod on_change;
mod on_key_down;
mod on_key_up;
mod press;
mod tap;

use std::any::Any;
use std::time::Duration;

use glam::Vec3;

pub use self::continuous::Continuous;
pub use self::hold::Hold;
pub use self::hold_and_release::HoldAndRelease;
pub use self::multi_tap::MultiTap;
pub use self::on_change::OnChange;
pub use self::on_key_down::OnKeyDown;
pub use self::on_key_up::OnKeyUp;
pub use self::tap::Tap;
use super::{Control, Device};
use crate::table::ResetState;

/// Decides from a mapping's values when its action fires.
///
/// Mark the type with `#[trigger]`, which gives it a name for bindings files and writes
/// [`reset`](Self::reset). Each mapping of each player has an instance of its own.
///
/// ```
/// use trench_runtime::prelude::*;
///
/// /// Fires while the value is at least as strong as a threshold.
/// #[trigger]
/// struct OnThreshold {
///     #[property(default = 0.8)]
///     threshold: f32,
/// }
///
/// impl Trigger for OnThreshold {
///     fn evaluate(&mut self, value: Vec3, _event: &InputEvent) -> bool {
///         value.length() >= self.threshold
///     }
/// }
/// ```
pub trait Trigger: ResetState + Any + Send + Sync {
    /// Sees the value, after the modifiers, of each event on the mapping's controls. Returns
    /// whether the action fires.
    fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> bool;

    /// Runs on each tick while a button or an axis is held, or while the trigger
    /// [is waiting](Self::is_waiting). Returns whether the action fires.
    ///
    /// `event` has the tick's time, and the device and control of the mapping's last event.
    fn tick(&mut self, value: Vec3, event: &InputEvent) -> bool {
        let _ = (value, event);
        false
    }

    /// Whether it is waiting for a moment to come.
    ///
    /// It then gets ticks with nothing held too, and one just before each event, so that a long
    /// frame cannot make it miss that moment.
    fn is_waiting(&self) -> bool {
        false
    }

    /// What it looks for in the values. Asked once.
    fn watches(&self) -> Watch {
        Watch::Presses
    }

    /// Checks the properties, once they are set.
    ///
    /// # Errors
    ///
    /// What is wrong with them.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }

    /// Forgets what it has seen: every field that is not a property returns to its default.
    ///
    /// Runs when the player's contexts change, the window loses focus, or its pad is unplugged.
    fn reset(&mut self) {
        self.reset_state();
    }
}

/// What a [`Trigger`] looks for, which decides what it sees of a control that was already held
/// when the contexts changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    /// Presses, releases and the time between. It sees nothing until the control has been let go.
    Presses,
    /// The value alone. It sees the next event as usual.
    Level,
    /// Every change. It sees a held axis at once, and its action always ends with a zero.
    Changes,
}

/// Where and when a value came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputEvent {
    /// The device that was used.
    pub device: Device,
    /// The control that was moved.
    pub control: Control,
    /// Real time, from a start that the game chooses.
    pub time: Duration,
}
