//! The `trench` tool, built around the vault's classes.
//!
//! ```sh
//! cargo run --example vault_tool -- check examples/vault/vault.toml
//! cargo run --example vault_tool -- classes func_door
//! ```

mod entities;

use trench_runtime::prelude::*;

use crate::entities::game::Game;

fn main() -> std::process::ExitCode {
    // The level counts on a node that the game spawns.
    trench_cli::main_with(|world| _ = world.spawn(NewNode::from(Game::default()).name("Game")))
}
