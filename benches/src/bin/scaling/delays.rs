//! Worlds in which every entity has a call pending.

use trench_benches::cast::{self, DAMAGE, Door, FRAME};
use trench_benches::clock::time;
use trench_runtime::prelude::*;

const TICKS: usize = 1000;
const CANCELS: usize = 500;

/// Has each door damage itself, at a random moment from `after` to ten seconds past it.
fn schedule(world: &mut impl Nodes, doors: &[NodeId], after: Duration) {
    let mut random = fastrand::Rng::with_seed(1);
    for &door in doors {
        let delay = after + Duration::from_micros(random.u64(..10_000_000));
        world.with::<Door>(door, |_, ctx| ctx.schedule(delay, "take_damage", DAMAGE));
    }
}

fn damaged(world: &impl Nodes) -> usize {
    world.iter::<Door>().filter(|(_, door)| door.damage == i64::from(DAMAGE)).count()
}

/// Scheduling and delivering.
pub fn delays(size: usize) -> f64 {
    let mut world = cast::world();
    let doors = cast::doors(&mut world, size);
    let nanos = time(|| {
        schedule(&mut world, &doors, Duration::ZERO);
        while world.pending() > 0 {
            world.tick(FRAME);
        }
    });
    assert_eq!(damaged(&world), size);
    nanos / size as f64
}

pub fn cancel(size: usize) -> f64 {
    let mut world = cast::world();
    let doors = cast::doors(&mut world, size);
    schedule(&mut world, &doors, Duration::from_secs(1));
    world.tick(FRAME);
    let nanos = time(|| {
        for &door in doors.iter().step_by(size / CANCELS) {
            world.with::<Door>(door, |_, ctx| ctx.cancel_pending());
            world.tick(Duration::ZERO);
        }
    });
    world.tick(Duration::from_secs(11));
    assert_eq!(damaged(&world), size - CANCELS);
    nanos / CANCELS as f64
}

const HOUR: Duration = Duration::from_secs(3600);

pub fn idle(size: usize) -> f64 {
    let mut world = cast::world();
    let doors = cast::doors(&mut world, size);
    schedule(&mut world, &doors, HOUR);
    world.tick(FRAME);
    let nanos = time(|| (0..TICKS).for_each(|_| world.tick(FRAME)));
    assert_eq!(world.pending(), size);
    nanos / TICKS as f64
}

#[cfg(feature = "app")]
pub fn idle_in_bevy(size: usize) -> f64 {
    use trench_bevy::WorldTrenchExt;

    let mut app = cast::app();
    let doors = cast::doors(&mut *app.world_mut().trench(), size);
    schedule(&mut *app.world_mut().trench(), &doors, HOUR);
    (0..10).for_each(|_| app.update());
    let nanos = time(|| (0..TICKS).for_each(|_| app.update()));
    assert_eq!(app.world_mut().trench().pending(), size);
    nanos / TICKS as f64
}
