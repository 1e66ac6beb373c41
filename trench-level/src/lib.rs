//! The entities of a level and the wiring between them, whichever editor made it.
//!
//! [`Level::read`] takes Hammer's `.vmf`, TrenchBroom's `.map`, TrenchDot's JSON and trench's own
//! TOML, and skips their geometry. A broken file is an [`Error`]. Lesser mistakes are
//! [findings](Level::findings), and the rest of the level loads.
//!
//! ```
//! use trench_level::{Format, Level};
//!
//! let text = r#"entity {
//!     "classname" "func_button"
//!     connections { "OnPressed" "door,Open,,0.5,-1" }
//! }"#;
//! let level = Level::parse(text, Format::Vmf)?;
//! assert_eq!(level.entities[0].connections[0].delay, 0.5);
//! # Ok::<(), trench_level::Error>(())
//! ```

mod connection;
mod finding;
mod format;
mod level;
mod link;
mod parents;
#[cfg(feature = "read")]
mod read;
mod suggest;
mod taken;
#[cfg(feature = "read")]
mod write;

pub use connection::Connection;
pub use finding::{Code, Finding, Severity};
pub use format::Format;
pub use level::{Bounds, Entity, Level, Property, Up};
pub use link::Classes;
#[cfg(feature = "read")]
pub use read::{Error, ErrorKind, Reader, decode, limits};
pub use suggest::nearest;

/// The pieces of the TOML reader and writer that bindings files use too. Not public API.
#[cfg(feature = "read")]
#[doc(hidden)]
pub mod shared {
    pub use crate::read::text::{Lines, choices, excerpt};
    pub use crate::read::toml::{connection, members, one_or_many};
    pub use crate::write::{Delivery, Toml};
}
