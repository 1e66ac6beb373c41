//! Calls the inputs that take no `ctx` and have their arguments at hand.
//!
//! Such an input can change nothing but its own entity. So nothing need be lent, copied or settled,
//! and what was looked up for one call still holds for the next. Whatever these loops stop at is
//! left to `deliver`.

use super::Stage;
use super::action::Action;
use super::pool::{Id, Pool};
use super::queue::{Batch, Record};
use super::slots::Slot;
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
    /// The slot of a record's one receiver, if it is worth starting [`deliver_run`](Self::deliver_run).
    #[inline(always)]
    pub(super) fn starts_run(&self, record: &Record) -> Option<Slot> {
        let wire = &self.wires[record.wire];
        let slot = *self.slots.living(self.index.sole(wire.named)?)?;
        direct(&self.actions, wire.action, slot.class).filter(|_| self.on_delivery.is_none())?;
        Some(slot)
    }

    /// Takes and delivers a batch's next records, while each has one receiver. Gives how many.
    #[inline(never)]
    pub(super) fn deliver_run(&mut self, batch: &mut Batch, first: Slot) -> usize {
        let Self { wires, index, slots, actions, stores, queue, scene, .. } = self;
        let start = batch.taken;
        let failed = stores.open(
            first,
            scene,
            #[inline(always)]
            |mut entities| {
                let (values, mut known) = (&batch.values[..], None);
                let mut next = index.sole(wires[batch.records[start].wire].named);
                let mut records = batch.records[start..].iter();
                while let Some(record) = records.next() {
                    let receiver = next?;
                    // Finding an entity is a long chain of reads, so the next one's begins early.
                    let following = records.as_slice().first();
                    next = following.and_then(|record| index.sole(wires[record.wire].named));
                    let wire = &mut wires[record.wire];
                    if wire.epoch != record.epoch {
                        break;
                    }
                    let slot = *slots.living(receiver)?;
                    let key = (wire.action.number(), slot.class);
                    if !matches!(known, Some((other, _)) if other == key) {
                        known = Some((key, direct(actions, wire.action, slot.class)?));
                    }
                    let (_, (plan, member)) = known?;
                    let args = plan.ready(|| &values[record.values.range()])?;
                    let entity = entities.get_mut(receiver, slot)?;

                    batch.taken += 1;
                    if queue.count_off(wire) {
                        wires.release(record.wire, slots);
                    }
                    if let Err(failure) = member.call(entity, None, args) {
                        return Some((
                            record.wire,
                            receiver,
                            Problem::of_call(member, args, failure),
                        ));
                    }
                }
                None
            },
        );
        if let Some((wire, receiver, problem)) = failed {
            self.report_problem(wire, receiver, &problem);
        }
        batch.taken - start
    }

    /// Calls one record's first receivers, while they are of one class. Gives how many.
    #[inline]
    pub(super) fn call_run(
        &mut self,
        receivers: &[NodeId],
        record: &Record,
        values: &[Value],
    ) -> usize {
        let mut called = 0;
        if let (Some(&first), None) = (self.slots.living(receivers[0]), &self.on_delivery)
            && let Some((plan, member)) =
                direct(&self.actions, self.wires[record.wire].action, first.class)
            && let Some(args) = plan.ready(|| &values[record.values.range()])
            && let Some(failure) = self.stores.open(
                first,
                &mut self.scene,
                #[inline(always)]
                |mut entities| {
                    for &receiver in receivers {
                        let slot = *self
                            .slots
                            .living(receiver)
                            .filter(|slot| slot.class == first.class)?;
                        let entity = entities.get_mut(receiver, slot)?;
                        called += 1;
                        if let Err(failure) = member.call(entity, None, args) {
                            return Some(failure);
                        }
                    }
                    None
                },
            )
        {
            let problem = Problem::of_call(member, args, failure);
            self.report_problem(record.wire, receivers[called - 1], &problem);
        }
        called
    }
}
