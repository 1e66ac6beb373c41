use trench_runtime::Vec2;
use trench_runtime::controls::Button::*;
use trench_runtime::controls::{Bindings, Controls, Input};

use crate::rig::*;

const CLOSE: &str = "action = 'close', button = 'Space'";

fn with_menu(game: &[&str], menu: &[&str]) -> Rig {
    Rig::with(game, &[context("menu", menu), exclusive("modal", menu)])
}

fn stack(rig: &Rig) -> Vec<&str> {
    rig.controls.player(0).contexts().collect()
}

#[test]
fn the_stack_starts_empty() {
    let mut controls = Controls::new(Bindings::parse(&context("game", &[JUMP])).unwrap());
    controls.handle(Input::Press(Space), ms(0));
    assert!(controls.next_action().is_none());
    assert!(!controls.pop());
}

#[test]
fn any_context_can_be_raised_or_removed() {
    let mut rig = with_menu(&[JUMP], &[CLOSE]);
    for context in ["menu", "modal", "game"] {
        rig.push(context);
    }
    assert_eq!(stack(&rig), ["menu", "modal", "game"]);
    assert_eq!(rig.click(Space), ["jump true"]);
    assert_eq!(rig.controls.player_mut(0).remove("modal"), Ok(true));
    assert_eq!(rig.controls.player_mut(0).remove("modal"), Ok(false));
    assert_eq!(stack(&rig), ["menu", "game"]);
    rig.controls.player_mut(0).clear();
    assert_eq!(rig.click(Space), NOTHING);
    let error = rig.controls.push("mneu").unwrap_err();
    assert_eq!(error.to_string(), "there is no context `mneu`; did you mean `menu`?");
}

#[test]
fn pushing_the_top_context_again_changes_nothing() {
    let mut rig = Rig::new(&[&space("'hold'")]);
    rig.press(Space);
    rig.push("game");
    assert_eq!(rig.tick(500), ["a true"]);
}

#[test]
fn the_topmost_context_owns_a_control_even_if_nothing_fires() {
    let mut rig = with_menu(&[JUMP, MOVE], &[&space("'hold'")]);
    rig.push("menu");
    assert_eq!(rig.click(Space), NOTHING);
    assert_eq!(rig.press(KeyW), ["move 0 1 0"]);
}

#[test]
fn a_passthrough_mapping_shares_its_control() {
    let mut rig = with_menu(&[JUMP], &[&format!("{CLOSE}, passthrough = true")]);
    rig.push("menu");
    assert_eq!(rig.click(Space), ["close true", "jump true"]);
    rig.push("modal");
    assert_eq!(rig.click(Space), ["close true"]);
}

#[test]
fn mouse_motion_reaches_all_but_the_wheel_has_an_owner() {
    let mut rig = with_menu(
        &[LOOK, "action = 'zoom', delta = 'wheel'"],
        &["action = 'drag', delta = 'mouse'", "action = 'scroll', delta = 'wheel'"],
    );
    rig.push("menu");
    assert_eq!(rig.send(Input::Motion(Vec2::X)), ["drag 1 0 0", "look 1 0 0"]);
    assert_eq!(rig.send(Input::Wheel(Vec2::Y)), ["scroll 0 1 0"]);
    assert_eq!(rig.push("modal"), ["drag 0 0 0", "scroll 0 0 0", "look 0 0 0"]);
    assert_eq!(rig.send(Input::Motion(Vec2::X)), ["drag 1 0 0"]);
}

#[test]
fn movement_stops_when_a_menu_opens_and_goes_on_when_it_closes() {
    let mut rig = with_menu(&[MOVE, STEER, AIM], &[]);
    let _ = (rig.press(KeyW), rig.stick(0.5), rig.press(MouseRight));
    assert_eq!(rig.push("modal"), ["move 0 0 0", "steer 0", "aim false"]);
    assert_eq!(rig.stick(0.75), NOTHING);
    assert_eq!(rig.pop(), ["move 0 1 0", "steer 0.75"]);
    assert_eq!(rig.release(KeyW), ["move 0 0 0"]);
    assert_eq!(rig.release(MouseRight), NOTHING);
}

#[test]
fn a_removed_mapping_gets_its_zero_at_once() {
    let mut rig = Rig::new(&[STEER]);
    rig.stick(1.0);
    assert_eq!(rig.pop(), ["steer 0"]);
    assert_eq!(rig.stick(0.0), NOTHING);
}

#[test]
fn a_mapping_that_stays_in_force_gets_its_zero_on_release() {
    let mut rig = with_menu(&[MOVE, AIM], &[CLOSE]);
    let _ = (rig.press(KeyW), rig.press(MouseRight));
    assert_eq!(rig.push("menu"), NOTHING);
    assert_eq!(rig.press(KeyD), ["move 1 1 0"]);
    assert_eq!(rig.release(MouseRight), ["aim false"]);
}

#[test]
fn a_menu_can_take_one_key_of_an_axis() {
    let mut rig = with_menu(&[MOVE], &["action = 'up', button = 'KeyW'"]);
    let _ = (rig.press(KeyW), rig.press(KeyD));
    assert_eq!(rig.push("menu"), ["move 1 0 0"]);
    assert_eq!(rig.pop(), ["move 1 1 0"]);
}

#[test]
fn a_held_axis_passes_to_its_new_owner_after_the_zero() {
    let mut rig = with_menu(&[STEER], &[&format!("{STEER}, modifiers = 'invert'")]);
    rig.stick(0.5);
    assert_eq!(rig.push("menu"), ["steer 0", "steer -0.5"]);
    assert_eq!(rig.pop(), ["steer 0", "steer 0.5"]);
}

#[test]
fn the_key_that_closes_a_menu_does_not_act_in_the_game() {
    let all = "'on_key_down', 'on_key_up', 'on_change', 'continuous', 'tap', 'hold', \
        'hold_and_release', { type = 'continuous', pulse = true }, { type = 'multi_tap', count = 1 }";
    let fly = "action = 'fly', digital = ['ControlLeft', 'Space']";
    let mut rig = with_menu(&[&space(all), fly], &[CLOSE]);
    rig.push("menu");
    assert_eq!(rig.press(Space), ["close true"]);
    assert_eq!([rig.pop(), rig.press(Space), rig.tick(1000)].concat(), NOTHING);
    assert_eq!([rig.push("modal"), rig.pop(), rig.release(Space)].concat(), NOTHING);
    assert_eq!(rig.press(Space), ["a true", "fly 1"]);
}

#[test]
fn a_key_that_also_fires_in_its_own_context_resumes_its_axis() {
    let mut rig = with_menu(&[MOVE, "action = 'step', button = 'KeyW'"], &[]);
    assert_eq!(rig.press(KeyW), ["move 0 1 0", "step true"]);
    rig.push("modal");
    assert_eq!(rig.pop(), ["move 0 1 0"]);
}

#[test]
fn a_change_of_the_stack_cancels_the_presses_in_progress() {
    let timed = "'hold', 'on_key_up', 'hold_and_release', { type = 'continuous', pulse = true }";
    let mut rig =
        with_menu(&[&space(timed), "action = 'b', button = 'KeyB', triggers = 'multi_tap'"], &[]);
    let _ = (rig.press(Space), rig.click(KeyB));
    assert_eq!(
        [rig.push("menu"), rig.click(KeyB), rig.tick(1000), rig.release(Space)].concat(),
        NOTHING
    );
    assert_eq!(rig.press(Space), ["a true"]);
}

#[test]
fn a_release_while_hidden_does_not_swallow_the_next_press() {
    let mut rig = with_menu(&[JUMP], &[CLOSE]);
    rig.press(Space);
    assert_eq!([rig.push("menu"), rig.release(Space), rig.pop()].concat(), NOTHING);
    assert_eq!(rig.press(Space), ["jump true"]);
}

#[test]
fn edge_and_timed_triggers_wait_for_a_held_axis_to_return() {
    let stick = "analog = 'LeftStickX', modifiers = 'deadzone'";
    let step = format!("action = 'step', {stick}, triggers = ['on_key_down', 'on_key_up', 'hold']");
    let glide = format!("action = 'glide', {stick}, triggers = 'continuous'");
    let mut rig = with_menu(&[], &[&step, &glide]);
    rig.stick(1.0);
    assert_eq!([rig.push("menu"), rig.tick(1000)].concat(), NOTHING);
    assert_eq!(rig.stick(0.5), ["glide 0.5"]);
    assert_eq!(rig.stick(0.1), NOTHING);
    assert_eq!(rig.stick(0.5), ["step 0.5", "glide 0.5"]);
}

#[test]
fn letting_go_of_one_of_two_opposite_keys_is_no_press() {
    let mut rig = with_menu(&[], &[&format!("{MOVE}, triggers = 'on_key_down'")]);
    let fired = [rig.press(KeyA), rig.press(KeyD), rig.push("menu"), rig.release(KeyA)];
    assert_eq!(fired.concat(), NOTHING);
}
