//! Calls the inputs that take no `ctx` and have their arguments at hand.
//!
//! Such an input can change nothing but its own entity. So nothing need be lent, copied or settled,
//! and what was looked up for one call still holds for the next. Whatever these loops stop at is
//! left to `deliver`.

use super::Stage;
use super::action::Action;
use super::pool::{Id, Pool};
use super::queue::{Batch, Record};
use crate::plan::{Plan, Problem};
use crate::registry::{ClassId, Member};
use crate::{NodeId, Value};

#[inline(always)]
fn direct(
    actions: &Pool<Action>,
    action: Id<Action>,
    class: ClassId,
) -> Option<(&Plan, &'static Member)> {
    let plan = Result::as_ref(actions[action].plan(class)?).ok()?;
    Some((plan, plan.direct?))
}

impl Stage {
    /// Takes and delivers a batch's next records, while each has one receiver. Gives how many.
    #[inline(never)]
    pub(super) fn deliver_directly(&mut self, batch: &mut Batch) -> usize {
        let Self { wires, index, slots, actions, stores, queue, scene, on_delivery: None, .. } =
            self
        else {
            return 0;
        };
        let (first, values) = (batch.taken, &batch.values[..]);
        let mut known = None;
        for record in &batch.records[first..] {
            let wire = &mut wires[record.wire];
            if wire.epoch != record.epoch {
                break;
            }
            let Some(receiver) = index.sole(wire.named) else { break };
            let Some(&slot) = slots.living(receiver) else { break };
            let key = (wire.action.number(), slot.class);
            if !matches!(known, Some((other, _)) if other == key) {
                known = direct(actions, wire.action, slot.class).map(|found| (key, found));
            }
            let Some((_, (plan, member))) = known else { break };
            let Some(args) = plan.ready(|| &values[record.values.range()]) else { break };
            let Some(entity) = stores.entity_mut(receiver, slot, scene) else { break };

            batch.taken += 1;
            if queue.count_off(wire) {
                wires.release(record.wire, slots);
            }
            if let Err(failure) = member.call(entity, None, args) {
                let problem = Problem::of_call(member, args, failure);
                self.report_problem(record.wire, receiver, &problem);
                break;
            }
        }
        batch.taken - first
    }

    /// Calls one record's first receivers, while they are of one class. Gives how many.
    #[inline]
    pub(super) fn call_directly(
        &mut self,
        receivers: &[NodeId],
        record: &Record,
        values: &[Value],
    ) -> usize {
        let mut called = 0;
        if let (Some(first), None) = (self.slots.living(receivers[0]), &self.on_delivery)
            && let Some((plan, member)) =
                direct(&self.actions, self.wires[record.wire].action, first.class)
            && let Some(args) = plan.ready(|| &values[record.values.range()])
        {
            while let Some(&receiver) = receivers.get(called)
                && let Some(&slot) =
                    self.slots.living(receiver).filter(|slot| slot.class == first.class)
                && let Some(entity) = self.stores.entity_mut(receiver, slot, &mut self.scene)
            {
                called += 1;
                if let Err(failure) = member.call(entity, None, args) {
                    let problem = Problem::of_call(member, args, failure);
                    self.report_problem(record.wire, receiver, &problem);
                    break;
                }
            }
        }
        called
    }
}
