//! The entities that the cases wire together.

// The derives name `bevy_ecs`, which in this package is the peer's version.
#[cfg(feature = "app")]
use bevy::ecs as bevy_ecs;
use trench_runtime::World;
use trench_runtime::level::Entity;
use trench_runtime::prelude::*;

/// What each hit does.
pub const DAMAGE: i32 = 25;
/// [`DAMAGE`] as a level writes it.
pub const DAMAGE_TEXT: &str = "25";
/// How many deliveries share a tick.
pub const PER_TICK: usize = 64;
/// The step of each tick.
pub const FRAME: Duration = Duration::from_millis(16);

/// A sender.
#[entity]
#[derive(Default)]
#[cfg_attr(feature = "app", derive(bevy_ecs::component::Component))]
pub struct Turret;

#[entity]
impl Turret {
    #[output]
    pub fn fired();

    #[output]
    pub fn hit(amount: i32);
}

/// A receiver.
#[entity]
#[derive(Default)]
#[cfg_attr(feature = "app", derive(bevy_ecs::component::Component))]
pub struct Door {
    #[property]
    pub damage: i64,
}

#[entity]
impl Door {
    #[input]
    pub fn take_damage(&mut self, amount: i32) {
        self.damage += i64::from(amount);
    }
}

/// A world in which any diagnostic stops the benchmark.
pub fn world() -> World {
    let mut world = World::new();
    world.on_diagnostic(|diagnostic| panic!("{diagnostic}"));
    world
}

/// A Bevy app in which any diagnostic stops the benchmark.
#[cfg(feature = "app")]
pub fn app() -> bevy::app::App {
    use trench_bevy::{TrenchPlugin, WorldTrenchExt};

    let mut app = bevy::app::App::new();
    app.add_plugins((bevy::time::TimePlugin, TrenchPlugin::default()));
    app.world_mut().trench().on_diagnostic(|diagnostic| panic!("{diagnostic}"));
    app
}

/// The targetname of a door.
pub fn door_name(index: usize) -> String {
    format!("door_{index}")
}

/// Spawns named doors.
pub fn doors(world: &mut impl Nodes, count: usize) -> Vec<NodeId> {
    let door = |index| NewNode::from(Door::default()).targetname(door_name(index));
    (0..count).map(|index| world.spawn(door(index))).collect()
}

/// The connection by which a turret's `fired` damages a target.
pub fn shot(target: impl Into<String>) -> Connection {
    Connection::new("fired", target, "take_damage").parameter(DAMAGE_TEXT)
}

/// A level of doors and turrets in equal numbers. Each turret is wired to its own door by name,
/// and to all doors by wildcard and by group.
pub fn level(entities: usize) -> Level {
    Level::new((0..entities / 2).flat_map(|index| {
        let door = Entity::new("door").targetname(door_name(index)).group("doors");
        let wires = [shot(door_name(index)), shot("door_*"), shot("@doors")];
        let turret = wires.into_iter().fold(Entity::new("turret"), Entity::connect);
        [door.property("damage", index).position([index as f32, 0.0, 0.0]), turret]
    }))
}
