//! Typed entity inputs and outputs.
#![allow(dead_code, unused_imports, rustdoc::broken_intra_doc_links)]

// The macros name this crate by path, and are used inside it too.
extern crate self as trench_runtime;

#[cfg(feature = "controls")]
pub mod controls;
mod name;
mod node;
#[doc(hidden)]
pub mod table;
mod target;
mod value;

pub use glam::{Quat, Vec2, Vec3};
pub use trench_macros::*;

pub use crate::node::{Handle, NodeId, NodeOf};
pub use crate::table::{EntityType, Output};
pub use crate::target::Target;
pub use crate::value::{Choice, Kind, Mismatch, Point, Value, ValueType};

/// What an entity's methods reach the world through.
pub struct Ctx<'w>(&'w mut ());

/// What a file that defines entities needs.
pub mod prelude {
    pub use std::time::Duration;

    pub use trench_macros::*;

    #[cfg(feature = "controls")]
    pub use crate::controls::{InputEvent, Modifier, Trigger};
    pub use crate::{Ctx, NodeId, NodeOf, Point, Target, Value, Vec3};
}
