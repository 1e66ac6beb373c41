use std::time::Duration;

use trench_runtime::controls::Button::*;
use trench_runtime::controls::Input;

use crate::rig::*;

const PULSE: &str = "{ type = 'continuous', pulse = true }";

fn on_space(triggers: &str) -> Rig {
    Rig::new(&[&space(triggers)])
}

fn on_stick(triggers: &str) -> Rig {
    Rig::new(&[&format!("{STEER}, triggers = [{triggers}]")])
}

#[test]
fn edges_fire_only_to_and_from_zero() {
    let moves = [0.3, 0.6, -0.6, 0.0, 0.0, 1.0];
    let run = |trigger| {
        let mut rig = on_stick(trigger);
        moves.map(|x| rig.stick(x).len())
    };
    assert_eq!(run("'on_key_down'"), [1, 0, 0, 0, 0, 1]);
    assert_eq!(run("'on_key_up'"), [0, 0, 0, 1, 0, 0]);
    assert_eq!(run("'on_change'"), [1, 1, 1, 1, 0, 1]);
    assert_eq!(run("'continuous'"), [1, 1, 1, 0, 0, 1]);
}

#[test]
fn two_triggers_fire_the_action_once_and_both_see_the_value() {
    let mut rig = on_stick("'continuous', 'on_key_down', 'on_key_up'");
    assert_eq!(rig.stick(1.0), ["steer 1"]);
    assert_eq!(rig.stick(0.0), ["steer 0"]);
}

#[test]
fn continuous_without_pulse_ignores_ticks() {
    let mut rig = on_stick("'continuous'");
    assert_eq!([rig.stick(1.0), rig.stick(1.0)].concat(), ["steer 1"; 2]);
    assert_eq!(rig.tick(1000), NOTHING);
}

#[test]
fn a_held_key_pulses_with_no_further_events() {
    let mut rig = on_space(PULSE);
    assert_eq!(rig.press(Space), ["a true"]);
    assert_eq!([0, 199, 200, 399, 400].map(|at| rig.tick(at).len()), [0, 0, 1, 0, 1]);
}

#[test]
fn a_pulse_with_no_interval_comes_once_a_frame() {
    let mut rig = on_space("{ type = 'continuous', pulse = true, pulse_interval = 0 }");
    assert_eq!(rig.press(Space), ["a true"]);
    assert_eq!([0, 16, 32].map(|at| rig.tick(at).len()), [0, 1, 1]);
}

#[test]
fn a_pulse_works_on_every_press() {
    let mut rig = on_space(PULSE);
    for start in [0, 210, 420] {
        assert_eq!(rig.at(start).press(Space), ["a true"]);
        assert_eq!(rig.tick(start + 200), ["a true"]);
        assert_eq!(rig.release(Space), NOTHING);
    }
    assert_eq!(rig.tick(5000), NOTHING);
}

#[test]
fn a_long_frame_gives_one_pulse() {
    let mut rig = on_space(PULSE);
    rig.press(Space);
    assert_eq!([5000, 5001, 5199, 5200].map(|at| rig.tick(at).len()), [1, 0, 0, 1]);
    assert_eq!(rig.at(9000).release(Space), NOTHING);
}

#[test]
fn events_do_not_hurry_a_pulse() {
    let mut rig = on_stick(PULSE);
    assert_eq!(rig.stick(0.5), ["steer 0.5"]);
    assert_eq!(rig.at(100).stick(0.75), NOTHING);
    assert_eq!(rig.tick(200), ["steer 0.75"]);
}

#[test]
fn a_hold_fires_once_even_from_time_zero() {
    let mut rig = on_space("'hold'");
    assert_eq!(rig.press(Space), NOTHING);
    assert_eq!([499, 500, 2000].map(|at| rig.tick(at).len()), [0, 1, 0]);
    assert_eq!(
        [rig.release(Space), rig.press(Space), rig.at(2499).release(Space)].concat(),
        NOTHING
    );
    assert_eq!(rig.tick(9000), NOTHING);
}

#[test]
fn a_hold_that_ends_within_a_long_frame_still_fires() {
    let mut rig = on_space("'hold'");
    rig.press(Space);
    assert_eq!(rig.at(600).release(Space), ["a true"]);
}

#[test]
fn the_length_of_a_press_tells_a_tap_from_a_charge() {
    let mut rig = Rig::new(&[
        "action = 'tap', button = 'Space', triggers = 'tap'",
        "action = 'charge', button = 'Space', triggers = 'hold_and_release'",
    ]);
    let lengths = [(200, "tap false"), (201, ""), (499, ""), (500, "charge false")];
    for (start, (length, fired)) in (0..).step_by(1000).zip(lengths) {
        assert_eq!([rig.at(start).press(Space), rig.tick(start + length)].concat(), NOTHING);
        assert_eq!(rig.release(Space).concat(), fired);
    }
}

#[test]
fn a_multi_tap_counts_quick_presses_and_starts_over() {
    let mut rig = on_space("{ type = 'multi_tap', count = 3 }");
    let presses = [0, 300, 600, 700, 800, 1101, 1200, 1300];
    assert_eq!(presses.map(|at| rig.at(at).click(Space).len()), [0, 0, 1, 0, 0, 0, 0, 1]);
}

#[test]
fn time_never_runs_backwards_or_overflows() {
    let mut rig = Rig::new(&[&format!("{}, cooldown = 5", space("'hold'"))]);
    rig.tick(1000);
    rig.at(0).press(Space);
    assert_eq!(rig.tick(1499), NOTHING);
    rig.controls.tick(Duration::MAX);
    assert_eq!(rig.release(Space), ["a true"]);
    assert_eq!(rig.send(Input::Press(Space)), ["a true"]);
}
