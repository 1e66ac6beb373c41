#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

struct Key;

#[entity]
struct Door {
    #[property(default = "fast")]
    speed: f32,
    #[property(default = 0.5)]
    health: i32,
    #[property(default = 5)]
    label: String,
    #[property(default = Vec3::ZERO)]
    locked: bool,
    #[property(default = -1)]
    uses: u32,
    #[property(default = -0.5)]
    wait: Duration,
    #[property(default = -2)]
    target: Target,
    key: Key,
}

#[entity]
impl Door {
    #[input]
    fn open(&mut self, #[default(true)] speed: f32) {}

    #[input]
    fn close(&mut self, #[default(Vec3::ZERO)] speed: f32) {}

    #[input]
    fn lock(&mut self, #[default] code: u32) {}
}

#[entity]
struct NoDefault {
    open: bool,
}

#[entity]
#[derive(Debug, Default)]
struct TwoDefaults {
    #[property(default = 1)]
    speed: f32,
}

#[entity]
struct Misplaced {
    #[property]
    #[default(1)]
    speed: f32,
}

#[entity]
struct Turret {
    #[property(default = [1, 2])]
    range: f32,
    #[property]
    owner: NodeId,
}

fn main() {}
