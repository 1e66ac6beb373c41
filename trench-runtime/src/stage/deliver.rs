//! Makes one delivery: finds its receivers, and calls each by its class's plan.

use std::any::TypeId;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;

use super::aim::Aim;
use super::few::Snapshot;
use super::queue::{Batch, Record};
use super::slots::Scope;
use super::wires::Ends;
use super::{Stage, Viewpoint, lock};
use crate::builtins::{Builtins, NodeProperties};
use crate::plan::{Facts, Occasion, Plan, Problem, Source};
use crate::registry::Member;
use crate::{Ctx, Delivery, NodeId, Target, Value, Via};

impl Stage {
    /// Takes and delivers a batch's next record. Gives the number of receivers.
    #[inline]
    pub(super) fn deliver_next(&mut self, batch: &mut Batch) -> usize {
        let record = &batch.records[batch.taken];
        batch.taken += 1;
        if record.is_cancelled(&self.wires) {
            return 0;
        }
        self.wires.current = Some(record.wire);
        if self.queue.count_off(&mut self.wires[record.wire]) {
            self.wires.release(record.wire, &mut self.slots);
        }
        let Some(sole) = self.index.sole(self.wires[record.wire].named) else {
            return self.deliver(record, &batch.values);
        };
        self.call(sole, record, &batch.values);
        1
    }

    /// `values` are those of the record's whole batch.
    #[inline(never)]
    fn deliver(&mut self, record: &Record, values: &[Value]) -> usize {
        let Record { wire, activator, .. } = *record;
        let Ends { sender, aim, .. } = *self.wires.ends(wire);
        let receivers = self.receivers(aim, Viewpoint { sender, activator });
        if let (Snapshot::None, Aim::Named(_) | Aim::Path(_)) = (&receivers, aim) {
            self.report_no_target(wire);
        }
        let mut rest = receivers.as_slice();
        while let [receiver, ..] = *rest {
            let called = self.call_run(rest, record, values);
            if called == 0 {
                self.call(receiver, record, values);
            }
            rest = &rest[called.max(1)..];
        }
        receivers.as_slice().len()
    }

    /// Calls any input of any receiver.
    #[inline(never)]
    fn call(&mut self, receiver: NodeId, record: &Record, values: &[Value]) {
        if !self.adopt(receiver) {
            return;
        }
        let (wire, carried) = (record.wire, &values[record.values.range()]);
        let occasion = Occasion { receiver, activator: record.activator, carried };
        let planned = Arc::clone(self.plan(self.wires[wire].action, self.slots[receiver].class));
        match &*planned {
            Ok(plan) => match plan.ready(|| carried).filter(|_| self.on_delivery.is_none()) {
                Some(args) => self.invoke(wire, plan, occasion, args),
                None => self.fill_and_invoke(wire, plan, occasion),
            },
            Err(problem) => self.report_problem(wire, receiver, problem),
        }
        self.settle();
    }

    #[inline(never)]
    fn fill_and_invoke(&mut self, wire: u32, plan: &Plan, occasion: Occasion<'_>) {
        let Ends { sender, scope, .. } = *self.wires.ends(wire);
        if plan.looks_up {
            self.index_lookups(&plan.sources, scope);
        }
        let mut args = std::mem::take(&mut self.args);
        let from = Viewpoint { sender, activator: occasion.activator };
        let filled = plan.fill(&Lookout { stage: self, scope, from }, occasion, &mut args);
        let observed = filled.and_then(|plan| match self.on_delivery {
            Some(_) => self.observe(wire, plan, occasion, &mut args).map(|()| plan),
            None => Ok(plan),
        });
        match observed {
            Ok(plan) => self.invoke(wire, plan, occasion, &args),
            Err(problem) => self.report_problem(wire, occasion.receiver, &problem),
        }
        self.args = args;
    }

    /// Keeps the answers to a parameter's targets, so that they are not searched for each time.
    pub(crate) fn index_lookups(&mut self, sources: &[Source], scope: Scope) {
        for source in sources {
            if let Source::Lookup(target) = source {
                self.aim(target.as_str(), scope).ok();
            }
        }
    }

    #[inline(always)]
    fn invoke(&mut self, wire: u32, plan: &Plan, occasion: Occasion<'_>, args: &[Value]) {
        // A stand-in has nothing to call.
        let Some(member) = plan.member else { return };
        let Occasion { receiver, activator, .. } = occasion;
        let call = |entity: &mut _, stage: &mut Self| {
            member.call(entity, Some(&mut Ctx::new(stage, receiver, activator)), args)
        };
        let outcome = match (plan.on_node, plan.via) {
            _ if plan.direct.is_some() => {
                self.entity_mut(receiver).map_or(Ok(()), |entity| member.call(entity, None, args))
            }
            (false, _) => self.lend(receiver, call).unwrap_or(Ok(())),
            (true, Via::Property) => call(&mut NodeProperties, self),
            (true, _) => call(&mut Builtins, self),
        };
        if let Err(failure) = outcome {
            self.report_problem(wire, receiver, &Problem::of_call(member, args, failure));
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
