//! Quake's format: a list of entities in braces, each with quoted pairs and brushes.

use std::borrow::Cow;

use super::brush::{Brushes, opens_comment};
use super::draft::{self, Draft};
use super::scan::{Scanner, unix};
use super::{Error, keys, layers};
use crate::{Entity, Finding, Format, Level, Up};

pub(super) fn read(text: &str, bounds: bool) -> Result<Level, Error> {
    let mut scanner = Scanner::new(text);
    let mut draft = Draft::new(text, Up::Z);
    let mut shapes = Vec::new();
    while let Some(first) = peek(&mut scanner) {
        if first != b'{' {
            return Err(scanner.unexpected(scanner.at, "`{` to open an entity"));
        }
        shapes.push(entity(&mut scanner, &mut draft)?);
    }

    // A layer may follow what it holds, so nothing can be left out before the end.
    let mut level = Level { unlinked: Some(Format::Map), ..draft.finish_some()? };
    let mut kept = layers::exported(&level.entities);
    let findings = &mut level.findings;
    for entity in &mut level.entities {
        if kept[entity.index] {
            place(entity, &shapes[entity.index], bounds, findings)?;
            kept[entity.index] = draft::admit(entity, findings);
        }
    }
    level.entities.retain(|entity| kept[entity.index]);
    keys::make_relative(&mut level);
    Ok(level)
}

fn place(
    entity: &mut Entity,
    shapes: &[&str],
    bounds: bool,
    findings: &mut Vec<Finding>,
) -> Result<(), Error> {
    // On brushes, `angle` is the direction they move in.
    if !keys::turn(entity, findings) && shapes.is_empty() {
        keys::face(entity);
    }
    let measure = |brushes: &mut Brushes| {
        shapes.iter().for_each(|shape| brushes.quake(shape));
        Ok(())
    };
    keys::place(entity, (!shapes.is_empty()).then_some(measure), bounds, findings)
}

/// As [`Scanner::peek`], with the `;` comments that some Quake 2 editors write.
fn peek(scanner: &mut Scanner) -> Option<u8> {
    while scanner.peek()? == b';' {
        scanner.skip_line();
    }
    scanner.peek()
}

/// Adds an entity to the draft, and gives the text of each of its brushes.
fn entity<'a>(scanner: &mut Scanner<'a>, draft: &mut Draft) -> Result<Vec<&'a str>, Error> {
    let opening = scanner.at;
    let mut entity = draft.entity(opening)?;
    let mut brushes = Vec::new();
    scanner.at += 1;
    loop {
        let first = peek(scanner).ok_or_else(|| scanner.unclosed(opening))?;
        let start = scanner.at;
        match first {
            b'"' => {
                let key = unescape(scanner.quoted(closes)?);
                let value = unescape(scanner.value(start, closes)?);
                draft.property(&mut entity, (&key, value.into_owned()), start)?;
            }
            b'{' => {
                draft.count(1, entity.line)?;
                brushes.push(brush(scanner)?);
            }
            b'}' => break,
            _ => return Err(scanner.unexpected(start, "a key in quotes, a brush or `}`")),
        }
    }
    scanner.at += 1;
    keys::identify(&mut entity);
    draft.count(entity.groups.len(), entity.line)?;
    draft.level.entities.push(entity);
    Ok(brushes)
}

/// A quote after a backslash is text, unless it ends the line, as in `"wad" "C:\textures\"`.
fn closes(before: &str, after: &str) -> bool {
    let backslashes = before.len() - before.trim_end_matches('\\').len();
    backslashes.is_multiple_of(2) || after.trim_start_matches([' ', '\t']).starts_with(['\r', '\n'])
}

fn unescape(text: &str) -> Cow<'_, str> {
    let text = unix(text);
    if text.contains('"') { text.replace("\\\"", "\"").into() } else { text }
}

/// Moves past the brush or patch under the cursor, and gives its inside.
///
/// A texture's name may hold braces, as `{fence` does. What follows a brace tells them apart.
fn brush<'a>(scanner: &mut Scanner<'a>) -> Result<&'a str, Error> {
    const INSIDE_ENTITY: usize = 1;
    let start = scanner.at;
    scanner.at += 1;
    if scanner.peek() == Some(b'"') {
        return Err(scanner.unexpected(start, "`}` to close the entity above"));
    }
    let mut depth = INSIDE_ENTITY + 1;
    while depth > INSIDE_ENTITY {
        let mark = scanner.next_mark().ok_or_else(|| scanner.unclosed(start))?;
        let (before, after) = (&scanner.text[..scanner.at], &scanner.rest()[1..]);
        match (mark, after.first(), after.trim_ascii_start().first()) {
            // After a face's last point comes its texture, even one named `{`.
            (b'{', Some(b' ' | b'\t' | b'\r' | b'\n' | b'(' | b'/'), _)
                if !before.trim_end_matches([' ', '\t']).ends_with(')') =>
            {
                depth = scanner.deeper(depth)?;
            }
            // The end of a texture's name in quotes.
            (b'}', Some(b'"'), _) => {}
            (b'}', _, None | Some(b'{' | b'}' | b'"' | b'/' | b';')) => depth -= 1,
            (b'}', ..) if before.ends_with(char::is_whitespace) && ends_line(after) => depth -= 1,
            (b'/', ..) if opens_comment(before) => {
                scanner.skip_line();
                continue;
            }
            _ => {}
        }
        scanner.at += 1;
    }
    Ok(&scanner.text[start + 1..scanner.at - 1])
}

fn ends_line(after: &[u8]) -> bool {
    matches!(after.iter().find(|byte| !matches!(byte, b' ' | b'\t')), Some(b'\r' | b'\n'))
}
