//! Which of a player's mappings each control reaches.

use super::slot::Slot;
use crate::controls::Control;

/// Why a slot hears of a control, in the order that it does.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// The control may close its gate. Zeros go first, so that an action that passes from one
    /// mapping to another ends up with the other's value.
    Closes,
    /// Its source has the control, at the places whose bits are set.
    Reads(u8),
    /// The control may open its gate.
    Opens,
}

#[derive(Clone, Copy)]
pub(super) struct Route {
    control: u16,
    pub(super) role: Role,
    pub(super) slot: usize,
}

pub(super) struct Routes {
    /// Sorted by control.
    routes: Vec<Route>,
    /// Where each control's routes begin.
    starts: Box<[u32; Control::COUNT + 1]>,
}

impl Routes {
    pub(super) fn new() -> Self {
        Self { routes: Vec::new(), starts: Box::new([0; Control::COUNT + 1]) }
    }

    #[inline]
    pub(super) fn of(&self, control: Control) -> &[Route] {
        let index = control.index();
        &self.routes[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// Routes each control to the slots that own it, which hear of it in the order given.
    pub(super) fn rebuild<'a>(&mut self, slots: impl Iterator<Item = (usize, &'a Slot)>) {
        self.routes.clear();
        for (index, slot) in slots.filter(|(_, slot)| slot.owned != 0) {
            let mut add = |control: Control, role| {
                self.routes.push(Route { control: control.index() as u16, role, slot: index });
            };
            let controls = slot.source.controls().zip(0_u8..);
            for (control, place) in controls.clone() {
                let same = controls.clone().filter(|&(other, _)| other == control);
                let places = same.fold(0, |places, (_, place)| places | 1 << place) & slot.owned;
                // A control that stands in two places is still one event.
                if places.trailing_zeros() == u32::from(place) {
                    add(control, Role::Reads(places));
                }
            }
            for control in slot.gate.controls().filter(|_| slot.follows_gate()) {
                add(control, Role::Closes);
                add(control, Role::Opens);
            }
        }
        self.routes.sort_by_key(|route| {
            let rank = match route.role {
                Role::Closes => 0,
                Role::Reads(_) => 1,
                Role::Opens => 2,
            };
            (route.control, rank)
        });
        let mut start = 0;
        for (control, entry) in (0..).zip(self.starts.iter_mut()) {
            start +=
                self.routes[start..].iter().take_while(|route| route.control < control).count();
            *entry = start as u32;
        }
    }
}
