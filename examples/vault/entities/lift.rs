//! An activator that is kept for later.

use trench_runtime::prelude::*;

/// A platform that carries whoever sent it off.
#[entity(class = "func_lift", brush)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct Lift {
    /// How far it has still to rise, in metres.
    #[property(default = 4)]
    rise: f32,
    /// Metres a second.
    #[property(default = 2)]
    speed: f32,
    #[save]
    moving: bool,
    #[save]
    rider: Option<NodeId>,
}

#[entity]
impl Lift {
    /// Fires at the top. The rider is the activator.
    #[output]
    fn arrived();

    /// Sets off, with the activator as its rider.
    #[input]
    fn raise(&mut self, rider: Option<NodeId>) {
        if !self.moving && self.rise > 0.0 {
            (self.moving, self.rider) = (true, rider);
        }
    }

    #[process]
    fn climb(&mut self, ctx: &mut Ctx, dt: f32) {
        if !self.moving {
            return;
        }
        let step = self.rise.min(self.speed * dt);
        for node in self.rider.into_iter().chain([ctx.node()]) {
            if let Some(position) = ctx.position(node) {
                ctx.set_position(node, position + Vec3::Y * step);
            }
        }
        self.rise -= step;
        if self.rise == 0.0 {
            self.moving = false;
            // No input led to this tick, so there is no activator to inherit.
            ctx.emit_as(self.rider.take(), Self::arrived());
        }
    }
}
