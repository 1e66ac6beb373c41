//! The vault's classes. None of them knows what it is wired to: that is all in `vault.toml`.

pub(crate) mod actors;
pub(crate) mod doors;
pub(crate) mod game;
pub(crate) mod lift;
pub(crate) mod spawner;
pub(crate) mod switches;
pub(crate) mod zones;
