use std::sync::mpsc;

use trench_runtime::Vec2;
use trench_runtime::controls::Button::*;
use trench_runtime::controls::modifier::Scale;
use trench_runtime::controls::{Axis, Bindings, Input, RebindError};

use crate::rig::*;

fn conflicts(mappings: &[&str]) -> Vec<String> {
    let bindings = Bindings::parse(&(context("game", mappings) + &context("menu", &[JUMP])));
    bindings.unwrap().conflicts().iter().map(ToString::to_string).collect()
}

#[test]
fn a_rebound_action_moves_to_its_new_key() {
    let mut rig = Rig::new(&[JUMP]);
    let (sender, received) = mpsc::channel();
    rig.controls.subscribe("jump", move |on: bool, _| sender.send(on).unwrap()).unwrap();
    // The player chose the new key by pressing it, and still holds it.
    rig.press(KeyJ);
    rig.controls.rebind("game", "jump", Space, KeyJ).unwrap();
    assert_eq!([rig.release(KeyJ), rig.click(Space)].concat(), NOTHING);
    assert_eq!(rig.click(KeyJ), ["jump true"]);
    assert_eq!(received.try_iter().count(), 1);
}

#[test]
fn rebinding_a_held_key_leaves_nothing_stuck() {
    let mut rig = Rig::new(&[MOVE]);
    let _ = (rig.press(KeyW), rig.press(KeyD));
    rig.controls.rebind("game", "move", KeyW, ArrowUp).unwrap();
    assert_eq!(rig.tick(16), ["move 0 0 0", "move 1 0 0"]);
    assert_eq!(rig.press(ArrowUp), ["move 1 1 0"]);
}

#[test]
fn a_refused_rebinding_changes_nothing() {
    let mut rig = Rig::new(&[MOVE]);
    rig.press(KeyW);
    let before = rig.controls.bindings().to_toml();
    let mut rebind = |action, from, to| rig.controls.rebind("game", action, from, to).unwrap_err();
    assert_eq!(rebind("move", KeyQ, Axis::LeftZ), RebindError::NotBound(KeyQ.into()));
    assert!(matches!(rebind("move", KeyW, Axis::LeftZ), RebindError::WrongKind { .. }));
    assert!(rebind("mvoe", KeyW, Axis::LeftZ).to_string().ends_with("did you mean `move`?"));
    assert_eq!(rig.controls.bindings().to_toml(), before);
    assert_eq!(rig.fired(), NOTHING);
}

#[test]
fn new_bindings_keep_the_contexts_that_remain() {
    let mut rig = Rig::with(&[JUMP], &[exclusive("menu", &[STEER]), context("hud", &[])]);
    let _ = (rig.push("menu"), rig.push("hud"), rig.stick(1.0));
    let new = context("hud", &[]) + &context("game", &["action = 'hop', button = 'Space'"]);
    rig.controls.set_bindings(Bindings::parse(&new).unwrap());
    assert_eq!(rig.tick(16), ["steer 0"]);
    assert_eq!(rig.controls.player(0).contexts().collect::<Vec<_>>(), ["game", "hud"]);
    assert_eq!(rig.click(Space), ["hop true"]);
}

#[test]
fn a_settings_screen_can_change_a_modifier() {
    let mut rig = Rig::new(&[&format!("{LOOK}, modifiers = {{ type = 'scale', factor = 2 }}")]);
    let mut bindings = rig.controls.bindings().clone();
    let setup = &mut bindings.context_mut("game").unwrap().mappings[0].modifiers[0];
    *setup = Scale::new(setup.get::<Scale>().unwrap().factor + 1.0).into();
    rig.controls.set_bindings(bindings);
    assert_eq!(rig.send(Input::Motion(Vec2::X)), ["look 3 0 0"]);
}

#[test]
fn one_control_for_two_actions_of_a_context_is_a_conflict() {
    let found = conflicts(&[
        MOVE,
        JUMP,
        "action = 'wave', button = 'KeyW'",
        "action = 'wave', button = 'KeyW'",
    ]);
    assert_eq!(found, ["in `game`, `KeyW` fires `move` and `wave`"]);
    let slow_tap = "action = 'b', button = 'Space', triggers = { type = 'tap', seconds = 0.5 }";
    assert_eq!(conflicts(&[&space("'hold'"), slow_tap]).len(), 1);
}

#[test]
fn mappings_that_cannot_fire_together_are_no_conflict() {
    let chord = "action = 'b', button = 'Space', requires = 'AltLeft'";
    assert_eq!(conflicts(&[&format!("{JUMP}, unless = 'AltLeft'"), chord]), NOTHING);
    assert_eq!(conflicts(&[&space("'hold'"), &format!("{JUMP}, triggers = 'tap'")]), NOTHING);
    assert_eq!(conflicts(&[LOOK, "action = 'drag', delta = 'mouse'", JUMP, JUMP]), NOTHING);
}

#[test]
fn the_key_that_applies_new_bindings_does_not_act_in_the_game() {
    let mut rig = Rig::with(&[MOVE, JUMP], &[context("menu", &["action = 'ok', button = 'KeyA'"])]);
    rig.push("menu");
    assert_eq!(rig.press(KeyA), ["ok true"]);
    rig.controls.rebind("game", "jump", Space, KeyJ).unwrap();
    assert_eq!(rig.pop(), NOTHING);
    rig.controls.player_mut(0).set_node(trench_runtime::NodeId::DEAD);
    assert_eq!(rig.fired(), NOTHING);
}

#[test]
fn a_cooldown_outlasts_a_rebinding() {
    let mut rig = Rig::new(&["action = 'bomb', button = 'KeyB', cooldown = 60"]);
    assert_eq!(rig.click(KeyB), ["bomb true"]);
    rig.controls.rebind("game", "bomb", KeyB, KeyN).unwrap();
    assert_eq!(rig.at(59_000).click(KeyN), NOTHING);
    assert_eq!(rig.at(60_000).click(KeyN), ["bomb true"]);
}
