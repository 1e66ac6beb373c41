use crate::rig::Rig;

#[test]
fn says_how_the_values_stand() {
    let mut rig = Rig::new("math_compare", "start_value=2, compare_value=2.0");
    assert_eq!(rig.send("compare"), "on_equal(2)");
    assert_eq!(rig.send("set_and_compare -1.5"), "on_not_equal(-1.5), on_less(-1.5)");
    assert_eq!(rig.send("SetValueCompare 3"), "on_not_equal(3), on_greater(3)");
}

#[test]
fn setting_either_value_fires_nothing() {
    let mut rig = Rig::new("logic_compare", "InitialValue=1");
    assert_eq!(rig.send("set_value 7, set_compare_value 7"), "");
    assert_eq!(rig.send("compare"), "on_equal(7)");
}
