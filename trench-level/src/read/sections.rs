//! Cuts TOML before each `[[entity]]`. Its parser takes many times the memory of the text that it
//! is given, so it gets one entity at a time.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::Error;
use super::limits::{MAX_ENTITY_BYTES, MAX_ENTITY_MARKS, entity_too_large};
use super::text::Lines;

/// Calls `read` with the place of each section, each of which is a document by itself.
pub(super) fn each(
    text: &str,
    mut read: impl FnMut(Range<usize>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut start, mut marks, mut opens_line) = (0, 0, true);
    for token in Source::new(text).lex() {
        let (kind, span) = (token.kind(), token.span());
        match kind {
            TokenKind::LeftSquareBracket if opens_line && is_header(&text[span.start()..]) => {
                read(start..span.start())?;
                (start, marks) = (span.start(), 0);
            }
            TokenKind::LeftSquareBracket
            | TokenKind::Equals
            | TokenKind::Dot
            | TokenKind::Comma => {
                marks += 1;
            }
            _ => {}
        }
        opens_line = kind == TokenKind::Newline || opens_line && kind == TokenKind::Whitespace;

        let message = if span.end() - start > MAX_ENTITY_BYTES {
            entity_too_large()
        } else if marks > MAX_ENTITY_MARKS {
            format!("this entity has over {MAX_ENTITY_MARKS} keys and values")
        } else {
            continue;
        };
        return Err(Error::broken(Lines::new(text).at(start), message)
            .help("write each entity under an `[[entity]]` of its own, or split this one"));
    }
    read(start..text.len())
}

fn is_header(text: &str) -> bool {
    let mut words = ["[[", "entity", "]]"].iter();
    words.try_fold(text, |rest, word| rest.trim_start_matches(' ').strip_prefix(word)).is_some()
}
