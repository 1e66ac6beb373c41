//! One mapping of one player, at work.

use std::sync::Arc;
use std::time::Duration;

use glam::{Vec2, Vec3};

use super::Turn;
use super::gate::Gate;
use super::pipeline::{Pipeline, Verdict};
use crate::controls::action::Origin;
use crate::controls::{Button, Control, Device, InputEvent, Mapping, Source};

pub(super) struct Slot {
    pub(super) origin: Arc<Origin>,
    pub(super) source: Source,
    pub(super) passthrough: bool,
    pub(super) gate: Gate,
    pipeline: Pipeline,
    /// Which of the source's controls reach it, one bit each.
    pub(super) owned: u8,
    /// Where it takes each of those controls to be. For the mouse, x and y.
    positions: [f32; 4],
    /// The value after the modifiers.
    value: Vec3,
    /// The value of its last firing.
    delivered: Vec3,
    last_event: InputEvent,
    /// Whether the gate stopped a change of an axis, which is due when it lets one pass.
    held_back: bool,
    /// Whether it has fired since its last event.
    fired: bool,
    /// Whether it has had an event since the last tick.
    moved: bool,
    /// Whether it is in the list of slots that get ticks.
    pub(super) listed: bool,
}

impl Slot {
    pub(super) fn new(mapping: &Mapping, origin: &Arc<Origin>) -> Self {
        let control = mapping.source.controls().next().expect("a source has a control");
        Self {
            origin: Arc::clone(origin),
            source: mapping.source,
            passthrough: mapping.passthrough,
            gate: Gate::new(mapping),
            pipeline: Pipeline::new(mapping),
            owned: 0,
            positions: [0.0; 4],
            value: Vec3::ZERO,
            delivered: Vec3::ZERO,
            last_event: InputEvent { device: control.device(0), control, time: Duration::ZERO },
            held_back: false,
            fired: false,
            moved: false,
            listed: false,
        }
    }

    /// Takes an event on the control that stands at the places set in `places`.
    #[inline]
    pub(super) fn handle(
        &mut self,
        places: u8,
        reading: Vec2,
        event: &InputEvent,
        turn: &mut Turn,
    ) {
        let is_here = |place: usize| places & (1 << place) != 0;
        match event.control {
            Control::Button(_) if self.positions[places.trailing_zeros() as usize] == reading.x => {
                return;
            }
            Control::Button(_) | Control::Axis(_) => {
                (0..4)
                    .filter(|&place| is_here(place))
                    .for_each(|at| self.positions[at] = reading.x);
            }
            _ => self.positions = [reading.x, reading.y, 0.0, 0.0],
        }
        let value = self.read();
        if self.source.is_delta() && value != Vec3::ZERO && self.value != Vec3::ZERO {
            // The rest between two motions makes the second a change, but is not delivered.
            self.value = Vec3::ZERO;
            self.pipeline.evaluate(Vec3::ZERO, event);
        }
        if self.pipeline.waiting {
            let verdict = self.pipeline.tick_waiting(self.value, &self.event_now(turn));
            self.judge(verdict, turn);
        }
        (self.last_event, self.moved, self.fired) = (*event, true, false);
        self.show(value, turn);
    }

    #[inline]
    pub(super) fn tick(&mut self, turn: &mut Turn) {
        if self.source.is_delta() && self.value != Vec3::ZERO {
            if !std::mem::take(&mut self.moved) {
                self.positions = [0.0; 4];
                let value = self.read();
                self.show(value, turn);
            }
        } else if self.needs_ticks() {
            let verdict = self.pipeline.tick(self.value, &self.event_now(turn));
            self.judge(verdict, turn);
            self.catch_up(turn);
        }
    }

    #[inline]
    pub(super) fn needs_ticks(&self) -> bool {
        self.pipeline.waiting || (self.value != Vec3::ZERO && !self.source.is_pointer())
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.pipeline.waiting
    }

    /// Whether an opening or a closing of its gate can make it fire.
    pub(super) fn follows_gate(&self) -> bool {
        self.pipeline.follows && !self.source.is_delta() && !self.source.is_pointer()
    }

    /// Delivers the zero that the action is owed if the value or the gate no longer holds it up.
    pub(super) fn let_go(&mut self, turn: &mut Turn) {
        if self.pipeline.follows
            && self.delivered != Vec3::ZERO
            && !self.source.is_pointer()
            && (self.value == Vec3::ZERO || !self.gate.is_open(turn))
        {
            self.deliver(Vec3::ZERO, turn);
            self.held_back = self.source.is_axis() && self.value != Vec3::ZERO;
        }
    }

    /// Delivers the change that the gate stopped, if it now lets it pass.
    #[inline]
    pub(super) fn catch_up(&mut self, turn: &mut Turn) {
        if self.held_back && self.gate.pass(turn) {
            self.deliver(self.value, turn);
        }
    }

    /// Its button, if that is down and the press has fired the action.
    pub(super) fn spent_button(&self) -> Option<Button> {
        match self.source {
            Source::Boolean(button) if self.fired && self.positions[0] != 0.0 => Some(button),
            _ => None,
        }
    }

    /// Whether it has lost a control that it was following, to the unplugging of `pad`.
    pub(super) fn was_using(&self, pad: u32, turn: &Turn) -> bool {
        let mut controls = self.source.controls().zip(self.positions);
        let lost = |(control, position): (Control, f32)| {
            control.can_be_held() && position != 0.0 && position != turn.position(control)
        };
        controls.any(lost) || (self.is_at_rest() && self.last_event.device == Device::Pad(pad))
    }

    /// Forgets the presses in progress, and reads the controls that it owns anew. It takes up no
    /// button for which `is_spent`.
    pub(super) fn restart(&mut self, turn: &Turn, is_spent: impl Fn(Control) -> bool) {
        let before = std::mem::take(&mut self.positions);
        for (place, control) in self.source.controls().enumerate() {
            let takes_up = self.source.is_axis() && !is_spent(control);
            if self.owned & (1 << place) != 0 && (before[place] != 0.0 || takes_up) {
                self.positions[place] = turn.position(control);
            }
        }
        self.pipeline.reset();
        self.value = if self.positions == [0.0; 4] { Vec3::ZERO } else { self.read() };
        self.pipeline.stale = !self.is_at_rest();
        self.held_back = false;
    }

    /// After a restart, shows a held control to the triggers that watch changes.
    pub(super) fn resume(&mut self, turn: &mut Turn) {
        if self.value == Vec3::ZERO {
            return;
        }
        let verdict = self.pipeline.refresh(self.value, &self.event_now(turn));
        let known = [self.delivered, turn.last_value(&self.origin)] == [self.value; 2];
        if self.source.is_axis() && !known {
            self.judge(verdict, turn);
        }
    }

    #[inline]
    fn read(&mut self) -> Vec3 {
        let [a, b, c, d] = self.positions;
        let raw = match self.source {
            Source::Digital { .. } => Vec3::new(b - a, d - c, 0.0),
            _ => Vec3::new(a, b, 0.0),
        };
        let value = self.pipeline.modify(raw);
        if raw == Vec3::ZERO && !self.source.is_pointer() { Vec3::ZERO } else { value }
    }

    /// A stick may rest off centre, within its dead zone. Opposite keys are not at rest.
    fn is_at_rest(&self) -> bool {
        let is_analog = matches!(self.source, Source::Analog { .. });
        self.value == Vec3::ZERO && (is_analog || self.positions == [0.0; 4])
    }

    #[inline]
    fn show(&mut self, value: Vec3, turn: &mut Turn) {
        self.value = value;
        let verdict = self.pipeline.evaluate(value, &self.event_now(turn));
        self.pipeline.stale = self.pipeline.stale && !self.is_at_rest();
        self.judge(verdict, turn);
    }

    #[inline]
    fn judge(&mut self, verdict: Verdict, turn: &mut Turn) {
        let is_zero = self.value == Vec3::ZERO;
        let changed = verdict.changed && !is_zero;
        // No gate stops the zero that an action is owed, and no reset makes it forgotten.
        let owed = is_zero && self.pipeline.follows && self.delivered != Vec3::ZERO;
        if owed || ((changed || verdict.other) && self.gate.pass(turn)) {
            self.deliver(self.value, turn);
        } else if changed || is_zero {
            self.held_back = changed && self.source.is_axis() && self.value != self.delivered;
        }
    }

    #[inline]
    fn deliver(&mut self, value: Vec3, turn: &mut Turn) {
        (self.delivered, self.held_back, self.fired) = (value, false, true);
        turn.send(&self.origin, value);
    }

    #[inline]
    fn event_now(&self, turn: &Turn) -> InputEvent {
        InputEvent { time: turn.now, ..self.last_event }
    }
}
