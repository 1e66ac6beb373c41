//! An entity under a level's root that stays when the level goes.

use bevy_ecs::entity::Entity;
use trench_runtime::{Connection, Nodes};

use super::LevelIndex;
use crate::{BevyNodes, TrenchWorld};

/// Its node dies with the map, so this keeps what only trench knew of it.
pub(super) struct Guest {
    pub(super) entity: Entity,
    /// A geometry loader's entity keeps nothing: the level wired it.
    pub(super) is_geometry: bool,
    connections: Vec<Connection>,
    is_paused: bool,
}

impl Guest {
    pub(super) fn new(trench: &TrenchWorld, entity: Entity) -> Self {
        Self {
            entity,
            is_geometry: trench.component::<LevelIndex>(entity).is_some(),
            connections: trench.connections(entity),
            is_paused: !trench.is_processing(entity),
        }
    }

    /// Gives its new node what its components and its `#[spawn]` method have not.
    pub(super) fn settle(mut self, trench: &mut TrenchWorld) {
        if self.is_geometry {
            return;
        }
        if self.is_paused {
            trench.set_processing(self.entity, false);
        }
        for new in trench.connections(self.entity) {
            let is_same = |old: &Connection| old.clone().times(new.times) == new;
            self.connections.iter().position(is_same).map(|old| self.connections.remove(old));
        }
        self.connections.into_iter().for_each(|old| trench.connect(self.entity, old));
    }
}
