//! What the player can `use`.

use trench_runtime::prelude::*;

use super::actors::Player;

/// A button that springs back out.
#[entity(class = "func_button", brush)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct PushButton {
    /// Seconds until it can be pressed again.
    #[property(default = 1)]
    wait: Duration,
    #[save]
    pub(crate) is_down: bool,
}

#[entity]
impl PushButton {
    /// Fires when it goes down.
    #[output]
    fn pressed();

    /// Presses it, unless it is still down.
    #[input]
    fn r#use(&mut self, ctx: &mut Ctx) {
        if !self.is_down {
            self.is_down = true;
            ctx.emit(Self::pressed());
            ctx.schedule(self.wait, "spring_back", ());
        }
    }

    #[input(private)]
    fn spring_back(&mut self) {
        self.is_down = false;
    }
}

/// Answers only to a player who carries the right item.
#[entity(class = "func_lock", brush)]
#[derive(Default)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct Lock {
    /// The item that it asks for.
    #[property]
    needs: String,
}

#[entity]
impl Lock {
    /// Fires when the user has the item.
    #[output]
    fn accepted();

    /// Fires when the user lacks the item.
    #[output]
    fn refused();

    /// Looks for the item in the activator's inventory.
    #[input]
    fn r#use(&self, ctx: &mut Ctx, user: NodeOf<Player>) {
        let has_item = ctx.get(user).is_some_and(|user| user.inventory.contains(&self.needs));
        ctx.emit(if has_item { Self::accepted() } else { Self::refused() });
    }
}
