#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

#[entity]
#[derive(Default)]
struct Door {
    shared: *const (),
}

#[entity]
impl Door {
    #[input]
    fn open(&mut self) {}
}

fn main() {}
