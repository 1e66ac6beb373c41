//! The `trench` tool, built around the vault's classes.
//!
//! ```sh
//! cargo run --example vault_tool -- check examples/vault/vault.toml
//! cargo run --example vault_tool -- classes func_door
//! ```
//!
//! The check warns that `/root/Game` matches no node, since the game spawns that and the level does not.

mod entities;

fn main() -> std::process::ExitCode {
    trench_cli::main()
}
