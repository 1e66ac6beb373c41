//! Hammer's format: named blocks that hold quoted pairs and further blocks.

use super::brush::Brushes;
use super::draft::Draft;
use super::scan::{Scanner, unix};
use super::text::excerpt;
use super::{Error, hammer, keys, wire};
use crate::{Connection, Finding, Level, Up};

pub(super) fn read(text: &str, bounds: bool) -> Result<Level, Error> {
    let mut reader = Reader { scanner: Scanner::new(text), bounds, draft: Draft::new(text, Up::Z) };
    reader.entities(None)?;
    let mut level = reader.draft.finish_some()?;
    hammer::respell(&mut level);
    keys::make_relative(&mut level);
    Ok(level)
}

/// A block whose opening brace has been read.
#[derive(Clone, Copy)]
struct Block<'a> {
    name: &'a str,
    start: usize,
    depth: usize,
}

impl Block<'_> {
    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

enum Item<'a> {
    Pair { key: &'a str, value: &'a str, start: usize },
    Block(Block<'a>),
}

struct Reader<'a> {
    scanner: Scanner<'a>,
    bounds: bool,
    draft: Draft<'a>,
}

impl<'a> Reader<'a> {
    /// Reads the top of the file, or the inside of a `hidden` block there.
    fn entities(&mut self, hidden: Option<Block>) -> Result<(), Error> {
        while let Some(item) = next(&mut self.scanner, hidden)? {
            match item {
                Item::Block(block) if block.is("hidden") => self.entities(Some(block))?,
                Item::Block(block) if block.is("entity") && hidden.is_some() => {
                    self.draft.entity(block.start)?;
                    skip(&mut self.scanner, block)?;
                }
                Item::Block(block) if block.is("entity") || block.is("world") => {
                    self.entity(block)?;
                }
                Item::Block(block) => skip(&mut self.scanner, block)?,
                Item::Pair { start, .. } => {
                    return Err(self.scanner.unexpected(start, "a block, such as `entity`"));
                }
            }
        }
        Ok(())
    }

    fn entity(&mut self, block: Block) -> Result<(), Error> {
        let mut entity = self.draft.entity(block.start)?;
        if block.is("world") {
            entity.class = "worldspawn".into();
        }
        let inside = self.scanner.clone();
        let mut has_solids = false;
        while let Some(item) = next(&mut self.scanner, Some(block))? {
            match item {
                Item::Pair { key, value, start } => {
                    self.draft.property(&mut entity, (key, unix(value).into_owned()), start)?;
                }
                Item::Block(list) if list.is("connections") => {
                    while let Some(item) = next(&mut self.scanner, Some(list))? {
                        match item {
                            Item::Pair { key, value, start } => {
                                let read = |line| connection(key, &unix(value), line);
                                self.draft.connection(&mut entity, start, read)?;
                            }
                            Item::Block(other) => skip(&mut self.scanner, other)?,
                        }
                    }
                }
                // Skipping it would hide that the entity before it lacks its closing brace.
                Item::Block(inner) if inner.is("entity") => {
                    return Err(self.scanner.unexpected(inner.start, "`}`"));
                }
                Item::Block(inner) => {
                    has_solids |= inner.is("solid");
                    skip(&mut self.scanner, inner)?;
                }
            }
        }

        let findings = &mut self.draft.level.findings;
        keys::identify(&mut entity);
        keys::turn(&mut entity, findings);
        let measure = |brushes: &mut Brushes| planes(&mut inside.clone(), block, brushes);
        keys::place(&mut entity, has_solids.then_some(measure), self.bounds, findings)?;
        self.draft.keep(entity)
    }
}

/// The next item in `parent`, or at the top of the file.
fn next<'a>(scanner: &mut Scanner<'a>, parent: Option<Block>) -> Result<Option<Item<'a>>, Error> {
    // Hammer has no escapes, so any quote closes.
    let closes = |_: &str, _: &str| true;
    let first = scanner.peek();
    let start = scanner.at;
    let name = match (first, parent) {
        (None, None) => return Ok(None),
        (None, Some(parent)) => return Err(scanner.unclosed(parent.start)),
        (Some(b'}'), Some(_)) => {
            scanner.at += 1;
            return Ok(None);
        }
        (Some(b'"'), _) => {
            let key = scanner.quoted(closes)?;
            if scanner.clone().peek() != Some(b'{') {
                return Ok(Some(Item::Pair { key, value: scanner.value(start, closes)?, start }));
            }
            key
        }
        _ => scanner.word(),
    };
    if name.is_empty() || scanner.peek() != Some(b'{') {
        return Err(scanner.unexpected(start, "a key in quotes, or a block's name and `{`"));
    }
    let depth = scanner.deeper(parent.map_or(0, |parent| parent.depth))?;
    scanner.at += 1;
    Ok(Some(Item::Block(Block { name, start, depth })))
}

/// Moves past the end of a block, from brace to brace. A brace is in quotes if an odd number of
/// them came since the last.
fn skip(scanner: &mut Scanner, block: Block) -> Result<(), Error> {
    let mut depth = block.depth;
    let mut in_quotes = false;
    while depth >= block.depth {
        let before = scanner.rest();
        let mark = scanner.next_mark().ok_or_else(|| scanner.unclosed(block.start))?;
        let passed = &before[..before.len() - scanner.rest().len()];
        in_quotes ^= passed.iter().fold(false, |odd, &byte| odd ^ (byte == b'"'));
        match mark {
            _ if in_quotes => {}
            b'{' => depth = scanner.deeper(depth)?,
            b'}' => depth -= 1,
            _ => {
                scanner.skip_line();
                continue;
            }
        }
        scanner.at += 1;
    }
    Ok(())
}

/// Hands over the plane of each side of each solid in a block.
fn planes(scanner: &mut Scanner, block: Block, brushes: &mut Brushes) -> Result<(), Error> {
    while let Some(item) = next(scanner, Some(block))? {
        match item {
            Item::Pair { key, value, .. } if key.eq_ignore_ascii_case("plane") => {
                if block.is("side") {
                    brushes.faces(value);
                    return skip(scanner, block);
                }
            }
            Item::Pair { .. } => {}
            Item::Block(inner) if inner.is("side") => planes(scanner, inner, brushes)?,
            Item::Block(inner) if inner.is("solid") => {
                planes(scanner, inner, brushes)?;
                brushes.end_brush();
            }
            Item::Block(inner) => skip(scanner, inner)?,
        }
    }
    Ok(())
}

fn connection(output: &str, value: &str, line: u32) -> Result<Connection, Finding> {
    let separator = if value.contains('\x1b') { '\x1b' } else { ',' };
    let [target, input, parameter, delay, times] = fields(value, separator).ok_or_else(|| {
        let shown = excerpt(value).replace('\x1b', "<ESC>");
        wire::bad(line, format!("`{shown}` is not five fields"))
            .help("write target, input, parameter, delay and times, with a point in a fraction")
    })?;
    let wire = wire::connection([output, target, input, parameter, delay, times], line)?;
    Ok(if wire.times == 0 { wire.times(-1) } else { wire })
}

/// Spare commas belong to the parameter, as in `Aim(1,2)`. One that opens it is more likely an
/// empty parameter and a delay of `0,5`.
fn fields(value: &str, separator: char) -> Option<[&str; 5]> {
    let (target, rest) = value.split_once(separator)?;
    let (input, rest) = rest.split_once(separator)?;
    let (rest, times) = rest.rsplit_once(separator)?;
    let (parameter, delay) = rest.rsplit_once(separator)?;
    let surplus = parameter.contains('\x1b') || parameter.starts_with(separator);
    (!surplus).then_some([target, input, parameter, delay, times])
}
