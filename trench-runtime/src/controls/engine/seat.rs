//! One player's contexts, and the mappings in them.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use glam::Vec2;

use super::Turn;
use super::routes::{Role, Routes};
use super::slot::Slot;
use crate::controls::action::Origin;
use crate::controls::set::ControlSet;
use crate::controls::{Button, Context, Control, Device, Devices, InputEvent};

pub(super) struct Seat {
    pub(super) devices: Devices,
    /// The contexts pushed, the top one last.
    pub(super) stack: Vec<Layer>,
    /// Those that have been removed. They keep their slots, and so their cooldowns.
    shelved: Vec<Layer>,
    pub(super) slots: Vec<Slot>,
    routes: Routes,
    /// Buttons, still down, that fired an action before the stack changed, each with the context
    /// where it did. No other context takes one up as part of an axis.
    spent: Vec<(Button, usize)>,
    /// When each context's action is ready again, from before the bindings changed.
    cooldowns: HashMap<(usize, usize), Duration>,
}

/// A context as one player has it.
pub(super) struct Layer {
    /// Its place in the bindings.
    pub(super) context: usize,
    exclusive: bool,
    slots: Range<usize>,
}

impl Seat {
    pub(super) fn new(devices: Devices) -> Self {
        let (stack, shelved, slots, spent, cooldowns) = Default::default();
        Self { devices, stack, shelved, slots, routes: Routes::new(), spent, cooldowns }
    }

    /// An empty seat for other bindings, in which `moved` gives each context's new place.
    pub(super) fn renewed(&self, moved: impl Fn(usize) -> Option<usize>) -> Self {
        let running = self.stack.iter().chain(&self.shelved).flat_map(|layer| {
            let slots = self.slots[layer.slots.clone()].iter();
            let cooling = slots.filter_map(|slot| Some((slot.origin.index, slot.gate.cooling()?)));
            cooling.map(|(action, ready_at)| ((layer.context, action), ready_at))
        });
        let cooldowns =
            (self.cooldowns.iter().map(|(&key, &ready_at)| (key, ready_at)).chain(running))
                .filter_map(|((context, action), ready_at)| {
                    Some(((moved(context)?, action), ready_at))
                });
        // A button that was spent in a context that has gone is spent for all the others.
        let spent =
            self.spent.iter().map(|&(button, at)| (button, moved(at).unwrap_or(usize::MAX)));
        Self { spent: spent.collect(), cooldowns: cooldowns.collect(), ..Self::new(self.devices) }
    }

    /// Whether an event can matter to it.
    #[inline]
    pub(super) fn hears(&self, event: &InputEvent) -> bool {
        self.devices.contains(event.device)
            && !(self.routes.of(event.control).is_empty() && self.spent.is_empty())
    }

    #[inline]
    pub(super) fn handle(&mut self, event: &InputEvent, mut reading: Vec2, turn: &mut Turn) {
        if let Device::Pad(_) = event.device {
            let position = turn.position(event.control);
            if matches!(event.control, Control::Button(_)) && position != reading.x {
                // Another of the player's pads still holds it.
                return;
            }
            reading.x = position;
        }
        if !self.spent.is_empty() {
            self.spent.retain(|&(button, _)| Control::Button(button) != event.control);
        }
        for route in self.routes.of(event.control) {
            let slot = &mut self.slots[route.slot];
            match route.role {
                Role::Closes => slot.let_go(turn),
                Role::Reads(places) => slot.handle(places, reading, event, turn),
                Role::Opens => slot.catch_up(turn),
            }
            turn.enlist(route.slot, slot);
        }
    }

    /// Puts a context on top. [`Self::restack`] must follow.
    pub(super) fn raise(&mut self, index: usize, context: &Context, origins: &[Arc<Origin>]) {
        let layer = (take(&mut self.stack, index).or_else(|| take(&mut self.shelved, index)))
            .unwrap_or_else(|| {
                let start = self.slots.len();
                let mappings = context.mappings.iter().zip(origins);
                self.slots.extend(mappings.map(|(mapping, origin)| Slot::new(mapping, origin)));
                for slot in &mut self.slots[start..] {
                    if let Some(&ready_at) = self.cooldowns.get(&(index, slot.origin.index)) {
                        slot.gate.cool_until(ready_at);
                    }
                }
                Layer {
                    context: index,
                    exclusive: context.exclusive,
                    slots: start..self.slots.len(),
                }
            });
        self.stack.push(layer);
    }

    /// Takes a context off, and returns whether it was there. [`Self::restack`] must follow.
    pub(super) fn shelve(&mut self, context: usize) -> bool {
        take(&mut self.stack, context).map(|layer| self.shelved.push(layer)).is_some()
    }

    /// Takes every context off. [`Self::restack`] must follow.
    pub(super) fn shelve_all(&mut self) {
        self.shelved.append(&mut self.stack);
    }

    /// Gives each control to its owners, and restarts every mapping.
    pub(super) fn restack(&mut self, turn: &mut Turn) {
        self.slots.iter_mut().for_each(|slot| slot.owned = 0);
        let mut taken = ControlSet::default();
        for layer in in_force(&self.stack) {
            let slots = &mut self.slots[layer.slots.clone()];
            for slot in &mut *slots {
                for (place, control) in slot.source.controls().enumerate() {
                    slot.owned |=
                        u8::from(control.is_shared() || !taken.contains(control)) << place;
                }
            }
            let takers = slots.iter().filter(|slot| !slot.passthrough);
            taken.extend(takers.flat_map(|slot| slot.source.controls()));
        }
        let order = in_force(&self.stack).flat_map(|layer| layer.slots.clone());
        self.routes.rebuild(order.map(|index| (index, &self.slots[index])));
        self.restart(turn, |_, _| true);
    }

    /// Restarts some mappings, and delivers first the zeros and then the values that follow.
    pub(super) fn restart(&mut self, turn: &mut Turn, which: impl Fn(&Slot, &Turn) -> bool) {
        for layer in self.stack.iter().chain(&self.shelved) {
            let buttons = self.slots[layer.slots.clone()].iter().filter_map(Slot::spent_button);
            self.spent.extend(buttons.map(|button| (button, layer.context)));
        }
        self.spent.sort_unstable();
        self.spent.dedup();
        self.spent.retain(|&(button, _)| turn.is_down(button));

        let mut restarted = Vec::new();
        for layer in self.shelved.iter().chain(self.stack.iter().rev()) {
            let is_spent = |control| {
                (self.spent.iter()).any(|&(button, context)| {
                    Control::Button(button) == control && context != layer.context
                })
            };
            for index in layer.slots.clone() {
                let slot = &mut self.slots[index];
                if which(slot, turn) {
                    slot.restart(turn, is_spent);
                    restarted.push(index);
                }
                slot.let_go(turn);
            }
        }
        for index in restarted {
            self.slots[index].resume(turn);
            turn.enlist(index, &mut self.slots[index]);
        }
    }

    /// The topmost mapping in force of an action. One with connections comes before one without.
    pub(super) fn origin_of(&self, action: usize) -> Option<&Arc<Origin>> {
        let slots = in_force(&self.stack).flat_map(|layer| &self.slots[layer.slots.clone()]);
        let origins = slots.map(|slot| &slot.origin).filter(|origin| origin.index == action);
        origins.min_by_key(|origin| origin.connections.is_empty())
    }
}

/// The layers that no exclusive one hides, from the top down.
fn in_force(stack: &[Layer]) -> impl Iterator<Item = &Layer> {
    stack[stack.iter().rposition(|layer| layer.exclusive).unwrap_or(0)..].iter().rev()
}

fn take(layers: &mut Vec<Layer>, context: usize) -> Option<Layer> {
    layers.iter().position(|layer| layer.context == context).map(|place| layers.remove(place))
}
