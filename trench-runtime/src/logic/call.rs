use super::Switch;
use crate::prelude::*;

/// Calls an input that its keys name. Other entities can change those keys as the level plays.
#[entity(class = "logic_call")]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Call {
    /// Turns it on and off.
    #[include]
    pub switch: Switch,
    /// Whom to call: a name, a wildcard, a @group, !player, !activator or a /root path.
    #[property]
    pub call_target: Target,
    /// The input to call.
    #[property]
    pub method: String,
    /// The parameter, written as in a connection. A JSON array gives several arguments.
    #[property]
    pub arguments: String,
}

#[entity]
impl Call {
    /// Fires after each call.
    #[output]
    pub fn called();

    /// Makes the call.
    #[input]
    fn trigger(&self, ctx: &mut Ctx) -> Result<(), &'static str> {
        if self.switch.disabled {
            return Ok(());
        }
        if self.call_target.as_str().is_empty() {
            return Err("its `call_target` key is blank");
        }
        if self.method.trim().is_empty() {
            return Err("its `method` key is blank");
        }
        ctx.fire(&self.call_target, self.method.trim(), &self.arguments);
        ctx.emit(Self::called());
        Ok(())
    }
}
