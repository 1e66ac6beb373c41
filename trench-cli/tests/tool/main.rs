//! The `trench` binary, as a designer uses it.

mod check;
mod controls;
mod dump;
mod graph;
mod manners;
mod rig;
mod run;
mod script;

use std::process::Command;

use self::rig::Folder;

/// A button counts to two, which opens both doors.
const HALL: &str = r#"[[entity]]
class = "func_button"
targetname = "button"
connections = [{ output = "pressed", target = "count", input = "Add" }]

[[entity]]
class = "logic_counter"
targetname = "count"
properties = { max = 2 }
connections = [{ output = "OnHitMax", target = "door_*", input = "open", delay = 0.5 }]

[[entity]]
class = "func_door"
targetname = "door_a"

[[entity]]
class = "func_door"
targetname = "door_b"

[[entity]]
class = "info_player"
targetname = "hero"
groups = ["player"]
"#;

/// A folder with `hall.toml` in it.
fn folder() -> Folder {
    Folder::new(|| Command::new(env!("CARGO_BIN_EXE_trench"))).with("hall.toml", HALL)
}

/// A TOML entity whose connections are each an output, a target, an input and any other fields.
fn entity(class: &str, name: &str, connections: &[[&str; 4]]) -> String {
    let wires = connections.iter().map(|[output, target, input, rest]| {
        format!("{{ output = '{output}', target = '{target}', input = '{input}'{rest} }},\n")
    });
    let wires: String = wires.collect();
    format!("[[entity]]\nclass = '{class}'\ntargetname = '{name}'\nconnections = [\n{wires}]\n")
}
