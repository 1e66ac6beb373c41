use trench_runtime::logic::Timer;
use trench_runtime::prelude::*;

use crate::rig::{Rig, strict_world};

fn timer(keys: &str) -> Rig {
    Rig::new("logic_timer", keys)
}

/// The waits between a timer's firings over twenty seconds.
fn waits(keys: &str) -> Vec<f64> {
    let timeline = timer(keys).wait(20.0);
    let times = timeline.split(", ").map(|line| line.trim_end_matches(" timer").parse().unwrap());
    times.scan(0.0, |last, time: f64| Some(time - std::mem::replace(last, time))).collect()
}

#[test]
fn runs_from_the_start() {
    assert_eq!(timer("").wait(2.5), "1 timer, 2 timer");
}

#[test]
fn stops_and_starts_under_each_name() {
    for (stop, start) in [("stop", "start"), ("Disable", "Enable"), ("toggle", "toggle")] {
        let mut rig = timer("");
        rig.send(stop);
        assert_eq!(rig.wait(1.5), "");
        rig.send(start);
        assert_eq!(rig.wait(2.0), "2.5 timer, 3.5 timer");
    }
}

#[test]
fn firing_resetting_and_starting_each_begin_a_new_wait() {
    for (input, outputs) in [("FireTimer", "timer"), ("ResetTimer", ""), ("start", "")] {
        let mut rig = timer("");
        rig.wait(0.5);
        assert_eq!(rig.send(input), outputs);
        assert_eq!(rig.wait(1.5), "1.5 timer");
    }
}

#[test]
fn once_stops_it_until_it_is_started() {
    let mut rig = timer("once=1");
    assert_eq!(rig.wait(3.0), "1 timer");
    rig.send("start");
    assert_eq!(rig.wait(3.0), "4 timer");
}

#[test]
fn a_new_interval_counts_from_the_next_wait() {
    let mut rig = timer("");
    rig.send("RefireTime .25");
    assert_eq!(rig.wait(1.5), "1 timer, 1.25 timer, 1.5 timer");
}

#[test]
fn random_waits_cover_their_range_in_either_order() {
    for keys in ["random_min=0.2, random_max=0.4", "random_min=0.4, random_max=0.2"] {
        let waits = waits(keys);
        assert!(waits.iter().all(|wait| (0.19..0.411).contains(wait)), "{waits:?}");
        assert!(waits.iter().any(|&wait| wait < 0.25) && waits.iter().any(|&wait| wait > 0.35));
    }
}

#[test]
fn a_range_is_ignored_if_random_time_is_off() {
    assert_eq!(waits("UseRandomTime=0, UpperRandomBound=1, RefireTime=5"), [5.0; 4]);
}

#[test]
fn random_time_with_no_range_uses_the_interval() {
    assert_eq!(waits("UseRandomTime=1, RefireTime=5"), [5.0; 4]);
}

#[test]
fn an_interval_of_zero_is_a_millisecond() {
    assert_eq!(timer("interval=0").wait(0.01), ["0.01 timer"; 10].join(", "));
}

#[test]
fn an_oscillator_alternates() {
    let mut rig = timer("spawnflags=1");
    assert_eq!(rig.wait(1.0), "1 timer_low");
    assert_eq!(rig.wait(2.0), "2 timer_high, 3 timer_low");
}

#[test]
fn a_wait_can_be_made_longer_or_shorter() {
    let mut rig = timer("");
    rig.wait(0.5);
    rig.send("add_to_timer 2, subtract_from_timer 0.5");
    assert_eq!(rig.wait(3.0), "2.5 timer, 3.5 timer");
    assert_eq!(rig.send("subtract_from_timer 9"), "timer");
}

#[test]
fn a_wait_can_be_made_longer_in_a_map_that_was_restored_later() {
    let mut world = strict_world();
    let map = world.spawn(NewNode::map());
    world.spawn(NewNode::from(Timer::default()).parent(map).targetname("it"));
    let save = world.save_map(map).unwrap();
    world.kill(map);
    world.tick(Duration::from_secs(60));
    world.restore(&save).unwrap();

    let outputs = world.watch_outputs();
    world.fire("it", "add_to_timer", 2);
    world.tick(Duration::from_millis(2999));
    assert_eq!(outputs.try_iter().count(), 0);
    world.tick(Duration::from_millis(1));
    assert_eq!(outputs.try_iter().count(), 1);
}

#[test]
fn a_killed_timer_ends_quietly() {
    let mut rig = timer("");
    rig.send("kill");
    assert_eq!(rig.wait(2.0), "");
}
