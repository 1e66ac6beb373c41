//! Gathers the repeats of one mistake, so that a large level stays readable.

use std::collections::HashMap;

use trench_runtime::{Code, Diagnostic};

/// The diagnostics in groups, ordered by each group's first.
pub(super) fn fold(found: &[Diagnostic]) -> Vec<Vec<&Diagnostic>> {
    let mut places = HashMap::new();
    let mut folds: Vec<Vec<_>> = Vec::new();
    for diagnostic in found {
        let Diagnostic { code, message, help, .. } = diagnostic;
        // Repeats differ in the names of their nodes, which stand outside quotes.
        let words: Vec<_> = match code {
            Code::UnknownClass if !suggests(diagnostic) => Vec::new(),
            Code::NoTarget => quotations(message, "'").take(1).collect(),
            Code::Unsupported => quotations(message, "`").take(1).collect(),
            _ if quotations(message, "'`").next().is_none() => vec![message.as_str()],
            _ => quotations(message, "'`").collect(),
        };
        let place = *places.entry((code, words, help)).or_insert(folds.len());
        folds.resize_with(folds.len().max(place + 1), Vec::new);
        folds[place].push(diagnostic);
    }
    folds
}

fn suggests(diagnostic: &Diagnostic) -> bool {
    diagnostic.help.as_ref().is_some_and(|help| help.starts_with("did you mean"))
}

/// The parts of a message that stand between two of the same of these ASCII `marks`.
pub(super) fn quotations<'a>(mut message: &'a str, marks: &str) -> impl Iterator<Item = &'a str> {
    std::iter::from_fn(move || {
        let start = message.find(|c| marks.contains(c))?;
        let (mark, rest) = message[start..].split_at(1);
        let quoted;
        (quoted, message) = rest.split_once(mark)?;
        Some(quoted)
    })
}
