//! Two kinds of door. The base knows when a door moves, and each class knows how.

use trench_runtime::prelude::*;
use trench_runtime::{Quat, Transform};

/// What all doors share.
#[entity(base)]
pub(crate) struct Door {
    /// How fast it moves. At 2 it opens in half a second.
    #[property(default = 1)]
    speed: f32,
    /// Where it is heading: 0 is shut and 1 is open.
    #[save]
    goal: f32,
    /// Where it is now, on the same scale.
    #[save]
    pub(crate) openness: f32,
}

#[entity]
impl Door {
    /// Fires when it is fully open.
    #[output]
    fn opened();

    /// Fires when it is fully shut.
    #[output]
    fn closed();

    /// Starts to open.
    #[input]
    fn open(&mut self) {
        self.goal = 1.0;
    }

    /// Starts to close.
    #[input]
    fn close(&mut self) {
        self.goal = 0.0;
    }

    /// Moves toward the goal, and gives the change in openness.
    fn advance(&mut self, ctx: &mut Ctx, dt: f32) -> Option<f32> {
        let (before, step) = (self.openness, self.speed.abs() * dt);
        if before == self.goal {
            return None;
        }
        self.openness = self.goal.clamp(before - step, before + step);
        if self.openness == self.goal {
            ctx.emit(if self.goal == 1.0 { Self::opened() } else { Self::closed() });
        }
        Some(self.openness - before)
    }
}

/// A door that slides aside.
#[entity(class = "func_door", brush)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct SlidingDoor {
    #[include]
    pub(crate) door: Door,
    /// How far it slides, and which way.
    #[property(default = Point(Vec3::X))]
    travel: Point,
}

#[entity]
impl SlidingDoor {
    #[process]
    fn slide(&mut self, ctx: &mut Ctx, dt: f32) {
        if let Some(change) = self.door.advance(ctx, dt) {
            nudge(ctx, |place| place.position += self.travel.0 * change);
        }
    }
}

/// A door that swings about its origin.
#[entity(class = "func_door_rotating", brush)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct SwingingDoor {
    #[include]
    pub(crate) door: Door,
    /// How far it swings, anticlockwise from above.
    #[property(default = 90)]
    degrees: f32,
}

#[entity]
impl SwingingDoor {
    #[process]
    fn swing(&mut self, ctx: &mut Ctx, dt: f32) {
        if let Some(change) = self.door.advance(ctx, dt) {
            let turn = Quat::from_rotation_y(self.degrees.to_radians() * change);
            nudge(ctx, |place| place.rotation *= turn);
        }
    }
}

fn nudge(ctx: &mut Ctx, change: impl FnOnce(&mut Transform)) {
    if let Some(mut place) = ctx.transform(ctx.node()) {
        change(&mut place);
        ctx.set_transform(ctx.node(), place);
    }
}
