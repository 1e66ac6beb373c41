//! The fields of a struct: its properties and defaults.
//!
//! Nothing here is particular to entities. The generated code expects `__t` to name the runtime's
//! `table` module.

mod ast;
mod expand;

pub(crate) use self::ast::{Field, Fields, raw_fields};
