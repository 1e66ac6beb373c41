use std::fmt;

/// Something wrong with a level that does not stop the rest of it from loading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What kind of mistake it is.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub help: Option<String>,
    /// Where it is, from 1. It is 0 when there is no file.
    pub line: u32,
}

impl Finding {
    /// A finding with no help.
    pub fn new(code: Code, line: u32, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: None, line }
    }

    /// Adds advice on what to write instead.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

/// How much a [`Code`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// It may be meant.
    Warning,
    /// It cannot work as written.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $severity:ident;)*) => {
        /// A kind of mistake. Its [name](Self::name) is stable, so tools can match on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            /// The name in messages and JSON, such as `unknown_input`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// Whether it is an error or a warning.
            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$variant => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    /// No registered type has the entity's class.
    UnknownClass = "unknown_class", Warning;
    /// The sender's class has no such output.
    UnknownOutput = "unknown_output", Error;
    /// The receiver has no such input, property or built-in.
    UnknownInput = "unknown_input", Error;
    /// A name, wildcard or path reaches no node.
    NoTarget = "no_target", Warning;
    /// A value does not fit its argument, or an argument has no value.
    BadArgument = "bad_argument", Error;
    /// A value does not fit its property.
    BadProperty = "bad_property", Error;
    /// A connection has a missing or unreadable field.
    BadConnection = "bad_connection", Error;
    /// A parent is missing or forms a cycle.
    BadParent = "bad_parent", Error;
    /// An input returned an error.
    InputFailed = "input_failed", Error;
    /// An endless loop was cut off.
    RunawayLoop = "runaway_loop", Error;
    /// Deliveries were refused because too many were pending or due.
    Overload = "overload", Error;
    /// Connections form a loop with no delay, which only a branch can end.
    PossibleLoop = "possible_loop", Warning;
    /// A value is ignored, cut or left empty.
    SuspectArgument = "suspect_argument", Warning;
    /// A key does nothing, though it looks as if it were meant to.
    UnknownProperty = "unknown_property", Warning;
    /// The file is not UTF-8.
    BadEncoding = "bad_encoding", Warning;
    /// The level uses an editor feature that is not carried out.
    Unsupported = "unsupported", Warning;
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
