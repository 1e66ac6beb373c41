use crate::rig::Rig;

/// For each class: its keys, inputs that it must ignore while off, and an input and its outputs
/// that show it is as it started.
const CLASSES: [[&str; 5]; 8] = [
    ["logic_relay", "once=1", "trigger", "trigger", "triggered"],
    ["logic_timer", "", "fire, reset, add_to_timer 1, subtract_from_timer 9", "fire", "timer"],
    ["logic_sequence", "steps=0", "start", "start", "finished"],
    ["logic_branch", "", "test, set_true, toggle_test, set_and_test 1", "test", "on_false"],
    ["logic_gate", "gate=or", "test, set_a, toggle_b", "test", "on_false"],
    ["logic_case", "case_1=a", "in_value a, in_value b", "in_value a", "on_case_1"],
    [
        "math_compare",
        "",
        "compare, set_compare_value 1, set_and_compare 2",
        "compare",
        "on_equal(0)",
    ],
    ["logic_counter", "", "add, divide 0, set_hit_min 4, get_value", "add", "changed(1)"],
];

#[test]
fn an_entity_that_is_off_ignores_its_inputs() {
    for [class, keys, ignored, probe, outputs] in CLASSES {
        let mut disabled = Rig::new(class, keys);
        disabled.send("disable");
        for mut rig in [disabled, Rig::new(class, &format!("{keys}, StartDisabled=1"))] {
            assert_eq!(rig.send(ignored), "", "{class}");
            assert_eq!(rig.wait(2.0), "", "{class}");
            assert_eq!(rig.send(&format!("enable, {probe}")), outputs, "{class}");
        }
    }
}

#[test]
fn a_call_that_is_off_calls_nothing() {
    let mut rig = Rig::new("logic_call", "call_target=tally, method=add, start_disabled=1");
    assert_eq!(rig.send("trigger"), "");
    assert_eq!(rig.send("enable, trigger"), "called, tally.changed(1)");
}

#[test]
fn hiding_an_entity_does_not_switch_it_off() {
    let mut rig = Rig::new("logic_timer", "");
    rig.send("hide");
    assert_eq!(rig.wait(1.0), "1 timer");
}
