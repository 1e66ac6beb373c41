//! What an FGD can hold. It has no escape character that both editors know.

use std::fmt;

use crate::text::{is_unprintable, sentence};

/// Hammer's parser takes no longer string, in bytes.
const LONGEST: usize = 1000;

/// Whether a name can be written, which is always without quotes.
pub(super) fn is_word(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.'))
}

/// Whether a value can be written in quotes exactly as it is.
pub(super) fn is_quotable(value: &str) -> bool {
    value.len() <= LONGEST && !value.contains(|c| matches!(c, '"' | '\\') || is_unprintable(c))
}

/// A description in quotes, with the nearest that the format allows for what it does not.
pub(super) struct Text<'a>(pub(super) &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = sentence(self.0).replace('"', "'").replace('\\', "/");
        text.retain(|c| !is_unprintable(c));
        if let Some((end, _)) = text.char_indices().find(|&(end, _)| end > LONGEST - 8) {
            text.replace_range(end.., "...");
        }
        write!(f, "\"{text}\"")
    }
}
