use trench_runtime::Connection;

use crate::rig::Rig;

fn relay(keys: &str) -> Rig {
    let late = Connection::new("triggered", "tally", "add").delay(1.0);
    let mut rig = Rig::wired("logic_relay", keys, &[late]);
    assert_eq!(rig.wait(0.0), "0 spawned");
    rig
}

#[test]
fn passes_on_each_trigger_while_earlier_ones_are_pending() {
    let mut rig = relay("");
    assert_eq!(rig.send("trigger, trigger"), "triggered, triggered");
    assert_eq!(rig.wait(1.0), "1 tally.changed(1), 1 tally.changed(2)");
}

#[test]
fn once_holds_for_good() {
    for keys in ["once=true", "spawnflags=1", "SpawnFlags=3"] {
        let mut rig = relay(keys);
        assert_eq!(rig.send("trigger"), "triggered");
        assert_eq!(rig.send("trigger, enable, trigger"), "", "{keys}");
        assert_eq!(rig.wait(1.0), "1 tally.changed(1)");
    }
}

#[test]
fn other_spawnflags_do_not_mean_once() {
    assert_eq!(relay("spawnflags=2").send("trigger, trigger"), "triggered, triggered");
}

#[test]
fn a_trigger_while_off_does_not_use_up_once() {
    let mut rig = relay("once=1");
    assert_eq!(rig.send("toggle, trigger"), "");
    assert_eq!(rig.send("toggle, trigger"), "triggered");
}

#[test]
fn what_has_fired_arrives_after_it_is_disabled() {
    let mut rig = relay("");
    rig.send("trigger, disable");
    assert_eq!(rig.wait(1.0), "1 tally.changed(1)");
}

#[test]
fn cancels_what_is_pending_even_while_off() {
    for inputs in ["cancel_pending", "disable, cancel_pending, enable"] {
        let mut rig = relay("");
        rig.send("trigger");
        rig.send(inputs);
        assert_eq!(rig.wait(0.5), "");
        rig.send("trigger");
        assert_eq!(rig.wait(1.0), "1.5 tally.changed(1)");
    }
}
