use trench_runtime::logic::Call;
use trench_runtime::prelude::*;

use crate::rig::{Rig, strict_world};

#[test]
fn makes_the_call_before_what_follows_from_it() {
    let after = Connection::new("called", "tally", "get_value");
    let mut rig = Rig::wired("logic_call", "call_target=tal*, method=add, arguments=[4]", &[after]);
    assert_eq!(rig.send("trigger"), "called, tally.changed(4), tally.value(4)");
}

#[test]
fn a_level_can_change_the_call() {
    let mut rig = Rig::new("logic_call", "call_target=tally, method=add");
    rig.send("call_target echo, method trigger");
    assert_eq!(rig.send("trigger"), "called, echo.triggered");
}

#[test]
fn reports_a_call_that_cannot_work() {
    for (keys, news) in [
        ("call_target=tally", "[input_failed]"),
        ("method=add", "[input_failed]"),
        ("call_target=taly, method=add", "called, [no_target]"),
        ("call_target=tally, method=ad", "called, [unknown_input]"),
    ] {
        assert_eq!(Rig::new("logic_call", keys).send("trigger"), news, "{keys}");
    }
}

#[test]
fn reaches_its_activator() {
    let mut world = strict_world();
    let call_target = "!activator".parse().unwrap();
    let call = world.spawn(Call { call_target, method: "kill".into(), ..Call::default() });
    let victim = world.spawn(NewNode::new());
    world.fire_as(victim, call, "trigger", ());
    world.tick(Duration::ZERO);
    assert!(!world.is_alive(victim));
}
