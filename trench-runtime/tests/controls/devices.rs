use trench_runtime::Vec2;
use trench_runtime::controls::Button::*;
use trench_runtime::controls::{Axis, Devices, Input, Pads};

use crate::rig::*;

const PAD_JUMP: &str = "action = 'jump', button = 'PadSouth'";

fn stick(x: f32) -> Input {
    Input::Axis(Axis::LeftStickX, x)
}

#[test]
fn losing_focus_ends_every_control() {
    let mut rig =
        Rig::new(&[MOVE, STEER, AIM, LOOK, &space("'hold', 'hold_and_release', 'on_key_up'")]);
    let _ = (rig.press(KeyW), rig.stick(1.0), rig.press(MouseRight), rig.press(Space));
    rig.send(Input::Motion(Vec2::X));
    assert_eq!(rig.at(900).send(Input::Blur), ["move 0 0 0", "steer 0", "aim false", "look 0 0 0"]);
    assert_eq!([rig.tick(2000), rig.release(Space)].concat(), NOTHING);
    assert_eq!(rig.press(KeyW), ["move 0 1 0"]);
}

#[test]
fn unplugging_a_pad_ends_its_controls_and_no_others() {
    let charge = "action = 'charge', button = 'PadSouth', triggers = ['hold', 'on_key_up']";
    let mut rig = Rig::new(&[STEER, charge, MOVE, &space("'hold'")]);
    let _ = (rig.pad(3, stick(1.0)), rig.pad(3, Input::Press(PadSouth)));
    let _ = (rig.press(KeyW), rig.press(Space));
    assert_eq!(rig.pad(4, Input::Unplug), NOTHING);
    assert_eq!(rig.pad(3, Input::Unplug), ["steer 0"]);
    assert_eq!(rig.tick(500), ["a true"]);
    assert_eq!(rig.pad(3, Input::Press(PadSouth)), NOTHING);
    assert_eq!(rig.tick(1000), ["charge true"]);
}

#[test]
fn unplugging_the_pad_that_holds_a_gate_closes_it() {
    let mut rig = Rig::new(&[&format!("{MOVE}, requires = 'PadSouth'")]);
    assert_eq!([rig.press(PadSouth), rig.press(KeyW)].concat(), ["move 0 1 0"]);
    assert_eq!(rig.send(Input::Unplug), ["move 0 0 0"]);
}

#[test]
fn two_pads_of_one_player_act_as_one() {
    let mut rig = Rig::new(&[STEER, &format!("{PAD_JUMP}, triggers = 'on_change'")]);
    assert_eq!(rig.pad(0, Input::Press(PadSouth)), ["jump true"]);
    assert_eq!(
        [rig.pad(1, Input::Press(PadSouth)), rig.pad(0, Input::Release(PadSouth))].concat(),
        NOTHING
    );
    assert_eq!(rig.pad(1, Input::Release(PadSouth)), ["jump false"]);
    assert_eq!([rig.pad(0, stick(-1.0)), rig.pad(1, stick(0.25))].concat(), ["steer -1"]);
    assert_eq!(rig.pad(0, Input::Unplug), ["steer 0.25"]);
}

#[test]
fn each_player_has_devices_and_a_stack() {
    let mut rig = Rig::with(&[JUMP, PAD_JUMP, STEER], &[exclusive("menu", &[])]);
    rig.controls.player_mut(0).set_devices(Devices { pads: Pads::One(0), ..Devices::ALL });
    let second = rig.controls.add_player(Devices::pad(1));
    rig.controls.player_mut(second).push("game").unwrap();

    assert_eq!(rig.click(Space), ["jump true"]);
    assert_eq!(rig.pad(2, Input::Press(PadSouth)), NOTHING);
    assert_eq!(rig.pad(1, Input::Press(PadSouth)), ["1: jump true"]);
    assert_eq!(
        [rig.pad(0, stick(1.0)), rig.pad(1, stick(0.5))].concat(),
        ["steer 1", "1: steer 0.5"]
    );
    assert_eq!(rig.push("menu"), ["steer 0"]);
    assert_eq!(rig.controls.player(second).value("steer"), Ok(0.5));
}

#[test]
fn players_may_share_the_keyboard() {
    let mut rig = Rig::new(&[JUMP]);
    let second = rig.controls.add_player(Devices::KEYBOARD_AND_MOUSE);
    rig.controls.player_mut(second).push("game").unwrap();
    assert_eq!(rig.click(Space), ["jump true", "1: jump true"]);
}

#[test]
fn a_change_of_devices_ends_the_old_and_presses_nothing() {
    let mut rig = Rig::new(&[MOVE, STEER, PAD_JUMP]);
    rig.controls.player_mut(0).set_devices(Devices::KEYBOARD_AND_MOUSE);
    let _ = (rig.press(KeyW), rig.pad(1, Input::Press(PadSouth)), rig.pad(1, stick(1.0)));
    rig.controls.player_mut(0).set_devices(Devices::pad(1));
    assert_eq!(rig.fired(), ["move 0 0 0", "steer 1"]);
}
