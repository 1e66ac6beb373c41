//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, ValueEnum};
use trench_runtime::Code;

use crate::run::script;

const EXAMPLES: &str = "\
Examples:
  trench check levels/*.vmf
  trench run vault.toml --emit \"vault_button pressed\"
  trench graph vault.toml > vault.svg
  trench fgd --editor trenchbroom > game.fgd

Exit status: 0 for success, 1 for mistakes found, 2 for a wrong call or an unreadable file.";

const RUN_EXAMPLES: &str = "\
Examples:
  trench run vault.toml --emit \"vault_button pressed\"
  trench run hall.vmf --fire \"score add 5\" --for 10 --format json
  trench run vault.toml --script heist.txt --bindings controls.toml

A script has one command a line, after its time in seconds:
  0    fire main_door take_damage 25
  0    emit vault_button pressed
  1    expect main_door health 75
With --bindings it can also push and pop a context, and give press, release, axis, motion,
cursor and blur.";

const CHECK_EXAMPLES: &str = "\
Examples:
  trench check levels/*.map --deny-warnings
  trench check hall.vmf --allow unknown_class
  trench check vault.toml --bindings controls.toml";

const GRAPH_EXAMPLES: &str = "\
Examples:
  trench graph vault.toml > vault.svg
  trench graph hall.vmf --from start_button --format dot | dot -Tpdf > hall.pdf";

/// Runs, checks and draws the wiring of levels (.toml, .vmf, .map, .tdm, .json).
#[derive(Parser)]
#[command(name = "trench", version, after_help = EXAMPLES)]
pub(crate) enum Command {
    /// Play levels without a window, and print the timeline
    #[command(after_help = RUN_EXAMPLES)]
    Run(Run),
    /// Find the mistakes in levels' wiring, without playing them
    #[command(after_help = CHECK_EXAMPLES)]
    Check(Check),
    /// Print a level as it is read, in trench's TOML
    #[command(after_help = "Example:\n  trench dump hall.vmf > hall.toml")]
    Dump(Dump),
    /// Draw a level's wiring, with broken wires in red
    #[command(after_help = GRAPH_EXAMPLES)]
    Graph(Graph),
    /// Write an editor's entity definitions
    #[command(after_help = "Example:\n  trench fgd --editor hammer > game.fgd")]
    Fgd {
        /// The editor that will read them
        #[arg(long, value_enum, ignore_case = true)]
        editor: Editor,
    },
    /// List the classes, or show one's keys, inputs and outputs
    #[command(after_help = "Example:\n  trench classes logic_counter")]
    Classes {
        /// The class to show
        class: Option<String>,
    },
}

#[derive(Args)]
pub(crate) struct Run {
    /// The levels, each of which becomes a map under /root
    #[arg(required = true, value_name = "LEVEL")]
    pub(crate) levels: Vec<PathBuf>,
    /// Play a file of timed commands
    #[arg(long, value_name = "FILE")]
    pub(crate) script: Option<PathBuf>,
    /// Send an input at the start
    #[arg(long, value_name = "TARGET INPUT [PARAMETER]")]
    pub(crate) fire: Vec<String>,
    /// Emit an output at the start, after any --fire
    #[arg(long, value_name = "TARGET OUTPUT")]
    pub(crate) emit: Vec<String>,
    /// Turn the script's keys and sticks into actions with this bindings file
    #[arg(long, value_name = "FILE")]
    pub(crate) bindings: Option<PathBuf>,
    /// Play for this long. Otherwise it ends when nothing is pending, or after 60 seconds
    #[arg(long = "for", value_name = "SECONDS", value_parser = script::seconds)]
    pub(crate) duration: Option<Duration>,
    /// Ticks a second
    #[arg(long, value_name = "N", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub(crate) hz: u32,
    /// The seed of the world's random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    #[command(flatten)]
    pub(crate) reporting: Reporting,
}

#[derive(Args)]
pub(crate) struct Check {
    /// The levels, each of which is checked alone
    #[arg(required = true, value_name = "LEVEL")]
    pub(crate) levels: Vec<PathBuf>,
    /// Check this bindings file too, and its connections against each level
    #[arg(long, value_name = "FILE")]
    pub(crate) bindings: Option<PathBuf>,
    /// Leave out one kind of warning
    #[arg(long, value_name = "CODE", value_parser = WARNINGS.map(Code::name))]
    pub(crate) allow: Vec<String>,
    #[command(flatten)]
    pub(crate) reporting: Reporting,
}

const WARNINGS: [Code; 7] = [
    Code::UnknownClass,
    Code::UnknownProperty,
    Code::NoTarget,
    Code::SuspectArgument,
    Code::PossibleLoop,
    Code::Unsupported,
    Code::BadEncoding,
];

#[derive(Args)]
pub(crate) struct Dump {
    /// The level
    pub(crate) level: PathBuf,
    /// How to print. Text is TOML
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    pub(crate) format: Format,
}

#[derive(Args)]
pub(crate) struct Graph {
    /// The level
    pub(crate) level: PathBuf,
    /// Keep only what this target can set off
    #[arg(long, value_name = "TARGET")]
    pub(crate) from: Option<String>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Picture::Svg, ignore_case = true)]
    pub(crate) format: Picture,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Picture {
    Svg,
    Dot,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Editor {
    Trenchbroom,
    Hammer,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Reporting {
    /// How to print. JSON is one object a line
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    pub(crate) format: Format,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    pub(crate) deny_warnings: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[value(alias = "toml")]
    Text,
    Json,
}
