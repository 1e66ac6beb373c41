//! Loads each root's level, and replaces it when its asset or its geometry changes.

use std::sync::Arc;

use bevy_asset::{AssetPath, AssetServer, Assets};
use bevy_ecs::prelude::*;
use trench_runtime::scene::map_name;
use trench_runtime::{Level, Nodes, Space};

use super::geometry::Geometry;
use super::guest::Guest;
use super::{LevelAsset, LevelIndex, LevelLoaded, LevelRoot};
use crate::follow::{Tracked, announce};
use crate::{Map, WorldTrenchExt};

/// On a root whose level runs.
#[derive(Component)]
pub(super) struct Playing {
    /// The latest that was acted on.
    level: Arc<Level>,
    /// Whether to load again, though the asset is the same.
    is_outdated: bool,
    /// Whether the root took its `Name` from the level.
    is_named: bool,
}

pub(super) fn root_inserted(on: On<Insert, LevelRoot>, mut roots: Query<&mut Playing>) {
    if let Ok(mut playing) = roots.get_mut(on.entity) {
        playing.is_outdated = true;
    }
}

/// A geometry loader reloads by spawning its entities anew.
pub(super) fn geometry_arrived(
    on: On<Insert, (ChildOf, LevelIndex)>,
    fresh: Query<&ChildOf, (With<LevelIndex>, Without<Tracked>)>,
    mut roots: Query<&mut Playing>,
) {
    if let Ok(child_of) = fresh.get(on.entity)
        && let Ok(mut playing) = roots.get_mut(child_of.parent())
    {
        playing.is_outdated = true;
    }
}

type Roots = QueryState<(Entity, AnyOf<(&'static LevelRoot, &'static Playing)>)>;

/// What a root needs.
enum Step {
    Unload,
    Load(Arc<Level>, Space),
    /// The file has changed, and the level starts again once its geometry has.
    ReloadGeometry(Arc<Level>, AssetPath<'static>),
}

impl LevelRoot {
    fn step(&self, world: &World, entity: Entity, playing: Option<&Playing>) -> Option<Step> {
        // A file that fails to load leaves the asset as it was, so the running level stays.
        let asset = world.resource::<Assets<LevelAsset>>().get(&self.level)?;
        let level = || Arc::clone(&asset.0);
        let load = || {
            let space = asset.space();
            Step::Load(level(), Space { scale: self.scale.unwrap_or(space.scale), ..space })
        };
        match playing {
            None => (self.geometry.is_none() || Geometry::is_under(world, entity)).then(load),
            Some(playing) if playing.is_outdated => Some(load()),
            Some(playing) if Arc::ptr_eq(&playing.level, &asset.0) => None,
            Some(_) => {
                let scene =
                    self.geometry.and_then(|id| world.resource::<AssetServer>().get_path(id));
                Some(
                    scene.map_or_else(load, |scene| {
                        Step::ReloadGeometry(level(), scene.into_owned())
                    }),
                )
            }
        }
    }
}

pub(super) fn keep_current(world: &mut World, roots: &mut Roots) {
    let steps = roots.iter(world).filter_map(|(entity, (root, playing))| match root {
        Some(root) => Some((entity, root.step(world, entity, playing)?)),
        None => Some((entity, Step::Unload)),
    });
    for (root, step) in steps.collect::<Vec<_>>() {
        match step {
            Step::Unload => {
                let guests = unload(world, root);
                guests.iter().for_each(|guest| announce(world, guest.entity));
                guests.into_iter().for_each(|guest| guest.settle(&mut world.trench()));
            }
            Step::Load(level, space) => {
                let guests = unload(world, root);
                load(world, root, &level, space, &guests);
                guests.into_iter().for_each(|guest| guest.settle(&mut world.trench()));
            }
            // Once Bevy has reloaded one asset of a file, it passes over the file's labelled ones.
            Step::ReloadGeometry(level, scene) => {
                world.resource::<AssetServer>().reload(scene);
                if let Some(mut playing) = world.get_mut::<Playing>(root) {
                    playing.level = level;
                }
            }
        }
    }
}

/// Kills the map, so that its pending deliveries die with it, but despawns only what trench spawned.
///
/// Gives the entities that stay, which are to be announced again.
fn unload(world: &mut World, root: Entity) -> Vec<Guest> {
    let playing = world.get_entity_mut(root).ok().and_then(|mut root| root.take::<Playing>());
    let Some(playing) = playing else { return Vec::new() };
    // A child that was added in this frame is a guest too.
    world.trench().sync();
    let geometry = Geometry::gather(world, root);
    let mut guests = vec![root];
    let mut visited = 0;
    while let Some(&next) = guests.get(visited) {
        visited += 1;
        let is_guest = |&&child: &&Entity| world.get::<Tracked>(child).is_some_and(|it| !it.is_own);
        guests.extend(world.get::<Children>(next).into_iter().flatten().filter(is_guest));
    }

    let mut trench = world.trench();
    trench.storage().spared.extend(&guests);
    let guests = Vec::from_iter(guests.into_iter().map(|entity| Guest::new(&trench, entity)));
    trench.kill(root);
    trench.storage().spared.clear();
    drop(trench);

    geometry.reset(world);
    for guest in &guests {
        // A level within this one has lost its entities too.
        if let Some(mut inner) = world.get_mut::<Playing>(guest.entity) {
            inner.is_outdated = true;
        }
    }
    if let Ok(mut root) = world.get_entity_mut(root) {
        root.remove::<Map>();
        if playing.is_named {
            root.remove::<Name>();
        }
    }
    guests
}

fn load(world: &mut World, root: Entity, level: &Arc<Level>, space: Space, guests: &[Guest]) {
    let Ok(mut entity) = world.get_entity_mut(root) else { return };
    let is_named = !entity.contains::<Name>();
    entity.insert_if_new(Name::new(map_name(level).to_owned()));

    let geometry = Geometry::gather(world, root);
    // They are announced first so that the level's keys and `#[spawn]` methods can find them.
    guests
        .iter()
        .filter(|guest| !guest.is_geometry)
        .for_each(|guest| announce(world, guest.entity));
    let fitted = geometry.fit(world, level, space);
    let loaded =
        world.trench().load_into(&fitted, root.into(), space, |entity| geometry.get(entity));
    geometry.entities().for_each(|entity| announce(world, entity));

    if let Ok(mut entity) = world.get_entity_mut(root) {
        let entities = loaded.entities.into_iter().map(Entity::from).collect();
        entity.insert(Playing { level: Arc::clone(level), is_outdated: false, is_named });
        entity.trigger(|entity| LevelLoaded { entity, entities });
    }
}
