use trench_runtime::controls::Button::*;
use trench_runtime::controls::{Axis, Input};

use crate::rig::*;

#[test]
fn requires_and_unless_make_chords() {
    let mut rig = Rig::new(&[
        "action = 'save', button = 'KeyS', requires = ['ControlLeft', 'ShiftLeft']",
        "action = 'sit', button = 'KeyS', unless = 'ControlLeft'",
    ]);
    assert_eq!(rig.click(KeyS), ["sit true"]);
    assert_eq!([rig.press(ControlLeft), rig.click(KeyS)].concat(), NOTHING);
    assert_eq!([rig.press(ShiftLeft), rig.click(KeyS)].concat(), ["save true"]);
}

#[test]
fn an_axis_is_held_from_half_way() {
    let mut rig = Rig::new(&[&format!("{JUMP}, requires = 'LeftTrigger'")]);
    for (pull, fired) in [(0.4, 0), (0.5, 1)] {
        rig.send(Input::Axis(Axis::LeftTrigger, pull));
        assert_eq!(rig.click(Space).len(), fired);
    }
}

#[test]
fn opening_a_gate_is_no_press() {
    let mut rig = Rig::new(&[&format!("{AIM}, requires = 'ShiftLeft'")]);
    let fired =
        [rig.press(MouseRight), rig.press(ShiftLeft), rig.tick(16), rig.release(MouseRight)];
    assert_eq!(fired.concat(), NOTHING);
}

#[test]
fn a_held_axis_follows_its_gate() {
    let run =
        format!("{MOVE}, requires = 'ShiftLeft', modifiers = {{ type = 'scale', factor = 2 }}");
    let mut rig = Rig::new(&[&run, &format!("{MOVE}, unless = 'ShiftLeft'")]);
    assert_eq!(rig.press(KeyW), ["move 0 1 0"]);
    assert_eq!(rig.press(ShiftLeft), ["move 0 0 0", "move 0 2 0"]);
    assert_eq!(rig.release(ShiftLeft), ["move 0 0 0", "move 0 1 0"]);
    assert_eq!(rig.release(KeyW), ["move 0 0 0"]);
}

#[test]
fn a_cooldown_spaces_firings_and_outlasts_its_context() {
    let mut rig = Rig::new(&[&format!("{JUMP}, cooldown = 1")]);
    assert_eq!([0, 999, 1000].map(|at| rig.at(at).click(Space).len()), [1, 0, 1]);
    assert_eq!([rig.pop(), rig.push("game"), rig.at(1999).click(Space)].concat(), NOTHING);
}

#[test]
fn a_cooldown_delays_the_change_of_an_axis_but_never_its_zero() {
    let mut rig = Rig::new(&[&format!("{STEER}, cooldown = 1")]);
    assert_eq!(rig.stick(1.0), ["steer 1"]);
    assert_eq!([rig.stick(0.75), rig.stick(0.5), rig.tick(999)].concat(), NOTHING);
    assert_eq!(rig.tick(1000), ["steer 0.5"]);
    assert_eq!(rig.stick(0.0), ["steer 0"]);
    assert_eq!([rig.stick(1.0), rig.stick(0.0), rig.tick(5000)].concat(), NOTHING);
}
