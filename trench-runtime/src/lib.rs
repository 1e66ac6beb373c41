//! Typed entity inputs and outputs, which level designers wire in plain text, as in Hammer.
//!
//! ```
//! use trench_runtime::{World, prelude::*};
//!
//! #[entity]
//! #[derive(Default)]
//! struct Bell {
//!     rings: u32,
//! }
//!
//! #[entity]
//! impl Bell {
//!     #[output]
//!     fn rang();
//!
//!     #[input]
//!     fn ring(&mut self, ctx: &mut Ctx, #[default(1)] times: u32) {
//!         self.rings += times;
//!         ctx.emit(Self::rang());
//!     }
//! }
//!
//! let mut world = World::new();
//! let near = world.spawn(Bell::default());
//! let far = world.spawn(NewNode::from(Bell::default()).targetname("tower"));
//! world.connect(near, Connection::new("rang", "tower", "ring").parameter("3").delay(0.5));
//!
//! world.fire(near, "ring", "");
//! world.tick(Duration::from_secs(1));
//! assert_eq!(world.get::<Bell>(far).unwrap().rings, 3);
//! ```
//!
//! Start at [`#[entity]`](macro@entity), then [`World`] and [`Ctx`], most of whose methods are in
//! [`Nodes`]. [`check()`] finds a level's mistakes without running it.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `levels` | Reading level files |
//! | `logic` | The standard logic entities |
//! | `controls` | Turning keys, sticks and the mouse into actions |
//! | `bindings` | Reading and writing bindings files |
//! | `save` | Saving and restoring |
//!
//! All are on by default.

// The macros name this crate by path, and are used inside it too.
extern crate self as trench_runtime;

mod address;
mod builtins;
pub mod check;
#[cfg(feature = "controls")]
pub mod controls;
mod ctx;
mod cycles;
mod diagnostic;
mod limits;
#[cfg(feature = "logic")]
pub mod logic;
mod moment;
mod name;
mod new_node;
mod node;
mod nodes;
mod observe;
mod plan;
pub mod registry;
mod ring;
#[cfg(feature = "save")]
mod save;
pub mod scene;
mod space;
mod stage;
#[doc(hidden)]
pub mod table;
mod target;
mod value;
mod world;

pub use glam::{Mat3, Quat, Vec2, Vec3};
pub use trench_level::{self as level, Code, Connection, Level, Severity};
pub use trench_macros::*;

pub use crate::address::{Emit, Parameter, Recipient};
pub use crate::check::check;
pub use crate::ctx::Ctx;
pub use crate::diagnostic::Diagnostic;
pub use crate::limits::Limits;
pub use crate::moment::Moment;
pub use crate::new_node::{Loaded, NewNode};
pub use crate::node::{Handle, NodeId, NodeOf};
pub use crate::nodes::Nodes;
pub use crate::observe::{Delivery, Emitted, NodeEvent, Via};
pub use crate::registry::Registry;
#[cfg(feature = "save")]
pub use crate::save::{Restored, Save, SaveError};
pub use crate::space::{Space, Transform};
pub use crate::table::{EntityType, Output};
pub use crate::target::Target;
pub use crate::value::{Choice, Kind, Mismatch, Point, Value, ValueType};
pub use crate::world::World;

/// What a file that defines entities needs. It can be glob-imported beside Bevy's prelude, which
/// is why [`World`] is not in it.
pub mod prelude {
    pub use std::time::Duration;

    pub use trench_macros::*;

    #[cfg(feature = "controls")]
    pub use crate::controls::{InputEvent, Modifier, Trigger};
    pub use crate::{
        Connection, Ctx, Level, Moment, NewNode, NodeId, NodeOf, Nodes, Point, Target, Value, Vec2,
        Vec3,
    };
}
