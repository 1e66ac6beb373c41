//! What the benchmark programs share.

pub mod cast;
pub mod clock;
pub mod project;
pub mod select;
