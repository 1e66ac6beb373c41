//! Measures a clean debug build of a game with trench's core features, and of one with Bevy's.

use trench_benches::clock::show;
use trench_benches::project::Project;

const OURS: &str = "
use trench_runtime::prelude::*;

#[entity]
#[derive(Default)]
pub struct Door { pub open: bool }

#[entity]
impl Door {
    #[input]
    fn open(&mut self) { self.open = true; }
}";

const PEER: &str = "
#[derive(bevy_ecs::component::Component, bevy_reflect::Reflect)]
pub struct Door { pub open: bool }";

fn main() {
    let projects = [
        Project::new("build-trench", Project::TRENCH, OURS),
        Project::new("build-bevy", "bevy_ecs = '0.20'\nbevy_reflect = '0.20'", PEER),
    ];
    let [ours, peer] = projects.map(|project| {
        project.cargo("clean");
        project.cargo("build")
    });
    println!("{:<30}{:>10}", "trench, core features", show(ours));
    println!(
        "{:<30}{:>10}{:>8.2}x  target 3x",
        "bevy_ecs with bevy_reflect",
        show(peer),
        peer / ours
    );
}
