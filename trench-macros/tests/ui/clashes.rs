#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

#[entity]
#[derive(Default)]
struct Door {
    #[property]
    move_speed: f32,
    #[property(name = "MoveSpeed")]
    pace: f32,
    #[property(name = "case", numbered = 2)]
    cases: [i32; 2],
    #[property]
    case01: i32,
}

#[entity]
impl Door {
    #[input]
    fn set_speed(&mut self) {}

    #[input(alias = "SetSpeed")]
    fn hurry(&mut self) {}

    #[output]
    fn fully_open();

    #[output]
    fn fullyopen();

    #[spawn]
    fn start(&mut self) {}

    #[spawn]
    fn start_again(&mut self) {}

    #[input]
    fn lock_up(&mut self) {}
}

#[entity]
impl Door {
    #[input(name = "LockUp")]
    fn secure(&mut self) {}
}

#[entity]
impl Door {
    #[output]
    fn open();

    #[input]
    fn open(&self, ctx: &mut Ctx) {
        ctx.emit(Self::open());
    }
}

fn main() {}
