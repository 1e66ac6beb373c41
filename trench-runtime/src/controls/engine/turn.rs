use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;

use super::Shared;
use super::slot::Slot;
use crate::controls::action::Origin;
use crate::controls::{Action, Button, Control, Devices};

/// What one player's mappings can reach while they run.
pub(super) struct Turn<'a> {
    pub(super) now: Duration,
    player: usize,
    devices: Devices,
    shared: &'a mut Shared,
}

impl<'a> Turn<'a> {
    #[inline]
    pub(super) fn new(shared: &'a mut Shared, player: usize, devices: Devices) -> Self {
        Self { now: shared.now, player, devices, shared }
    }

    #[inline]
    pub(super) fn position(&self, control: Control) -> f32 {
        self.shared.hardware.position(control, self.devices)
    }

    /// Whether anyone holds it, on any device.
    pub(super) fn is_down(&self, button: Button) -> bool {
        self.shared.hardware.position(button.into(), Devices::ALL) != 0.0
    }

    pub(super) fn last_value(&self, origin: &Origin) -> Vec3 {
        self.shared.outbox.value(self.player, origin.index)
    }

    #[inline]
    pub(super) fn send(&mut self, origin: &Arc<Origin>, value: Vec3) {
        let origin = Arc::clone(origin);
        self.shared.outbox.send(Action { origin, player: self.player, value, time: self.now });
    }

    /// Sees that a slot gets ticks if it needs them.
    #[inline]
    pub(super) fn enlist(&mut self, index: usize, slot: &mut Slot) {
        if !slot.listed && slot.needs_ticks() {
            slot.listed = true;
            self.shared.ticking.push((self.player, index));
        }
    }
}
