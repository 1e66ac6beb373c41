//! How systems start chains.

use std::fmt;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use trench_runtime::scene::{Change, Sent};
use trench_runtime::{Emit, NodeId, Parameter, Recipient};

use self::sealed::Post;
use crate::runtime::{Note, Runtime};
use crate::{TrenchWorld, WorldTrenchExt};

/// Fires inputs and emits outputs at once, where `Commands` wait for the next sync point.
///
/// Like a `Query`, it does not see what the same system's `Commands` have yet to do. Systems that
/// have one do not run in parallel. Its methods are in [`SendIo`].
#[derive(SystemParam)]
pub struct Trench<'w> {
    runtime: ResMut<'w, Runtime>,
}

impl fmt::Debug for Trench<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trench").finish_non_exhaustive()
    }
}

/// What `Commands` and [`Trench`] can send. The next [tick](crate::TrenchSystems::Tick) delivers it.
///
/// An `Entity` serves wherever a node or a target is asked for.
///
/// ```
/// # use {bevy_ecs::prelude::*, trench_bevy::prelude::*};
/// # #[derive(Component)] struct Player;
/// # #[entity] #[derive(Component, Default)] struct Plate;
/// # #[entity] impl Plate { #[output] fn pressed(); }
/// fn step(mut trench: Trench, player: Single<Entity, With<Player>>, plates: Query<Entity, With<Plate>>) {
///     for plate in &plates {
///         trench.emit_as(*player, plate, Plate::pressed());
///     }
///     trench.fire("@enemies", "take_damage", 25);
/// }
/// # bevy_ecs::system::assert_is_system(step);
/// ```
pub trait SendIo: Post {
    /// Queues a delivery for each connection of one of an entity's outputs.
    #[inline]
    fn emit(&mut self, node: impl Into<NodeId>, output: impl Emit + Send + Sync + 'static) {
        self.post_output(None, node.into(), output);
    }

    /// Emits with an activator, as when physics reports who touched what.
    #[inline]
    fn emit_as(
        &mut self,
        activator: impl Into<NodeId>,
        node: impl Into<NodeId>,
        output: impl Emit + Send + Sync + 'static,
    ) {
        self.post_output(Some(activator.into()), node.into(), output);
    }

    /// Queues a call of an input on each entity that a target reaches.
    fn fire(
        &mut self,
        target: impl Recipient + Send + Sync + 'static,
        input: impl AsRef<str> + Send + Sync + 'static,
        parameter: impl Parameter + Send + Sync + 'static,
    ) {
        self.fire_after(Duration::ZERO, target, input, parameter);
    }

    /// Fires with an activator.
    fn fire_as(
        &mut self,
        activator: impl Into<NodeId>,
        target: impl Recipient + Send + Sync + 'static,
        input: impl AsRef<str> + Send + Sync + 'static,
        parameter: impl Parameter + Send + Sync + 'static,
    ) {
        self.post(Sent::fire(Some(activator.into()), Duration::ZERO, target, input, parameter));
    }

    /// Fires after a delay. The target is resolved when the delay ends.
    fn fire_after(
        &mut self,
        delay: Duration,
        target: impl Recipient + Send + Sync + 'static,
        input: impl AsRef<str> + Send + Sync + 'static,
        parameter: impl Parameter + Send + Sync + 'static,
    ) {
        self.post(Sent::fire(None, delay, target, input, parameter));
    }
}

impl SendIo for Trench<'_> {}
impl SendIo for Commands<'_, '_> {}

/// Gives `Commands` the whole of trench's API.
pub trait CommandsTrenchExt {
    /// Queues a call with trench's world. If trench is running by then, the call waits for it.
    fn with_trench(&mut self, job: impl FnOnce(&mut TrenchWorld) + Send + Sync + 'static);
}

impl CommandsTrenchExt for Commands<'_, '_> {
    fn with_trench(&mut self, job: impl FnOnce(&mut TrenchWorld) + Send + Sync + 'static) {
        self.queue(|world: &mut World| match Runtime::of(world) {
            Runtime { world: None, jobs, .. } => jobs.push_back(Box::new(job)),
            _ => job(&mut world.trench()),
        });
    }
}

mod sealed {
    use super::{Emit, NodeId, Sent};

    pub trait Post {
        fn post(&mut self, sent: Sent);

        fn post_output(
            &mut self,
            activator: Option<NodeId>,
            node: NodeId,
            output: impl Emit + Send + Sync + 'static,
        );
    }
}

impl Post for Runtime {
    fn post(&mut self, sent: Sent) {
        self.notes.push_back(Note::Change(Change::Sent(sent)));
    }

    /// Emitting reads only trench's own records, so when those are current it needs neither Bevy's
    /// world nor a box to wait in.
    #[inline]
    fn post_output(
        &mut self,
        activator: Option<NodeId>,
        node: NodeId,
        output: impl Emit + Send + Sync + 'static,
    ) {
        match (&mut self.world, activator) {
            (Some(trench), None) if self.notes.is_empty() => trench.emit(node, output),
            (Some(trench), _) if self.notes.is_empty() => trench.emit_as(activator, node, output),
            _ => self.post(Sent::emit(activator, node, output)),
        }
    }
}

impl Post for Trench<'_> {
    fn post(&mut self, sent: Sent) {
        self.runtime.post(sent);
    }

    #[inline]
    fn post_output(
        &mut self,
        activator: Option<NodeId>,
        node: NodeId,
        output: impl Emit + Send + Sync + 'static,
    ) {
        self.runtime.post_output(activator, node, output);
    }
}

impl Post for Commands<'_, '_> {
    fn post(&mut self, sent: Sent) {
        self.queue(|world: &mut World| Runtime::of(world).post(sent));
    }

    #[inline]
    fn post_output(
        &mut self,
        activator: Option<NodeId>,
        node: NodeId,
        output: impl Emit + Send + Sync + 'static,
    ) {
        self.queue(move |world: &mut World| {
            Runtime::of(world).post_output(activator, node, output);
        });
    }
}
