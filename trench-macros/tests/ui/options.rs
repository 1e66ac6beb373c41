#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

#[entity(clas = "func_door", model = "door.glb", brush = true, size = [1, 2], color = [0, 0, 256])]
struct Door {
    #[property(defualt = 1)]
    speed: f32,
    #[property(name = speed2)]
    health: i32,
    #[property(name = "two words", alias)]
    label: String,
    #[property(numbered = 0)]
    cases: [i32; 1],
    #[property(numbered = 4)]
    target: Target,
    #[property]
    #[save(skip)]
    locked: bool,
    #[property]
    #[include]
    base: Base,
    #[cfg_attr(all(), property)]
    wait: f32,
}

#[entity(base)]
#[derive(Default)]
struct Base;

#[entity("func_button")]
#[derive(Default)]
struct Button(#[property] f32);

#[entity(class = "func_door")]
impl Door {
    #[input(aliases = "use")]
    fn open(&mut self) {}

    #[input(name = "shut", name = "slam")]
    fn close(&mut self) {}

    #[input = "lock"]
    fn lock(&mut self) {}

    #[input]
    #[input(alias = "free")]
    fn unlock(&mut self) {}

    #[process(fixed)]
    fn swing(&mut self) {}
}

fn main() {}
