//! Reads the messages of Bevy's devices as trench's inputs.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_input::ButtonState;
use bevy_input::gamepad::GamepadEvent;
use bevy_input::keyboard::KeyboardInput;
use bevy_input::mouse::{MouseButtonInput, MouseMotion, MouseScrollUnit, MouseWheel};
use bevy_window::{CursorMoved, WindowFocused};
use glam::Vec2;
use trench_runtime::controls::{Button, Input};

use super::names::{self, KeyNames};

/// A touchpad scrolls by pixels, and a wheel by lines.
const PIXELS_PER_LINE: f32 = 100.0;

#[derive(SystemParam)]
pub(super) struct DeviceEvents<'w, 's> {
    keys: MessageReader<'w, 's, KeyboardInput>,
    clicks: MessageReader<'w, 's, MouseButtonInput>,
    motion: MessageReader<'w, 's, MouseMotion>,
    wheel: MessageReader<'w, 's, MouseWheel>,
    cursor: MessageReader<'w, 's, CursorMoved>,
    pads: MessageReader<'w, 's, GamepadEvent>,
    focus: MessageReader<'w, 's, WindowFocused>,
    key_names: Local<'s, KeyNames>,
}

impl DeviceEvents<'_, '_> {
    /// Lets an app do without `InputPlugin` or `WindowPlugin`.
    pub(super) fn register(app: &mut App) {
        app.add_message::<KeyboardInput>()
            .add_message::<MouseButtonInput>()
            .add_message::<MouseMotion>()
            .add_message::<MouseWheel>()
            .add_message::<CursorMoved>()
            .add_message::<GamepadEvent>()
            .add_message::<WindowFocused>();
    }

    /// Hands on the frame's inputs, each with the number of its pad.
    pub(super) fn read(&mut self, pads: &mut PadNumbers, mut handle: impl FnMut(u32, Input)) {
        // Bevy keeps no order between kinds of message. A blur goes first if the focus came back,
        // and otherwise last, so that no press of this frame is left held.
        let (mut lost, mut regained) = (false, false);
        for event in self.focus.read() {
            (lost, regained) = (lost || !event.focused, event.focused);
        }
        if lost && regained {
            handle(0, Input::Blur);
        }
        self.read_keyboard_and_mouse(|input| handle(0, input));
        for event in self.pads.read() {
            read_pad(event, pads, &mut handle);
        }
        if lost && !regained {
            handle(0, Input::Blur);
        }
    }

    /// The cursor comes before the clicks, and keys too, since they may gate a click.
    fn read_keyboard_and_mouse(&mut self, mut handle: impl FnMut(Input)) {
        let keys = self.keys.read().filter(|event| !event.repeat);
        keys.filter_map(|event| Some(input(self.key_names.get(event.key_code)?, event.state)))
            .for_each(&mut handle);
        self.cursor.read().for_each(|event| handle(Input::Cursor(event.position)));
        self.motion.read().for_each(|event| handle(Input::Motion(event.delta)));
        for event in self.wheel.read() {
            let per_line = match event.unit {
                MouseScrollUnit::Line => 1.0,
                MouseScrollUnit::Pixel => PIXELS_PER_LINE,
            };
            handle(Input::Wheel(Vec2::new(event.x, event.y) / per_line));
        }
        let clicks = self.clicks.read();
        clicks
            .filter_map(|event| Some(input(names::mouse(event.button)?, event.state)))
            .for_each(handle);
    }
}

fn read_pad(event: &GamepadEvent, pads: &mut PadNumbers, mut handle: impl FnMut(u32, Input)) {
    match event {
        GamepadEvent::Connection(event) if event.connected() => _ = pads.number(event.gamepad),
        GamepadEvent::Connection(event) => {
            if let Some(pad) = pads.remove(event.gamepad) {
                handle(pad, Input::Unplug);
            }
        }
        GamepadEvent::Button(event) => {
            let pad = pads.number(event.entity);
            let pull = names::trigger(event.button).map(|axis| Input::Axis(axis, event.value));
            let press = names::pad(event.button).map(|button| input(button, event.state));
            pull.into_iter().chain(press).for_each(|input| handle(pad, input));
        }
        GamepadEvent::Axis(event) => {
            if let Some(axis) = names::axis(event.axis) {
                handle(pads.number(event.entity), Input::Axis(axis, event.value));
            }
        }
    }
}

fn input(button: Button, state: ButtonState) -> Input {
    if state.is_pressed() { Input::Press(button) } else { Input::Release(button) }
}

/// The pad entity that has each number.
#[derive(Debug, Default)]
pub(super) struct PadNumbers(Vec<Option<Entity>>);

impl PadNumbers {
    pub(super) fn get(&self, pad: Entity) -> Option<u32> {
        self.place_of(Some(pad))
    }

    /// Gives a pad a number if it has none.
    fn number(&mut self, pad: Entity) -> u32 {
        let number = self.get(pad).or_else(|| self.place_of(None)).unwrap_or_else(|| {
            self.0.push(None);
            self.0.len() as u32 - 1
        });
        self.0[number as usize] = Some(pad);
        number
    }

    fn remove(&mut self, pad: Entity) -> Option<u32> {
        self.get(pad).inspect(|&number| self.0[number as usize] = None)
    }

    fn place_of(&self, holder: Option<Entity>) -> Option<u32> {
        (0..).zip(&self.0).find_map(|(number, other)| (*other == holder).then_some(number))
    }
}
