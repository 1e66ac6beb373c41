use super::Switch;
use crate::prelude::*;

type Outcome = Result<(), &'static str>;

/// Holds a number, and fires when it changes or reaches a limit.
#[entity(class = "logic_counter", alias = "math_counter")]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Counter {
    /// Turns it on and off.
    #[include]
    pub switch: Switch,
    /// The lowest value. There are no limits while min and max are both 0.
    #[property]
    pub min: f64,
    /// The highest value. There are no limits while min and max are both 0.
    #[property]
    pub max: f64,
    /// The value at the start, and after a reset.
    #[property]
    pub start_value: f64,
    /// The value now.
    #[save]
    pub value: f64,
}

#[entity]
impl Counter {
    /// Fires when the value changes, with the new value.
    #[output(alias = "OutValue")]
    pub fn changed(value: f64);

    /// Fires when the value arrives at the maximum.
    #[output(alias = "OnHitMax")]
    pub fn hit_max();

    /// Fires when the value arrives at the minimum.
    #[output(alias = "OnHitMin")]
    pub fn hit_min();

    /// Fires when the value is no longer at the maximum.
    #[output(alias = "OnChangedFromMax")]
    pub fn left_max();

    /// Fires when the value is no longer at the minimum.
    #[output(alias = "OnChangedFromMin")]
    pub fn left_min();

    /// Answers `get_value` with the value.
    #[output(alias = "OnGetValue")]
    pub fn value(value: f64);

    #[spawn]
    fn spawn(&mut self) {
        (self.min, self.max) = (self.min.min(self.max), self.min.max(self.max));
        self.value = self.clamp(self.start_value);
    }

    /// Adds to the value.
    #[input(emits = [changed, hit_max, hit_min, left_max, left_min])]
    fn add(&mut self, ctx: &mut Ctx, #[default(1)] amount: f64) -> Outcome {
        self.set_value(ctx, sum(self.value, amount))
    }

    /// Subtracts from the value.
    #[input(emits = [changed, hit_max, hit_min, left_max, left_min])]
    fn subtract(&mut self, ctx: &mut Ctx, #[default(1)] amount: f64) -> Outcome {
        self.set_value(ctx, sum(self.value, -amount))
    }

    /// Multiplies the value.
    #[input(emits = [changed, hit_max, hit_min, left_max, left_min])]
    fn multiply(&mut self, ctx: &mut Ctx, factor: f64) -> Outcome {
        self.set_value(ctx, self.value * factor)
    }

    /// Divides the value.
    #[input(emits = [changed, hit_max, hit_min, left_max, left_min])]
    fn divide(&mut self, ctx: &mut Ctx, divisor: f64) -> Outcome {
        if divisor == 0.0 && self.switch.is_on() {
            return Err("cannot divide by zero");
        }
        self.set_value(ctx, self.value / divisor)
    }

    /// Sets the value.
    #[input(emits = [changed, hit_max, hit_min, left_max, left_min])]
    fn set_value(&mut self, ctx: &mut Ctx, value: f64) -> Outcome {
        if !self.clamp(value).is_finite() && self.switch.is_on() {
            return Err("the result is beyond ±1.8e308");
        }
        self.announce(ctx, |counter| counter.set_value_no_fire(value));
        Ok(())
    }

    /// Sets the value, and fires nothing.
    #[input]
    fn set_value_no_fire(&mut self, value: f64) {
        self.store(self.min, self.max, value);
    }

    /// Sets the maximum. A minimum or a value above it comes down to it.
    #[input(emits = [changed, hit_max, hit_min, left_max, left_min])]
    fn set_hit_max(&mut self, ctx: &mut Ctx, max: f64) {
        self.announce(ctx, |counter| counter.set_max_value_no_fire(max));
    }

    /// Sets the minimum. A maximum or a value below it comes up to it.
    #[input(emits = [changed, hit_max, hit_min, left_max, left_min])]
    fn set_hit_min(&mut self, ctx: &mut Ctx, min: f64) {
        self.announce(ctx, |counter| counter.set_min_value_no_fire(min));
    }

    /// Sets the maximum, and fires nothing.
    #[input]
    fn set_max_value_no_fire(&mut self, max: f64) {
        self.store(self.min.min(max), max, self.value);
    }

    /// Sets the minimum, and fires nothing.
    #[input]
    fn set_min_value_no_fire(&mut self, min: f64) {
        self.store(min, self.max.max(min), self.value);
    }

    /// Fires `value`.
    #[input(emits = [value])]
    fn get_value(&self, ctx: &mut Ctx) {
        if self.switch.is_on() {
            ctx.emit(Self::value(self.value));
        }
    }

    /// Goes back to the start value.
    #[input(emits = [changed, hit_max, hit_min, left_max, left_min])]
    fn reset(&mut self, ctx: &mut Ctx) -> Outcome {
        self.set_value(ctx, self.start_value)
    }

    fn store(&mut self, min: f64, max: f64, value: f64) {
        if self.switch.is_on() {
            (self.min, self.max) = (min, max);
            self.value = self.clamp(value);
        }
    }

    /// Makes a change, and emits what it made different.
    fn announce(&mut self, ctx: &mut Ctx, change: impl FnOnce(&mut Self)) {
        let (before, was_at) = (self.value, self.at_limits());
        change(self);
        if self.value != before {
            ctx.emit(Self::changed(self.value));
        }
        let is_at = self.at_limits();
        let left = [Self::left_min(), Self::left_max()].into_iter().enumerate();
        left.filter(|&(end, _)| was_at[end] && !is_at[end]).for_each(|(_, left)| ctx.emit(left));
        let hit = [Self::hit_min(), Self::hit_max()].into_iter().enumerate();
        hit.filter(|&(end, _)| is_at[end] && !was_at[end]).for_each(|(_, hit)| ctx.emit(hit));
    }

    /// In order, since a level can set either property at any time.
    fn limits(&self) -> [f64; 2] {
        if self.min == 0.0 && self.max == 0.0 {
            [f64::NEG_INFINITY, f64::INFINITY]
        } else {
            [self.min.min(self.max), self.min.max(self.max)]
        }
    }

    fn at_limits(&self) -> [bool; 2] {
        self.limits().map(|limit| self.value == limit)
    }

    fn clamp(&self, value: f64) -> f64 {
        let [min, max] = self.limits();
        // Adding zero turns -0, which a score would display, into 0.
        value.max(min).min(max) + 0.0
    }
}

/// Adds short decimals as a designer would. In plain `f64`, ten times 0.1 stops just short of 1.
fn sum(a: f64, b: f64) -> f64 {
    let rounded = |x: f64| (x * 1e9).round() / 1e9;
    let is_short = |x: f64| x.abs() < 1e6 && rounded(x) == x;
    if is_short(a) && is_short(b) { rounded(a + b) } else { a + b }
}
