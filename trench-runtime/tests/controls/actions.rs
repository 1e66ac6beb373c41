use std::sync::mpsc;

use trench_runtime::controls::Button::*;
use trench_runtime::controls::{Controls, Input};
use trench_runtime::{Vec2, Vec3};

use crate::rig::*;

#[test]
fn an_action_tells_its_context_time_and_value() {
    let mut rig = Rig::new(&[MOVE]);
    rig.controls.handle(Input::Press(KeyA), ms(40));
    let action = rig.controls.next_action().unwrap();
    assert_eq!((action.name(), action.context(), action.time()), ("move", Some("game"), ms(40)));
    let values = (action.value(), action.value(), action.value(), action.value());
    assert_eq!(values, (true, -1.0, Vec2::NEG_X, Vec3::NEG_X));
}

#[test]
fn a_subscriber_gets_its_action_until_it_unsubscribes() {
    let mut rig = Rig::new(&[STEER, JUMP]);
    let (sender, received) = mpsc::channel();
    let subscription = rig.controls.subscribe("steer", move |x: f32, _| sender.send(x).unwrap());
    let _ = (rig.stick(0.5), rig.press(Space), rig.stick(1.0));
    rig.controls.unsubscribe(subscription.unwrap());
    rig.stick(0.0);
    assert_eq!(received.try_iter().collect::<Vec<_>>(), [0.5, 1.0]);
}

#[test]
fn an_injected_action_is_read_and_polled_like_any_other() {
    let mut rig = Rig::new(&[MOVE]);
    rig.controls.player_mut(0).inject("move", Vec2::Y).unwrap();
    assert_eq!(rig.controls.value("move"), Ok(Vec2::Y));
    assert_eq!(rig.controls.next_action().unwrap().context(), Some("game"));
    rig.pop();
    rig.controls.player_mut(0).inject("move", Vec2::X).unwrap();
    assert_eq!(rig.controls.next_action().unwrap().context(), None);
}

#[test]
fn a_misspelt_action_is_an_error() {
    let mut controls = Rig::new(&[JUMP]).controls;
    let errors = [
        controls.value::<bool>("jmup").unwrap_err(),
        controls.player_mut(0).inject("jmup", true).unwrap_err(),
        controls.subscribe("jmup", |_: bool, _| {}).unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.to_string(), "there is no action `jmup`; did you mean `jump`?");
    }
}

#[test]
fn unread_actions_do_not_pile_up_for_ever() {
    let mut controls = Rig::new(&[STEER]).controls;
    for count in 0..Controls::MAX_UNREAD + 5 {
        controls.player_mut(0).inject("steer", count as f32).unwrap();
    }
    assert_eq!(controls.dropped(), 5);
    assert_eq!(controls.next_action().unwrap().value::<f32>(), 5.0);
}

#[test]
fn controls_and_their_actions_can_cross_threads() {
    let mut controls = Rig::new(&[JUMP]).controls;
    controls.handle(Input::Press(Space), ms(0));
    let action = controls.next_action().unwrap();
    let seen = std::thread::scope(|scope| scope.spawn(|| controls.value(action.name())).join());
    assert_eq!(seen.unwrap(), Ok(true));
}
