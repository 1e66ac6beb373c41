//! The words of a script's line.

use crate::text::cut;

/// Word processors curl the quotes that people type.
const QUOTES: [char; 3] = ['"', '\u{201c}', '\u{201d}'];

pub(super) struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self(text)
    }

    /// The next word, unless a comment comes first. Quotes hold one that has spaces.
    pub(super) fn next(&mut self) -> Result<Option<&'a str>, String> {
        let text = self.rest();
        if text.is_empty() || text.starts_with('#') {
            return Ok(None);
        }
        let (word, rest) = match text.strip_prefix(QUOTES) {
            Some(quoted) => quoted.split_once(QUOTES).ok_or("a quote is never closed")?,
            None => text.split_once(char::is_whitespace).unwrap_or((text, "")),
        };
        self.0 = rest;
        Ok(Some(word))
    }

    /// All that is left of the line.
    pub(super) fn rest(&self) -> &'a str {
        self.0.trim()
    }
}

pub(super) fn number(text: &str) -> Result<f64, String> {
    let read = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    read(text).ok_or_else(|| {
        let fix = text.trim_end_matches(['s', ',', ':']).replace(',', ".").replace('\u{2212}', "-");
        let help = read(&fix).map(|number| format!("; write {number}")).unwrap_or_default();
        format!("'{}' is not a number{help}", cut(text, 60))
    })
}
