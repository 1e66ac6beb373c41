#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

#[entity]
struct Door;

#[entity]
impl Door {
    #[input]
    fn no_receiver(speed: f32) {}

    #[input]
    fn by_value(self) {}

    #[input]
    fn boxed(self: Box<Self>) {}

    #[input]
    async fn later(&mut self) {}

    #[input]
    unsafe fn risky(&mut self) {}

    #[input]
    extern "C" fn foreign(&mut self) {}

    #[input]
    fn generic<T>(&mut self, value: T) {}

    #[input]
    fn with_lifetime<'a>(&mut self, text: &'a str) {}

    #[input]
    fn opaque(&mut self, text: impl Into<String>) {}

    #[input]
    fn forever(&mut self, text: &'static str) {}

    #[input]
    fn no_body(&mut self);

    #[input]
    fn conditional(&mut self, #[cfg(all())] speed: f32) {}

    #[input]
    const SPEED: f32 = 1.0;

    #[spawn]
    fn start() {}
}

fn callers_still_compile(door: &mut Door) {
    Door::no_receiver(Door::SPEED);
    door.generic(1);
    door.no_body();
}

fn main() {}
