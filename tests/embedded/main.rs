//! The rules, on the embedded world.
