//! The entities of a level and the wiring between them, whichever editor made it.

mod connection;
mod finding;
mod format;
mod level;
mod link;
mod parents;
#[cfg(feature = "read")]
mod read;
mod suggest;
#[cfg(feature = "read")]
mod write;

pub use connection::Connection;
pub use finding::{Code, Finding, Severity};
pub use format::Format;
pub use level::{Bounds, Entity, Level, Property, Up};
pub use link::Classes;
#[cfg(feature = "read")]
pub use read::{Error, ErrorKind, MAX_DEPTH, MAX_FACES, MAX_ITEMS, MAX_SPELLINGS, Reader, decode};
pub use suggest::nearest;
