use std::collections::VecDeque;

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::Time;
use trench_runtime::{Diagnostic, Severity};

use crate::runtime::Runtime;
use crate::{BevyScene, TrenchWorld, WorldTrenchExt, follow};

/// Runs trench in a Bevy app. It needs `TimePlugin`, and `AssetPlugin` before it for level assets.
///
/// # Panics
///
/// When it is added, if two types have one class name.
#[derive(Clone, Debug)]
pub struct TrenchPlugin {
    schedule: InternedScheduleLabel,
}

impl TrenchPlugin {
    /// Ticks in this schedule, such as `FixedUpdate`. The default is `Update`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for TrenchPlugin {
    fn default() -> Self {
        Self::in_schedule(Update)
    }
}

/// The plugin's systems, in the order that they run in a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TrenchSystems {
    /// In `PreUpdate`, after Bevy's `InputSystems`: turns device events into actions.
    Controls,
    /// In `PreUpdate`, after Bevy's `AssetTrackingSystems`: loads and reloads levels.
    Levels,
    /// In the plugin's schedule: delivers what is due and runs the `#[process]` methods.
    ///
    /// What a system before it sends arrives in the same frame, and a system after it sees what
    /// the inputs did.
    Tick,
}

impl Plugin for TrenchPlugin {
    fn build(&self, app: &mut App) {
        let world = app.world_mut();
        let mut trench = Box::new(TrenchWorld::with_scene(BevyScene::new(world)));
        trench.on_diagnostic(|diagnostic| log(&diagnostic));
        let (notes, jobs) = (VecDeque::new(), VecDeque::new());
        let classes = follow::watch(world);
        world.insert_resource(Runtime { world: Some(trench), notes, jobs, classes });

        // A query made from `&World`, as for a path, needs its components to be registered.
        world.register_bundle::<(Name, ChildOf, follow::Tracked)>();
        let earlier: Vec<_> = world.query::<Entity>().iter(world).collect();
        earlier.into_iter().for_each(|entity| follow::announce(world, entity));

        app.add_systems(self.schedule, tick.in_set(TrenchSystems::Tick));
        #[cfg(feature = "controls")]
        crate::controls::build(app);
        #[cfg(feature = "levels")]
        crate::level::build(app);
    }
}

/// `Time` is virtual time, or the fixed step in a fixed schedule, so delays pause with the game.
fn tick(world: &mut World) {
    let step = world.resource::<Time>().delta();
    let mut trench = world.trench();
    #[cfg(feature = "controls")]
    crate::controls::dispatch(&mut trench);
    trench.tick(step);
}

/// Bevy's `LogPlugin` takes in what the `log` crate is given.
fn log(diagnostic: &Diagnostic) {
    match diagnostic.severity() {
        Severity::Error => log::error!(target: "trench", "{diagnostic}"),
        Severity::Warning => log::warn!(target: "trench", "{diagnostic}"),
    }
}
