use trench_runtime::Connection;

use crate::rig::Rig;

#[test]
fn each_operator_has_its_truth_table() {
    for (gate, table) in [
        ("and", [false, false, false, true]),
        ("or", [false, true, true, true]),
        ("xor", [false, true, true, false]),
        ("NAND", [true, true, true, false]),
        ("nor", [true, false, false, false]),
        ("xnor", [true, false, false, true]),
        ("not", [true, true, false, false]),
    ] {
        for ((a, b), result) in [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().zip(table) {
            let keys = format!("gate={gate}, start_a={a}, start_b={b}");
            assert_eq!(
                Rig::new("logic_gate", &keys).send("test"),
                format!("on_{result}"),
                "{keys}"
            );
        }
    }
}

#[test]
fn fires_only_when_the_result_changes() {
    let mut rig = Rig::new("logic_gate", "");
    assert_eq!(rig.send("set_a"), "");
    assert_eq!(rig.send("set_b, set_b"), "changed(true), on_true");
    assert_eq!(rig.send("toggle_a, toggle_b"), "changed(false), on_false");
    assert_eq!(rig.send("toggle_b, set_a 0"), "");
    assert_eq!(rig.send("toggle_a"), "changed(true), on_true");
}

#[test]
fn a_carried_false_beats_the_default_of_true() {
    let feedback = Connection::new("changed", "!self", "set_b");
    let mut rig = Rig::wired("logic_gate", "start_a=1, start_b=1", &[feedback]);
    assert_eq!(rig.send("set_a 0"), "changed(false), on_false");
    assert_eq!(rig.send("set_a 1"), "");
}
