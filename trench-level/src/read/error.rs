use std::fmt;

use super::text::excerpt;

/// Why a file gave no level at all. Lesser mistakes are [findings](crate::Finding).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// Whether the file could not be read, or was read and is broken.
    pub kind: ErrorKind,
    /// The file, if the level came from one.
    pub file: Option<String>,
    /// Where the mistake is, from 1. It is 0 for one that concerns the whole file.
    pub line: u32,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

/// The two ways that a file can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// It cannot be opened, is too large, or is in no format that trench reads.
    Unreadable,
    /// Its structure is wrong, cut short or past a limit.
    Broken,
}

impl Error {
    #[doc(hidden)]
    pub fn broken(line: u32, message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Broken, file: None, line, message: message.into(), help: None }
    }

    /// A parser's complaint, with the line it is about. Pasted text is often at fault unseen.
    #[doc(hidden)]
    pub fn syntax(text: &str, line: u32, complaint: &str) -> Self {
        let source = text.lines().nth((line as usize).saturating_sub(1)).unwrap_or_default();
        let error = match excerpt(source.trim_ascii()) {
            shown if shown.is_empty() => Self::broken(line, complaint),
            shown => Self::broken(line, format!("{complaint}, in `{shown}`")),
        };
        let curly = |c| matches!(c, '\u{2018}'..='\u{201f}');
        let invisible = |c: char| !c.is_ascii() && (c.is_whitespace() || c == '\u{200b}');
        let help = source.chars().find(|&c| curly(c) || invisible(c)).map(|c| {
            let kind = if curly(c) { "quote" } else { "space" };
            format!("the line has U+{:04X}, which is not a plain {kind}", u32::from(c))
        });
        Self { help, ..error }
    }

    #[doc(hidden)]
    pub fn unreadable(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Unreadable, ..Self::broken(0, message) }
    }

    #[doc(hidden)]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), 0) => write!(f, "{file}: ")?,
            (Some(file), line) => write!(f, "{file}:{line}: ")?,
            (None, 0) => {}
            (None, line) => write!(f, "line {line}: ")?,
        }
        // The message may quote the file, whose control codes must not reach a terminal.
        let help = self.help.iter().flat_map(|help| ["; ", help]);
        for c in self.message.chars().chain(help.flat_map(str::chars)) {
            if c.is_control() { write!(f, "{}", c.escape_debug()) } else { write!(f, "{c}") }?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
