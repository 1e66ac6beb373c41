//! Quake's format: a list of entities in braces, each with quoted pairs and brushes.

use super::brush::Brushes;
use super::draft::Draft;
use super::scan::{Scanner, unix};
use super::{Error, keys, layers};
use crate::{Entity, Format, Level, Up};

pub(super) fn read(text: &str, bounds: bool) -> Result<Level, Error> {
    let mut scanner = Scanner::new(text);
    let mut draft = Draft::new(text, Up::Z);
    let mut entities = Vec::new();
    while let Some(first) = peek(&mut scanner) {
        if first != b'{' {
            return Err(scanner.unexpected(scanner.at, "`{` to open an entity"));
        }
        entities.push(entity(&mut scanner, &mut draft)?);
    }

    let exported = layers::exported(entities.iter().map(|(entity, _)| entity));
    for ((mut entity, brushes), _) in entities.into_iter().zip(exported).filter(|&(_, kept)| kept) {
        let findings = &mut draft.level.findings;
        // On brushes, `angle` is the direction they move in.
        if !keys::turn(&mut entity, findings) && brushes.is_empty() {
            keys::face(&mut entity);
        }
        let measure = |shapes: &mut Brushes| {
            brushes.iter().for_each(|brush| shapes.quake(brush));
            Ok(())
        };
        keys::place(&mut entity, (!brushes.is_empty()).then_some(measure), bounds, findings)?;
        draft.keep(entity);
    }
    let mut level = Level { unlinked: Some(Format::Map), ..draft.finish_some()? };
    keys::make_relative(&mut level);
    Ok(level)
}

/// As [`Scanner::peek`], with the `;` comments that some Quake 2 editors write.
fn peek(scanner: &mut Scanner) -> Option<u8> {
    while scanner.peek()? == b';' {
        scanner.skip_line();
    }
    scanner.peek()
}

/// Reads an entity, and the text of each of its brushes.
fn entity<'a>(scanner: &mut Scanner<'a>, draft: &mut Draft) -> Result<Unplaced<'a>, Error> {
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
                draft.property(&mut entity, (&key, value), start)?;
            }
            b'{' => {
                draft.count(entity.line)?;
                brushes.push(brush(scanner)?);
            }
            b'}' => break,
            _ => return Err(scanner.unexpected(start, "a key in quotes, a brush or `}`")),
        }
    }
    scanner.at += 1;
    keys::identify(&mut entity);
    Ok((entity, brushes))
}

type Unplaced<'a> = (Entity, Vec<&'a str>);

/// A quote after a backslash is text, unless it ends the line, as in `"wad" "C:\textures\"`.
fn closes(before: &str, after: &str) -> bool {
    let backslashes = before.len() - before.trim_end_matches('\\').len();
    backslashes.is_multiple_of(2) || after.trim_start_matches([' ', '\t']).starts_with(['\r', '\n'])
}

fn unescape(text: &str) -> String {
    if text.contains('"') { unix(&text.replace("\\\"", "\"")) } else { unix(text) }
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
            (b'{', Some(b' ' | b'\t' | b'\r' | b'\n' | b'('), _)
                if !before.trim_end().ends_with(')') =>
            {
                depth = scanner.deeper(depth)?;
            }
            (b'}', Some(b'"'), _) => {}
            (b'}', _, None | Some(b'{' | b'}' | b'"' | b'/' | b';')) => depth -= 1,
            (b'}', ..) if before.ends_with(char::is_whitespace) && ends_line(after) => depth -= 1,
            (b'/', ..) if before.ends_with(char::is_whitespace) => {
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
