//! Turns keys, sticks and the mouse into actions, with or without an engine.
//!
//! An event flows from a device through a [`Source`], its [modifiers](modifier) and its
//! [triggers](trigger) to an [`Action`]. A [`Mapping`] is one such line, a [`Context`] is a named
//! list of mappings, and each player has a stack of contexts. [`Controls`] runs them.
//!
//! ```
//! use std::time::Duration;
//!
//! use trench_runtime::Vec2;
//! use trench_runtime::controls::{Bindings, Button, Context, Controls, Input, Mapping, Source};
//!
//! let gameplay = Context::new("gameplay")
//!     .mapping(Mapping::new("move", Source::WASD))
//!     .mapping(Mapping::new("pause", Button::Escape));
//! let mut controls = Controls::new(Bindings::new([gameplay, Context::new("menu").exclusive()]));
//! controls.push("gameplay")?;
//!
//! // Each frame: the events, a tick, and then the actions.
//! let now = Duration::from_millis(16);
//! controls.handle(Input::Press(Button::KeyW), now);
//! controls.handle(Input::Press(Button::Escape), now);
//! controls.tick(now);
//! assert_eq!(controls.value("move"), Ok(Vec2::Y));
//!
//! while let Some(action) = controls.next_action() {
//!     if action.name() == "pause" {
//!         controls.push("menu")?;
//!     }
//! }
//! // W is still down, but the menu has stopped the walk.
//! assert_eq!(controls.value("move"), Ok(Vec2::ZERO));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod bindings;
mod conflict;
mod control;
mod engine;
#[cfg(feature = "bindings")]
mod file;
mod input;
mod mapping;
pub mod modifier;
mod set;
mod setup;
mod source;
pub mod trigger;
mod unknown;

/// Why a file gave no bindings.
#[cfg(feature = "bindings")]
pub use trench_level::Error;

pub(crate) use self::action::Shape;
pub use self::action::{Action, ActionValue};
pub use self::bindings::{Bindings, Context, RebindError};
pub use self::conflict::Conflict;
pub use self::control::{Axis, Button, Control, Device};
pub use self::engine::{Controls, Player, PlayerMut, Subscription};
pub use self::input::{Devices, Input, Pads};
pub use self::mapping::Mapping;
pub use self::modifier::Modifier;
pub use self::setup::Setup;
pub use self::source::Source;
pub use self::trigger::{InputEvent, Trigger, Watch};
pub use self::unknown::UnknownName;
