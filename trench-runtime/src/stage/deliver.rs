//! Makes one delivery: finds its receivers, and calls each by its class's plan.

use std::any::TypeId;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;

use super::action::Action;
use super::aim::Aim;
use super::few::Snapshot;
use super::pool::Id;
use super::queue::Record;
use super::slots::Scope;
use super::wires::Ends;
use super::{Stage, Viewpoint, lock};
use crate::plan::{Facts, Occasion, Plan, Problem, Source};
use crate::registry::Member;
use crate::table::Failure;
use crate::{Ctx, Delivery, NodeId, Target, Value, Via};

impl Stage {
    /// Gives the number of receivers.
    #[inline(never)]
    pub(super) fn deliver(&mut self, record: &Record, carried: &[Value]) -> usize {
        let (Ends { sender, aim, .. }, action) = (*self.wires.ends(record.wire), self.wires[record.wire].action);
        let receivers = self.receivers(aim, Viewpoint { sender, activator: record.activator });
        if let (Snapshot::None, Aim::Named(_) | Aim::Path(_)) = (&receivers, aim) {
            self.report_no_target(record.wire);
        }
        for &receiver in receivers.as_slice() {
            self.deliver_to(receiver, record, action, carried);
        }
        receivers.as_slice().len()
    }

    /// Many inputs take no `ctx` and have their arguments at hand, so nothing need be lent or copied.
    #[inline(always)]
    pub(super) fn deliver_to(
        &mut self,
        receiver: NodeId,
        record: &Record,
        action: Id<Action>,
        carried: &[Value],
    ) {
        if let Some(&slot) = self.slots.living(receiver)
            && let Some(Ok(plan)) = self.actions[action].plan(slot.class).map(|plan| &**plan)
            && let (Some(member), None) = (plan.direct, &self.on_delivery)
            && let Some(args) = plan.ready(carried)
            && let Some(entity) = self.stores.entity_mut(receiver, slot, &mut self.scene)
        {
            if let Err(failure) = member.call(entity, None, args) {
                let problem = Problem::of_call(member, args, failure);
                self.report_problem(record.wire, receiver, &problem);
            }
        } else {
            self.call(record.wire, Occasion { receiver, activator: record.activator, carried });
        }
    }

    #[inline(never)]
    fn call(&mut self, wire: u32, occasion: Occasion<'_>) {
        if !self.adopt(occasion.receiver) {
            return;
        }
        let mut args = std::mem::take(&mut self.args);
        let outcome = self.prepare(wire, occasion, &mut args).and_then(|callee| {
            let Some((member, owner)) = callee else { return Ok(()) };
            self.invoke(member, owner, occasion, &args)
                .map_err(|failure| Problem::of_call(member, &args, failure))
        });
        self.args = args;
        if let Err(problem) = outcome {
            self.report_problem(wire, occasion.receiver, &problem);
        }
        self.settle();
    }

    /// Fills `args`, and says what to call. A stand-in has nothing to call.
    #[inline]
    fn prepare(
        &mut self,
        wire: u32,
        occasion: Occasion<'_>,
        args: &mut Vec<Value>,
    ) -> Result<Option<(&'static Member, Owner)>, Problem> {
        let (Ends { sender, scope, .. }, action) = (*self.wires.ends(wire), self.wires[wire].action);
        let class = self.slots[occasion.receiver].class;
        let planned = self.plan(action, class);
        if matches!(&**planned, Ok(plan) if plan.looks_up) {
            let planned = Arc::clone(planned);
            self.index_lookups(planned.iter().flat_map(|plan| &plan.sources), scope);
        }
        let planned = self.actions[action].plan(class).expect("the plan was just made");
        let mut plan = Result::as_ref(planned).map_err(Problem::clone)?;
        if let Some(ready) = plan.ready(occasion.carried) {
            args.clear();
            args.extend_from_slice(ready);
        } else {
            let from = Viewpoint { sender, activator: occasion.activator };
            plan = plan.fill(&Lookout { stage: self, scope, from }, occasion, args)?;
        }
        if self.on_delivery.is_some() {
            self.observe(wire, plan, occasion, args)?;
        }
        Ok(plan.member.map(|member| (member, Owner::of(plan))))
    }

    /// Keeps the answers to a parameter's targets, so that they are not searched for each time.
    fn index_lookups<'a>(&mut self, sources: impl Iterator<Item = &'a Source>, scope: Scope) {
        for source in sources {
            if let Source::Lookup(target) = source {
                self.aim(target.as_str(), scope).ok();
            }
        }
    }

    #[inline]
    fn invoke(
        &mut self,
        member: &Member,
        owner: Owner,
        occasion: Occasion<'_>,
        args: &[Value],
    ) -> Result<(), Failure> {
        let Occasion { receiver, activator, .. } = occasion;
        let call = |entity: &mut _, stage: &mut Self| {
            member.call(entity, Some(&mut Ctx::new(stage, receiver, activator)), args)
        };
        match owner {
            Owner::Entity => self.lend(receiver, call).unwrap_or(Ok(())),
            Owner::Builtins => call(&mut *self.registry.builtins.create(), self),
            Owner::NodeProperties => call(&mut *self.registry.node_properties.create(), self),
        }
    }

    #[cold]
    fn observe(
        &self,
        wire: u32,
        plan: &Plan,
        occasion: Occasion<'_>,
        args: &mut [Value],
    ) -> Result<(), Problem> {
        plan.convert(args)?;
        let delivery = Delivery {
            time: Duration::from_nanos(self.queue.now),
            sender: self.wires.ends(wire).sender,
            from: self.sender_label(wire),
            output: self.wires.origin(wire).output.as_deref(),
            receiver: occasion.receiver,
            to: self.label(occasion.receiver).unwrap_or_default(),
            input: &self.action_of(wire).input,
            via: plan.via,
            args,
            activator: occasion.activator.filter(|&node| self.is_alive(node)),
            private: plan.member.is_some_and(Member::is_private),
            stage: self,
        };
        self.on_delivery.iter().for_each(|observer| lock(observer)(&delivery));
        Ok(())
    }
}

/// Whose member a plan calls.
#[derive(Clone, Copy)]
enum Owner {
    Entity,
    Builtins,
    NodeProperties,
}

impl Owner {
    fn of(plan: &Plan) -> Self {
        match (plan.on_node, plan.via) {
            (false, _) => Self::Entity,
            (true, Via::Property) => Self::NodeProperties,
            (true, _) => Self::Builtins,
        }
    }
}

/// The world as one wire sees it.
pub(crate) struct Lookout<'s> {
    pub(crate) stage: &'s Stage,
    pub(crate) scope: Scope,
    pub(crate) from: Viewpoint,
}

impl Facts for Lookout<'_> {
    fn is_alive(&self, node: NodeId) -> bool {
        self.stage.is_alive(node)
    }

    fn holds(&self, node: NodeId, entity: TypeId) -> bool {
        self.stage.class_of(node).is_some_and(|class| class.part(entity).is_some())
    }

    fn position(&self, node: NodeId) -> Vec3 {
        self.stage.position(node).unwrap_or_default()
    }

    fn label(&self, node: NodeId) -> Value {
        let targetname = self.stage.slots.details(node).targetname.clone();
        Value::Text(targetname.unwrap_or_else(|| self.stage.label(node).unwrap_or_default().into()))
    }

    fn first(&self, target: &Target) -> Option<NodeId> {
        self.stage.reach(target.as_str(), self.scope, self.from, |nodes| nodes.iter().next())
    }
}
