use std::fmt::{self, Write};
use std::sync::Arc;

use trench_level::{Code, Finding, Severity};

use crate::NodeId;

/// Something that went wrong in a level or its wiring. The game goes on.
///
/// Its `Display` is one line that is safe to print to a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What kind of mistake it is.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub help: Option<String>,
    /// The node whose connection it is.
    pub sender: Option<NodeId>,
    /// The node that could not do as asked.
    pub receiver: Option<NodeId>,
    /// The file that the mistake is in.
    pub file: Option<Arc<str>>,
    /// Its line, from 1.
    pub line: Option<u32>,
}

impl Diagnostic {
    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    /// The message, followed by the help.
    pub fn text(&self) -> String {
        match &self.help {
            Some(help) => format!("{}; {help}", self.message),
            None => self.message.clone(),
        }
    }

    pub(crate) fn new(finding: Finding, file: Option<&Arc<str>>) -> Self {
        let Finding { code, message, help, line, .. } = finding;
        let line = (line != 0).then_some(line);
        Self { code, message, help, sender: None, receiver: None, file: file.cloned(), line }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{file}:{line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        let line = format!("{place}{}[{}]: {}", self.severity(), self.code, self.text());
        line.chars().try_for_each(|c| match c.is_control() {
            true => write!(f, "{}", c.escape_default()),
            false => f.write_char(c),
        })
    }
}

impl std::error::Error for Diagnostic {}

/// A designer's text in quotes, cut short if it would swamp the message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("'{}...'", &text[..end]),
        None => format!("'{text}'"),
    }
}

pub(crate) fn did_you_mean<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    trench_level::nearest(typed.trim(), candidates).map(|name| format!("did you mean '{name}'?"))
}
