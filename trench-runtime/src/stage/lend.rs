//! Reaches entities' values, and lends one out so that its method can have the stage as well.

use std::any::TypeId;

use super::Stage;
use super::slots::{Flags, Slot};
use crate::plan::Problem;
use crate::registry::{Class, Registry};
use crate::scene::Scene;
use crate::table::{Object, Role};
use crate::{Ctx, Diagnostic, EntityType, NodeId, Value};

impl Slot {
    #[inline]
    pub(super) fn entity_mut<'a>(
        &'a mut self,
        node: NodeId,
        registry: &Registry,
        scene: &'a mut dyn Scene,
    ) -> Option<&'a mut Object> {
        match &mut self.value {
            Some(value) => Some(&mut **value),
            None if self.flags.contains(Flags::LENT) => None,
            None => scene.entity_mut(node, registry.by_id(self.class)?),
        }
    }
}

impl Stage {
    #[inline]
    pub(crate) fn class_of(&self, node: NodeId) -> Option<&'static Class> {
        self.registry.by_id(self.slots.get(node)?.class)
    }

    pub(crate) fn entity(&self, node: NodeId) -> Option<&Object> {
        let slot = self.slots.living(node).filter(|slot| !slot.flags.contains(Flags::LENT))?;
        slot.value.as_deref().or_else(|| self.scene.entity(node, self.class_of(node)?))
    }

    pub(crate) fn entity_mut(&mut self, node: NodeId) -> Option<&mut Object> {
        self.slots.living_mut(node)?.entity_mut(node, self.registry, &mut self.scene)
    }

    pub(crate) fn get<T: EntityType>(&self, node: NodeId) -> Option<&T> {
        self.class_of(node)?.part(TypeId::of::<T>())?.follow(self.entity(node)?).downcast_ref()
    }

    pub(crate) fn get_mut<T: EntityType>(&mut self, node: NodeId) -> Option<&mut T> {
        let route = self.class_of(node)?.part(TypeId::of::<T>())?;
        route.follow_mut(self.entity_mut(node)?).downcast_mut()
    }

    /// Gives `None` if the node has no entity, or it is lent already. The caller must settle.
    #[inline]
    pub(crate) fn lend<R>(
        &mut self,
        node: NodeId,
        run: impl FnOnce(&mut Object, &mut Self) -> R,
    ) -> Option<R> {
        let (value, swapped) = match self.slots[node].value.take() {
            Some(value) => (value, false),
            None => (self.swap_out(node)?, true),
        };
        self.depth += 1;
        let mut loan = Loan { stage: self, node, value: Some(value), swapped };
        Some(run(loan.value.as_deref_mut()?, loan.stage))
    }

    /// Takes a scene's value by swapping a spare in, which moves nothing else in the scene.
    fn swap_out(&mut self, node: NodeId) -> Option<Box<Object>> {
        let class = self.class_of(node)?;
        let held = self.slots[node].entity_mut(node, self.registry, &mut self.scene)?;
        let mut spare = self.spares[class.id.index()].pop().unwrap_or_else(|| class.create());
        (class.definition.erased.swap)(held, &mut *spare);
        self.slots[node].flags.insert(Flags::LENT);
        Some(spare)
    }

    fn swap_back(&mut self, node: NodeId, mut value: Box<Object>) {
        self.slots[node].flags.remove(Flags::LENT);
        let Some(class) = self.class_of(node) else { return };
        if let Some(held) = self.scene.entity_mut(node, class) {
            (class.definition.erased.swap)(held, &mut *value);
            self.spares[class.id.index()].push(value);
        } else {
            // The scene dropped the spare meanwhile. The `#[despawn]` method needs the real value.
            self.slots[node].value = Some(value);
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
    value: Option<Box<Object>>,
    swapped: bool,
}

impl Drop for Loan<'_> {
    #[inline]
    fn drop(&mut self) {
        self.stage.depth -= 1;
        match (self.stage.slots.get(self.node), self.value.take()) {
            (Some(_), Some(value)) if self.swapped => self.stage.swap_back(self.node, value),
            (Some(_), value) => self.stage.slots[self.node].value = value,
            (None, _) => {}
        }
    }
}
