//! An input's name with its parameter, and the plan for each class that has received it.

use std::sync::Arc;

use super::Stage;
use super::pool::{Id, Keyed};
use super::slots::Scope;
use crate::plan::{Parameter, Plan, Problem, Request};
use crate::registry::ClassId;

/// Who asks for an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(rename_all = "snake_case"))]
pub(crate) enum Mode {
    #[default]
    Public,
    /// The receiver itself, which reaches its private inputs.
    Scheduled,
    /// A player's control, whose bool is not a number.
    Control,
}

pub(crate) type Planned = Arc<Result<Plan, Problem>>;

pub(crate) struct Action {
    /// Most actions reach one class only.
    first_plan: Option<(ClassId, Planned)>,
    other_plans: Vec<(ClassId, Planned)>,
    pub(crate) input: Box<str>,
    pub(crate) text: Box<str>,
    pub(crate) parameter: Parameter,
    pub(crate) mode: Mode,
    pub(super) space: u32,
}

impl Action {
    #[inline]
    pub(crate) fn plan(&self, class: ClassId) -> Option<&Planned> {
        let is_for_class = |(planned, _): &&(ClassId, Planned)| *planned == class;
        let first = self.first_plan.as_ref().filter(is_for_class);
        first.or_else(|| self.other_plans.iter().find(is_for_class)).map(|(_, plan)| plan)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ActionKey<'a> {
    input: &'a str,
    text: &'a str,
    mode: Mode,
    space: u32,
}

impl std::hash::Hash for ActionKey<'_> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write(self.input.as_bytes());
        state.write(self.text.as_bytes());
        state.write_u32(self.space);
    }
}

impl Keyed for Action {
    type Key<'a> = ActionKey<'a>;

    #[inline]
    fn key(&self) -> ActionKey<'_> {
        ActionKey { input: &self.input, text: &self.text, mode: self.mode, space: self.space }
    }

    #[inline]
    fn has_key(&self, key: ActionKey<'_>) -> bool {
        self.key() == key
    }
}

impl Stage {
    /// `scope` is where the parameter was written, which decides what its points mean.
    #[inline]
    pub(crate) fn action(
        &mut self,
        input: &str,
        text: &str,
        mode: Mode,
        scope: Scope,
    ) -> Id<Action> {
        self.action_in(input, text, mode, self.space_in(scope))
    }

    #[inline]
    pub(super) fn action_in(
        &mut self,
        input: &str,
        text: &str,
        mode: Mode,
        space: u32,
    ) -> Id<Action> {
        self.actions.intern(ActionKey { input, text, mode, space }, || Action {
            first_plan: None,
            other_plans: Vec::new(),
            input: input.into(),
            text: text.into(),
            parameter: Parameter::parse(text),
            mode,
            space,
        })
    }

    pub(crate) fn action_of(&self, wire: u32) -> &Action {
        &self.actions[self.wires[wire].action]
    }

    #[inline]
    pub(crate) fn plan(&mut self, action: Id<Action>, class: ClassId) -> &Planned {
        if self.actions[action].plan(class).is_none() {
            self.add_plan(action, class);
        }
        self.actions[action].plan(class).expect("the plan was just added")
    }

    #[cold]
    fn add_plan(&mut self, action: Id<Action>, class: ClassId) {
        let action = &mut self.actions[action];
        let request = Request {
            input: &action.input,
            parameter: &action.parameter,
            space: &self.spaces[action.space as usize],
            mode: action.mode,
            stand_ins: self.stand_ins,
        };
        let plan = (class, Arc::new(Plan::new(self.registry, class, &request)));
        match action.first_plan {
            None => action.first_plan = Some(plan),
            Some(_) => action.other_plans.push(plan),
        }
    }

    pub(crate) fn allow_stand_ins(&mut self, allow: bool) {
        self.stand_ins = allow;
        for action in self.actions.iter_mut() {
            (action.first_plan, action.other_plans) = Default::default();
        }
    }

    #[inline]
    pub(super) fn space_in(&self, scope: Scope) -> u32 {
        self.slots
            .map(scope)
            .and_then(|map| self.slots.details(map).extra())
            .map_or(0, |extra| extra.space)
    }
}
