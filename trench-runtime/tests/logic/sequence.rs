use trench_runtime::Connection;

use crate::rig::Rig;

fn playing(keys: &str) -> Rig {
    let mut rig = Rig::new("logic_sequence", keys);
    assert_eq!(rig.send("start"), "");
    rig
}

#[test]
fn plays_three_steps_a_second_apart_and_can_play_again() {
    let mut rig = playing("");
    assert_eq!(rig.wait(2.0), "1 step_1, 1 step(1), 2 step_2, 2 step(2)");
    assert_eq!(rig.wait(3.0), "3 step_3, 3 step(3), 3 finished");
    rig.send("start");
    assert_eq!(rig.wait(1.0), "6 step_1, 6 step(1)");
}

#[test]
fn waits_to_be_started_unless_it_starts_active() {
    assert_eq!(Rig::new("logic_sequence", "").wait(2.0), "");
    assert_eq!(Rig::new("logic_sequence", "start_active=1").wait(1.0), "1 step_1, 1 step(1)");
}

#[test]
fn steps_past_the_end_of_times_use_the_interval() {
    let timeline = playing("times=0.1 0, interval=0.5").wait(1.0);
    assert_eq!(
        timeline,
        "0.1 step_1, 0.1 step(1), 0.1 step_2, 0.1 step(2), 0.6 step_3, 0.6 step(3), 0.6 finished"
    );
}

#[test]
fn steps_past_the_eighth_have_no_output_of_their_own() {
    let timeline = playing("steps=9").wait(9.0);
    assert!(timeline.ends_with("8 step_8, 8 step(8), 9 step(9), 9 finished"), "{timeline}");
}

#[test]
fn with_no_steps_it_finishes_at_once_even_if_it_loops() {
    assert_eq!(Rig::new("logic_sequence", "steps=0, loop=1").send("start"), "finished");
}

#[test]
fn starting_it_again_neither_restarts_nor_doubles_it() {
    let mut rig = playing("");
    rig.wait(0.5);
    rig.send("start, enable");
    assert_eq!(rig.wait(1.0), "1 step_1, 1 step(1)");
}

#[test]
fn a_pause_keeps_its_place_and_a_reset_does_not() {
    for (pause, resume, step) in
        [("stop", "start", 2), ("disable", "enable", 2), ("reset", "start", 1)]
    {
        let mut rig = playing("");
        rig.wait(1.5);
        rig.send(pause);
        assert_eq!(rig.wait(2.5), "");
        rig.send(resume);
        assert_eq!(rig.wait(1.0), format!("5 step_{step}, 5 step({step})"), "{pause}");
    }
}

#[test]
fn stopping_leaves_what_a_step_has_sent() {
    let late = Connection::new("step_1", "tally", "add").delay(2.0);
    let mut rig = Rig::wired("logic_sequence", "start_active=1", &[late]);
    rig.wait(1.0);
    rig.send("stop");
    assert_eq!(rig.wait(3.0), "3 tally.changed(1)");
}

#[test]
fn a_step_can_stop_its_own_sequence() {
    let stop = Connection::new("step_1", "!self", "stop");
    let mut rig = Rig::wired("logic_sequence", "start_active=1, interval=0", &[stop]);
    assert_eq!(rig.wait(1.0), "0 step_1, 0 step(1)");
}

#[test]
fn a_loop_never_finishes() {
    let timeline = playing("steps=2, loop=1").wait(3.0);
    assert_eq!(timeline, "1 step_1, 1 step(1), 2 step_2, 2 step(2), 3 step_1, 3 step(1)");
}

#[test]
fn a_loop_with_no_waits_takes_a_millisecond_a_pass() {
    let timeline =
        Rig::new("logic_sequence", "steps=2, interval=0, loop=1, start_active=1").wait(0.1);
    assert_eq!(timeline.matches("step_2").count(), 101);
    assert!(!timeline.contains('['), "{timeline}");
}

#[test]
fn lowering_the_steps_while_it_plays_finishes_it() {
    let mut rig = playing("");
    rig.wait(1.0);
    rig.send("steps 1");
    assert_eq!(rig.wait(3.0), "2 finished");
}
