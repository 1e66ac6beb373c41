//! Other ways to damage the doors of a [`Volley`].

use std::hint::black_box;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_reflect::func::{ArgList, FunctionRegistry};
use foldhash::HashMap;
use trench_benches::cast::{DAMAGE, DAMAGE_TEXT};

use crate::deliveries::Volley;
use crate::race::{Contender, checksum};

#[derive(Component, Default, Reflect)]
struct Door {
    damage: i64,
}

trait Damaged {
    fn take_damage(&mut self, amount: i32);
    fn damage(&self) -> i64;

    /// The glue that a game without a framework writes.
    fn input(&mut self, input: &str, parameter: &str) {
        match input {
            "heal" => self.take_damage(-parameter.parse::<i32>().unwrap()),
            "take_damage" => self.take_damage(parameter.parse().unwrap()),
            _ => panic!("there is no input {input}"),
        }
    }
}

impl Damaged for Door {
    fn take_damage(&mut self, amount: i32) {
        self.damage += i64::from(amount);
    }

    fn damage(&self) -> i64 {
        self.damage
    }
}

fn boxed() -> Box<dyn Damaged> {
    black_box(Box::new(Door::default()))
}

pub fn floor(volley: &Volley) -> Contender<'_> {
    Contender::new(
        "a plain dyn call (the floor)",
        Vec::from_iter(volley.names.iter().map(|_| boxed())),
        |doors| volley.order.iter().for_each(|&door| doors[door].take_damage(DAMAGE)),
        |doors| checksum(doors.iter().map(|door| door.damage())),
    )
}

pub fn by_hand(volley: &Volley) -> Contender<'_> {
    Contender::new(
        "hand-written lookup, no queue",
        HashMap::from_iter(volley.names.iter().map(|name| (name.clone(), boxed()))),
        |doors| {
            for &door in &volley.order {
                let door = doors.get_mut(&volley.names[door]).unwrap();
                door.input(black_box("take_damage"), black_box(DAMAGE_TEXT));
            }
        },
        |doors| checksum(volley.names.iter().map(|name| doors[name].damage())),
    )
}

pub fn reflection(volley: &Volley) -> Contender<'_> {
    let mut functions = FunctionRegistry::default();
    functions.register_with_name("take_damage", Door::take_damage).unwrap();
    Contender::new(
        "bevy_reflect call by name",
        HashMap::from_iter(volley.names.iter().map(|name| (name.clone(), Door::default()))),
        move |doors| {
            for &door in &volley.order {
                let door = doors.get_mut(&volley.names[door]).unwrap();
                let amount: i32 = black_box(DAMAGE_TEXT).parse().unwrap();
                let arguments = ArgList::new().with_mut(door).with_owned(amount);
                functions.call(black_box("take_damage"), arguments).unwrap().unwrap();
            }
        },
        |doors| checksum(volley.names.iter().map(|name| doors[name].damage)),
    )
}

#[derive(EntityEvent)]
struct Hit {
    entity: Entity,
    amount: i32,
}

#[allow(clippy::needless_pass_by_value)] // Bevy passes system parameters by value.
fn on_hit(hit: On<Hit>, mut doors: Query<&mut Door>) {
    doors.get_mut(hit.entity).unwrap().take_damage(hit.amount);
}

pub fn global_observer(volley: &Volley) -> Contender<'_> {
    let mut world = World::new();
    world.add_observer(on_hit);
    let doors = volley.names.iter().map(|_| world.spawn(Door::default()).id()).collect();
    observed("bevy_ecs global observer", volley, world, doors)
}

pub fn observer_per_entity(volley: &Volley) -> Contender<'_> {
    let mut world = World::new();
    let spawn = |_| world.spawn(Door::default()).observe(on_hit).id();
    let doors = volley.names.iter().map(spawn).collect();
    observed("bevy_ecs observer per entity", volley, world, doors)
}

fn observed<'a>(
    name: &'static str,
    volley: &'a Volley,
    world: World,
    doors: Vec<Entity>,
) -> Contender<'a> {
    let order = volley.pick(&doors);
    Contender::new(
        name,
        world,
        move |world| order.iter().for_each(|&entity| world.trigger(Hit { entity, amount: DAMAGE })),
        move |world| checksum(doors.iter().map(|&door| world.get::<Door>(door).unwrap().damage)),
    )
}
