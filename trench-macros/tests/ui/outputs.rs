#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

#[entity]
struct Door;

#[entity]
impl Door {
    #[output]
    fn opened(speed: f32);

    #[output]
    fn with_self(&self);

    #[output]
    fn with_body() {}

    #[output]
    fn with_result() -> bool;

    #[output]
    fn with_default(#[default(1)] speed: f32);

    #[output]
    #[input]
    fn both();
}

fn wrong_values(ctx: &mut Ctx) {
    ctx.emit(Door::opened("fast"));
    ctx.emit(Door::opened());
    ctx.emit(Door::opened(1.0, 2.0));
}

#[entity]
impl Door {
    #[input(emits = [shut])]
    fn close(&self, _: &mut Ctx) {}

    #[input(emits = ["opened"])]
    fn open(&self, _: &mut Ctx) {}
}

fn main() {}
