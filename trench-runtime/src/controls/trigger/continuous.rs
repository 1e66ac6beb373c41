use super::Watch;
use crate::prelude::*;

/// Fires on each event while the value is non-zero, or repeats at a steady rate.
#[trigger]
#[derive(Clone, Debug)]
pub struct Continuous {
    /// Whether it fires at once and then by the clock, whatever events come.
    #[property]
    pub pulse: bool,
    /// The least time from one pulse to the next.
    #[property(default = 0.2)]
    pub pulse_interval: Duration,
    last_pulse: Option<Duration>,
}

impl Continuous {
    /// Fires at once, and again after each `interval` for as long as the control is held.
    pub fn pulse(interval: Duration) -> Self {
        Self { pulse: true, pulse_interval: interval, ..Self::default() }
    }
}

impl Trigger for Continuous {
    fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> bool {
        if value == Vec3::ZERO {
            self.last_pulse = None;
            return false;
        }
        let too_soon = |last| event.time.saturating_sub(last) < self.pulse_interval;
        if self.pulse && self.last_pulse.is_some_and(too_soon) {
            return false;
        }
        self.last_pulse = Some(event.time);
        true
    }

    fn tick(&mut self, value: Vec3, event: &InputEvent) -> bool {
        // With an interval of zero, a press and the tick of its frame are still one pulse.
        self.pulse && self.last_pulse != Some(event.time) && self.evaluate(value, event)
    }

    fn watches(&self) -> Watch {
        if self.pulse { Watch::Presses } else { Watch::Level }
    }
}
