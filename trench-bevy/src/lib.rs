//! Hammer-style entity inputs and outputs, levels and controls for Bevy.
//!
//! An `#[entity]` that is also a `Component` lives in Bevy's world, where ordinary systems query it.
//! A game depends on this crate and on `trench-runtime`, which the macros name.
//!
//! ```
//! use bevy_app::prelude::*;
//! use bevy_ecs::prelude::*;
//! use trench_bevy::prelude::*;
//!
//! #[entity]
//! #[derive(Component, Default)]
//! struct Door {
//!     is_open: bool,
//! }
//!
//! #[entity]
//! impl Door {
//!     #[input]
//!     fn open(&mut self) {
//!         self.is_open = true;
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((bevy_time::TimePlugin, TrenchPlugin::default()));
//! app.add_systems(Startup, |mut commands: Commands| {
//!     commands.spawn((Door::default(), Targetname::new("door_1")));
//!     commands.fire("door_*", "open", ());
//! });
//! app.update();
//!
//! let world = app.world_mut();
//! assert!(world.query::<&Door>().single(world).unwrap().is_open);
//! ```

#![expect(clippy::needless_pass_by_value, reason = "systems take their parameters so")]

mod components;
#[cfg(feature = "controls")]
mod controls;
mod follow;
#[cfg(feature = "levels")]
mod level;
mod plugin;
mod reach;
mod runtime;
mod scene;
mod send;

pub use crate::components::{BrushBounds, Connections, Groups, Keys, Map, Targetname};
#[cfg(feature = "controls")]
pub use crate::controls::{ActionFired, TrenchControls};
#[cfg(feature = "levels")]
pub use crate::level::{LevelAsset, LevelIndex, LevelLoaded, LevelRoot};
pub use crate::plugin::{TrenchPlugin, TrenchSystems};
pub use crate::reach::BevyNodes;
pub use crate::runtime::{TrenchMut, TrenchWorld, WorldTrenchExt};
pub use crate::scene::BevyScene;
pub use crate::send::{CommandsTrenchExt, SendIo, Trench};

/// `trench-runtime`'s prelude and the plugin's own types. It can be glob-imported beside Bevy's.
pub mod prelude {
    pub use trench_runtime::prelude::*;

    #[cfg(feature = "controls")]
    pub use crate::{ActionFired, TrenchControls};
    pub use crate::{
        BevyNodes, BrushBounds, CommandsTrenchExt, Connections, Groups, Keys, Map, SendIo,
        Targetname, Trench, TrenchPlugin, TrenchSystems, WorldTrenchExt,
    };
    #[cfg(feature = "levels")]
    pub use crate::{LevelAsset, LevelIndex, LevelLoaded, LevelRoot};
}
