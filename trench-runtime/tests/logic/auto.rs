use trench_runtime::level::Entity;
use trench_runtime::logic::Counter;
use trench_runtime::prelude::*;

use crate::rig::{Rig, strict_world};

#[test]
fn fires_once() {
    assert_eq!(Rig::new("logic_auto", "").wait(2.0), "0 map_spawn");
}

#[test]
fn being_enabled_later_does_not_fire_it() {
    assert_eq!(Rig::new("logic_auto", "start_disabled=1").send("enable"), "");
}

#[test]
fn reaches_entities_written_after_it_in_each_copy_of_its_level() {
    let level = Level::new([
        Entity::new("logic_auto").connect(Connection::new("map_spawn", "tally", "add")),
        Entity::new("logic_counter").targetname("tally").property("start_value", 5),
    ]);
    let mut world = strict_world();
    world.load(&level);
    world.load(&level);
    world.tick(Duration::ZERO);
    let values: Vec<_> = world.iter::<Counter>().map(|(_, counter)| counter.value).collect();
    assert_eq!(values, [6.0, 6.0]);
}
