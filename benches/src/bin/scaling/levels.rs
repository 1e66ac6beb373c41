//! What is done to a whole level.

use trench_benches::cast::{self, Door};
use trench_benches::clock::time;
use trench_runtime::prelude::*;
use trench_runtime::{Save, World};

fn loaded(size: usize) -> (World, NodeId) {
    let mut world = cast::world();
    let map = world.load(&cast::level(size)).map;
    (world, map)
}

fn doors(world: &World) -> usize {
    world.iter::<Door>().count()
}

pub fn load(size: usize) -> f64 {
    let (mut world, level) = (cast::world(), cast::level(size));
    let nanos = time(|| _ = world.load(&level));
    assert_eq!(doors(&world), size / 2);
    nanos / size as f64
}

pub fn check(size: usize) -> f64 {
    let level = cast::level(size);
    time(|| assert!(trench_runtime::check(&level).is_empty())) / size as f64
}

pub fn unload(size: usize) -> f64 {
    let (mut world, map) = loaded(size);
    let nanos = time(|| {
        world.kill(map);
        world.tick(cast::FRAME);
    });
    assert_eq!(doors(&world), 0);
    nanos / size as f64
}

pub fn save(size: usize) -> f64 {
    let (mut world, _) = loaded(size);
    time(|| _ = world.save().unwrap().to_bytes().unwrap()) / size as f64
}

pub fn restore(size: usize) -> f64 {
    let bytes = loaded(size).0.save().unwrap().to_bytes().unwrap();
    let mut world = cast::world();
    let nanos = time(|| _ = world.restore(&Save::from_bytes(&bytes).unwrap()).unwrap());
    assert_eq!(doors(&world), size / 2);
    nanos / size as f64
}
