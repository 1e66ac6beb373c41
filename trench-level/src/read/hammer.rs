//! Hammer matches names in any letter case and the runtime does not, so references are respelled.

use foldhash::{HashMap, HashSet};

use super::text::excerpt;
use super::{MAX_SPELLINGS, wire};
use crate::{Connection, Format, Level};

/// Respells each parent, and each target that matches one spelling. Those that match several are
/// left for [`link`], so that the level keeps the connections of its file.
pub(super) fn respell(level: &mut Level) {
    let names = Names::new(level);
    let mut targets = Targets { names: &names, known: HashMap::default() };
    for entity in &mut level.entities {
        if let Some(parent) = &mut entity.parent
            && let spellings @ [(_, first), ..] = names.equal(&fold(parent))
            && spellings.binary_search_by(|(_, name)| name.cmp(parent)).is_err()
        {
            parent.clone_from(first);
        }
        for Connection { target, .. } in &mut entity.connections {
            match (fold(target).as_str(), targets.spellings(target)) {
                ("!caller", _) => *target = "!self".into(),
                (word @ ("!self" | "!activator" | "!player"), _) => *target = word.into(),
                (_, []) => {}
                (_, [only]) => target.clone_from(only),
                _ => level.unlinked = Some(Format::Vmf),
            }
        }
    }
}

/// Repeats each connection for every spelling that its target matches.
pub(super) fn link(level: &mut Level) {
    let names = Names::new(level);
    let mut targets = Targets { names: &names, known: HashMap::default() };
    for entity in &mut level.entities {
        for wire in std::mem::take(&mut entity.connections) {
            match targets.spellings(&wire.target) {
                [] => entity.connections.push(wire),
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

/// Lower case, except for the few letters whose length would change, so offsets carry over.
fn fold(name: &str) -> String {
    let lower = |c: char| c.to_lowercase().next().filter(|low| low.len_utf8() == c.len_utf8());
    name.chars().map(|c| lower(c).unwrap_or(c)).collect()
}

/// Each targetname after its folded form, sorted, so that the matches of a prefix are one run.
struct Names(Vec<(String, String)>);

impl Names {
    fn new(level: &Level) -> Self {
        let names = level.entities.iter().filter_map(|entity| entity.targetname.as_ref());
        let mut names: Vec<_> = names.map(|name| (fold(name), name.clone())).collect();
        names.sort_unstable();
        names.dedup();
        Self(names)
    }

    fn equal(&self, folded: &str) -> &[(String, String)] {
        self.run(folded, |name| name == folded)
    }

    fn run(&self, from: &str, matches: impl Fn(&str) -> bool) -> &[(String, String)] {
        let rest = &self.0[self.0.partition_point(|(name, _)| name.as_str() < from)..];
        &rest[..rest.partition_point(|(name, _)| matches(name))]
    }
}

/// Remembers each answer, so that a wildcard walks its names once however often it is used.
struct Targets<'a> {
    names: &'a Names,
    known: HashMap<String, Vec<String>>,
}

impl Targets<'_> {
    /// The targets that, in exact letter case, reach what `target` does in any.
    fn spellings(&mut self, target: &str) -> &[String] {
        self.known.entry(fold(target)).or_insert_with_key(|folded| {
            let (run, length, star) = match folded.strip_suffix('*') {
                Some(stem) => (self.names.run(stem, |n| n.starts_with(stem)), stem.len(), "*"),
                None => (self.names.equal(folded), folded.len(), ""),
            };
            let mut seen = HashSet::default();
            let stems = run.iter().map(|(_, name)| &name[..length]);
            stems.filter(|&stem| seen.insert(stem)).map(|stem| [stem, star].concat()).collect()
        })
    }
}
