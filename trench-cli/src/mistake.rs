//! A mistake as one line of text or of JSON.

use std::fmt;

use serde::Serialize;
use trench_runtime::level::{self, ErrorKind, Finding};
use trench_runtime::{Diagnostic, Severity};

use crate::text::{plain, styled};

/// A diagnostic of the runtime's, or a mistake that only the tool can find.
#[derive(Serialize)]
#[serde(tag = "event", rename = "diagnostic")]
pub(crate) struct Mistake {
    #[serde(serialize_with = "as_text")]
    pub(crate) severity: Severity,
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) file: Option<String>,
    pub(crate) line: Option<u32>,
}

fn as_text<S: serde::Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(severity)
}

impl From<&Diagnostic> for Mistake {
    fn from(diagnostic: &Diagnostic) -> Self {
        Self {
            severity: diagnostic.severity(),
            code: diagnostic.code.name(),
            message: diagnostic.text(),
            file: diagnostic.file.as_deref().map(str::to_owned),
            line: diagnostic.line,
        }
    }
}

impl From<&level::Error> for Mistake {
    fn from(error: &level::Error) -> Self {
        Self {
            severity: Severity::Error,
            code: if error.kind == ErrorKind::Broken { "broken_file" } else { "unreadable_file" },
            message: with_help(&error.message, error.help.as_deref()),
            file: error.file.clone(),
            line: Some(error.line).filter(|&line| line != 0),
        }
    }
}

fn with_help(message: &str, help: Option<&str>) -> String {
    help.map_or_else(|| message.to_owned(), |help| format!("{message}; {help}"))
}

impl Mistake {
    pub(crate) fn found(finding: &Finding, file: Option<&String>) -> Self {
        Self {
            severity: finding.code.severity(),
            code: finding.code.name(),
            message: with_help(&finding.message, finding.help.as_deref()),
            file: file.cloned(),
            line: Some(finding.line).filter(|&line| line != 0),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", plain(file))?,
            (Some(file), None) => write!(f, "{}: ", plain(file))?,
            (None, _) => {}
        }
        write!(f, "{}[{}]: {}", styled(self.severity), self.code, plain(&self.message))
    }
}
