//! trench's names for Bevy's buttons and axes.

use bevy_input::gamepad::{GamepadAxis, GamepadButton};
use bevy_input::keyboard::KeyCode;
use bevy_input::mouse::MouseButton;
use foldhash::HashMap;
use trench_runtime::controls::{Axis, Button};

/// Both sides use the W3C's names, so each key is matched by name, once.
#[derive(Default)]
pub(super) struct KeyNames(HashMap<KeyCode, Option<Button>>);

impl KeyNames {
    pub(super) fn get(&mut self, key: KeyCode) -> Option<Button> {
        *self.0.entry(key).or_insert_with(|| format!("{key:?}").parse().ok())
    }
}

pub(super) fn mouse(button: MouseButton) -> Option<Button> {
    Some(match button {
        MouseButton::Left => Button::MouseLeft,
        MouseButton::Right => Button::MouseRight,
        MouseButton::Middle => Button::MouseMiddle,
        MouseButton::Back => Button::MouseBack,
        MouseButton::Forward => Button::MouseForward,
        MouseButton::Other(_) => return None,
    })
}

pub(super) fn pad(button: GamepadButton) -> Option<Button> {
    Some(match button {
        GamepadButton::South => Button::PadSouth,
        GamepadButton::East => Button::PadEast,
        GamepadButton::North => Button::PadNorth,
        GamepadButton::West => Button::PadWest,
        GamepadButton::C => Button::PadC,
        GamepadButton::Z => Button::PadZ,
        GamepadButton::LeftTrigger => Button::PadLeftShoulder,
        GamepadButton::RightTrigger => Button::PadRightShoulder,
        GamepadButton::LeftTrigger2 => Button::PadLeftTrigger,
        GamepadButton::RightTrigger2 => Button::PadRightTrigger,
        GamepadButton::Select => Button::PadSelect,
        GamepadButton::Start => Button::PadStart,
        GamepadButton::Mode => Button::PadMode,
        GamepadButton::LeftThumb => Button::PadLeftStick,
        GamepadButton::RightThumb => Button::PadRightStick,
        GamepadButton::DPadUp => Button::PadUp,
        GamepadButton::DPadDown => Button::PadDown,
        GamepadButton::DPadLeft => Button::PadLeft,
        GamepadButton::DPadRight => Button::PadRight,
        GamepadButton::Other(_) => return None,
    })
}

/// Bevy reports how far a trigger is pulled as the value of a button.
pub(super) fn trigger(button: GamepadButton) -> Option<Axis> {
    match button {
        GamepadButton::LeftTrigger2 => Some(Axis::LeftTrigger),
        GamepadButton::RightTrigger2 => Some(Axis::RightTrigger),
        _ => None,
    }
}

pub(super) fn axis(axis: GamepadAxis) -> Option<Axis> {
    Some(match axis {
        GamepadAxis::LeftStickX => Axis::LeftStickX,
        GamepadAxis::LeftStickY => Axis::LeftStickY,
        GamepadAxis::LeftZ => Axis::LeftZ,
        GamepadAxis::RightStickX => Axis::RightStickX,
        GamepadAxis::RightStickY => Axis::RightStickY,
        GamepadAxis::RightZ => Axis::RightZ,
        GamepadAxis::Other(_) => return None,
    })
}
