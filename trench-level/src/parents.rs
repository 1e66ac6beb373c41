use foldhash::HashMap;

use crate::{Code, Finding, Level, nearest};

/// A suggestion looks at every name, so only this many missing parents get one.
const SUGGESTIONS: usize = 16;

impl Level {
    /// Each entity's parent, as an index into `entities`, and what was wrong with them.
    ///
    /// A parent is the first entity with that targetname. An entity whose parent is missing has
    /// none, and each cycle is cut at one entity, so the result is always a forest.
    pub fn parents(&self) -> (Vec<Option<usize>>, Vec<Finding>) {
        let mut parents = vec![None; self.entities.len()];
        let mut findings = Vec::new();
        if self.entities.iter().all(|entity| entity.parent.is_none()) {
            return (parents, findings);
        }

        let names = self.entities.iter().map(|entity| entity.targetname.as_deref());
        let first: HashMap<_, _> = names.clone().zip(0..parents.len()).rev().collect();
        for (entity, parent) in self.entities.iter().zip(&mut parents) {
            let Some(name) = entity.parent.as_deref() else { continue };
            *parent = first.get(&Some(name)).copied();
            if parent.is_none() {
                let message = format!("the parent `{name}` is not in the level");
                let mut finding = Finding::new(Code::BadParent, entity.line, message);
                if findings.len() < SUGGESTIONS {
                    let near = nearest(name, names.clone().flatten());
                    finding.help = near.map(|near| format!("did you mean `{near}`?"));
                }
                findings.push(finding);
            }
        }

        for index in cut_cycles(&mut parents) {
            let entity = &self.entities[index];
            let name = entity.targetname.as_deref().unwrap_or_default();
            let message = format!("the parents of `{name}` form a cycle");
            let finding = Finding::new(Code::BadParent, entity.line, message);
            findings.push(finding.help("remove the parent of one entity in the cycle"));
        }
        findings.sort_by_key(|finding| finding.line);
        (parents, findings)
    }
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
