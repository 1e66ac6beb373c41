//! The `trench` tool, with the standard logic entities and no others.

fn main() -> std::process::ExitCode {
    trench_cli::main()
}
