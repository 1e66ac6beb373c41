use super::Switch;
use crate::prelude::*;

/// Compares a value with another, and fires the outputs that say how they stand.
#[entity(class = "math_compare", alias = "logic_compare")]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Compare {
    /// Turns it on and off.
    #[include]
    pub switch: Switch,
    /// The value at the start.
    #[property(alias = "InitialValue")]
    pub start_value: f64,
    /// What the value is compared with.
    #[property]
    pub compare_value: f64,
    /// The value now.
    #[save]
    pub value: f64,
}

#[entity]
impl Compare {
    /// Fires with the value, if it equals the compare value.
    #[output(alias = "OnEqualTo")]
    pub fn on_equal(value: f64);

    /// Fires with the value, if it differs from the compare value.
    #[output(alias = "OnNotEqualTo")]
    pub fn on_not_equal(value: f64);

    /// Fires with the value, if it is less than the compare value.
    #[output(alias = "OnLessThan")]
    pub fn on_less(value: f64);

    /// Fires with the value, if it is greater than the compare value.
    #[output(alias = "OnGreaterThan")]
    pub fn on_greater(value: f64);

    #[spawn]
    fn spawn(&mut self) {
        self.value = self.start_value;
    }

    /// Sets the value, without comparing.
    #[input]
    fn set_value(&mut self, value: f64) {
        if self.switch.is_on() {
            self.value = value;
        }
    }

    /// Sets the compare value, without comparing.
    #[input]
    fn set_compare_value(&mut self, value: f64) {
        if self.switch.is_on() {
            self.compare_value = value;
        }
    }

    /// Fires `on_equal`, or else `on_not_equal` and then `on_less` or `on_greater`.
    #[input]
    fn compare(&self, ctx: &mut Ctx) {
        let Self { value, compare_value, .. } = *self;
        if self.switch.disabled {
            return;
        }
        if value == compare_value {
            return ctx.emit(Self::on_equal(value));
        }
        ctx.emit(Self::on_not_equal(value));
        ctx.emit(if value < compare_value {
            Self::on_less(value)
        } else {
            Self::on_greater(value)
        });
    }

    /// Sets the value, and compares it.
    #[input(alias = "SetValueCompare")]
    fn set_and_compare(&mut self, ctx: &mut Ctx, value: f64) {
        self.set_value(value);
        self.compare(ctx);
    }
}
