#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

#[derive(Default)]
struct Key;

#[entity]
#[derive(Default)]
struct Door {
    #[property]
    key: Key,
    #[property(numbered = 2)]
    spares: [Key; 2],
    #[save]
    last_key: Key,
}

#[entity]
impl Door {
    #[input]
    fn unlock(&mut self, key: Key) {}

    #[input]
    fn unlock_by_default(&mut self, #[default(Key)] key: Key) {}

    #[input]
    fn rename(&mut self, name: &String) {}

    #[input]
    fn peek(&mut self, ctx: &Ctx) {}

    #[input]
    fn is_open(&self) -> bool {
        true
    }

    #[input]
    fn try_open(&mut self) -> Result<(), Key> {
        Ok(())
    }

    #[output]
    fn unlocked(key: Key);
}

fn main() {}
