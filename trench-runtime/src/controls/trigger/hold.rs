use crate::prelude::*;

/// Fires once, when the control has been held long enough.
#[trigger]
#[derive(Clone, Debug)]
pub struct Hold {
    /// How long it must be held.
    #[property(default = 0.5)]
    pub seconds: Duration,
    state: State,
}

#[derive(Clone, Copy, Debug, Default)]
enum State {
    #[default]
    Idle,
    Until(Duration),
    Fired,
}

impl Hold {
    /// Fires after `seconds`.
    pub fn new(seconds: Duration) -> Self {
        Self { seconds, ..Self::default() }
    }
}

impl Trigger for Hold {
    fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> bool {
        self.state = match self.state {
            _ if value == Vec3::ZERO => State::Idle,
            State::Idle => State::Until(event.time.saturating_add(self.seconds)),
            state => state,
        };
        self.tick(value, event)
    }

    fn tick(&mut self, _value: Vec3, event: &InputEvent) -> bool {
        let due = matches!(self.state, State::Until(end) if event.time >= end);
        if due {
            self.state = State::Fired;
        }
        due
    }

    fn is_waiting(&self) -> bool {
        matches!(self.state, State::Until(_))
    }
}
