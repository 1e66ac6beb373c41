//! From bytes to text, and from offsets to lines.

use std::borrow::Cow;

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

/// Gives the line of any offset in constant time.
pub(super) struct Lines<'a> {
    bytes: &'a [u8],
    /// The line on which each stride of the text starts.
    starts: Vec<u32>,
}

impl<'a> Lines<'a> {
    const STRIDE: usize = 512;

    pub(super) fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let later = bytes.chunks(Self::STRIDE).scan(1, |line, stride| {
            *line += line_breaks(stride);
            Some(*line)
        });
        Self { bytes, starts: std::iter::once(1).chain(later).collect() }
    }

    pub(super) fn at(&self, offset: usize) -> u32 {
        let offset = offset.min(self.bytes.len());
        let stride = offset / Self::STRIDE;
        self.starts[stride] + line_breaks(&self.bytes[stride * Self::STRIDE..offset])
    }
}

fn line_breaks(bytes: &[u8]) -> u32 {
    memchr::memchr_iter(b'\n', bytes).count() as u32
}

/// The start of `text`, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> Cow<'_, str> {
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
pub(super) fn choices(typed: &str, known: &[&str]) -> String {
    match crate::nearest(typed, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("write one of `{}`", known.join("`, `")),
    }
}
