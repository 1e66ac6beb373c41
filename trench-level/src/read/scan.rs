//! A cursor over the syntax that `.vmf` and `.map` share: braces, quoted text and `//` comments.

use std::borrow::Cow;

use super::Error;
use super::limits::{MAX_DEPTH, too_deep};
use super::text::{Lines, excerpt};

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // Old tools end a file with NUL or with DOS's end-of-file mark.
        Self { text: text.trim_end_matches(['\0', '\x1a']), at: 0 }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Moves past spaces and comments, and gives the byte that follows them.
    pub(super) fn peek(&mut self) -> Option<u8> {
        loop {
            match self.rest() {
                [b' ' | b'\t'..=b'\r', ..] => self.at += 1,
                [b'/', b'/', ..] => self.skip_line(),
                // Pasted text brings other spaces, such as the one that does not break.
                [0x80..=0xff, ..] if self.text[self.at..].starts_with(char::is_whitespace) => {
                    self.at = self.text.len() - self.text[self.at..].trim_start().len();
                }
                rest => return rest.first().copied(),
            }
        }
    }

    pub(super) fn skip_line(&mut self) {
        let rest = self.rest();
        self.at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    }

    /// Moves to the next brace or `//`, in quotes or not. Geometry is skipped at this speed.
    pub(super) fn next_mark(&mut self) -> Option<u8> {
        loop {
            self.at += memchr::memchr3(b'{', b'}', b'/', self.rest())?;
            match self.rest() {
                [b'/', b'/', ..] => return Some(b'/'),
                [b'/', ..] => self.at += 1,
                brace => return brace.first().copied(),
            }
        }
    }

    /// Reads from the quote under the cursor to the first one that `closes`, given the text
    /// before and after it.
    pub(super) fn quoted(&mut self, closes: impl Fn(&str, &str) -> bool) -> Result<&'a str, Error> {
        let body = &self.text[self.at + 1..];
        let end = memchr::memchr_iter(b'"', body.as_bytes())
            .find(|&end| closes(&body[..end], &body[end + 1..]))
            .ok_or_else(|| self.error(self.at, "this quote is never closed"))?;
        self.at += end + 2;
        Ok(&body[..end])
    }

    /// Reads the value of the key that starts at `key`.
    pub(super) fn value(
        &mut self,
        key: usize,
        closes: impl Fn(&str, &str) -> bool,
    ) -> Result<&'a str, Error> {
        let gap = self.at;
        if self.peek() != Some(b'"') || self.text[gap..self.at].bytes().any(|byte| byte == b'\n') {
            let message = format!("the key {} has no value", excerpt(&self.text[key..gap]));
            return Err(self.error(key, message).help(QUOTES));
        }
        self.quoted(closes)
    }

    /// Reads up to the next space, quote or brace.
    pub(super) fn word(&mut self) -> &'a str {
        let rest = &self.text[self.at..];
        let end = rest.find(|c: char| c.is_whitespace() || matches!(c, '"' | '{' | '}' | '/'));
        let word = &rest[..end.unwrap_or(rest.len())];
        self.at += word.len();
        word
    }

    /// The depth inside the brace under the cursor.
    pub(super) fn deeper(&self, depth: usize) -> Result<usize, Error> {
        if depth >= MAX_DEPTH {
            return Err(self.error(self.at, too_deep()));
        }
        Ok(depth + 1)
    }

    pub(super) fn unexpected(&self, at: usize, wanted: &str) -> Error {
        let found = excerpt(self.text[at..].lines().next().unwrap_or_default());
        self.error(at, format!("expected {wanted}, found `{found}`")).help(QUOTES)
    }

    pub(super) fn unclosed(&self, start: usize) -> Error {
        self.error(start, "the file ends before this block is closed")
            .help("the file is cut short, or a `}` or a quote is missing")
    }

    fn error(&self, at: usize, message: impl Into<String>) -> Error {
        Error::broken(Lines::new(self.text).at(at), message)
    }
}

const QUOTES: &str = "look for a missing or stray quote or brace, here or just above";

/// A value as it would be with Unix line ends.
pub(super) fn unix(value: &str) -> Cow<'_, str> {
    if value.bytes().any(|byte| byte == b'\r') {
        value.replace("\r\n", "\n").into()
    } else {
        value.into()
    }
}
