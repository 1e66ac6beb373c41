//! The player and the guards, who share their health through a base.

use trench_runtime::prelude::*;

/// Something that can be hurt.
#[entity(base)]
pub(crate) struct Mortal {
    /// Hit points left.
    #[property(default = 100)]
    pub(crate) health: u32,
}

#[entity]
impl Mortal {
    /// Fires when the last hit point is lost.
    #[output]
    fn died();

    /// Loses hit points.
    #[input]
    fn take_damage(&mut self, ctx: &mut Ctx, amount: u32) {
        if (1..=amount).contains(&self.health) {
            ctx.emit(Self::died());
        }
        self.health = self.health.saturating_sub(amount);
    }
}

/// The thief. Put it in the group `player`.
#[entity(size = [32, 32, 72], color = [80, 200, 120])]
#[derive(Default)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct Player {
    #[include]
    pub(crate) body: Mortal,
    /// What it carries, with spaces between.
    #[property]
    pub(crate) inventory: Vec<String>,
}

#[entity]
impl Player {
    /// Adds an item to the inventory.
    #[input]
    fn give(&mut self, item: String) {
        self.inventory.push(item);
    }
}

/// Stands between the thief and the gold.
#[entity(class = "npc_guard", size = [32, 32, 72], color = [220, 70, 60])]
#[derive(Default)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct Guard {
    #[include]
    pub(crate) body: Mortal,
}
