//! Runs the tool in a folder of small files.

use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Folder {
    directory: TempDir,
    tool: fn() -> Command,
}

pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Folder {
    pub(crate) fn new(tool: fn() -> Command) -> Self {
        Self { directory: TempDir::new().unwrap(), tool }
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.directory.path().join(name), content).unwrap();
        self
    }

    /// The arguments have spaces between them, and `~` for a space inside one.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = (self.tool)();
        command.args(arguments.split(' ').map(|argument| argument.replace('~', " ")));
        command.current_dir(&self.directory).stdin(Stdio::null());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }
}

impl Ran {
    pub(crate) fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts the status, and that one of the streams has `text`.
    #[track_caller]
    pub(crate) fn says(&self, status: i32, text: &str) -> &Self {
        let all = format!("{}{}", self.out, self.err);
        assert!(all.contains(text), "no {text:?} in:\n{all}");
        assert_eq!(self.status, status, "{all}");
        self
    }
}
