use super::Switch;
use crate::prelude::*;

/// Remembers true or false, and fires one of two outputs when it is tested.
#[entity(class = "logic_branch")]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Branch {
    /// Turns it on and off.
    #[include]
    pub switch: Switch,
    /// The value at the start.
    #[property(alias = "InitialValue")]
    pub start_value: bool,
    /// The value now.
    #[save]
    pub value: bool,
}

#[entity]
impl Branch {
    /// Fires when it is tested and the value is true.
    #[output]
    pub fn on_true();

    /// Fires when it is tested and the value is false.
    #[output]
    pub fn on_false();

    #[spawn]
    fn spawn(&mut self) {
        self.value = self.start_value;
    }

    /// Sets the value, without testing it.
    #[input]
    fn set_value(&mut self, value: bool) {
        if self.switch.is_on() {
            self.value = value;
        }
    }

    /// Makes the value true, without testing it.
    #[input]
    fn set_true(&mut self) {
        self.set_value(true);
    }

    /// Makes the value false, without testing it.
    #[input]
    fn set_false(&mut self) {
        self.set_value(false);
    }

    /// Flips the value, without testing it.
    #[input]
    fn toggle(&mut self) {
        self.set_value(!self.value);
    }

    /// Fires `on_true` or `on_false`.
    #[input]
    fn test(&self, ctx: &mut Ctx) {
        if self.switch.is_on() {
            ctx.emit(if self.value { Self::on_true() } else { Self::on_false() });
        }
    }

    /// Sets the value, and tests it.
    #[input(alias = "SetValueTest")]
    fn set_and_test(&mut self, ctx: &mut Ctx, value: bool) {
        self.set_value(value);
        self.test(ctx);
    }

    /// Flips the value, and tests it.
    #[input]
    fn toggle_test(&mut self, ctx: &mut Ctx) {
        self.set_and_test(ctx, !self.value);
    }
}
