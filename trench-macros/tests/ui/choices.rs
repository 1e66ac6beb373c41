#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

#[derive(Choices, Default)]
struct Speed;

#[derive(Choices)]
enum Nothing {}

#[derive(Choices)]
enum Damage {
    Blunt,
    Fire(f32),
    #[choices(name = "cold")]
    Ice,
}

#[derive(Choices)]
enum Team {
    RedTeam,
    Redteam,
}

#[entity]
struct Hurt;

#[entity]
impl Hurt {
    #[input]
    fn uses_still_compile(&mut self, speed: Speed, damage: Damage, team: Team) {}
}

fn main() {}
