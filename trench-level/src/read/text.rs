//! From bytes to text, and from offsets to lines.

use std::borrow::Cow;
use std::cell::Cell;

use crate::{Code, Finding};

/// A file's text: UTF-8, or UTF-16 after a byte-order mark. The mark is dropped.
///
/// Bytes that fit neither become `U+FFFD`, and the finding gives the first line with one.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<Finding>) {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    let finding = malformed.then(|| {
        let first = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let line = 1 + line_breaks(&text.as_bytes()[..first]);
        let message = format!("the file is not {}, so some characters are lost", encoding.name());
        Finding::new(Code::BadEncoding, line, message).help("save it as UTF-8")
    });
    (text, finding)
}

/// Gives the line of an offset, by counting from the last one that it was asked for.
pub struct Lines<'a> {
    bytes: &'a [u8],
    last: Cell<(usize, u32)>,
}

impl<'a> Lines<'a> {
    /// Starts at the top of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), last: Cell::new((0, 1)) }
    }

    /// The line of a byte, from 1.
    pub fn at(&self, offset: usize) -> u32 {
        let offset = offset.min(self.bytes.len());
        let line = match self.last.get() {
            (last, line) if last <= offset => line + line_breaks(&self.bytes[last..offset]),
            (last, line) => line - line_breaks(&self.bytes[offset..last]),
        };
        self.last.set((offset, line));
        line
    }
}

fn line_breaks(bytes: &[u8]) -> u32 {
    memchr::memchr_iter(b'\n', bytes).count() as u32
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// A name without the spaces round it, unless nothing is left.
pub(super) fn name(text: &str) -> Option<String> {
    Some(text.trim()).filter(|name| !name.is_empty()).map(str::to_owned)
}

/// Advice for a word that is none of `known`.
pub fn choices(typed: &str, known: &[&str]) -> String {
    match crate::nearest(typed, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("write one of `{}`", known.join("`, `")),
    }
}
