//! The `trench` tool, built around the vault's classes.
//!
//! ```sh
//! cargo run --example vault_tool -- check examples/vault/vault.toml
//! cargo run --example vault_tool -- classes func_door
//! ```

mod entities;

fn main() -> std::process::ExitCode {
    trench_cli::main()
}
