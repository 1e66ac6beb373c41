//! Bevy's devices feed the controls.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_input::gamepad::{
    GamepadAxis, GamepadButton, GamepadConnection, GamepadConnectionEvent,
    RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy_input::keyboard::{Key, KeyCode, KeyboardInput};
use bevy_input::mouse::{MouseButton, MouseButtonInput, MouseMotion};
use bevy_input::{ButtonState, InputPlugin};
use bevy_time::{Time, Virtual};
use bevy_window::WindowFocused;
use glam::Vec2;
use trench_bevy::prelude::*;
use trench_runtime::controls::{Bindings, Devices};

use crate::entities::{Journal, NOTHING};
use crate::schedules::{frames, timed};

const BINDINGS: &str = r#"
[[context]]
name = "game"
mapping = [
  { action = "walk", digital = { x = ["KeyA", "KeyD"], y = ["KeyS", "KeyW"] } },
  { action = "steer", analog = "LeftStickX" },
  { action = "brake", analog = "LeftTrigger" },
  { action = "look", delta = "mouse" },
  { action = "jump", button = "Space" },
  { action = "jump", button = "PadSouth" },
  { action = "shoot", button = "MouseLeft" },
  { action = "charge", button = "KeyC", triggers = [{ type = "hold", seconds = 0.25 }] },
  { action = "ring", button = "KeyR", connections = [{ target = "bell", input = "say_who" }] },
  { action = "pause", button = "Escape" },
]

[[context]]
name = "menu"
exclusive = true
"#;

fn app() -> App {
    let mut app = timed(TrenchPlugin::default());
    let mut controls = TrenchControls::new(Bindings::parse(BINDINGS).unwrap());
    controls.push("game").unwrap();
    let record = |mut actions: MessageReader<ActionFired>, mut journal: ResMut<Journal>| {
        let line = |it: &ActionFired| format!("{} {} {}", it.player(), it.name(), it.carried());
        journal.0.extend(actions.read().map(line));
    };
    app.add_plugins(InputPlugin).insert_resource(controls).init_resource::<Journal>();
    app.add_systems(Update, record.before(TrenchSystems::Tick));
    app
}

fn key(app: &mut App, key_code: KeyCode, state: ButtonState) {
    let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
    let event = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
    app.world_mut().write_message(event);
}

fn plug(app: &mut App, pad: Entity, is_in: bool) {
    let connection = match is_in {
        true => {
            GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None }
        }
        false => GamepadConnection::Disconnected,
    };
    let event = GamepadConnectionEvent::new(pad, connection);
    app.world_mut().write_message(event.clone());
    app.world_mut().write_message(RawGamepadEvent::Connection(event));
}

#[test]
fn keys_and_the_mouse_become_actions_even_within_one_frame() {
    let mut app = app();
    key(&mut app, KeyCode::Space, ButtonState::Pressed);
    key(&mut app, KeyCode::Space, ButtonState::Released);
    app.world_mut().write_message(MouseMotion { delta: Vec2::new(3.0, -4.0) });
    let (state, window) = (ButtonState::Pressed, Entity::PLACEHOLDER);
    app.world_mut().write_message(MouseButtonInput { button: MouseButton::Left, state, window });
    assert_eq!(frames(&mut app, 1), ["0 jump true", "0 look 3 -4 0", "0 shoot true"]);
}

#[test]
fn losing_focus_ends_what_is_held() {
    let mut app = app();
    key(&mut app, KeyCode::KeyW, ButtonState::Pressed);
    app.world_mut().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    assert_eq!(frames(&mut app, 1), ["0 walk 0 1 0", "0 walk 0 0 0"]);
}

#[test]
fn controls_follow_real_time_while_the_game_is_paused() {
    let mut app = app();
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    key(&mut app, KeyCode::KeyC, ButtonState::Pressed);
    assert_eq!(frames(&mut app, 3), NOTHING);
    assert_eq!(frames(&mut app, 1), ["0 charge true"]);
}

#[test]
fn an_observer_of_actions_can_open_a_menu() {
    let mut app = app();
    app.add_observer(|action: On<ActionFired>, mut controls: ResMut<TrenchControls>| {
        if action.name() == "pause" {
            controls.push("menu").unwrap();
        }
    });
    key(&mut app, KeyCode::KeyW, ButtonState::Pressed);
    key(&mut app, KeyCode::Escape, ButtonState::Pressed);
    assert_eq!(frames(&mut app, 2), ["0 walk 0 1 0", "0 pause true", "0 walk 0 0 0"]);
}

#[test]
fn a_mappings_connections_arrive_in_the_same_frame() {
    let mut app = app();
    let hero = app.world_mut().spawn(Name::new("hero")).id();
    app.world_mut().resource_mut::<TrenchControls>().player_mut(0).set_node(NodeId::from(hero));
    key(&mut app, KeyCode::KeyR, ButtonState::Pressed);
    assert_eq!(frames(&mut app, 1), ["0 ring true", "hero"]);
}

#[test]
fn each_pad_feeds_its_own_player_until_it_is_unplugged() {
    let mut app = app();
    let mut controls = app.world_mut().resource_mut::<TrenchControls>();
    controls.player_mut(0).set_devices(Devices::pad(0));
    let second = controls.add_player(Devices::pad(1));
    controls.player_mut(second).push("game").unwrap();
    let [a, b, c] = [(); 3].map(|()| app.world_mut().spawn_empty().id());
    plug(&mut app, a, true);
    plug(&mut app, b, true);
    app.update();

    app.world_mut().write_message_batch::<RawGamepadEvent>([
        RawGamepadButtonChangedEvent::new(b, GamepadButton::South, 1.0).into(),
        RawGamepadButtonChangedEvent::new(b, GamepadButton::LeftTrigger2, 1.0).into(),
        RawGamepadAxisChangedEvent::new(a, GamepadAxis::LeftStickX, -1.0).into(),
    ]);
    assert_eq!(frames(&mut app, 1), ["1 jump true", "1 brake 1", "0 steer -1"]);
    plug(&mut app, a, false);
    plug(&mut app, c, true);
    assert_eq!(frames(&mut app, 1), ["0 steer 0"]);
    let controls = app.world().resource::<TrenchControls>();
    assert_eq!([a, b, c].map(|pad| controls.pad_number(pad)), [None, Some(1), Some(0)]);
}
