//! The cases in which one integer reaches a method.

use std::hint::black_box;

use trench_benches::cast::{self, DAMAGE, DAMAGE_TEXT, Door, FRAME, PER_TICK, Turret};
use trench_runtime::prelude::*;
use trench_runtime::{Emit, World};

use crate::peers;
use crate::race::{Contender, Outcome, Race, checksum};

/// Some doors, and the order in which one round hits them.
pub struct Volley {
    pub names: Vec<String>,
    pub order: Vec<usize>,
}

impl Volley {
    /// Enough hits that filling the caches again, after another contender's turn, hardly counts.
    const HITS: usize = 400_000;

    pub fn in_order(doors: usize) -> Self {
        let names = (0..doors).map(cast::door_name).collect();
        Self { names, order: (0..doors).cycle().take(Self::HITS).collect() }
    }

    fn shuffled(doors: usize) -> Self {
        let mut volley = Self::in_order(doors);
        fastrand::Rng::with_seed(1).shuffle(&mut volley.order);
        volley
    }

    /// The handle for each hit, given the handle for each door.
    pub fn pick<T: Copy>(&self, handles: &[T]) -> Vec<T> {
        self.order.iter().map(|&door| handles[door]).collect()
    }

    pub fn race(&self) -> Race {
        let mut damage = vec![0; self.names.len()];
        self.order.iter().for_each(|&door| damage[door] += i64::from(DAMAGE));
        Race { rounds: 21, items: self.order.len(), tally: checksum(damage) }
    }
}

pub fn wired() -> Vec<Outcome> {
    in_order(&Volley::in_order(1))
}

pub fn wired_100k() -> Vec<Outcome> {
    in_order(&Volley::in_order(100_000))
}

fn in_order(volley: &Volley) -> Vec<Outcome> {
    let carried = |name: &str| Connection::new("hit", name, "take_damage");
    let [ours, peer, others @ ..] = volley.race().run([
        constant(volley),
        peers::global_observer(volley),
        turrets("trench, the integer carried", volley, carried, || Turret::hit(DAMAGE)),
        peers::by_hand(volley),
        peers::floor(volley),
    ]);
    vec![Outcome::new(ours, peer).beside(others)]
}

pub fn wired_shuffled() -> Vec<Outcome> {
    let volley = &Volley::shuffled(100_000);
    let [ours, peer, others @ ..] = volley.race().run([
        constant(volley),
        peers::observer_per_entity(volley),
        peers::global_observer(volley),
        peers::by_hand(volley),
        peers::floor(volley),
    ]);
    vec![Outcome::new(ours, peer).beside(others)]
}

pub fn fan_out() -> Vec<Outcome> {
    let volley = &Volley::in_order(10_000);
    let [group, wildcard, peer, floor] = volley.race().run([
        broadcast("trench, to a group", volley, "@doors"),
        broadcast("trench, to a wildcard", volley, "door_*"),
        peers::global_observer(volley),
        peers::floor(volley),
    ]);
    vec![Outcome::new(group, peer), Outcome::new(wildcard, peer).beside([floor])]
}

pub fn by_text() -> Vec<Outcome> {
    let volley = &Volley::in_order(1000);
    let mut world = cast::world();
    let doors = cast::doors(&mut world, volley.names.len());
    let ours = contender("trench", world, doors, |world| {
        for batch in volley.order.chunks(PER_TICK) {
            for &door in batch {
                world.fire(&volley.names[door], black_box("take_damage"), black_box(DAMAGE_TEXT));
            }
            world.tick(FRAME);
        }
    });
    let [ours, peer, by_hand] =
        volley.race().run([ours, peers::reflection(volley), peers::by_hand(volley)]);
    vec![Outcome::new(ours, peer).beside([by_hand])]
}

/// The integer is the connection's parameter, as a designer writes it.
fn constant(volley: &Volley) -> Contender<'_> {
    turrets("trench", volley, |name| cast::shot(name), Turret::fired)
}

/// Each door has a turret that is wired to it by name.
fn turrets<'a, E: Emit>(
    name: &'static str,
    volley: &Volley,
    wire: impl Fn(&str) -> Connection,
    output: impl Fn() -> E + 'a,
) -> Contender<'a> {
    let mut world = cast::world();
    let doors = cast::doors(&mut world, volley.names.len());
    let turret = |door: &String| world.spawn(NewNode::from(Turret).connect(wire(door)));
    let order = volley.pick(&volley.names.iter().map(turret).collect::<Vec<_>>());
    contender(name, world, doors, move |world| {
        for batch in order.chunks(PER_TICK) {
            batch.iter().for_each(|&turret| world.emit(turret, output()));
            world.tick(FRAME);
        }
    })
}

/// One turret reaches every door.
fn broadcast(name: &'static str, volley: &Volley, target: &str) -> Contender<'static> {
    let mut world = cast::world();
    let doors = cast::doors(&mut world, volley.names.len());
    doors.iter().for_each(|&door| world.add_to_group(door, "doors"));
    let turret = world.spawn(NewNode::from(Turret).connect(cast::shot(target)));
    let shots = volley.order.len() / doors.len();
    contender(name, world, doors, move |world| {
        for _ in 0..shots {
            world.emit(turret, Turret::fired());
            world.tick(FRAME);
        }
    })
}

fn contender<'a>(
    name: &'static str,
    world: World,
    doors: Vec<NodeId>,
    round: impl FnMut(&mut World) + 'a,
) -> Contender<'a> {
    Contender::new(name, world, round, move |world| {
        checksum(doors.iter().map(|&door| world.get::<Door>(door).unwrap().damage))
    })
}
