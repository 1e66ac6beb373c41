//! Crates that exist to have their builds timed.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use wait4::Wait4;

/// A generated crate, with a target folder of its own.
pub struct Project(PathBuf);

impl Project {
    /// The dependency of a game that turns off every optional feature.
    pub const TRENCH: &str = concat!(
        "trench-runtime = { path = '",
        env!("CARGO_MANIFEST_DIR"),
        "/../trench-runtime', default-features = false }"
    );

    /// Writes a crate beside this program, and downloads its dependencies.
    pub fn new(name: &str, dependencies: &str, source: &str) -> Self {
        let program = std::env::current_exe().unwrap();
        let project = Self(program.with_file_name("projects").join(name));
        fs::create_dir_all(project.0.join("src")).unwrap();
        let package = format!("[package]\nname = '{name}'\nedition = '2024'\n[workspace]");
        // Cargo builds a dependency incrementally only if it is a path, as trench is only here.
        let profile = "[profile.dev.package.'*']\nincremental = false";
        project
            .write("Cargo.toml", &format!("{package}\n{profile}\n[dependencies]\n{dependencies}"));
        project.write("Cargo.lock", include_str!("../Cargo.lock"));
        project.write("src/lib.rs", source);
        project.cargo("fetch");
        project
    }

    /// Writes one of its files.
    pub fn write(&self, path: &str, text: &str) {
        fs::write(self.0.join(path), text).unwrap();
    }

    /// Runs Cargo, and gives the CPU time of all the processes that took, in nanoseconds.
    pub fn cargo(&self, command: &str) -> f64 {
        let mut cargo = Command::new("cargo");
        cargo.args([command, "--quiet"]).current_dir(&self.0).stdout(Stdio::null());
        cargo.env("CARGO_TARGET_DIR", self.0.join("target")).env("RUSTC_WRAPPER", "");
        #[allow(clippy::zombie_processes)] // `wait4` reaps it.
        let used = cargo.spawn().unwrap().wait4().unwrap();
        assert!(used.status.success(), "`cargo {command}` failed in {}", self.0.display());
        (used.rusage.utime + used.rusage.stime).as_secs_f64() * 1e9
    }
}
