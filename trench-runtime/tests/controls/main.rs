//! Controls, through the public API.
#![cfg(feature = "bindings")]

mod actions;
mod allocation;
mod connections;
mod contexts;
mod custom;
mod devices;
mod files;
mod gates;
mod modifiers;
mod properties;
mod rebinding;
mod rig;
mod sources;
mod triggers;
