//! Bevy's world as the scene that trench's rules run on.

use std::fmt;
use std::sync::Arc;

use bevy_camera::visibility::Visibility;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
use bevy_transform::components::Transform;
use glam::Vec3;
use trench_runtime::NodeId;
use trench_runtime::registry::Class;
use trench_runtime::scene::{AnyEntity, Change, Held, Label, Scene};
use trench_runtime::table::Queries;

use crate::follow::Tracked;
use crate::runtime::{Note, Runtime};
use crate::{BrushBounds, Groups, Keys, Map, Targetname};

/// Keeps trench's nodes as Bevy entities. [`BevyNodes`](crate::BevyNodes) reaches what is inside.
pub struct BevyScene {
    /// Bevy's world while trench runs, and otherwise an empty one.
    pub(crate) world: World,
    /// Entities that stay in Bevy's world when their nodes are killed.
    pub(crate) spared: EntityHashSet,
    /// What inputs have queued. Bevy would apply its own queue while their entities are still lent.
    pub(crate) commands: CommandQueue,
    queries: Queries,
    tracked: u64,
}

impl BevyScene {
    pub(crate) fn new(world: &mut World) -> Self {
        let queries = Queries::new(world);
        let (spared, commands) = Default::default();
        Self { world: World::new(), spared, commands, queries, tracked: 0 }
    }

    fn track(&mut self, is_own: bool) -> Tracked {
        self.tracked += 1;
        Tracked { serial: self.tracked, is_own, is_despawning: false }
    }

    /// An observer may have despawned any entity since trench last looked.
    fn edit(&mut self, node: NodeId, edit: impl FnOnce(&mut EntityWorldMut<'_>)) {
        if let Ok(mut entity) = self.world.get_entity_mut(Entity::from(node)) {
            edit(&mut entity);
        }
    }

    /// Has the classes that an entity has now taken in next.
    fn note_classes(&mut self, id: Entity) {
        let Ok(entity) = self.world.get_entity(id) else { return };
        for (_, class) in self.world.resource::<Runtime>().classes_of(entity) {
            Runtime::of(&mut self.world).notes.push_front(Note::Added(id, class));
        }
    }

    /// The entities with no parent, less those that trench cannot mean, such as resources.
    fn roots(&self) -> Vec<Entity> {
        type IsRoot = (Without<ChildOf>, Or<(With<Name>, With<Tracked>)>, Allow<Disabled>);
        let roots = self.world.try_query_filtered::<(Entity, Option<&Tracked>), IsRoot>();
        let Some(mut roots) = roots else { return Vec::new() };
        let mut roots: Vec<_> = roots.iter(&self.world).collect();
        roots.sort_by_key(|(root, tracked)| {
            (tracked.map_or(u64::MAX, |tracked| tracked.serial), root.index_u32())
        });
        roots.into_iter().map(|(root, _)| root).collect()
    }
}

impl Scene for BevyScene {
    fn spawn(
        &mut self,
        parent: Option<NodeId>,
        name: Arc<str>,
        transform: trench_runtime::Transform,
    ) -> NodeId {
        let transform =
            Transform::from_translation(transform.position).with_rotation(transform.rotation);
        let node =
            (self.track(true), Name::new(name.to_string()), transform, Visibility::Inherited);
        let node = match parent {
            Some(parent) => self.world.spawn((node, ChildOf(parent.into()))).id().into(),
            None => self.world.spawn(node).id().into(),
        };
        // That is how an entity with no name is saved.
        if name.is_empty() {
            self.edit(node, |entity| _ = entity.remove::<Name>());
        }
        node
    }

    fn despawn(&mut self, node: NodeId) {
        if !self.spared.contains(&Entity::from(node)) {
            self.world.try_despawn(node.into()).ok();
        }
    }

    #[inline]
    fn contains(&self, node: NodeId) -> bool {
        self.world.entities().contains_spawned(node.into())
    }

    fn parent(&self, node: NodeId) -> Option<NodeId> {
        Some(self.world.get::<ChildOf>(node.into())?.parent().into())
    }

    fn set_parent(&mut self, node: NodeId, parent: Option<NodeId>) {
        self.edit(node, |entity| match parent {
            Some(parent) => _ = entity.insert(ChildOf(parent.into())),
            None => _ = entity.remove::<ChildOf>(),
        });
    }

    fn children(&self, parent: Option<NodeId>, children: &mut Vec<NodeId>) {
        match parent {
            Some(parent) => {
                let own = self.world.get::<Children>(parent.into()).into_iter().flatten();
                children.extend(own.map(|&child| NodeId::from(child)));
            }
            None => children.extend(self.roots().into_iter().map(NodeId::from)),
        }
    }

    fn name(&self, node: NodeId) -> Option<&str> {
        self.world.get::<Name>(node.into()).map(Name::as_str)
    }

    fn set_name(&mut self, node: NodeId, name: Arc<str>) {
        self.edit(node, |entity| _ = entity.insert(Name::new(name.to_string())));
    }

    fn transform(&self, node: NodeId) -> trench_runtime::Transform {
        let local = self.world.get::<Transform>(node.into()).unwrap_or(&Transform::IDENTITY);
        trench_runtime::Transform { position: local.translation, rotation: local.rotation }
    }

    fn set_transform(&mut self, node: NodeId, to: trench_runtime::Transform) {
        self.edit(node, |entity| {
            let placed =
                |scale| Transform { translation: to.position, rotation: to.rotation, scale };
            match entity.get_mut::<Transform>() {
                Some(mut local) => _ = local.set_if_neq(placed(local.scale)),
                None => _ = entity.insert(placed(Transform::IDENTITY.scale)),
            }
        });
    }

    fn is_visible(&self, node: NodeId) -> bool {
        self.contains(node) && self.world.get(node.into()) != Some(&Visibility::Hidden)
    }

    fn set_visible(&mut self, node: NodeId, visible: bool) {
        if self.is_visible(node) != visible {
            let to = if visible { Visibility::Inherited } else { Visibility::Hidden };
            self.edit(node, |entity| _ = entity.insert(to));
        }
    }

    fn scale(&self, node: NodeId) -> Vec3 {
        self.world.get::<Transform>(node.into()).map_or(Vec3::ONE, |local| local.scale)
    }

    fn set_scale(&mut self, node: NodeId, scale: Vec3) {
        if let Some(mut local) = self.world.get_mut::<Transform>(node.into()) {
            local.scale = scale;
        }
    }

    fn holds(&self, class: &Class) -> bool {
        class.host().is_some()
    }

    fn hold(&mut self, node: NodeId, class: &Class, value: Box<AnyEntity>) {
        if let Some(host) = class.host() {
            self.edit(node, |entity| (host.insert)(entity, value));
        }
    }

    fn entity(&self, node: NodeId, class: &Class) -> Option<&AnyEntity> {
        (class.host()?.get)(&self.world, node.into())
    }

    fn entity_mut(&mut self, node: NodeId, class: &Class) -> Option<&mut AnyEntity> {
        self.queries.get_mut(class, &mut self.world, node.into())
    }

    fn open(&mut self, class: &Class, run: &mut dyn FnMut(&mut dyn Held)) {
        self.queries.open(class, &mut self.world, run);
    }

    fn label(&mut self, node: NodeId, label: Label<'_>) {
        self.edit(node, |entity| {
            match label {
                Label::Targetname(Some(name)) => entity.insert(Targetname(Arc::clone(name))),
                Label::Targetname(None) => entity.remove::<Targetname>(),
                Label::Groups([]) => entity.remove::<Groups>(),
                Label::Groups(groups) => entity.insert(Groups(groups.to_vec())),
                Label::Map => entity.insert(Map),
                Label::Source { class, keys, bounds } => {
                    let keys = Keys { class: class.into(), keys: keys.to_vec() };
                    match bounds {
                        Some(bounds) => entity.insert((keys, BrushBounds(bounds))),
                        None => entity.insert(keys),
                    }
                }
            };
        });
    }

    fn adopted(&mut self, node: NodeId) {
        let tracked = self.track(false);
        self.edit(node, |entity| _ = entity.insert_if_new(tracked));
    }

    fn next_change(&mut self) -> Option<Change> {
        if !self.commands.is_empty() {
            self.commands.apply(&mut self.world);
        }
        self.world.flush();
        loop {
            let change = match self.world.get_resource_mut::<Runtime>()?.notes.pop_front()? {
                Note::Change(change) => Some(change),
                #[cfg(feature = "levels")]
                Note::Added(entity, _) if crate::level::awaits_level(&self.world, entity) => None,
                Note::Added(entity, class) => Some(Change::EntityAdded(entity.into(), class)),
                Note::Removed(entity, class) => {
                    self.note_classes(entity);
                    Some(Change::EntityRemoved(entity.into(), class))
                }
                Note::Read(entity, read) => self.world.get_entity(entity).ok().and_then(read),
            };
            if change.is_some() {
                return change;
            }
        }
    }
}

impl fmt::Debug for BevyScene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BevyScene").finish_non_exhaustive()
    }
}
