//! Finds the words that a message is about in a file's text.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use trench_runtime::Level;
use trench_runtime::controls::Bindings;
use trench_runtime::level::decode;

use crate::text::is_unprintable;

/// An entity or a connection may span lines, and its diagnostics all have the first.
const LINES_SEARCHED: u32 = 40;
/// A longer line holds many connections, and a caret could point at the wrong one.
const LONGEST_LINE: usize = 2000;

pub(super) struct Source {
    text: String,
    line_starts: Vec<usize>,
    starts: Starts,
}

/// The lines at which things start, each of which ends the one before.
#[derive(Default)]
pub(super) struct Starts {
    entities: BTreeSet<u32>,
    /// Keys and connections.
    parts: BTreeSet<u32>,
}

impl Starts {
    pub(super) fn of_level(level: &Level) -> Self {
        let entities = level.entities.iter();
        let keys = entities.clone().flat_map(|it| &it.properties).map(|key| key.line);
        let wires = entities.clone().flat_map(|it| &it.connections).map(|wire| wire.line);
        let left_out = level.findings.iter().map(|finding| finding.line);
        let parts = keys.chain(wires).chain(left_out).collect();
        Self { entities: entities.map(|entity| entity.line).collect(), parts }
    }

    pub(super) fn of_bindings(bindings: &Bindings) -> Self {
        let mappings = bindings.contexts().iter().flat_map(|context| &context.mappings);
        let parts = mappings.flat_map(|it| &it.connections).map(|wire| wire.line).collect();
        Self { parts, ..Self::default() }
    }

    /// The lines that may belong to what starts at `line`.
    fn extent(&self, line: u32) -> Range<usize> {
        let next = |starts: &BTreeSet<u32>| starts.range(line + 1..).next().copied();
        let part = next(&self.parts).filter(|_| !self.entities.contains(&line));
        let ends = next(&self.entities).into_iter().chain(part);
        line as usize..ends.fold(line + LINES_SEARCHED, u32::min) as usize
    }
}

pub(super) struct Excerpt {
    pub(super) line: usize,
    pub(super) text: String,
    pub(super) span: Range<usize>,
}

impl Source {
    /// A pipe cannot be read twice, and so gives no excerpts.
    pub(super) fn read(path: &Path, starts: Starts) -> Self {
        let bytes = path.is_file().then(|| std::fs::read(path).ok()).flatten().unwrap_or_default();
        let text = decode(&bytes).0.into_owned();
        let ends = text.match_indices('\n').map(|(end, _)| end + 1);
        Self { line_starts: [0].into_iter().chain(ends).collect(), text, starts }
    }

    /// The first of `words` in what starts at `line`, or else that whole line.
    pub(super) fn excerpt(&self, line: u32, words: &[&str]) -> Option<Excerpt> {
        let mut lines = self.starts.extent(line).map_while(|line| Some((line, self.line(line)?)));
        let found = lines.find_map(|(line, text)| {
            let mut spans = words.iter().map(|word| find(text, word));
            Some((line, spans.find(|spans| !spans.is_empty())?))
        });
        let (line, spans) = found.unwrap_or((line as usize, Vec::new()));
        let text = self.line(line).filter(|text| !text.is_empty())?;
        let span = match &spans[..] {
            [only] => only.clone(),
            // Of a word that stands twice, either may be meant.
            _ => text.len() - text.trim_start().len()..text.len(),
        };
        let [start, end] = [span.start, span.end].map(|end| printable(&text[..end]).len());
        Some(Excerpt { line, text: printable(text), span: start..end })
    }

    fn line(&self, number: usize) -> Option<&str> {
        let start = *self.line_starts.get(number.checked_sub(1)?)?;
        let end = self.line_starts.get(number).copied().unwrap_or(self.text.len());
        (end - start <= LONGEST_LINE).then(|| self.text[start..end].trim_end())
    }
}

/// Where a word stands by itself, in any letter case.
fn find(text: &str, word: &str) -> Vec<Range<usize>> {
    let (text, word) = (text.to_ascii_lowercase(), word.to_ascii_lowercase());
    let joins = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '-' | '*');
    let spans = text.match_indices(&word).map(|(start, _)| start..start + word.len());
    let alone = spans.filter(|span| {
        !span.is_empty()
            && !text[..span.start].ends_with(joins)
            && !text[span.end..].starts_with(joins)
    });
    alone.collect()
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
