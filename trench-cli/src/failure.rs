//! How a command ends.

use std::fmt::Display;
use std::io;

use trench_runtime::Severity;
use trench_runtime::level::{self, ErrorKind};

use crate::text::{plain, styled};

pub(crate) type Outcome = Result<Status, Failure>;

/// The exit status. Of several, the highest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Success,
    Mistakes,
    Unusable,
}

/// How many mistakes have been reported.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
}

impl Tally {
    pub(crate) fn add(&mut self, severity: Severity) {
        match severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
    }

    pub(crate) fn status(self, deny_warnings: bool) -> Status {
        let fails = self.errors > 0 || (deny_warnings && self.warnings > 0);
        if fails { Status::Mistakes } else { Status::Success }
    }
}

/// The status of a command whose output may have been cut off after it found mistakes.
pub(crate) fn after_printing(status: Status, printed: io::Result<()>) -> Status {
    printed.map_or_else(|error| status.max(Failure::Output(error).report()), |()| status)
}

/// Why a command could not go on.
#[derive(Debug)]
pub(crate) enum Failure {
    Usage(String),
    File(level::Error),
    Output(io::Error),
}

impl Failure {
    pub(crate) fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            Self::File(error) if error.kind == ErrorKind::Broken => Status::Mistakes,
            // The reader has all that it wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Success,
            _ => Status::Unusable,
        }
    }

    /// Says why on standard error.
    pub(crate) fn report(self) -> Status {
        let message = match &self {
            Self::Usage(message) => message.clone(),
            Self::File(error) => error.to_string(),
            Self::Output(error) => format!("cannot write the output: {error}"),
        };
        if self.status() != Status::Success {
            crate::tell(format_args!("{}: {}", styled(Severity::Error), plain(&message)));
        }
        self.status()
    }
}

impl From<level::Error> for Failure {
    fn from(error: level::Error) -> Self {
        Self::File(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
