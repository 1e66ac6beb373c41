use trench_runtime::Code;
use trench_runtime::prelude::*;

use super::rig::{NOTHING, Probe, Rig, probe, wire};

fn at(text: &str, delay: f64) -> Connection {
    wire("clock", "when").parameter(text).delay(delay)
}

#[test]
fn deliveries_go_by_due_time_and_then_first_in_first_out() {
    let mut rig = Rig::new();
    let clock = rig.spawn(probe("clock").connect(at("caused", 0.0)));
    let sender = rig.probe("sender");
    let relay = wire("clock", "relay").delay(1.0);
    for connection in [at("last", 2.0), relay, at("second", 1.0), at("first", 0.0)] {
        rig.connect(sender, connection);
    }
    rig.emit(sender, "out");
    assert_eq!(rig.pending(), 4);
    assert_eq!(rig.run(5.0), ["first 0ns", "second 1s", "caused 1s", "last 2s"]);
    assert_eq!((rig.time(), rig.pending()), (Duration::from_secs(5), 0));
    assert_eq!(rig.connections(clock), [at("caused", 0.0)]);
}

#[test]
fn times_are_the_same_at_any_tick_rate() {
    for rate in [30, 60, 144] {
        let mut rig = Rig::new();
        let again = wire("!self", "relay").delay(0.07).times(3);
        rig.spawn(probe("clock").connect(again).connect(at("beat", 0.01)));
        rig.fire("clock", "relay", "");
        let log: Vec<_> = (0..rate).flat_map(|_| rig.run(1.0 / f64::from(rate))).collect();
        assert_eq!(log, ["beat 10ms", "beat 80ms", "beat 150ms", "beat 220ms"]);
    }
}

#[test]
fn times_drop_when_the_output_fires() {
    let mut rig = Rig::new();
    let clock = rig.spawn(probe("clock").connect(at("tick", 1.0).times(2)));
    (0..3).for_each(|_| rig.emit(clock, "out"));
    assert_eq!(rig.connections(clock)[0].times, 0);
    rig.with::<Probe>(clock, |_, ctx| assert!(!ctx.is_connected(Probe::out())));
    assert_eq!(rig.run(1.0).len(), 2);
}

#[test]
fn a_delay_outside_the_clocks_range_is_refused() {
    let mut rig = Rig::new();
    let clock = rig.probe("clock");
    for delay in [-1.0, f64::NAN, f64::INFINITY, 1e30] {
        rig.connect(clock, at("never", delay));
        assert_eq!(rig.codes(), [Code::BadConnection]);
    }
    rig.fire_after(Duration::MAX, "clock", "when", "never");
    assert_eq!(rig.codes(), [Code::BadConnection]);
    rig.connect(clock, at("tiny", 1e-12));
    rig.emit(clock, "out");
    assert_eq!(rig.run(0.0), ["tiny 0ns"]);
}

#[test]
fn a_pending_delivery_outlives_its_sender_and_dies_with_its_map() {
    let mut rig = Rig::new();
    rig.spawn(probe("door").group("outside"));
    let map = rig.spawn(NewNode::map());
    rig.spawn(probe("door").parent(map));
    let sender = rig.spawn(probe("sender").parent(map).connect(wire("door", "note").delay(1.0)));
    rig.connect(sender, wire("@outside", "note").delay(2.0));
    let survivor =
        rig.spawn(probe("survivor").parent(map).connect(wire("@outside", "note").delay(2.0)));
    rig.emit(sender, "out");
    rig.emit(survivor, "out");
    rig.kill(sender);
    assert_eq!(rig.run(1.0), ["door"]);
    rig.kill(map);
    assert_eq!(rig.pending(), 0);
    assert_eq!(rig.run(5.0), NOTHING);
}

#[test]
fn an_entity_cancels_its_own_deliveries_from_inside_one() {
    let mut rig = Rig::new();
    let other = rig.spawn(probe("clock").connect(at("other", 1.0)));
    let sender = rig.probe("sender");
    for connection in
        [at("before", 0.0), wire("!self", "cancel"), at("after", 0.0), at("later", 1.0)]
    {
        rig.connect(sender, connection);
    }
    rig.with::<Probe>(sender, |_, ctx| {
        ctx.fire_after(Duration::from_secs(1), "clock", "when", "direct");
    });
    rig.emit(sender, "out");
    rig.emit(other, "out");
    assert_eq!(rig.run(2.0), ["before 0ns", "other 1s"]);
    rig.emit(sender, "out");
    assert_eq!(rig.run(2.0), ["before 2s"]);
}

#[test]
fn what_a_removed_connection_has_queued_still_arrives() {
    let mut rig = Rig::new();
    let clock = rig.spawn(probe("clock").connect(at("queued", 1.0)));
    rig.emit(clock, "out");
    rig.disconnect(clock, "out");
    rig.emit(clock, "out");
    assert_eq!(rig.run(2.0), ["queued 1s"]);
}

#[test]
fn random_numbers_depend_only_on_the_seed() {
    let draw = |seed| {
        let mut rig = Rig::new();
        rig.set_seed(seed);
        [rig.random(), rig.random()]
    };
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
}

#[test]
fn cancelling_an_input_that_does_not_exist_is_reported() {
    let mut rig = Rig::new();
    let clock = rig.probe("clock");
    let clock = rig.node_of::<Probe>(clock).unwrap();
    rig.with(clock, |_, ctx| ctx.cancel_scheduled("wehn"));
    assert_eq!(rig.only_diagnostic().help.as_deref(), Some("did you mean 'when'?"));
}
