//! Finds out at compile time whether an entity is also a Bevy component.
//!
//! `Probe::<T>::HOST` is the inherent constant when `T` is one, and the trait's otherwise. Only
//! code that names `T` can insert it into Bevy's world, which is why this is not in `trench-bevy`.

use std::marker::PhantomData;

#[cfg(feature = "bevy")]
pub use self::component::{Host, Queries};

#[cfg(feature = "bevy")]
pub type Hosting = Option<&'static Host>;
#[cfg(not(feature = "bevy"))]
pub type Hosting = Option<std::convert::Infallible>;

pub struct Probe<T>(PhantomData<T>);

pub trait NoHost {
    const HOST: Hosting = None;
}

impl<T> NoHost for Probe<T> {}

#[cfg(feature = "bevy")]
mod component {
    use bevy_ecs::component::{Component, ComponentId, Mutable};
    use bevy_ecs::entity::{Entity, EntityGeneration, EntityIndex};
    use bevy_ecs::entity_disabling::DefaultQueryFilters;
    use bevy_ecs::query::QueryState;
    use bevy_ecs::system;
    use bevy_ecs::world::{DeferredWorld, EntityWorldMut, World};

    use super::{Hosting, Probe};
    use crate::address::Address;
    use crate::registry::{Class, Registry};
    use crate::scene::Held;
    use crate::table::{Object, Role, cast_mut};
    use crate::{Handle, NodeId, Recipient};

    /// Reaches one component type in Bevy's world.
    pub struct Host {
        pub register: fn(&mut World) -> ComponentId,
        pub insert: fn(&mut EntityWorldMut<'_>, Box<Object>),
        pub get: fn(&World, Entity) -> Option<&Object>,
        query: fn(&mut World) -> Box<dyn Query>,
        swap: fn(&mut DeferredWorld<'_>, Entity, &mut Object),
    }

    impl<T: Component<Mutability = Mutable>> Probe<T> {
        pub const HOST: Hosting = Some(&Host {
            register: World::register_component::<T>,
            insert: |entity, value| {
                if let Ok(value) = value.downcast::<T>() {
                    entity.insert(*value);
                }
            },
            get: |world, entity| Some(world.get::<T>(entity)?),
            query: |world| Box::new(world.query::<&mut T>()),
            swap: |world, entity, spare| {
                if let Some(mut held) = world.get_mut::<T>(entity) {
                    std::mem::swap(&mut *held, cast_mut(spare));
                }
            },
        });
    }

    impl Host {
        /// Every class that is a component, replaced ones included.
        pub fn all() -> impl Iterator<Item = (&'static Class, &'static Self)> {
            Registry::expect().all().iter().filter_map(|class| Some((class, class.host()?)))
        }

        /// Takes the value of a component that is about to be dropped, if a `#[despawn]` method
        /// needs it.
        pub fn rescue(
            class: &Class,
            world: &mut DeferredWorld<'_>,
            entity: Entity,
        ) -> Option<Box<Object>> {
            let host = class.host().filter(|_| !class.hooks(Role::Despawn).is_empty())?;
            let mut value = class.create();
            (host.swap)(world, entity, &mut *value);
            Some(value)
        }
    }

    /// A query for each class that is a component. Unlike `World::get_mut`, one hashes nothing.
    pub struct Queries(Box<[Option<Box<dyn Query>>]>);

    trait Query: Send + Sync {
        fn reach<'w>(&mut self, world: &'w mut World, entity: Entity) -> Option<&'w mut Object>;

        fn open(&mut self, world: &mut World, run: &mut dyn FnMut(&mut dyn Held));
    }

    impl<T: Component<Mutability = Mutable>> Query for QueryState<&mut T> {
        fn reach<'w>(&mut self, world: &'w mut World, entity: Entity) -> Option<&'w mut Object> {
            Some(self.get_mut(world, entity).ok()?.into_inner())
        }

        fn open(&mut self, world: &mut World, run: &mut dyn FnMut(&mut dyn Held)) {
            run(&mut self.query_mut(world));
        }
    }

    impl<T: Component<Mutability = Mutable>> Held for system::Query<'_, '_, &mut T> {
        fn entity_mut(&mut self, node: NodeId) -> Option<&mut Object> {
            Some(self.get_mut(node.into()).ok()?.into_inner())
        }
    }

    impl Queries {
        pub fn new(world: &mut World) -> Self {
            // A disabled entity still gets its inputs.
            let filters = world.remove_resource::<DefaultQueryFilters>();
            let classes = Registry::expect().all().iter();
            let queries = classes.map(|class| Some((class.host()?.query)(world))).collect();
            filters.into_iter().for_each(|filters| world.insert_resource(filters));
            Self(queries)
        }

        #[inline]
        pub fn get_mut<'w>(
            &mut self,
            class: &Class,
            world: &'w mut World,
            entity: Entity,
        ) -> Option<&'w mut Object> {
            self.0.get_mut(class.id.index())?.as_mut()?.reach(world, entity)
        }

        pub fn open(
            &mut self,
            class: &Class,
            world: &mut World,
            run: &mut dyn FnMut(&mut dyn Held),
        ) {
            if let Some(Some(query)) = self.0.get_mut(class.id.index()) {
                query.open(world, run);
            }
        }
    }

    impl From<Entity> for NodeId {
        #[inline]
        fn from(entity: Entity) -> Self {
            Self::from_parts(entity.index_u32(), entity.generation().to_bits())
        }
    }

    impl From<NodeId> for Entity {
        #[inline]
        fn from(node: NodeId) -> Self {
            let index =
                EntityIndex::from_raw_u32(node.index()).unwrap_or(Self::PLACEHOLDER.index());
            Self::from_index_and_generation(index, EntityGeneration::from_bits(node.generation()))
        }
    }

    impl<T> Handle<T> for Entity {}

    impl Recipient for Entity {
        #[inline]
        fn address(&self) -> Address<'_> {
            Address::Node((*self).into())
        }
    }
}
