//! Finds the words that a message is about in the level's text.

use std::ops::Range;
use std::path::Path;

use trench_runtime::level::decode;

use crate::text::is_unprintable;

/// An entity or a connection may span lines, and its diagnostics all have the first.
const LINES_SEARCHED: usize = 40;
/// A longer line holds many connections, and a caret could point at the wrong one.
const LONGEST_LINE: usize = 2000;

pub(super) struct Source {
    text: String,
    line_starts: Vec<usize>,
}

pub(super) struct Excerpt {
    pub(super) line: usize,
    pub(super) text: String,
    pub(super) span: Range<usize>,
}

impl Source {
    /// A pipe cannot be read twice, and so gives no excerpts.
    pub(super) fn read(path: &Path) -> Self {
        let bytes = path.is_file().then(|| std::fs::read(path).ok()).flatten().unwrap_or_default();
        let text = decode(&bytes).0.into_owned();
        let ends = text.match_indices('\n').map(|(end, _)| end + 1);
        Self { line_starts: [0].into_iter().chain(ends).collect(), text }
    }

    /// The first of `words` that stands at or just after `line`, or else that whole line.
    pub(super) fn excerpt(&self, line: usize, words: &[&str]) -> Option<Excerpt> {
        let whole = printable(self.line(line)?);
        let lines = (line..line + LINES_SEARCHED).map_while(|line| Some((line, self.line(line)?)));
        let found = lines.into_iter().find_map(|(line, text)| {
            let span = words.iter().find_map(|word| find(text, word))?;
            let [start, end] = [span.start, span.end].map(|end| printable(&text[..end]).len());
            Some(Excerpt { line, text: printable(text), span: start..end })
        });
        let span = whole.len() - whole.trim_start().len()..whole.len();
        found.or((!whole.is_empty()).then_some(Excerpt { line, text: whole, span }))
    }

    fn line(&self, number: usize) -> Option<&str> {
        let start = *self.line_starts.get(number.checked_sub(1)?)?;
        let end = self.line_starts.get(number).copied().unwrap_or(self.text.len());
        (end - start <= LONGEST_LINE).then(|| self.text[start..end].trim_end())
    }
}

/// Where a word stands by itself, in any letter case.
fn find(text: &str, word: &str) -> Option<Range<usize>> {
    let (text, word) = (text.to_ascii_lowercase(), word.to_ascii_lowercase());
    let joins = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '-' | '*');
    let mut spans = text.match_indices(&word).map(|(start, _)| start..start + word.len());
    spans.find(|span| {
        !span.is_empty()
            && !text[..span.start].ends_with(joins)
            && !text[span.end..].starts_with(joins)
    })
}

/// Hammer's separator is ESC, so control codes are common, and each gets its one-column picture.
fn printable(text: &str) -> String {
    let picture = |c: char| match c {
        '\t' => c,
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(picture).collect()
}
