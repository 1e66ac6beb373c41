use super::{Switch, has_first_spawnflag};
use crate::prelude::*;

/// Passes a trigger on, so that many connections can be fired, blocked or cancelled as one.
#[entity(class = "logic_relay", alias = "trigger_relay")]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Relay {
    /// Turns it on and off.
    #[include]
    pub switch: Switch,
    /// Pass on the first trigger only.
    #[property]
    pub once: bool,
    /// Whether it has passed a trigger on.
    #[save]
    pub has_fired: bool,
}

#[entity]
impl Relay {
    /// Fires when it is triggered.
    #[output(alias = "OnTrigger")]
    pub fn triggered();

    /// Fires once every entity of the level exists.
    #[output(alias = "OnSpawn")]
    pub fn spawned();

    #[spawn]
    fn spawn(&mut self, ctx: &mut Ctx) {
        self.once |= has_first_spawnflag(ctx);
        if self.switch.is_on() {
            ctx.emit(Self::spawned());
        }
    }

    /// Fires `triggered`.
    #[input(emits = [triggered])]
    fn trigger(&mut self, ctx: &mut Ctx) {
        let is_spent = self.once && self.has_fired;
        if self.switch.is_on() && !is_spent {
            self.has_fired = true;
            ctx.emit(Self::triggered());
        }
    }

    /// Switches it off if it is on, and on if it is off.
    #[input]
    fn toggle(&mut self) {
        self.switch.disabled ^= true;
    }

    /// Cancels what it has fired that has not yet arrived. This works while it is off, too.
    #[input(emits = [])]
    fn cancel_pending(&self, ctx: &mut Ctx) {
        ctx.cancel_pending();
    }
}
