//! Frames in which entities spawn, die and are renamed while a wildcard and a group are fired at.

use std::collections::VecDeque;

use trench_benches::cast::{self, DAMAGE, Door, FRAME, Turret};
use trench_benches::clock::time;
use trench_runtime::prelude::*;

/// How many entities spawn in a frame. As many die, and as many are renamed.
const TURNOVER: usize = 8;

/// The connections reach 16 entities, however many others there are.
pub fn narrow(size: usize) -> f64 {
    frame(size, 16, 500)
}

/// The connections reach every entity.
pub fn wide(size: usize) -> f64 {
    frame(size, size, 10) / (2 * size) as f64
}

fn frame(size: usize, reached: usize, frames: usize) -> f64 {
    let mut world = cast::world();
    cast::doors(&mut world, size - reached);
    let turret =
        NewNode::from(Turret).connect(cast::shot("grunt_*")).connect(cast::shot("@grunts"));
    let turret = world.spawn(turret);

    let mut names = (0..).map(|number| format!("grunt_{number}"));
    let mut name = || names.next().unwrap();
    let grunt = |name| NewNode::from(Door::default()).targetname(name).group("grunts");
    let mut grunts: VecDeque<_> = (0..reached).map(|_| world.spawn(grunt(name()))).collect();
    let mut damage_to_the_dead = 0;
    let mut frame = || {
        for place in 0..TURNOVER {
            let oldest = grunts.pop_front().unwrap();
            damage_to_the_dead += world.get::<Door>(oldest).unwrap().damage;
            world.kill(oldest);
            grunts.push_back(world.spawn(grunt(name())));
            world.set_targetname(grunts[place * reached / TURNOVER], name());
        }
        world.emit(turret, Turret::fired());
        world.tick(FRAME);
    };
    frame();
    let nanos = time(|| (0..frames).for_each(|_| frame()));

    let damage: i64 = world.iter::<Door>().map(|(_, door)| door.damage).sum();
    assert_eq!(
        damage + damage_to_the_dead,
        (2 * reached * (frames + 1)) as i64 * i64::from(DAMAGE)
    );
    nanos / frames as f64
}
