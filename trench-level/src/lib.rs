//! The entities of a level and the wiring between them, whichever editor made it.

mod connection;
mod finding;
mod level;
mod suggest;

pub use connection::Connection;
pub use finding::{Code, Finding, Severity};
pub use level::{Bounds, Entity, Level, Property, Up};
pub use suggest::nearest;
