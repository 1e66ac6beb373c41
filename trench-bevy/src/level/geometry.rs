//! Makes the entities that a geometry loader spawned into the nodes of the same file's level.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bevy_camera::visibility::Visibility;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::ReflectComponent;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use trench_runtime::level::{self, Bounds};
use trench_runtime::{Level, NodeId, Space};

use crate::follow::Tracked;
use crate::runtime::Runtime;
use crate::{BrushBounds, Groups, Keys, LevelRoot, Targetname};

/// Says which of a level's entities a child of a [`LevelRoot`] stands for, counting from 0 in the file.
///
/// That child becomes the entity's node. It stays where it is and keeps its components, and gains
/// the entity's name, class and connections. With `bevy_trenchbroom`, insert this from
/// `post_scene_spawn_hook`, with the view's `src_entity_idx`.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub struct LevelIndex(pub usize);

/// How the geometry loader left an entity.
#[derive(Component, Clone)]
struct Original {
    transform: Transform,
    visibility: Visibility,
    classes: Vec<ComponentId>,
}

/// Whether an entity's `#[spawn]` method has to wait for its name and connections.
pub(crate) fn awaits_level(world: &World, entity: Entity) -> bool {
    world.get::<LevelIndex>(entity).is_some() && world.get::<Tracked>(entity).is_none()
}

/// The geometry loader's entities under one root, by index.
pub(super) struct Geometry(BTreeMap<usize, Entity>);

impl Geometry {
    pub(super) fn is_under(world: &World, root: Entity) -> bool {
        let mut children = world.get::<Children>(root).into_iter().flatten();
        children.any(|&child| world.get::<LevelIndex>(child).is_some())
    }

    /// Finds them, and takes back to the root those that a level has given another parent.
    pub(super) fn gather(world: &mut World, root: Entity) -> Self {
        let mut found = BTreeMap::new();
        let mut parents = vec![root];
        while let Some(parent) = parents.pop() {
            let children = world.get::<Children>(parent).into_iter().flatten().copied();
            for child in children.filter(|&child| world.get::<LevelRoot>(child).is_none()) {
                found.extend(world.get(child).map(|&LevelIndex(index)| (index, child)));
                parents.push(child);
            }
        }
        for &entity in found.values() {
            if world.get(entity) != Some(&ChildOf(root)) {
                world.entity_mut(entity).insert(ChildOf(root));
            }
        }
        Self(found)
    }

    pub(super) fn get(&self, entity: &level::Entity) -> Option<NodeId> {
        self.0.get(&entity.index).map(|&entity| entity.into())
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.0.values().copied()
    }

    /// Undoes what a level did to them.
    pub(super) fn reset(&self, world: &mut World) {
        for entity in self.entities() {
            let Some(original) = world.get::<Original>(entity).cloned() else { continue };
            let mut gained = classes(world, entity);
            gained.retain(|class| !original.classes.contains(class));
            let mut entity = world.entity_mut(entity);
            entity.insert((original.transform, original.visibility));
            entity.remove::<(Targetname, Groups, Keys, BrushBounds)>().remove_by_ids(&gained);
        }
    }

    /// The level with these entities placed where they stand, and all else where it was.
    ///
    /// The two readers may differ: trench puts a brush entity with no origin at its centre, while
    /// `bevy_trenchbroom` leaves it at zero and builds its meshes and colliders around that.
    pub(super) fn fit<'l>(
        &self,
        world: &mut World,
        level: &'l Level,
        space: Space,
    ) -> Cow<'l, Level> {
        if self.0.is_empty() {
            return Cow::Borrowed(level);
        }
        let back = Space { axes: space.axes.transpose(), scale: space.scale.recip() };
        let parents = level.parents().0;
        let mut places = places(level, &parents);
        let mut fitted = level.clone();
        for (entity, place) in fitted.entities.iter_mut().zip(&mut places) {
            let Some(&host) = self.0.get(&entity.index) else { continue };
            let stands = original(world, host).transform;
            let translation = back.point(stands.translation);
            let shift = place.translation - translation;
            entity.bounds =
                entity.bounds.map(|it| Bounds { min: it.min + shift, max: it.max + shift });
            *place = Transform::from_translation(translation)
                .with_rotation(back.rotation(stands.rotation));
        }
        for ((entity, place), parent) in fitted.entities.iter_mut().zip(&places).zip(parents) {
            let above = parent.map_or(Transform::IDENTITY, |parent| places[parent]);
            let undo = above.rotation.inverse();
            entity.position = undo * (place.translation - above.translation);
            entity.angles = level.up.angles(undo * place.rotation);
        }
        Cow::Owned(fitted)
    }
}

fn original(world: &mut World, entity: Entity) -> Original {
    let now = Original {
        transform: world.get(entity).copied().unwrap_or_default(),
        visibility: world.get(entity).copied().unwrap_or_default(),
        classes: classes(world, entity),
    };
    world.entity_mut(entity).entry().or_insert(now).get().clone()
}

fn classes(world: &World, entity: Entity) -> Vec<ComponentId> {
    let classes = world.resource::<Runtime>().classes_of(world.entity(entity));
    classes.into_iter().map(|(component, _)| component).collect()
}

/// Where each entity is relative to the map, in the level's own axes and units.
fn places(level: &Level, parents: &[Option<usize>]) -> Vec<Transform> {
    let mut places: Vec<Option<Transform>> = vec![None; parents.len()];
    for start in 0..parents.len() {
        let line = std::iter::successors(Some(start), |&index| parents[index]);
        let unplaced: Vec<_> = line.take_while(|&index| places[index].is_none()).collect();
        for index in unplaced.into_iter().rev() {
            let entity = &level.entities[index];
            let local = Transform::from_translation(entity.position)
                .with_rotation(level.up.rotation(entity.angles));
            let above = parents[index].and_then(|parent| places[parent]);
            places[index] = Some(above.unwrap_or_default() * local);
        }
    }
    places.into_iter().flatten().collect()
}
