//! The macros, used as a game uses them. The lints hold for the generated code too.
#![forbid(unsafe_code)]
#![deny(clippy::pedantic, rust_2018_idioms, unused, unused_qualifications)]
#![allow(clippy::float_cmp, reason = "the values are copied, not computed")]

mod choices;
mod classes;
mod compile_errors;
mod conditional;
mod controls;
mod hygiene;
mod methods;
mod outputs;
mod properties;

use trench_runtime::prelude::*;
use trench_runtime::registry::{Class, Member};
use trench_runtime::{Registry, World};

fn class(name: &str) -> &'static Class {
    Registry::get().unwrap().class(name).unwrap_or_else(|| panic!("no class `{name}`"))
}

fn names(members: &[Member]) -> Vec<&str> {
    members.iter().map(Member::name).collect()
}

/// A world with one entity, of the class `name`.
fn world_with(name: &str) -> (World, NodeId) {
    let mut world = World::new();
    let node = world.spawn(NewNode::of_class(name));
    (world, node)
}

/// Delivers an input, and returns the diagnostics.
fn try_call(world: &mut World, node: NodeId, input: &str, parameter: &str) -> Vec<String> {
    let diagnostics = world.watch_diagnostics();
    world.fire(node, input, parameter);
    world.tick(Duration::ZERO);
    diagnostics.try_iter().map(|diagnostic| diagnostic.to_string()).collect()
}

#[track_caller]
fn call(world: &mut World, node: NodeId, input: &str, parameter: &str) {
    assert_eq!(try_call(world, node, input, parameter), [""; 0]);
}
