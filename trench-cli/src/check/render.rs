//! Lays a mistake out as rustc would.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use trench_runtime::{Code, Diagnostic, Severity};

use super::excerpt::Source;
use super::fold::quotations;
use crate::text::plain;

const LINES_LISTED: usize = 10;
const CLASSES_LISTED: usize = 100;

/// The first of some repeats, with a note of the others.
pub(super) fn render(fold: &[&Diagnostic], source: &Source) -> String {
    let (first, repeats) = (fold[0], &fold[1..]);
    let level = if first.severity() == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(plain(&first.message)).id(first.code.name());
    let file = plain(first.file.as_deref().unwrap_or_default());
    let line = first.line.unwrap_or_default();

    let words: Vec<_> = match first.code {
        Code::PossibleLoop => Vec::new(),
        // What was expected is not what was written.
        _ => {
            quotations(first.message.split(": expected").next().unwrap_or_default(), "'`").collect()
        }
    };
    let mut group = match source.excerpt(line, &words) {
        Some(excerpt) => {
            let snippet = Snippet::source(excerpt.text).line_start(excerpt.line).path(file);
            title.element(snippet.annotation(AnnotationKind::Primary.span(excerpt.span)))
        }
        None if line == 0 => Group::with_title(title).element(Origin::path(file)),
        None => Group::with_title(title).element(Origin::path(file).line(line as usize)),
    };
    if let Some(help) = &first.help {
        group = group.element(Level::HELP.message(plain(help)));
    }
    if !repeats.is_empty() {
        group = group.element(Level::NOTE.message(note(repeats)));
    }
    Renderer::styled().render(&[group])
}

fn note(repeats: &[&Diagnostic]) -> String {
    let more = repeats.len();
    if repeats[0].code == Code::UnknownClass {
        let classes = repeats.iter().filter_map(|it| quotations(&it.message, "'").next());
        let names = list(classes.map(|class| plain(class).into_owned()).collect(), CLASSES_LISTED);
        return format!("{more} more like this:\n{names}");
    }
    let mut lines: Vec<_> = repeats.iter().filter_map(|it| Some(it.line?.to_string())).collect();
    lines.dedup();
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    format!("{more} more like this, on {noun} {}", list(lines, LINES_LISTED))
}

/// The first `limit` items with commas between, in lines that fit a terminal.
fn list(mut items: Vec<String>, limit: usize) -> String {
    if items.len() > limit {
        items.splice(limit.., ["...".to_owned()]);
    }
    let (mut text, mut column) = (String::new(), 0);
    for item in items {
        if column + item.len() > 80 && column > 0 {
            column = 0;
            text.push_str(",\n");
        } else if column > 0 {
            text.push_str(", ");
        }
        column += item.len() + 2;
        text.push_str(&item);
    }
    text
}
