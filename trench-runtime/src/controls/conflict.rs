use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use foldhash::HashSet;

use super::set::ControlSet;
use super::trigger::{Hold, HoldAndRelease, Tap};
use super::{Bindings, Context, Control, Mapping};

/// One control that can fire several actions of a context at once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The context's name.
    pub context: String,
    /// The control that they share.
    pub control: Control,
    /// The actions, in the order of their mappings.
    pub actions: Vec<String>,
}

impl Bindings {
    /// The controls that serve two actions within one context. A conflict is allowed: both fire.
    ///
    /// Mouse motion and the cursor are never in conflict. Nor are two mappings of which one
    /// `requires` what the other has in `unless`, or one has only `tap` and the other only `hold`
    /// or `hold_and_release` with a longer time.
    pub fn conflicts(&self) -> Vec<Conflict> {
        self.contexts.iter().flat_map(conflicts).collect()
    }
}

fn conflicts(context: &Context) -> impl Iterator<Item = Conflict> {
    let mut users = BTreeMap::<Control, Vec<Use>>::new();
    for mapping in &context.mappings {
        for control in mapping.source.controls().filter(|control| !control.is_shared()) {
            users.entry(control).or_default().push(Use::of(mapping));
        }
    }
    users.into_iter().filter_map(|(control, users)| {
        let mut seen = HashSet::default();
        let actions: Vec<_> = (users.iter())
            .filter(|one| users.iter().any(|other| one.clashes(other)))
            .filter(|one| seen.insert(one.action))
            .map(|one| one.action.to_owned())
            .collect();
        let context = context.name().to_owned();
        (!actions.is_empty()).then_some(Conflict { context, control, actions })
    })
}

/// When a mapping can fire.
struct Use<'a> {
    action: &'a str,
    requires: ControlSet,
    unless: ControlSet,
    /// The shortest and the longest press that fires it.
    lengths: [Duration; 2],
}

impl<'a> Use<'a> {
    fn of(mapping: &'a Mapping) -> Self {
        let lengths = match &mapping.triggers[..] {
            [only] => (only.get().map(|tap: Tap| [Duration::ZERO, tap.seconds]))
                .or_else(|| only.get().map(|hold: Hold| [hold.seconds, Duration::MAX]))
                .or_else(|| only.get().map(|hold: HoldAndRelease| [hold.seconds, Duration::MAX])),
            _ => None,
        };
        Self {
            action: &mapping.action,
            requires: mapping.requires.iter().copied().collect(),
            unless: mapping.unless.iter().copied().collect(),
            lengths: lengths.unwrap_or([Duration::ZERO, Duration::MAX]),
        }
    }

    fn clashes(&self, other: &Self) -> bool {
        let excludes =
            |a: &Self, b: &Self| a.requires.meets(&b.unless) || a.lengths[1] < b.lengths[0];
        self.action != other.action && !excludes(self, other) && !excludes(other, self)
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |name: &String| format!("`{}`", name.escape_debug());
        let actions: Vec<_> = self.actions.iter().map(quoted).collect();
        write!(
            f,
            "in {}, `{}` fires {}",
            quoted(&self.context),
            self.control,
            actions.join(" and ")
        )
    }
}
