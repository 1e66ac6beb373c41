use std::collections::BTreeSet;

use trench_runtime::Connection;

use crate::rig::Rig;

fn connected(numbers: &[u8], times: i32) -> Rig {
    let wire =
        |n| Connection::new(format!("on_case_{n}"), "tally", "add").parameter("0").times(times);
    Rig::wired("logic_case", "", &numbers.iter().map(wire).collect::<Vec<_>>())
}

#[test]
fn numbers_match_by_value() {
    let mut rig = Rig::new("logic_case", "Case01=0, case_2=2.0, Case16=007");
    for (value, number) in [("-0.0", 1), ("2", 2), (" +2 ", 2), ("7", 16), ("7e0", 16)] {
        assert_eq!(rig.send(&format!("in_value {value}")), format!("on_case_{number}"));
    }
}

#[test]
fn other_text_matches_exactly_and_the_first_case_wins() {
    let mut rig = Rig::new("logic_case", "case_3=red, case_4=red, case_5=1");
    assert_eq!(rig.send("in_value red"), "on_case_3");
    assert_eq!(rig.send("in_value Red, in_value true"), "on_default(Red), on_default(true)");
}

#[test]
fn blank_cases_match_nothing() {
    assert_eq!(
        Rig::new("logic_case", "").send("in_value, in_value 0"),
        "on_default(), on_default(0)"
    );
}

#[test]
fn the_default_passes_the_value_on_as_typed() {
    let mut rig = Rig::new("logic_case", "");
    assert_eq!(rig.send("in_value 007, in_value 1.50"), "on_default(007), on_default(1.50)");
}

#[test]
fn picks_only_among_connected_cases() {
    let mut rig = connected(&[2, 9, 16], -1);
    let picks: BTreeSet<_> = (0..60).map(|_| rig.send("pick_random")).collect();
    assert_eq!(Vec::from_iter(picks), ["on_case_16", "on_case_2", "on_case_9"]);
    assert_eq!(connected(&[], -1).send("pick_random, pick_random_shuffle"), "");
}

#[test]
fn a_spent_connection_is_not_picked_again() {
    let mut rig = connected(&[1, 2], 1);
    assert_ne!(rig.send("pick_random"), rig.send("pick_random"));
    assert_eq!(rig.send("pick_random"), "");
}

#[test]
fn a_shuffle_gives_each_a_turn_and_none_twice_running() {
    let mut rig = connected(&[1, 2, 3], -1);
    let picks: Vec<_> = (0..60).map(|_| rig.send("pick_random_shuffle")).collect();
    assert!(picks.chunks(3).all(|round| BTreeSet::from_iter(round).len() == 3), "{picks:?}");
    assert!(picks.windows(2).all(|pair| pair[0] != pair[1]), "{picks:?}");
    assert!(BTreeSet::from_iter(picks.chunks(3)).len() > 2, "the order changes between rounds");
}

#[test]
fn a_shuffle_of_one_repeats_it() {
    let picks = connected(&[5], -1).send("pick_random_shuffle, pick_random_shuffle");
    assert_eq!(picks, "on_case_5, on_case_5");
}

#[test]
fn a_carried_number_keeps_all_its_digits() {
    let report = Connection::new("on_default", "tally", "set_value");
    let mut rig = Rig::wired("logic_case", "", &[report]);
    let news = rig.send("in_value 1234567.125");
    assert_eq!(news, "on_default(1234567.125), tally.changed(1234567.125)");
}
