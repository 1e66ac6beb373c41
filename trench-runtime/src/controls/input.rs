//! What the host reports, and what is held as a result.

use glam::Vec2;
use smallvec::SmallVec;

use super::set::ControlSet;
use super::{Axis, Button, Control, Device};

/// Something that happened to a device.
///
/// One with a number that is not finite is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A button went down. A press of one that is already down, as in key repeat, is ignored.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// An axis of a pad is now here, from -1 to 1.
    Axis(Axis, f32),
    /// The mouse moved this far.
    Motion(Vec2),
    /// The wheel turned this far.
    Wheel(Vec2),
    /// The cursor is now here.
    Cursor(Vec2),
    /// The window lost focus, which ends every control.
    Blur,
    /// The pad was unplugged, which ends its controls.
    Unplug,
}

/// The devices that a player uses. Several players may use the same one.
///
/// ```
/// # use trench_runtime::controls::{Devices, Pads};
/// let first = Devices { pads: Pads::One(0), ..Devices::ALL };
/// let second = Devices::pad(1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Devices {
    /// Whether the keyboard is one.
    pub keyboard: bool,
    /// Whether the mouse is one.
    pub mouse: bool,
    /// Which pads are.
    pub pads: Pads,
}

/// The pads that a player uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pads {
    /// No pad.
    None,
    /// The pad with this number.
    One(u32),
    /// Every pad. A button is held if it is on any, and an axis is where it is pushed furthest.
    Any,
}

impl Devices {
    /// The keyboard, the mouse and every pad.
    pub const ALL: Self = Self { keyboard: true, mouse: true, pads: Pads::Any };
    /// The keyboard and the mouse.
    pub const KEYBOARD_AND_MOUSE: Self = Self { pads: Pads::None, ..Self::ALL };
    /// No device, for a bot or for a player who has left.
    pub const NONE: Self = Self { keyboard: false, mouse: false, pads: Pads::None };

    /// One pad alone.
    pub const fn pad(pad: u32) -> Self {
        Self { pads: Pads::One(pad), ..Self::NONE }
    }

    /// Whether `device` is among them.
    #[inline]
    pub fn contains(self, device: Device) -> bool {
        match device {
            Device::Keyboard => self.keyboard,
            Device::Mouse => self.mouse,
            Device::Pad(pad) => self.pads == Pads::Any || self.pads == Pads::One(pad),
        }
    }
}

/// Where every button and axis is, whatever the contexts.
#[derive(Default)]
pub(super) struct Hardware {
    /// The keyboard's and the mouse's.
    buttons: ControlSet,
    pads: SmallVec<[Pad; 8]>,
}

#[derive(Default)]
struct Pad {
    number: u32,
    buttons: ControlSet,
    axes: [f32; Axis::ALL.len()],
}

impl Hardware {
    /// Returns whether the button was not there already.
    #[inline]
    pub(super) fn set_button(&mut self, device: Device, button: Button, down: bool) -> bool {
        match device {
            Device::Pad(pad) => self.pad(pad).buttons.set(button.into(), down),
            _ => self.buttons.set(button.into(), down),
        }
    }

    pub(super) fn set_axis(&mut self, pad: u32, axis: Axis, position: f32) {
        self.pad(pad).axes[axis as usize] = position;
    }

    pub(super) fn unplug(&mut self, number: u32) {
        self.pads.retain(|pad| pad.number != number);
    }

    pub(super) fn release_all(&mut self) {
        self.buttons = ControlSet::default();
        self.pads.clear();
    }

    /// Where a control is for the player with these devices. What cannot be held is at zero.
    pub(super) fn position(&self, control: Control, devices: Devices) -> f32 {
        let mut pads = self.pads.iter().filter(|pad| devices.contains(Device::Pad(pad.number)));
        match (control, control.device(0)) {
            (Control::Axis(axis), _) => {
                let positions = pads.map(|pad| pad.axes[axis as usize]);
                positions.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
            }
            (_, Device::Pad(_)) => pads.any(|pad| pad.buttons.contains(control)).into(),
            (_, device) => (devices.contains(device) && self.buttons.contains(control)).into(),
        }
    }

    fn pad(&mut self, number: u32) -> &mut Pad {
        let index = self.pads.iter().position(|pad| pad.number == number).unwrap_or_else(|| {
            self.pads.push(Pad { number, ..Pad::default() });
            self.pads.len() - 1
        });
        &mut self.pads[index]
    }
}
