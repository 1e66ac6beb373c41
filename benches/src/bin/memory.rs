//! Counts the bytes that a world holds. It is a program of its own, since counting slows the
//! allocator.

use trench_benches::cast::{self, Door, FRAME, PER_TICK, Turret};
use trench_runtime::World;
use trench_runtime::prelude::*;

/// The bytes that are held for one of that many items.
type Case = fn(usize) -> f64;

const CASES: [(&str, Case); 6] = [
    ("a node with an 8-byte entity", node),
    ("the same with a targetname", named_node),
    ("a connection, all to one target", |size| connection(size, |_| 0)),
    ("a connection, each to its own", |size| connection(size, |index| index)),
    ("a pending delivery", pending),
    ("all calls with new text, in kB", new_text),
];

const SIZES: [usize; 3] = [1000, 100_000, 1_000_000];

fn main() {
    println!("{:<34}{}", "bytes held for", SIZES.map(|size| format!("{size:>10}")).concat());
    for (name, case) in CASES {
        println!("{name:<34}{}", SIZES.map(|size| format!("{:>10.0}", case(size))).concat());
    }
}

/// What `work` allocates and leaves allocated, spare capacity included.
fn held(world: &mut World, work: impl FnOnce(&mut World)) -> f64 {
    allocation_counter::measure(|| work(world)).bytes_current as f64
}

fn node(size: usize) -> f64 {
    let spawn = |world: &mut World| (0..size).for_each(|_| _ = world.spawn(Door::default()));
    held(&mut cast::world(), spawn) / size as f64
}

fn named_node(size: usize) -> f64 {
    held(&mut cast::world(), |world| _ = cast::doors(world, size)) / size as f64
}

/// Each has fired, so that what is worked out on first use counts.
fn connection(size: usize, door: fn(usize) -> usize) -> f64 {
    let mut world = cast::world();
    cast::doors(&mut world, size);
    let turrets: Vec<_> = (0..size).map(|_| world.spawn(Turret)).collect();
    let connect = |world: &mut World| {
        for (index, &turret) in turrets.iter().enumerate() {
            world.connect(turret, cast::shot(cast::door_name(door(index))));
            world.emit(turret, Turret::fired());
            world.tick(FRAME);
        }
    };
    held(&mut world, connect) / size as f64
}

fn pending(size: usize) -> f64 {
    let mut world = cast::world();
    cast::doors(&mut world, 1);
    let turret = world.spawn(NewNode::from(Turret).connect(cast::shot("door_0").delay(60.0)));
    let emit = |world: &mut World| (0..size).for_each(|_| world.emit(turret, Turret::fired()));
    let bytes = held(&mut world, emit);
    assert_eq!(world.pending(), size);
    bytes / size as f64
}

/// Each call has a new parameter, and a new target that lives only for that tick.
fn new_text(size: usize) -> f64 {
    let calls = |world: &mut World| {
        for first in (0..size).step_by(PER_TICK) {
            let call = |index| {
                let name = cast::door_name(index);
                world.fire(&name, "take_damage", index.to_string());
                world.spawn(NewNode::from(Door::default()).targetname(name))
            };
            let doors: Vec<_> = (first..first + PER_TICK).map(call).collect();
            world.tick(FRAME);
            doors.into_iter().for_each(|door| world.kill(door));
        }
    };
    held(&mut cast::world(), calls) / 1000.0
}
