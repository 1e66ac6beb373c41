//! Hammer matches names in any letter case and the runtime does not, so references are respelled.

use std::borrow::Cow;
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::limits::MAX_SPELLINGS;
use super::text::excerpt;
use super::wire;
use crate::{Classes, Connection, Entity, Format, Level};

/// Respells each parent, and each target that matches one spelling. What needs the classes, or
/// would change the file's list of connections, is left for [`link`].
pub(super) fn respell(level: &mut Level) {
    let names = Names::new(level);
    let mut unfinished = false;
    for entity in &mut level.entities {
        entity.parent.iter_mut().for_each(|parent| names.respell(parent));
        for Connection { target, .. } in &mut entity.connections {
            match names.spellings(target) {
                [] => {}
                [only] => target.clone_from(only),
                _ => unfinished = true,
            }
        }
        unfinished = unfinished || values(entity).any(|value| names.correction(value).is_some());
    }
    level.unlinked = unfinished.then_some(Format::Vmf);
}

/// Respells the keys and parameters that name nodes, and repeats each connection for every
/// spelling that its target matches.
pub(super) fn link(level: &mut Level, classes: &dyn Classes) {
    let names = Names::new(level);
    for entity in &mut level.entities {
        for property in &mut entity.properties {
            if classes.is_target_key(&entity.class, &property.key) {
                names.respell(&mut property.value);
            }
        }
        for mut wire in std::mem::take(&mut entity.connections) {
            if names.correction(&wire.parameter).is_some() && classes.takes_target(&wire.input) {
                names.respell(&mut wire.parameter);
            }
            match names.spellings(&wire.target) {
                [] | [_] => entity.connections.push(wire),
                spellings if spellings.len() > MAX_SPELLINGS => {
                    let target = excerpt(&wire.target);
                    let message = format!("`{target}` matches over {MAX_SPELLINGS} letter cases");
                    level.findings.push(wire::bad(wire.line, message).help("spell them alike"));
                }
                spellings => entity.connections.extend(
                    spellings.iter().cloned().map(|target| Connection { target, ..wire.clone() }),
                ),
            }
        }
    }
}

/// The texts that name a node if their class says so.
fn values(entity: &Entity) -> impl Iterator<Item = &String> {
    let parameters = entity.connections.iter().map(|wire| &wire.parameter);
    entity.properties.iter().map(|property| &property.value).chain(parameters)
}

/// Lower case, except for the few letters whose length would change, so offsets carry over.
fn fold(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        let folded = !name.bytes().any(|byte| byte.is_ascii_uppercase());
        return if folded { name.into() } else { name.to_ascii_lowercase().into() };
    }
    let lower = |c: char| c.to_lowercase().next().filter(|low| low.len_utf8() == c.len_utf8());
    name.chars().map(|c| lower(c).unwrap_or(c)).collect()
}

/// For each folded target, the targets that in exact letter case reach what it does in any.
struct Names(HashMap<String, Vec<String>>);

impl Names {
    fn new(level: &Level) -> Self {
        let wires = level.entities.iter().flat_map(|entity| &entity.connections);
        let texts = wires.map(|wire| &wire.target).chain(level.entities.iter().flat_map(values));
        let wildcards = texts.map(|text| text.trim_ascii()).filter(|text| text.ends_with('*'));
        let mut table: HashMap<_, _> =
            wildcards.map(|text| (fold(text).into_owned(), Vec::new())).collect();
        let stem_lengths: BTreeSet<_> = table.keys().map(|wildcard| wildcard.len() - 1).collect();

        table.reserve(level.entities.len());
        for name in level.entities.iter().filter_map(|entity| entity.targetname.as_deref()) {
            let folded = fold(name);
            let mut wildcard = String::new();
            for &length in stem_lengths.range(..=name.len()) {
                let Some(stem) = name.get(..length) else { continue };
                wildcard.clear();
                wildcard.extend([&folded[..length], "*"]);
                if let Some(spellings) = table.get_mut(&wildcard) {
                    add(spellings, [stem, "*"].concat());
                }
            }
            add(table.entry(folded.into_owned()).or_default(), name.to_owned());
        }

        let words = ["!self", "!activator", "!player"].map(|word| (word, word));
        for (word, meaning) in words.into_iter().chain([("!caller", "!self")]) {
            table.insert(word.into(), vec![meaning.into()]);
        }
        Self(table)
    }

    fn spellings(&self, target: &str) -> &[String] {
        self.0.get(&*fold(target)).map_or(&[], Vec::as_slice)
    }

    /// The first spelling of a reference to one node, unless it has one already.
    fn correction(&self, reference: &str) -> Option<&String> {
        let spellings = self.spellings(reference.trim_ascii());
        spellings.first().filter(|_| spellings.iter().all(|known| known != reference.trim_ascii()))
    }

    fn respell(&self, reference: &mut String) {
        if let Some(correction) = self.correction(reference) {
            reference.clone_from(correction);
        }
    }
}

/// Keeps one spelling past the limit, which is enough to tell that it is passed.
fn add(spellings: &mut Vec<String>, spelling: String) {
    if spellings.len() <= MAX_SPELLINGS && !spellings.contains(&spelling) {
        spellings.reserve_exact(1);
        spellings.push(spelling);
    }
}
