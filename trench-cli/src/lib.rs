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
mod check;
mod classes;
mod dump;
mod failure;
mod fgd;
mod graph;
mod json;
mod mistake;
mod run;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use trench_runtime::{Registry, World};

use crate::args::Command;
use crate::failure::{Failure, Outcome, Status};
#[doc(hidden)]
pub use crate::run::script::Script;

/// Runs the tool with the process's arguments.
///
/// The status is 0 for success, 1 for mistakes found, and 2 for a wrong call or an unreadable file.
pub fn main() -> ExitCode {
    main_with(|_| {})
}

/// As [`main`], for a game whose levels need more than themselves.
///
/// `prepare` gets each new world before a level is loaded into it. It can spawn the nodes that
/// levels reach by path, and add the data that inputs use.
///
/// ```no_run
/// # use trench_runtime::prelude::*;
/// # #[entity] #[derive(Default)] struct Score;
/// fn main() -> std::process::ExitCode {
///     trench_cli::main_with(|world| {
///         world.spawn(NewNode::from(Score).name("Game"));
///     })
/// }
/// ```
pub fn main_with(prepare: impl Fn(&mut World)) -> ExitCode {
    let status = execute(Command::parse(), &prepare).unwrap_or_else(Failure::report);
    ExitCode::from(status as u8)
}

fn execute(command: Command, prepare: &dyn Fn(&mut World)) -> Outcome {
    let game = Game { registry: Registry::get().map_err(Failure::usage)?, prepare };
    match command {
        Command::Run(args) => run::run(&args, game),
        Command::Check(args) => check::check(&args, game),
        Command::Dump(args) => dump::dump(&args, game.registry),
        Command::Graph(args) => graph::graph(&args, game),
        Command::Fgd { editor } => fgd::fgd(editor, game.registry),
        Command::Classes { class } => classes::classes(class.as_deref(), game.registry),
    }
}

/// What the tool knows of the game that it is built into.
#[derive(Clone, Copy)]
struct Game<'a> {
    registry: &'static Registry,
    prepare: &'a dyn Fn(&mut World),
}

impl Game<'_> {
    fn world(self) -> World {
        let mut world = World::new();
        (self.prepare)(&mut world);
        world
    }
}

/// Prints a command's whole result.
fn print(text: impl std::fmt::Display) -> Outcome {
    let mut out = stdout();
    write!(out, "{text}")?;
    out.flush()?;
    Ok(Status::Success)
}

/// Standard output, which drops colours unless it is a terminal.
fn stdout() -> io::BufWriter<anstream::Stdout> {
    io::BufWriter::with_capacity(1 << 16, anstream::stdout())
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
fn tell(line: impl std::fmt::Display) {
    _ = writeln!(anstream::stderr(), "{line}");
}
