use crate::rig::Rig;

#[test]
fn fires_only_when_tested() {
    let mut rig = Rig::new("logic_branch", "");
    assert_eq!(rig.send("test, test"), "on_false, on_false");
    for (input, output) in [
        ("set_true", "on_true"),
        ("set_false", "on_false"),
        ("toggle", "on_true"),
        ("set_value 0", "on_false"),
        ("set_value yes", "on_true"),
    ] {
        assert_eq!(rig.send(input), "");
        assert_eq!(rig.send("test"), output, "{input}");
    }
}

#[test]
fn can_change_and_test_in_one_input() {
    let mut rig = Rig::new("logic_branch", "InitialValue=1");
    assert_eq!(rig.send("toggle_test, toggle_test"), "on_false, on_true");
    assert_eq!(rig.send("set_and_test 1, SetValueTest false"), "on_true, on_false");
}

#[test]
fn text_that_is_no_bool_changes_nothing() {
    let mut rig = Rig::new("logic_branch", "start_value=true");
    assert_eq!(rig.send("set_and_test flase"), "[bad_argument]");
    assert_eq!(rig.send("test"), "on_true");
}
