//! Turns keys, sticks and the mouse into actions.

mod control;
pub mod modifier;
pub mod trigger;
mod unknown;

pub use self::control::{Axis, Button, Control, Device};
pub use self::modifier::Modifier;
pub use self::trigger::{InputEvent, Trigger, Watch};
pub use self::unknown::UnknownName;
