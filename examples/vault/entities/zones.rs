//! Boxes that notice the player. A game with physics would emit these outputs from its contacts.

use trench_runtime::prelude::*;

/// Watches its own bounds.
#[entity(base)]
#[derive(Default)]
pub(crate) struct Zone {
    #[save]
    visitor: Option<NodeId>,
}

#[entity]
impl Zone {
    /// Fires when the player steps in. The player is the activator.
    #[output]
    fn entered(visitor: NodeId);

    #[process]
    fn watch(&mut self, ctx: &mut Ctx) {
        let visitor = ctx.find("!player").filter(|&player| holds(ctx, player) == Some(true));
        if let (None, Some(visitor)) = (self.visitor, visitor) {
            ctx.emit(Self::entered(visitor));
        }
        self.visitor = visitor;
    }
}

fn holds(ctx: &Ctx, node: NodeId) -> Option<bool> {
    let bounds = ctx.bounds(ctx.node())?;
    let offset = ctx.position(node)? - ctx.here();
    Some(bounds.contains(offset))
}

/// A zone that does only what it is wired to do.
#[entity(class = "trigger_touch", brush)]
#[derive(Default)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct TouchZone {
    #[include]
    zone: Zone,
}

/// A zone that hurts the player, once a second.
#[entity(class = "trigger_hurt", brush)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct HurtZone {
    #[include]
    zone: Zone,
    /// Hit points that each hit takes.
    #[property(default = 10)]
    damage: u32,
    #[save]
    cooldown: Duration,
}

#[entity]
impl HurtZone {
    // The base's `watch` has run by now.
    #[process]
    fn hurt(&mut self, ctx: &mut Ctx, dt: Duration) {
        self.cooldown = self.cooldown.saturating_sub(dt);
        if let Some(visitor) = self.zone.visitor
            && self.cooldown.is_zero()
        {
            self.cooldown = Duration::from_secs(1);
            ctx.fire(visitor, "take_damage", self.damage);
        }
    }
}
