//! Reaches entities' values, and lends one out so that its method can have the stage as well.

use std::any::TypeId;

use super::Stage;
use super::slots::Flags;
use crate::plan::Problem;
use crate::registry::{Class, ClassId};
use crate::table::{Object, Role};
use crate::{Ctx, Diagnostic, EntityType, NodeId, Value};

impl Stage {
    #[inline]
    pub(crate) fn class_of(&self, node: NodeId) -> Option<&'static Class> {
        self.registry.by_id(self.slots.get(node)?.class)
    }

    pub(crate) fn entity(&self, node: NodeId) -> Option<&Object> {
        let slot = self.slots.living(node).filter(|slot| !slot.flags.contains(Flags::LENT))?;
        let store = self.stores.of(slot.class)?;
        slot.row().map_or_else(|| self.scene.entity(node, store.class), |row| store.column.get(row))
    }

    pub(crate) fn entity_mut(&mut self, node: NodeId) -> Option<&mut Object> {
        let slot = self.slots.living(node).filter(|slot| !slot.flags.contains(Flags::LENT))?;
        let store = self.stores.of_mut(slot.class)?;
        match slot.row() {
            Some(row) => store.column.get_mut(row),
            None => self.scene.entity_mut(node, store.class),
        }
    }

    /// Keeps the value of a node that has its class and no value.
    pub(super) fn store(&mut self, node: NodeId, value: Box<Object>) {
        let slot = &mut self.slots[node];
        slot.set_row(self.stores.of_mut(slot.class).map(|store| store.column.insert(value)));
    }

    pub(super) fn unstore(&mut self, node: NodeId) -> Option<Box<Object>> {
        let slot = &mut self.slots[node];
        let row = slot.row()?;
        slot.set_row(None);
        self.stores.of_mut(slot.class)?.column.remove(row)
    }

    pub(crate) fn get<T: EntityType>(&self, node: NodeId) -> Option<&T> {
        self.class_of(node)?.part(TypeId::of::<T>())?.follow(self.entity(node)?).downcast_ref()
    }

    pub(crate) fn get_mut<T: EntityType>(&mut self, node: NodeId) -> Option<&mut T> {
        let route = self.class_of(node)?.part(TypeId::of::<T>())?;
        route.follow_mut(self.entity_mut(node)?).downcast_mut()
    }

    /// Gives `None` if the node has no entity, or it is lent already. The caller must settle.
    #[inline(always)]
    pub(crate) fn lend<R>(
        &mut self,
        node: NodeId,
        run: impl FnOnce(&mut Object, &mut Self) -> R,
    ) -> Option<R> {
        let slot = &mut self.slots[node];
        let class = slot.class;
        let store = self.stores.of_mut(class).filter(|_| !slot.flags.contains(Flags::LENT))?;
        let mut value = store.spares.pop().unwrap_or_else(|| store.class.create());
        store.swap(node, *slot, &mut self.scene, &mut *value).then_some(())?;
        slot.flags.insert(Flags::LENT);
        self.depth += 1;
        let mut loan = Loan { stage: self, node, class, value: Some(value) };
        Some(run(loan.value.as_deref_mut()?, loan.stage))
    }

    #[inline(always)]
    fn take_back(&mut self, node: NodeId, class: ClassId, mut value: Box<Object>) {
        self.depth -= 1;
        let Some(&slot) = self.slots.get(node) else { return };
        self.slots[node].flags.remove(Flags::LENT);
        let Some(store) = self.stores.of_mut(class).filter(|_| slot.class == class) else { return };
        if store.swap(node, slot, &mut self.scene, &mut *value) {
            store.spares.push(value);
        } else {
            // The scene dropped the spare meanwhile. The `#[despawn]` method needs the real value.
            self.store(node, value);
        }
    }

    pub(super) fn run_hooks(&mut self, node: NodeId, role: Role, args: &[Value]) {
        for hook in self.class_of(node).map_or(&[][..], |class| class.hooks(role)) {
            let call = |entity: &mut _, stage: &mut Self| {
                hook.call(entity, Some(&mut Ctx::new(stage, node, None)), args)
            };
            if self.slots.get(node).is_some()
                && let Some(Err(failure)) = self.lend(node, call)
            {
                let finding = Problem::of_call(hook, args, failure)
                    .describe(&self.describe(node), hook.name());
                self.reporter.report_once(Diagnostic {
                    receiver: Some(node),
                    ..Diagnostic::new(finding, None)
                });
            }
        }
    }
}

/// Returns the value even if its method panics.
struct Loan<'s> {
    stage: &'s mut Stage,
    node: NodeId,
    class: ClassId,
    value: Option<Box<Object>>,
}

impl Drop for Loan<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(value) = self.value.take() {
            self.stage.take_back(self.node, self.class, value);
        }
    }
}
