//! Notes what Bevy's systems do to entities, for trench to take in. Nothing here runs each frame.

use bevy_ecs::component::ComponentId;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use trench_runtime::registry::Class;
use trench_runtime::scene::Change;
use trench_runtime::table::Host;

use crate::components::Label;
use crate::runtime::{Note, Runtime};
use crate::{Connections, Groups, Map, Targetname};

/// Marks an entity that the runtime has a record of.
#[derive(Component)]
#[component(on_despawn = Self::despawning, on_remove = Self::removed)]
pub(crate) struct Tracked {
    /// Its place in the order of spawning, which Bevy keeps only among children.
    pub(crate) serial: u64,
    /// Whether trench spawned it.
    pub(crate) is_own: bool,
    pub(crate) is_despawning: bool,
}

impl Tracked {
    /// Bevy despawns a parent before its children, and trench ends them the other way round.
    fn despawning(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
        if let Some(mut this) = world.get_mut::<Self>(entity) {
            this.is_despawning = true;
        }
        let parent = world.get::<ChildOf>(entity).map(ChildOf::parent);
        let is_top = parent.is_none_or(|parent| world.get_entity(parent).is_ok());
        let mut doomed = vec![entity];
        let mut visited = 0;
        while let Some(&next) = doomed.get(visited).filter(|_| is_top) {
            visited += 1;
            let children = world.get::<Children>(next).into_iter().flatten();
            doomed.extend(children.filter(|&&child| world.get::<Self>(child).is_some()));
        }
        let changes = doomed.into_iter().rev().map(|entity| Change::Despawned(entity.into()));
        Runtime::tell(&mut world, changes.map(Note::Change));
    }

    /// This runs after the game's observers, so they still see the values that it takes.
    fn removed(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
        let Some(&Self { serial, is_own, is_despawning }) = world.get(entity) else { return };
        if !is_despawning {
            // `clear` or `retain` took it along, and the runtime's record is still there.
            world.commands().entity(entity).try_insert(Self { serial, is_own, is_despawning });
            return;
        }
        let Some(runtime) = world.get_resource::<Runtime>() else { return };
        for (_, class) in runtime.classes_of(world.entity(entity)) {
            let remains = Host::rescue(class, &mut world, entity);
            let change = remains.map(|value| Change::Remains(entity.into(), value));
            Runtime::tell(&mut world, change.map(Note::Change));
        }
    }
}

/// Starts to watch parents and the components of classes, and gives those components.
///
/// These are observers because a type has one hook of each kind, which is its author's to use.
pub(crate) fn watch(world: &mut World) -> Vec<(ComponentId, &'static Class)> {
    world.add_observer(|on: On<Insert, ChildOf>, mut world: DeferredWorld<'_>| {
        moved(&mut world, on.entity);
    });
    world.add_observer(|on: On<Remove, ChildOf>, mut world: DeferredWorld<'_>| {
        moved(&mut world, on.entity);
    });
    let mut classes: Vec<_> =
        Host::all().map(|(class, host)| ((host.register)(world), class)).collect();
    classes.sort_by_key(|&(component, _)| component);
    for &(component, class) in &classes {
        let added = move |on: On<Add>, mut world: DeferredWorld<'_>| {
            Runtime::tell(&mut world, [Note::Added(on.entity, class)]);
        };
        let removed = move |on: On<Remove>, mut world: DeferredWorld<'_>| {
            Runtime::tell(&mut world, [Note::Removed(on.entity, class)]);
        };
        world.spawn(Observer::new(added).with_component(component));
        world.spawn(Observer::new(removed).with_component(component));
    }
    classes
}

fn moved(world: &mut DeferredWorld<'_>, entity: Entity) {
    if world.get::<Tracked>(entity).is_some() {
        Runtime::tell(world, [Note::Change(Change::Moved(entity.into()))]);
    }
}

/// Tells trench of an entity as if its components had just been inserted.
pub(crate) fn announce(world: &mut World, id: Entity) {
    let Ok(entity) = world.get_entity(id) else { return };
    let classes = world.resource::<Runtime>().classes_of(entity).into_iter();
    let notes: Vec<_> = (classes.map(|(_, class)| Note::Added(id, class)))
        .chain(entity.contains::<Map>().then(|| Map::note(id)))
        .chain(entity.contains::<Targetname>().then(|| Targetname::note(id)))
        .chain(entity.contains::<Groups>().then(|| Groups::note(id)))
        .chain(entity.get::<Connections>().into_iter().flat_map(|all| all.notes(id)))
        .collect();
    Runtime::of(world).notes.extend(notes);
}
