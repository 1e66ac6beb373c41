//! How an input reaches the rest of Bevy's world.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use trench_runtime::{NodeId, Nodes};

use crate::BevyScene;

const NOT_BEVY: &str = "this entity runs outside Bevy";

/// What an entity's `ctx` can do in Bevy, beside all of [`Nodes`].
///
/// While one of its methods has a `ctx`, an entity's own component holds a stand-in. Use `self`.
///
/// ```
/// # use {bevy_ecs::prelude::*, trench_bevy::prelude::*};
/// # #[derive(Component)] struct Health(i32);
/// # #[derive(Component)] struct Burning;
/// # #[derive(Resource)] struct Difficulty(i32);
/// # #[entity] #[derive(Component, Default)] struct Lava;
/// #[entity]
/// impl Lava {
///     #[input]
///     fn burn(&self, ctx: &mut Ctx, victim: NodeId) {
///         let damage = ctx.resource::<Difficulty>().map_or(1, |difficulty| difficulty.0);
///         if let Some(mut health) = ctx.component_mut::<Health>(victim) {
///             health.0 -= damage;
///         }
///         ctx.commands().entity(victim.into()).insert(Burning);
///     }
/// }
/// ```
pub trait BevyNodes: Nodes {
    /// Bevy's world.
    ///
    /// # Panics
    ///
    /// In the embedded world, as do [`bevy_mut`](Self::bevy_mut) and [`commands`](Self::commands).
    /// The other methods give `None` there.
    #[track_caller]
    fn bevy(&self) -> &World {
        &self.scene::<BevyScene>().expect(NOT_BEVY).world
    }

    /// Bevy's world, to change. trench's lookups follow once the running input has returned.
    #[track_caller]
    fn bevy_mut(&mut self) -> &mut World {
        &mut self.scene_mut::<BevyScene>().expect(NOT_BEVY).world
    }

    /// Commands, which are applied before the next delivery.
    #[track_caller]
    fn commands(&mut self) -> Commands<'_, '_> {
        let scene = self.scene_mut::<BevyScene>().expect(NOT_BEVY);
        Commands::new(&mut scene.commands, &scene.world)
    }

    /// A resource.
    fn resource<R: Resource>(&self) -> Option<&R> {
        self.scene::<BevyScene>()?.world.get_resource()
    }

    /// A resource, to change.
    fn resource_mut<R: Resource<Mutability = Mutable>>(&mut self) -> Option<Mut<'_, R>> {
        self.scene_mut::<BevyScene>()?.world.get_resource_mut()
    }

    /// Any component of any node.
    fn component<C: Component>(&self, node: impl Into<NodeId>) -> Option<&C> {
        self.scene::<BevyScene>()?.world.get(node.into().into())
    }

    /// Any component of any node, to change.
    fn component_mut<C: Component<Mutability = Mutable>>(
        &mut self,
        node: impl Into<NodeId>,
    ) -> Option<Mut<'_, C>> {
        self.scene_mut::<BevyScene>()?.world.get_mut(node.into().into())
    }
}

impl<N: Nodes> BevyNodes for N {}
