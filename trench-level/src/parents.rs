use foldhash::HashMap;

use crate::{Code, Finding, Level, nearest};

/// A suggestion compares every name, so a level gets only as many as this many comparisons allow.
const COMPARISONS: usize = 100_000;

impl Level {
    /// Each entity's parent, as an index into `entities`, and what was wrong with them.
    ///
    /// A parent is the first entity with that targetname. An entity whose parent is missing has
    /// none, and each cycle is cut at one entity, so the result is always a forest.
    pub fn parents(&self) -> (Vec<Option<usize>>, Vec<Finding>) {
        let (parents, mut wrong) = self.forest();
        wrong.sort_unstable();
        let names = self.entities.iter().filter_map(|entity| entity.targetname.as_deref());
        let suggestions = COMPARISONS.div_ceil(self.entities.len().max(1));
        let findings = wrong.into_iter().enumerate().map(|(number, (index, fault))| {
            let entity = &self.entities[index];
            let name = entity.parent.as_deref().unwrap_or_default();
            let bad = |message| Finding::new(Code::BadParent, entity.line, message);
            match fault {
                Fault::Missing => {
                    let near = (number < suggestions).then(|| nearest(name, names.clone()));
                    let help = near.flatten().map(|near| format!("did you mean `{near}`?"));
                    Finding { help, ..bad(format!("the parent `{name}` is not in the level")) }
                }
                Fault::Cycle => bad(format!("the parent `{name}` closes a cycle"))
                    .help("remove the parent of one entity in the cycle"),
            }
        });
        (parents, findings.collect())
    }

    /// Each entity's parent, and the entities that do not get the one they name.
    pub(crate) fn forest(&self) -> (Vec<Option<usize>>, Vec<(usize, Fault)>) {
        let mut parents = vec![None; self.entities.len()];
        let mut wrong = Vec::new();
        if self.entities.iter().all(|entity| entity.parent.is_none()) {
            return (parents, wrong);
        }

        let names = self.entities.iter().map(|entity| entity.targetname.as_deref());
        let first: HashMap<_, _> = names.zip(0..parents.len()).rev().collect();
        for (index, entity) in self.entities.iter().enumerate() {
            let Some(name) = entity.parent.as_deref() else { continue };
            parents[index] = first.get(&Some(name)).copied();
            if parents[index].is_none() {
                wrong.push((index, Fault::Missing));
            }
        }
        wrong.extend(cut_cycles(&mut parents).into_iter().map(|index| (index, Fault::Cycle)));
        (parents, wrong)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    Missing,
    Cycle,
}

/// Takes the parent from one member of each cycle, and returns those members.
fn cut_cycles(parents: &mut [Option<usize>]) -> Vec<usize> {
    let mut cut = Vec::new();
    let mut reached_from = vec![None; parents.len()];
    for start in 0..parents.len() {
        let mut next = Some(start);
        while let Some(index) = next {
            if let Some(walk) = reached_from[index] {
                if walk == start {
                    parents[index] = None;
                    cut.push(index);
                }
                break;
            }
            reached_from[index] = Some(start);
            next = parents[index];
        }
    }
    cut
}
