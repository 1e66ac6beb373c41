//! What must hold for any input.

mod calls;
mod levels;

pub use self::calls::{parameter, target};
pub use self::levels::level;
