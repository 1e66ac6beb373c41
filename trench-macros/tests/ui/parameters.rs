#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

#[entity]
struct Door;

#[entity]
impl Door {
    #[input]
    fn open(&mut self, ctx: &mut Ctx, again: &mut Ctx) {}
}

#[entity]
impl Door {
    #[spawn]
    fn start(&mut self, speed: f32) {}
}

#[entity]
impl Door {
    #[process]
    fn swing(&mut self, frames: u32) {}
}

#[entity]
#[derive(Default)]
struct Switch {
    #[property(numbered = 3)]
    cases: [String; 2],
}

fn main() {}
