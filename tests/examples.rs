//! What the vault example really does. The short examples assert their own results.

#[path = "../examples/vault/entities/mod.rs"]
mod entities;
#[path = "../examples/vault/heist.rs"]
mod heist;

use trench_runtime::World;
use trench_runtime::prelude::*;

use crate::entities::actors::{Mortal, Player};
use crate::entities::doors::Door;
use crate::entities::game::Game;
use crate::heist::Heist;

/// The vault, in a world where any diagnostic fails the test.
fn vault() -> Heist {
    let mut world = World::new();
    world.on_diagnostic(|diagnostic| panic!("{diagnostic}"));
    Heist::new(world).unwrap()
}

impl Heist {
    fn game(&self) -> &Game {
        self.world.get(self.game).unwrap()
    }

    fn thief(&self) -> &Player {
        self.world.get(self.thief).unwrap()
    }

    fn place(&self, name: &str) -> Vec3 {
        self.world.position(self.world.find(name).unwrap()).unwrap()
    }

    fn doors(&self) -> Vec<f32> {
        self.world.iter::<Door>().map(|(_, door)| door.openness).collect()
    }
}

#[test]
fn the_heist_ends_with_the_gold() {
    let mut heist = vault();
    heist.play();
    assert_eq!(heist.thief().inventory, ["keycard", "gold"]);
    assert_eq!(heist.thief().body.health, 75);
    assert_eq!((heist.game().score, &*heist.game().message), (1100, "The gold is yours."));
    assert!((heist.place("thief").y - 4.0).abs() < 1e-4);
}

#[test]
fn one_button_pressed_twice_opens_nothing() {
    let mut heist = vault();
    for _ in 0..2 {
        heist.operate("button_west");
        heist.wait(2);
    }
    assert_eq!(heist.doors(), [0.0, 0.0]);
}

#[test]
fn both_buttons_slide_one_door_and_swing_the_other() {
    let mut heist = vault();
    heist.operate("button_east");
    heist.operate("button_west");
    heist.wait(2);
    assert_eq!(heist.doors(), [1.0, 1.0]);
    assert!(heist.place("door_west").abs_diff_eq(Vec3::new(-2.15, 0.0, 0.0), 1e-4));
    let hinge = heist.world.transform(heist.world.find("door_east").unwrap()).unwrap();
    assert!((hinge.rotation * Vec3::NEG_X).abs_diff_eq(Vec3::NEG_Z, 1e-4), "it swings inward");
}

#[test]
fn the_lasers_hurt_each_second_and_call_two_guards_once() {
    let mut heist = vault();
    heist.walk_to("lasers");
    heist.wait(1);
    assert_eq!(heist.thief().body.health, 50);
    heist.walk_to("door_west");
    heist.walk_to("gas_button");
    heist.wait(1);

    let world = &heist.world;
    let guards = world.resolve("@guards");
    let places: Vec<_> = guards.iter().map(|&guard| world.position(guard).unwrap()).collect();
    assert_eq!(places, [heist.place("post_west"), heist.place("post_east")]);
    assert!(guards.iter().all(|&guard| world.get::<Mortal>(guard).unwrap().health == 40));
    assert!(guards.iter().all(|&guard| world.is_visible(guard)));
    assert!(!world.is_visible(world.find("guard_template").unwrap()));

    heist.operate("gas_button");
    assert_eq!((heist.world.find("@guards"), heist.game().score), (None, 100));
}

#[test]
fn the_lift_stays_down_without_the_keycard() {
    let mut heist = vault();
    heist.operate("lift_lock");
    heist.wait(3);
    assert_eq!(heist.game().message, "It wants a keycard.");
    assert_eq!(heist.place("lift").y, 0.0);
}

#[test]
fn the_gold_goes_to_the_rider_and_only_once() {
    let mut heist = vault();
    let rival = heist.world.spawn(NewNode::of_class("player").key("inventory", "keycard"));
    for _ in 0..2 {
        heist.world.fire_as(rival, "lift_lock", "use", ());
        heist.wait(3);
    }
    assert_eq!(heist.world.get::<Player>(rival).unwrap().inventory, ["keycard", "gold"]);
    assert!(heist.thief().inventory.is_empty());
}
