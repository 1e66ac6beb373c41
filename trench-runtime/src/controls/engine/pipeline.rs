//! A mapping's own modifiers and triggers.

use glam::Vec3;

use crate::controls::trigger::{OnChange, OnKeyDown};
use crate::controls::{InputEvent, Mapping, Modifier, Setup, Source, Trigger, Watch};

pub(super) struct Pipeline {
    modifiers: Box<[Box<dyn Modifier>]>,
    triggers: Box<[(Watch, Box<dyn Trigger>)]>,
    /// Whether any trigger watches changes, so that the action is owed a zero.
    pub(super) follows: bool,
    /// Whether any trigger is waiting for a moment to come.
    pub(super) waiting: bool,
    /// Whether the control has been held since the last reset, so that it is no press.
    pub(super) stale: bool,
}

/// Which kinds of trigger fired.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    pub(super) changed: bool,
    pub(super) other: bool,
}

impl Pipeline {
    pub(super) fn new(mapping: &Mapping) -> Self {
        let mut triggers: Vec<_> = mapping.triggers.iter().map(Setup::instance).collect();
        if triggers.is_empty() {
            triggers.push(match mapping.source {
                Source::Boolean(_) => Box::new(OnKeyDown::default()),
                _ => Box::new(OnChange::default()),
            });
        }
        Self {
            modifiers: mapping.modifiers.iter().map(Setup::instance).collect(),
            follows: triggers.iter().any(|trigger| trigger.watches() == Watch::Changes),
            triggers: triggers.into_iter().map(|trigger| (trigger.watches(), trigger)).collect(),
            waiting: false,
            stale: false,
        }
    }

    #[inline]
    pub(super) fn modify(&mut self, raw: Vec3) -> Vec3 {
        let value = self.modifiers.iter_mut().fold(raw, |value, modifier| modifier.apply(value));
        // The sum turns -0, which inverting leaves behind, into 0.
        if value.is_finite() { value + Vec3::ZERO } else { Vec3::ZERO }
    }

    #[inline]
    pub(super) fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> Verdict {
        self.ask(|_, trigger| trigger.evaluate(value, event))
    }

    /// Shows a value that no event brought to the triggers that watch changes.
    pub(super) fn refresh(&mut self, value: Vec3, event: &InputEvent) -> Verdict {
        self.ask(|watch, trigger| watch == Watch::Changes && trigger.evaluate(value, event))
    }

    #[inline]
    pub(super) fn tick(&mut self, value: Vec3, event: &InputEvent) -> Verdict {
        self.ask(|_, trigger| trigger.tick(value, event))
    }

    pub(super) fn tick_waiting(&mut self, value: Vec3, event: &InputEvent) -> Verdict {
        self.ask(|_, trigger| trigger.is_waiting() && trigger.tick(value, event))
    }

    pub(super) fn reset(&mut self) {
        self.modifiers.iter_mut().for_each(|modifier| modifier.reset());
        self.triggers.iter_mut().for_each(|(_, trigger)| trigger.reset());
        self.waiting = false;
    }

    #[inline]
    fn ask(&mut self, mut fires: impl FnMut(Watch, &mut dyn Trigger) -> bool) -> Verdict {
        let mut verdict = Verdict::default();
        self.waiting = false;
        for (watch, trigger) in &mut self.triggers {
            match *watch {
                Watch::Presses if self.stale => continue,
                Watch::Changes => verdict.changed |= fires(*watch, &mut **trigger),
                _ => verdict.other |= fires(*watch, &mut **trigger),
            }
            self.waiting |= trigger.is_waiting();
        }
        verdict
    }
}
