//! Where entities' values are: in a column for each class, or with the scene.

use super::slots::{Flags, Slot};
use crate::NodeId;
use crate::registry::{Class, ClassId, Registry};
use crate::scene::{Held, Scene};
use crate::table::{Column, Object};

/// By class.
pub(super) struct Stores(Box<[Store]>);

pub(super) struct Store {
    pub(super) class: &'static Class,
    pub(super) column: Box<dyn Column>,
    /// Values that stand in for those that are lent.
    pub(super) spares: Vec<Box<Object>>,
}

/// Entities that are ready to be reached one after another.
pub(super) enum Open<'a> {
    Columns(&'a mut Stores),
    Scene(ClassId, &'a mut dyn Held),
}

impl Stores {
    pub(super) fn new(registry: &'static Registry) -> Self {
        let column = |class: &Class| (class.definition.erased.column)();
        let store = |class| Store { class, column: column(class), spares: Vec::new() };
        Self(registry.all().iter().map(store).collect())
    }

    #[inline]
    pub(super) fn of(&self, class: ClassId) -> Option<&Store> {
        self.0.get(class.index())
    }

    #[inline]
    pub(super) fn of_mut(&mut self, class: ClassId) -> Option<&mut Store> {
        self.0.get_mut(class.index())
    }

    /// Opens the place where the entity of `first` is.
    #[inline(always)]
    pub(super) fn open<R>(
        &mut self,
        first: Slot,
        scene: &mut dyn Scene,
        mut run: impl FnMut(Open<'_>) -> Option<R>,
    ) -> Option<R> {
        if first.row().is_some() {
            return run(Open::Columns(self));
        }
        let mut result = None;
        scene.open(self.of(first.class)?.class, &mut |held| {
            result = run(Open::Scene(first.class, held));
        });
        result
    }
}

impl Open<'_> {
    /// Gives `None` for an entity that is elsewhere.
    #[inline(always)]
    pub(super) fn get_mut(&mut self, node: NodeId, slot: Slot) -> Option<&mut Object> {
        match self {
            _ if slot.flags.contains(Flags::LENT) => None,
            Self::Columns(stores) => stores.of_mut(slot.class)?.column.get_mut(slot.row()?),
            Self::Scene(class, held) if *class == slot.class => held.entity_mut(node),
            Self::Scene(..) => None,
        }
    }
}

impl Store {
    /// Swapping moves nothing else, in a column or in the scene. Gives whether there was a value.
    #[inline]
    pub(super) fn swap(
        &mut self,
        node: NodeId,
        slot: Slot,
        scene: &mut dyn Scene,
        other: &mut Object,
    ) -> bool {
        if let Some(row) = slot.row() {
            self.column.swap(row, other);
            return true;
        }
        let swap = self.class.definition.erased.swap;
        scene.entity_mut(node, self.class).map(|held| swap(held, other)).is_some()
    }
}
