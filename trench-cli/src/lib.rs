//! The `trench` tool: it runs, checks and draws levels, and writes entity definitions for editors.
//!
//! The `trench` binary knows the standard logic entities. A binary of your own that calls [`main`]
//! knows your game's classes too.
//!
//! ```no_run
//! use trench_runtime::prelude::*;
//!
//! #[entity]
//! #[derive(Default)]
//! struct Lamp {
//!     #[property]
//!     brightness: f32,
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     trench_cli::main()
//! }
//! ```
//!
//! If the classes are in another crate, write `use that_crate as _;` so that it is linked.

mod args;
mod failure;
mod json;
mod run;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use trench_runtime::Registry;

use crate::args::Command;
use crate::failure::{Failure, Outcome};
#[doc(hidden)]
pub use crate::run::script::Script;

/// Runs the tool with the process's arguments.
///
/// The status is 0 for success, 1 for mistakes found, and 2 for a wrong call or an unreadable file.
pub fn main() -> ExitCode {
    let status = execute(Command::parse()).unwrap_or_else(Failure::report);
    ExitCode::from(status as u8)
}

fn execute(command: Command) -> Outcome {
    let registry = Registry::get().map_err(Failure::usage)?;
    match command {
        Command::Run(args) => run::run(&args, registry),
    }
}

/// Standard output, which drops colours unless it is a terminal.
fn stdout() -> io::BufWriter<anstream::Stdout> {
    io::BufWriter::with_capacity(1 << 16, anstream::stdout())
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
fn tell(line: impl std::fmt::Display) {
    _ = writeln!(anstream::stderr(), "{line}");
}
