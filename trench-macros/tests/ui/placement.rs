#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

#[derive(Default)]
struct Unmarked;

impl Unmarked {
    #[input]
    fn open(&mut self, #[default(1)] speed: f32) {}

    #[output]
    fn opened();

    #[process]
    fn swing(&mut self) {}
}

#[entity]
impl Unmarked {
    #[input]
    fn close(&mut self) {}
}

#[entity]
#[derive(Default)]
enum State {
    #[default]
    Open,
}

#[entity]
impl State {
    #[input]
    fn close(&mut self) {}
}

#[entity]
#[derive(Default)]
struct Holder<T> {
    #[property]
    value: T,
}

#[entity]
impl<T> Holder<T> {
    #[input]
    fn clear(&mut self) {}
}

#[entity]
#[derive(Default)]
struct Door {
    #[include]
    unmarked: Unmarked,
    #[include]
    class: Button,
}

#[entity]
#[derive(Default)]
struct Button;

trait Open {
    fn open(&mut self);
}

#[entity]
impl Open for Door {
    #[input]
    fn open(&mut self) {}
}

#[entity]
fn function() {}

fn main() {}
