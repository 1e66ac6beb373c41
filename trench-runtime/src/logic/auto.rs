use super::Switch;
use crate::prelude::*;

/// Fires once, as soon as its level has loaded.
#[entity(class = "logic_auto")]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Auto {
    /// Turns it on and off.
    #[include]
    pub switch: Switch,
}

#[entity]
impl Auto {
    /// Fires once every entity of the level exists.
    #[output(alias = "OnMapSpawn", alias = "OnNewGame", alias = "OnMultiNewMap")]
    pub fn map_spawn();

    /// Fires only if the game emits it, when a new round begins.
    #[output(alias = "OnMultiNewRound")]
    pub fn new_round();

    /// Fires only if the game emits it, after restoring a save.
    #[output(alias = "OnLoadGame")]
    pub fn load_game();

    /// Fires only if the game emits it, when the player arrives from another level.
    #[output(alias = "OnMapTransition")]
    pub fn map_transition();

    /// Fires only if the game emits it, when the level is the backdrop of a menu.
    #[output(alias = "OnBackgroundMap")]
    pub fn background_map();

    #[spawn]
    fn spawn(&self, ctx: &mut Ctx) {
        if self.switch.is_on() {
            ctx.emit(Self::map_spawn());
        }
    }
}
