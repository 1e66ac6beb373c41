//! An empty group is no mistake, so in play nothing would show that a group is misspelt.

use std::collections::BTreeSet;

use foldhash::HashMap;
use trench_level::Level;

use super::wires::MAX_SUGGESTIONS;
use crate::diagnostic::did_you_mean;
use crate::target::Form;

pub(super) struct Groups {
    /// The level's groups, as targets.
    known: BTreeSet<String>,
    slips: HashMap<String, Option<String>>,
}

impl Groups {
    pub(super) fn new(level: &Level) -> Self {
        let groups = level.entities.iter().flat_map(|entity| &entity.groups);
        Self { known: groups.map(|group| format!("@{group}")).collect(), slips: HashMap::default() }
    }

    /// Advice for a target that reaches nobody, if it is close to a group of the level.
    pub(super) fn slip(&mut self, target: &str) -> Option<String> {
        let Ok(Form::Group(target)) = Form::parse(target) else { return None };
        if self.slips.len() < MAX_SUGGESTIONS {
            // `@wave_2` is no slip of `@wave_1`.
            let stem = |name| str::trim_end_matches(name, char::is_numeric);
            let others = self.known.iter().filter(|known| stem(known) != stem(target));
            let near = || did_you_mean(target, others.map(String::as_str));
            self.slips.entry(target.into()).or_insert_with(near);
        }
        self.slips.get(target)?.clone()
    }
}
