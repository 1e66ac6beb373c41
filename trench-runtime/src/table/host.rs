//! Finds out at compile time whether an entity is also a Bevy component.
//!
//! `Probe::<T>::HOST` is the inherent constant when `T` is one, and the trait's otherwise. Only
//! code that names `T` can insert it into Bevy's world, which is why this is not in `trench-bevy`.

use std::marker::PhantomData;

#[cfg(feature = "bevy")]
pub use self::component::Host;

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
    use bevy_ecs::entity::Entity;
    use bevy_ecs::world::World;

    use super::{Hosting, Probe};
    use crate::table::Object;

    /// Reaches one component type in Bevy's world.
    pub struct Host {
        pub register: fn(&mut World) -> ComponentId,
        pub insert: fn(&mut World, Entity, Box<Object>),
        pub get: fn(&World, Entity) -> Option<&Object>,
        pub get_mut: fn(&mut World, Entity) -> Option<&mut Object>,
    }

    impl<T: Component<Mutability = Mutable>> Probe<T> {
        pub const HOST: Hosting = Some(&Host {
            register: World::register_component::<T>,
            insert: |world, entity, value| {
                if let Ok(value) = value.downcast::<T>() {
                    world.entity_mut(entity).insert(*value);
                }
            },
            get: |world, entity| Some(world.get::<T>(entity)?),
            get_mut: |world, entity| Some(world.get_mut::<T>(entity)?.into_inner()),
        });
    }
}
