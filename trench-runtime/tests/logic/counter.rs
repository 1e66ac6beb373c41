use crate::rig::Rig;

fn counter(keys: &str) -> Rig {
    Rig::new("logic_counter", keys)
}

#[test]
fn does_arithmetic_and_has_no_limits_by_default() {
    let mut rig = counter("");
    assert_eq!(rig.send("add, add 2.5"), "changed(1), changed(3.5)");
    assert_eq!(rig.send("subtract, subtract 5"), "changed(2.5), changed(-2.5)");
    assert_eq!(rig.send("multiply 4, divide -5"), "changed(-10), changed(2)");
    assert_eq!(rig.send("set_value 0, get_value"), "changed(0), value(0)");
}

#[test]
fn is_silent_when_nothing_changes() {
    assert_eq!(counter("max=3").send("add 0, subtract, set_value 0, reset"), "");
}

#[test]
fn hits_a_limit_once_for_each_arrival() {
    let mut rig = counter("max=2, start_value=1");
    assert_eq!(rig.send("add 5"), "changed(2), hit_max");
    assert_eq!(rig.send("add"), "");
    assert_eq!(rig.send("subtract, add"), "changed(1), left_max, changed(2), hit_max");
    assert_eq!(rig.send("set_value -9"), "changed(0), left_max, hit_min");
}

#[test]
fn starts_and_resets_within_its_limits() {
    let mut rig = counter("min=1, max=3, start_value=9");
    assert_eq!(rig.send("get_value"), "value(3)");
    assert_eq!(rig.send("set_value_no_fire 2, reset"), "changed(3), hit_max");
}

#[test]
fn limits_in_the_wrong_order_are_swapped() {
    assert_eq!(counter("min=5, max=-5").send("add 9"), "changed(5), hit_max");
}

#[test]
fn a_limit_that_moves_takes_the_value_along() {
    let mut rig = counter("max=10, start_value=6");
    assert_eq!(rig.send("set_hit_max 6"), "hit_max");
    assert_eq!(rig.send("set_hit_max 4"), "changed(4)");
    assert_eq!(rig.send("set_hit_max 8"), "left_max");
    assert_eq!(rig.send("set_hit_min 5"), "changed(5), hit_min");
    assert_eq!(rig.send("set_hit_min 9"), "changed(9), hit_max");
}

#[test]
fn the_quiet_inputs_clamp_and_fire_nothing() {
    let mut rig = counter("max=10");
    assert_eq!(rig.send("set_value_no_fire 99, get_value"), "value(10)");
    assert_eq!(rig.send("set_max_value_no_fire 7, get_value"), "value(7)");
    assert_eq!(rig.send("set_min_value_no_fire 8, get_value"), "value(8)");
}

#[test]
fn a_result_that_is_no_number_is_reported_and_the_value_kept() {
    for input in ["divide 0", "divide", "multiply 1e308"] {
        let mut rig = counter("start_value=8");
        assert_eq!(rig.send(input), "[input_failed]");
        assert_eq!(rig.send("get_value"), "value(8)");
    }
    assert_eq!(counter("start_value=8, max=9").send("multiply 1e308"), "changed(9), hit_max");
}

#[test]
fn never_shows_a_negative_zero() {
    assert_eq!(counter("start_value=-3").send("multiply 0"), "changed(0)");
}

#[test]
fn decimal_fractions_add_up_to_a_limit() {
    let mut rig = counter("max=1");
    let up = rig.send(&["add 0.1"; 10].join(", "));
    assert!(up.contains("changed(0.3),") && up.ends_with("changed(1), hit_max"), "{up}");
    let down = rig.send(&["subtract 0.1"; 10].join(", "));
    assert!(down.ends_with("changed(0.1), changed(0), hit_min"), "{down}");
}

#[test]
fn sums_keep_large_and_small_numbers() {
    assert_eq!(counter("start_value=9007199254740990").send("add"), "changed(9007199254740991)");
    assert_eq!(counter("start_value=1").send("add 1e-12"), "changed(1.000000000001)");
    assert_eq!(counter("").send("add 1e-20"), "changed(0.00000000000000000001)");
}
