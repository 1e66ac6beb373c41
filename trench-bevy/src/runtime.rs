//! Where trench's world is kept, and how it and Bevy's come together.
//!
//! At rest, trench's world sits in a resource. While it runs, it is taken out and Bevy's world is
//! swapped into its scene, so that a `Ctx` reaches Bevy with no pointer and no lifetime.

use std::collections::VecDeque;
use std::fmt;
use std::ops::{Deref, DerefMut};

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use trench_runtime::registry::Class;
use trench_runtime::scene::Change;

use crate::BevyScene;

/// trench's world, with Bevy's as its scene.
pub type TrenchWorld = trench_runtime::World<BevyScene>;

type Job = Box<dyn FnOnce(&mut TrenchWorld) + Send + Sync>;

#[derive(Resource)]
pub(crate) struct Runtime {
    /// `None` while trench runs.
    pub(crate) world: Option<Box<TrenchWorld>>,
    /// What has happened in Bevy's world that trench has yet to take in, oldest first.
    pub(crate) notes: VecDeque<Note>,
    /// What asked for trench's world while it ran.
    pub(crate) jobs: VecDeque<Job>,
    /// The classes that are components, sorted by component.
    pub(crate) classes: Vec<(ComponentId, &'static Class)>,
}

pub(crate) enum Note {
    Change(Change),
    /// The entity has gained the component of a class.
    Added(Entity, &'static Class),
    /// The entity has lost that of one class, and may have another's.
    Removed(Entity, &'static Class),
    /// A change to be read off the entity, if it still exists.
    Read(Entity, fn(EntityRef<'_>) -> Option<Change>),
}

impl Runtime {
    /// Does nothing in a world without the plugin, such as a scene asset's.
    pub(crate) fn tell(world: &mut DeferredWorld<'_>, notes: impl IntoIterator<Item = Note>) {
        if let Some(mut runtime) = world.get_resource_mut::<Self>() {
            runtime.notes.extend(notes);
        }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn of(world: &mut World) -> &mut Self {
        world.get_resource_mut::<Self>().expect("the app needs `TrenchPlugin`").into_inner()
    }

    /// An entity's components that are classes.
    pub(crate) fn classes_of(&self, entity: EntityRef<'_>) -> Vec<(ComponentId, &'static Class)> {
        let place = |id| self.classes.binary_search_by_key(&id, |&(id, _)| id).ok();
        let places = entity.archetype().iter_components().filter_map(place);
        places.map(|place| self.classes[place]).collect()
    }
}

/// Gives Bevy's `World` the whole of trench's API.
pub trait WorldTrenchExt {
    /// trench's world, up to date with Bevy's.
    ///
    /// ```
    /// # use {bevy_app::App, trench_bevy::prelude::*};
    /// # let mut app = App::new();
    /// # app.add_plugins(TrenchPlugin::default());
    /// let world = app.world_mut();
    /// let guard = world.spawn(Groups::new(["enemies"])).id();
    /// assert_eq!(world.trench().find("@enemies"), Some(guard.into()));
    /// ```
    ///
    /// # Panics
    ///
    /// Without [`TrenchPlugin`](crate::TrenchPlugin), and while trench is running: in an input, or
    /// in an observer or a command that trench set off. There, use `ctx` or
    /// [`with_trench`](crate::CommandsTrenchExt::with_trench).
    fn trench(&mut self) -> TrenchMut<'_>;
}

impl WorldTrenchExt for World {
    #[inline]
    #[track_caller]
    fn trench(&mut self) -> TrenchMut<'_> {
        let trench = Runtime::of(self).world.take();
        let mut trench = trench.expect("trench is running; use `ctx` or `commands.with_trench`");
        std::mem::swap(self, &mut trench.storage().world);
        let mut trench = TrenchMut { home: self, trench: Some(trench) };
        trench.sync();
        trench
    }
}

/// A borrow of Bevy's world as a [`TrenchWorld`]. See [`WorldTrenchExt::trench`].
pub struct TrenchMut<'w> {
    /// Holds an empty world for as long as the borrow lasts.
    home: &'w mut World,
    /// `None` only while this is dropped.
    trench: Option<Box<TrenchWorld>>,
}

impl Deref for TrenchMut<'_> {
    type Target = TrenchWorld;

    #[inline]
    fn deref(&self) -> &TrenchWorld {
        self.trench.as_deref().expect("it is held until the drop")
    }
}

impl DerefMut for TrenchMut<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut TrenchWorld {
        self.trench.as_deref_mut().expect("it is held until the drop")
    }
}

impl Drop for TrenchMut<'_> {
    fn drop(&mut self) {
        let Some(mut trench) = self.trench.take() else { return };
        std::mem::swap(self.home, &mut trench.storage().world);
        // It is gone if the game has cleared its world.
        let Some(mut runtime) = self.home.get_resource_mut::<Runtime>() else { return };
        runtime.world = Some(trench);
        if !runtime.jobs.is_empty() && !std::thread::panicking() {
            let mut trench = self.home.trench();
            while let Some(job) = Runtime::of(&mut trench.storage().world).jobs.pop_front() {
                job(&mut trench);
                trench.sync();
            }
        }
    }
}

impl fmt::Debug for TrenchMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        TrenchWorld::fmt(self, f)
    }
}
