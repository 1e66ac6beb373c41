//! What trench knows a Bevy entity by.
//!
//! These are immutable, so that each change is an insertion, which a hook sees.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use trench_runtime::Connection;
use trench_runtime::level::{Bounds, Property};
use trench_runtime::scene::Change;

use crate::runtime::{Note, Runtime};

/// The name that connections reach an entity by. Insert another to rename it.
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
#[component(immutable, on_insert = label_changed::<Self>, on_remove = label_changed::<Self>)]
pub struct Targetname(pub(crate) Arc<str>);

impl Targetname {
    /// A targetname.
    pub fn new(name: impl Into<Arc<str>>) -> Self {
        Self(name.into())
    }
}

impl Deref for Targetname {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// The groups that an entity is in, which `@group` and `!player` reach.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[component(immutable, on_insert = label_changed::<Self>, on_remove = label_changed::<Self>)]
pub struct Groups(pub(crate) Vec<Arc<str>>);

impl Groups {
    /// These groups, written without the `@`.
    pub fn new(groups: impl IntoIterator<Item: Into<Arc<str>>>) -> Self {
        Self(groups.into_iter().map(Into::into).collect())
    }

    /// Whether `group` is among them.
    pub fn contains(&self, group: &str) -> bool {
        self.iter().any(|other| other == group)
    }

    /// Their names.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|group| &**group)
    }
}

/// Makes an entity a map: the senders under it search only its targetnames.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(immutable, on_insert = label_changed::<Self>, on_remove = label_changed::<Self>)]
pub struct Map;

/// A component that stands for one of the runtime's labels.
pub(crate) trait Label: Component + Sized {
    fn change(entity: Entity, label: Option<&Self>) -> Change;

    /// The label is read when trench takes the note in, so a stale one is never applied.
    fn note(entity: Entity) -> Note {
        Note::Read(entity, |entity| Some(Self::change(entity.id(), entity.get())))
    }
}

impl Label for Targetname {
    fn change(entity: Entity, name: Option<&Self>) -> Change {
        Change::Targetname(entity.into(), name.map(|name| Arc::clone(&name.0)))
    }
}

impl Label for Groups {
    fn change(entity: Entity, groups: Option<&Self>) -> Change {
        Change::Groups(entity.into(), groups.cloned().unwrap_or_default().0)
    }
}

impl Label for Map {
    fn change(entity: Entity, map: Option<&Self>) -> Change {
        Change::Map(entity.into(), map.is_some())
    }
}

fn label_changed<L: Label>(mut world: DeferredWorld<'_>, hook: HookContext) {
    Runtime::tell(&mut world, [L::note(hook.entity)]);
}

/// Wires an entity's outputs from code.
///
/// Removing or replacing it disconnects the outputs that it names. A level's connections are not
/// listed here; [`Nodes::connections`](trench_runtime::Nodes::connections) gives them all.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(immutable, on_insert = Self::inserted, on_discard = Self::discarded)]
pub struct Connections(Vec<Connection>);

impl Connections {
    /// These connections, in the order that they fire.
    pub fn new(connections: impl IntoIterator<Item = Connection>) -> Self {
        Self(connections.into_iter().collect())
    }

    pub(crate) fn notes(&self, entity: Entity) -> Vec<Note> {
        let connected = |one: &Connection| Change::Connected(entity.into(), Box::new(one.clone()));
        self.0.iter().map(connected).map(Note::Change).collect()
    }

    fn inserted(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
        let notes = world.get::<Self>(entity).map(|this| this.notes(entity));
        Runtime::tell(&mut world, notes.unwrap_or_default());
    }

    fn discarded(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
        let connections = world.get::<Self>(entity).into_iter().flat_map(|this| &this.0);
        let changes =
            connections.map(|one| Change::Disconnected(entity.into(), one.output.clone()));
        let notes: Vec<_> = changes.map(Note::Change).collect();
        Runtime::tell(&mut world, notes);
    }
}

impl Deref for Connections {
    type Target = [Connection];

    fn deref(&self) -> &[Connection] {
        &self.0
    }
}

/// The class and the keys that a level gave an entity, whether or not a type declares them.
///
/// An entity has it if it has keys or bounds, or its class has no type, as with a `light`.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct Keys {
    pub(crate) class: Box<str>,
    pub(crate) keys: Vec<Property>,
}

impl Keys {
    /// The name of its class.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The text of a key, in any letter case. Of repeated keys, the last counts.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().rfind(|(other, _)| other.eq_ignore_ascii_case(key)).map(|(_, text)| text)
    }

    /// Each key and its text, in the order written.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.keys.iter().map(|key| (&*key.key, &*key.value))
    }
}

/// The box around a level entity's brushes, relative to its position, in Bevy's axes and units.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
pub struct BrushBounds(pub Bounds);

impl Deref for BrushBounds {
    type Target = Bounds;

    fn deref(&self) -> &Bounds {
        &self.0
    }
}
