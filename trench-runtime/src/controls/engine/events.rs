//! Feeding [`Controls`] with events and time.

use std::time::Duration;

use glam::Vec2;

use super::{Controls, Turn};
use crate::controls::{Control, Input, InputEvent};

impl Controls {
    /// Takes an event that happened at `now`. A pad's event counts as pad 0's.
    ///
    /// `now` is real time from any start, and goes on while the game is paused. A time before
    /// the latest one given counts as that one.
    #[inline]
    pub fn handle(&mut self, input: Input, now: Duration) {
        self.handle_pad(0, input, now);
    }

    /// As [`handle`](Self::handle), for the pad with the number `pad`.
    pub fn handle_pad(&mut self, pad: u32, input: Input, now: Duration) {
        self.advance(now);
        let hardware = &mut self.shared.hardware;
        let (control, reading) = match input {
            Input::Press(button) | Input::Release(button) => {
                let (control, down) = (Control::Button(button), matches!(input, Input::Press(_)));
                if !hardware.set_button(control.device(pad), button, down) {
                    return;
                }
                (control, Vec2::new(down.into(), 0.0))
            }
            Input::Axis(axis, position) if position.is_finite() => {
                hardware.set_axis(pad, axis, position.clamp(-1.0, 1.0));
                (Control::Axis(axis), Vec2::ZERO)
            }
            Input::Motion(by) if by.is_finite() && by != Vec2::ZERO => (Control::Motion, by),
            Input::Wheel(by) if by.is_finite() && by != Vec2::ZERO => (Control::Wheel, by),
            Input::Cursor(at) if at.is_finite() => (Control::Cursor, at),
            Input::Blur => return self.blur(),
            Input::Unplug => return self.unplug(pad),
            Input::Axis(..) | Input::Motion(_) | Input::Wheel(_) | Input::Cursor(_) => return,
        };
        let event = InputEvent { device: control.device(pad), control, time: self.shared.now };
        for (player, seat) in self.seats.iter_mut().enumerate() {
            if seat.hears(&event) {
                seat.handle(
                    &event,
                    reading,
                    &mut Turn::new(&mut self.shared, player, seat.devices),
                );
            }
        }
    }

    /// Lets time pass. Call it once a frame, after that frame's events.
    ///
    /// It fires the holds and pulses that are due, and gives a zero to the mouse's motion if none
    /// has come since the last tick.
    #[inline]
    pub fn tick(&mut self, now: Duration) {
        self.advance(now);
        if !self.shared.ticking.is_empty() {
            self.tick_slots();
        }
    }

    /// Whether a trigger is waiting for a moment to come, as a hold is until it fires.
    pub fn is_waiting(&self) -> bool {
        let mut ticking = self.shared.ticking.iter();
        ticking.any(|&(player, index)| self.seats[player].slots[index].is_waiting())
    }

    fn tick_slots(&mut self) {
        let mut ticking = std::mem::take(&mut self.shared.ticking);
        ticking.retain(|&(player, index)| {
            let seat = &mut self.seats[player];
            let slot = &mut seat.slots[index];
            slot.tick(&mut Turn::new(&mut self.shared, player, seat.devices));
            slot.listed = slot.needs_ticks();
            slot.listed
        });
        self.shared.ticking = ticking;
    }

    #[inline]
    fn advance(&mut self, now: Duration) {
        self.shared.now = self.shared.now.max(now);
    }

    fn blur(&mut self) {
        self.shared.hardware.release_all();
        for player in 0..self.seats.len() {
            let (seat, mut turn) = self.turn(player);
            seat.restart(&mut turn, |_, _| true);
        }
    }

    fn unplug(&mut self, pad: u32) {
        self.shared.hardware.unplug(pad);
        for player in 0..self.seats.len() {
            let (seat, mut turn) = self.turn(player);
            seat.restart(&mut turn, |slot, turn| slot.was_using(pad, turn));
        }
    }
}
