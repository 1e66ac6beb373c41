//! Levels as assets.

mod asset;
mod geometry;
mod guest;
mod play;

use bevy_app::{App, PreUpdate};
use bevy_asset::{AssetApp, AssetServer, AssetTrackingSystems, Handle, UntypedAssetId};
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::AppTypeRegistry;
use bevy_transform::components::Transform;
use trench_runtime::Space;

pub use self::asset::LevelAsset;
pub use self::geometry::LevelIndex;
pub(crate) use self::geometry::awaits_level;
use crate::TrenchSystems;

/// Makes this entity a level's map, with the level's entities as its children.
///
/// The level starts again when its asset changes or this component is inserted again. Removing the
/// component, or despawning the entity, unloads it.
///
/// ```
/// # use {bevy_asset::AssetServer, bevy_ecs::prelude::*, trench_bevy::prelude::*};
/// fn start(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(LevelRoot::new(assets.load("vault.vmf")));
/// }
/// ```
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, Visibility)]
pub struct LevelRoot {
    level: Handle<LevelAsset>,
    scale: Option<f32>,
    geometry: Option<UntypedAssetId>,
}

impl LevelRoot {
    /// Plays this level once it has loaded.
    pub fn new(level: Handle<LevelAsset>) -> Self {
        Self { level, scale: None, geometry: None }
    }

    /// Sets how many of the level's units make a metre, in place of [its format's](LevelAsset::space).
    ///
    /// # Panics
    ///
    /// Unless it is a positive number.
    #[must_use]
    #[track_caller]
    pub fn units_per_meter(self, units: f32) -> Self {
        Self { scale: Some(Space::default().units_per_meter(units).scale), ..self }
    }

    /// Waits for a geometry loader to spawn children with a [`LevelIndex`], and wires those.
    ///
    /// `scene` is the asset that they are spawned from. It is reloaded whenever the level is.
    #[must_use]
    pub fn with_geometry(self, scene: impl Into<UntypedAssetId>) -> Self {
        Self { geometry: Some(scene.into()), ..self }
    }

    /// The level.
    pub fn level(&self) -> &Handle<LevelAsset> {
        &self.level
    }
}

/// Triggered on a [`LevelRoot`] each time its level has loaded, before the level's first delivery.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct LevelLoaded {
    /// The root.
    pub entity: Entity,
    /// The Bevy entity of each of the level's entities, in their order.
    pub entities: Vec<Entity>,
}

pub(crate) fn build(app: &mut App) {
    if !app.world().contains_resource::<AssetServer>() {
        app.add_observer(|_: On<Add, LevelRoot>| {
            log::error!(target: "trench", "levels need `AssetPlugin` added before `TrenchPlugin`");
        });
        return;
    }
    app.world_mut().get_resource_or_init::<AppTypeRegistry>().write().register::<LevelIndex>();
    app.init_asset::<LevelAsset>()
        .register_asset_loader(asset::LevelLoader)
        .add_observer(play::root_inserted)
        .add_observer(play::geometry_arrived)
        .configure_sets(PreUpdate, TrenchSystems::Levels.after(AssetTrackingSystems))
        .add_systems(PreUpdate, play::keep_current.in_set(TrenchSystems::Levels));
}
