//! What outlasts a level.

use trench_runtime::prelude::*;

/// Keeps the score. The game spawns it beside the level, which reaches it as `/root/Game`.
#[entity]
#[derive(Default)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct Game {
    /// The line on the player's screen.
    #[property]
    pub(crate) message: String,
    #[save]
    pub(crate) score: u32,
}

#[entity]
impl Game {
    /// Adds to the score.
    #[input]
    fn add_score(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }
}
