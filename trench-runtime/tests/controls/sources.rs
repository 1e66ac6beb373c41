use trench_runtime::Vec2;
use trench_runtime::controls::Button::*;
use trench_runtime::controls::{Axis, Button, Control, Input};

use crate::rig::*;

#[test]
fn a_button_fires_on_its_press_alone() {
    for button in [Space, MouseLeft, PadSouth] {
        let mut rig = Rig::new(&[&format!("action = 'go', button = '{button}'")]);
        assert_eq!(rig.click(KeyQ), NOTHING);
        assert_eq!(rig.press(button), ["go true"]);
        assert_eq!(rig.release(button), NOTHING);
    }
}

#[test]
fn pairs_of_keys_make_axes_and_opposites_cancel() {
    let mut rig = Rig::new(&[MOVE, "action = 'lean', digital = ['KeyQ', 'KeyE']"]);
    assert_eq!(rig.press(KeyW), ["move 0 1 0"]);
    assert_eq!(rig.press(KeyA), ["move -1 1 0"]);
    assert_eq!(rig.press(KeyD), ["move 0 1 0"]);
    assert_eq!(rig.release(KeyA), ["move 1 1 0"]);
    assert_eq!(rig.click(KeyQ), ["lean -1", "lean 0"]);
}

#[test]
fn a_key_on_both_axes_is_one_event() {
    let mut rig =
        Rig::new(&["action = 'go', digital = { x = ['KeyA', 'KeyE'], y = ['KeyS', 'KeyE'] }"]);
    assert_eq!(rig.click(KeyE), ["go 1 1 0", "go 0 0 0"]);
}

#[test]
fn a_stick_keeps_one_axis_while_the_other_moves() {
    let mut rig = Rig::new(&["action = 'move', analog = ['LeftStickX', 'LeftStickY']"]);
    assert_eq!(rig.stick(0.5), ["move 0.5 0 0"]);
    assert_eq!(rig.stick(0.5), NOTHING);
    assert_eq!(rig.send(Input::Axis(Axis::LeftStickY, -7.0)), ["move 0.5 -1 0"]);
}

#[test]
fn key_repeat_and_stray_releases_are_ignored() {
    let mut rig = Rig::new(&[&space("'continuous', 'on_key_up'")]);
    assert_eq!(rig.release(Space), NOTHING);
    assert_eq!(rig.press(Space), ["a true"]);
    assert_eq!(rig.press(Space), NOTHING);
}

#[test]
fn a_tap_within_one_frame_is_not_lost() {
    let mut rig = Rig::new(&[AIM, "action = 'tap', button = 'MouseRight', triggers = 'tap'"]);
    rig.controls.handle(Input::Press(MouseRight), ms(16));
    rig.controls.handle(Input::Release(MouseRight), ms(16));
    assert_eq!(rig.tick(16), ["aim true", "aim false", "tap false"]);
}

#[test]
fn steady_mouse_motion_all_arrives_and_a_zero_follows() {
    let mut rig = Rig::new(&[LOOK]);
    let motion = Input::Motion(Vec2::new(3.0, -1.0));
    for frame in 1..=3 {
        assert_eq!([rig.send(motion), rig.send(motion)].concat(), ["look 3 -1 0"; 2]);
        assert_eq!(rig.tick(frame * 16), NOTHING);
    }
    assert_eq!(rig.tick(64), ["look 0 0 0"]);
    assert_eq!(rig.tick(80), NOTHING);
}

#[test]
fn ticks_do_not_deliver_a_motion_again() {
    let mut rig =
        Rig::new(&[&format!("{LOOK}, triggers = {{ type = 'continuous', pulse = true }}")]);
    assert_eq!(rig.send(Input::Motion(Vec2::X)), ["look 1 0 0"]);
    assert_eq!([rig.tick(1000), rig.tick(2000)].concat(), NOTHING);
}

#[test]
fn each_notch_of_the_wheel_is_a_press() {
    let up = "modifiers = { type = 'clamp', min = 0 }, triggers = 'on_key_down'";
    let mut rig = Rig::new(&[&format!("action = 'next', delta = 'wheel', {up}")]);
    assert_eq!(rig.send(Input::Wheel(Vec2::Y)), ["next 0 1 0"]);
    assert_eq!(rig.send(Input::Wheel(Vec2::Y)), ["next 0 1 0"]);
    assert_eq!(rig.send(Input::Wheel(Vec2::NEG_Y)), NOTHING);
}

#[test]
fn the_cursor_stays_where_it_is() {
    let mut rig = Rig::with(&["action = 'point', pointer = 'mouse'"], &[context("hud", &[])]);
    let cursor = Input::Cursor(Vec2::new(40.0, 30.0));
    assert_eq!(rig.send(cursor), ["point 40 30 0"]);
    assert_eq!([rig.send(cursor), rig.tick(16), rig.tick(32)].concat(), NOTHING);
    assert_eq!([rig.push("hud"), rig.send(Input::Blur), rig.tick(48)].concat(), NOTHING);
    assert_eq!(rig.send(Input::Cursor(Vec2::ZERO)), ["point 0 0 0"]);
}

#[test]
fn numbers_that_are_not_finite_are_ignored() {
    let mut rig = Rig::new(&[STEER, LOOK, "action = 'point', pointer = 'mouse'"]);
    assert_eq!(rig.stick(0.5), ["steer 0.5"]);
    assert_eq!(rig.stick(f32::NAN), NOTHING);
    assert_eq!(rig.send(Input::Motion(Vec2::INFINITY)), NOTHING);
    assert_eq!(rig.send(Input::Cursor(Vec2::NAN)), NOTHING);
}

#[test]
fn every_name_parses_as_its_control() {
    for &button in Button::ALL {
        assert_eq!(button.name().to_lowercase().parse(), Ok(button));
        assert_eq!(button.name().parse(), Ok(Control::Button(button)));
    }
    for &axis in Axis::ALL {
        assert_eq!(axis.name().parse(), Ok(Control::Axis(axis)));
    }
}

#[test]
fn a_key_called_by_its_label_suggests_its_name() {
    let slips = [
        ("w", "KeyW"),
        ("1", "Digit1"),
        ("Up", "ArrowUp"),
        ("Ctrl", "ControlLeft"),
        ("Shift", "ShiftLeft"),
        ("LeftShift", "ShiftLeft"),
        ("mouse_left", "MouseLeft"),
        ("Esc", "Escape"),
        ("South", "PadSouth"),
        ("Spcae", "Space"),
    ];
    for (typed, meant) in slips {
        assert_eq!(typed.parse::<Button>().unwrap_err().nearest(), Some(meant), "{typed}");
    }
}
