use trench_runtime::prelude::*;
use trench_runtime::{Code, Limits};

use super::rig::{Probe, Rig, probe, wire};
use crate::host::Hosted;

/// Lower limits keep these quick. `tests/scale.rs` tries the defaults.
fn rig() -> Rig {
    let mut rig = Rig::new();
    rig.set_limits(Limits { steps: 20_000, backlog: 4_000, deliveries: 100_000, pending: 40_000 });
    rig
}

/// Starts a loop at `a` beside a timer and a late delivery, and gives what the cut names.
fn cut(mut rig: Rig) -> String {
    let timer =
        rig.spawn(probe("timer").connect(wire("!self", "count_to").parameter("99").delay(0.25)));
    let outside = rig.spawn(probe("outside").connect(wire("!self", "note").delay(0.5)));
    rig.connect(outside, wire("a", "relay"));
    rig.emit(timer, "out");
    rig.emit(outside, "out");
    let log: Vec<_> = (0..20).flat_map(|_| rig.run(0.1)).collect();
    assert_eq!(log, ["outside"]);
    assert_eq!((rig.get::<Probe>(timer).unwrap().count, rig.pending()), (8, 1));
    assert!(rig.connections(outside).iter().all(|connection| connection.times == -1));
    let diagnostic = rig.only_diagnostic();
    assert_eq!(diagnostic.code, Code::RunawayLoop);
    diagnostic.message
}

fn ring(delay: f64, wires_back: usize) -> Rig {
    let mut rig = rig();
    rig.spawn(probe("a").connect(wire("b", "relay").delay(delay)));
    let b = rig.probe("b");
    (0..wires_back).for_each(|_| rig.connect(b, wire("a", "relay").delay(delay)));
    rig
}

#[test]
fn an_endless_loop_is_cut_and_named_while_the_rest_arrives() {
    for (delay, wires_back) in [(0.0, 1), (1e-9, 1), (0.0, 2), (1e-9, 2), (0.02, 2)] {
        let message = cut(ring(delay, wires_back));
        assert!(message.contains("a.out -> b.relay, b.out -> a.relay"), "{message}");
    }
}

#[test]
fn a_cut_loop_stays_cut() {
    let mut rig = ring(0.0, 1);
    for expected in [vec![Code::RunawayLoop], vec![]] {
        rig.fire("a", "relay", "");
        rig.run(0.0);
        assert_eq!((rig.codes(), rig.pending()), (expected, 0));
    }
}

#[test]
fn a_loop_through_a_wildcard_is_cut() {
    let mut rig = rig();
    for number in 0..50 {
        rig.spawn(probe(&format!("r{number}")).connect(wire("r*", "relay")));
    }
    rig.fire("r0", "relay", "");
    rig.run(0.0);
    assert!(rig.codes().contains(&Code::RunawayLoop));
    assert_eq!(rig.pending(), 0);
}

#[entity]
#[derive(Default, Hosted)]
struct Restless;

#[entity]
impl Restless {
    #[input]
    fn relay(&self, ctx: &mut Ctx, turn: i64) {
        ctx.fire("a", "relay", (turn + 1).to_string());
    }

    #[input]
    fn fidget(&self, ctx: &mut Ctx) {
        ctx.schedule(Duration::from_nanos(10), "fidget", ());
    }

    #[input]
    fn breathe(&self, ctx: &mut Ctx) {
        ctx.schedule(Duration::from_micros(10), "breathe_out", ());
    }

    #[input]
    fn breathe_out(&self, ctx: &mut Ctx) {
        ctx.schedule(Duration::from_secs(1), "breathe", ());
    }

    #[input]
    fn breed(&self, ctx: &mut Ctx) {
        let child = ctx.spawn(Self);
        ctx.fire(child, "breed", ());
        ctx.kill(ctx.node());
    }
}

#[test]
fn a_loop_of_direct_calls_is_cut() {
    let mut rig = rig();
    rig.spawn(NewNode::from(Restless).targetname("a"));
    assert!(cut(rig).contains("a -> a.relay"));
}

#[test]
fn a_loop_of_scheduled_calls_is_cut_without_those_of_other_entities() {
    let mut rig = rig();
    let [wild, calm] = [(); 2].map(|()| rig.spawn(Restless));
    rig.fire(wild, "fidget", ());
    rig.fire_after(Duration::from_micros(150), calm, "breathe", ());
    rig.run(0.5);
    assert_eq!((rig.codes(), rig.pending()), (vec![Code::RunawayLoop], 1));
}

#[test]
fn a_loop_that_spawns_its_next_step_is_cut() {
    let mut rig = rig();
    let first = rig.spawn(Restless);
    rig.fire(first, "breed", ());
    rig.run(0.0);
    assert_eq!((rig.codes(), rig.pending()), (vec![Code::RunawayLoop], 0));
}

#[test]
fn a_loop_that_ends_is_left_alone_beside_one_that_does_not() {
    let mut rig = ring(0.0, 2);
    let counter = rig.spawn(probe("counter").connect(wire("!self", "count_to").parameter("10000")));
    rig.emit(counter, "out");
    rig.fire("a", "relay", "");
    rig.run(0.0);
    assert_eq!(rig.get::<Probe>(counter).unwrap().count, 10_000);
    assert_eq!(rig.codes(), [Code::RunawayLoop]);
}

#[test]
fn a_timer_survives_a_very_long_tick() {
    let mut rig = rig();
    let beat = wire("!self", "count_to").parameter("50000").delay(0.01);
    let timer = rig.spawn(probe("timer").connect(beat));
    rig.emit(timer, "out");
    rig.run(3600.0);
    assert_eq!(rig.get::<Probe>(timer).unwrap().count, 50_000);
}

#[test]
fn doubling_with_no_loop_is_refused() {
    let mut rig = rig();
    for step in 0..60 {
        let next = wire(&format!("r{}", step + 1), "relay");
        rig.spawn(probe(&format!("r{step}")).connect(next.clone()).connect(next));
    }
    rig.fire("r0", "relay", "");
    rig.run(0.0);
    let codes = rig.codes();
    assert!(!codes.is_empty() && codes.iter().all(|&code| code == Code::Overload), "{codes:?}");
    assert_eq!(rig.pending(), 0);
}
