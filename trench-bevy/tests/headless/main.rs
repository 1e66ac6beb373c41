//! The plugin, in an app with no window.

#[path = "../../../tests/behaviour/mod.rs"]
mod behaviour;
mod churn;
mod controls;
mod ecs;
mod entities;
mod host;
mod levels;
mod saves;
mod schedules;
mod sending;
