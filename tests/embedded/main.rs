//! The rules, on the embedded world.

#[path = "../behaviour/mod.rs"]
mod behaviour;

mod host {
    // Only Bevy needs anything derived, so any derive will do.
    pub(crate) use std::fmt::Debug as Hosted;

    pub(crate) type Game = Box<trench_runtime::World>;

    pub(crate) fn game() -> Game {
        Game::default()
    }
}
