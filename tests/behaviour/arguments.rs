use trench_runtime::Code;
use trench_runtime::prelude::*;

use super::rig::{NOTHING, Probe, Rig, log, probe, wire};
use crate::host::Hosted;

#[entity]
#[derive(Default, Hosted)]
struct Guard;

fn say(ctx: &mut Ctx, nodes: &[Option<NodeId>], rest: impl std::fmt::Display) {
    let names = nodes.iter().map(|node| node.map_or("-", |node| ctx.label(node)));
    let line = format!("{} {rest}", names.collect::<Vec<_>>().join(" "));
    log(ctx, line.trim());
}

#[entity]
impl Guard {
    #[output]
    fn saw(flag: bool, node: Option<NodeId>, number: i32);

    #[input]
    fn follow(&self, ctx: &mut Ctx, leader: NodeId, #[default(2)] speed: i32) {
        say(ctx, &[Some(leader)], speed);
    }

    #[input]
    fn hurt(&self, ctx: &mut Ctx, #[default(1)] amount: i32, source: Option<NodeId>) {
        say(ctx, &[source], amount);
    }

    #[input]
    fn meet(&self, ctx: &mut Ctx, first: Option<NodeId>, second: Option<NodeId>) {
        say(ctx, &[first, second], "");
    }

    #[input]
    fn search(&self, ctx: &mut Ctx, suspect: Option<NodeOf<Probe>>) {
        let count = suspect.and_then(|suspect| ctx.get(suspect)).map_or(0, |probe| probe.count);
        say(ctx, &[suspect.map(NodeOf::id)], count);
    }

    #[input]
    fn greet(&self, ctx: &mut Ctx, _activator: Value) {
        let is_activator = Some(_activator) == ctx.activator().map(Value::Node);
        say(ctx, &[], is_activator);
    }
}

/// What a guard hears when `sender` sends it an input, in a chain that `hero` began.
fn send(rig: &mut Rig, input: &str, parameter: &str) -> Vec<String> {
    let [hero, sender] = ["hero", "sender"].map(|name| rig.find(name).unwrap());
    rig.connect(sender, wire("guard", input).parameter(parameter).times(1));
    rig.emit_as(hero, sender, "out");
    rig.run(0.0)
}

fn rig() -> Rig {
    let mut rig = Rig::new();
    rig.spawn(NewNode::from(Guard).targetname("guard"));
    rig.spawn(probe("hero").key("count", 3));
    rig.probe("sender");
    rig
}

#[test]
fn the_activator_goes_to_the_first_unfilled_node_argument() {
    let rig = &mut rig();
    assert_eq!(send(rig, "hurt", ""), ["hero 1"]);
    assert_eq!(send(rig, "hurt", "25"), ["hero 25"]);
    assert_eq!(send(rig, "hurt", "$self"), ["guard 1"]);
    assert_eq!(send(rig, "meet", ""), ["hero -"]);
    assert_eq!(send(rig, "meet", "sender"), ["sender hero"]);
    assert_eq!(send(rig, "greet", ""), ["true"]);
}

#[test]
fn text_names_a_node_when_a_node_comes_first() {
    let rig = &mut rig();
    assert_eq!(send(rig, "follow", "!self"), ["sender 2"]);
    assert_eq!(send(rig, "follow", "$self"), ["guard 2"]);
    assert_eq!(send(rig, "follow", "send*"), ["sender 2"]);
    assert_eq!(send(rig, "follow", "7"), ["hero 7"]);
    assert_eq!(send(rig, "follow", r#"["guard", 4]"#), ["guard 4"]);
    assert_eq!(send(rig, "hurt", r#"[5, "sender"]"#), ["sender 5"]);
}

#[test]
fn the_activator_never_stands_in_for_a_mistyped_name() {
    let rig = &mut rig();
    assert_eq!(send(rig, "follow", "sendr"), NOTHING);
    assert!(rig.only_diagnostic().message.contains("'sendr' reaches none"));
}

#[test]
fn a_typed_handle_takes_only_its_own_class() {
    let rig = &mut rig();
    assert_eq!(send(rig, "search", ""), ["hero 3"]);
    let guard = rig.find("guard");
    rig.fire_as(guard, "guard", "search", "");
    assert_eq!(rig.run(0.0), ["- 0"]);
    assert_eq!(send(rig, "search", "guard"), NOTHING);
    assert_eq!(rig.codes(), [Code::BadArgument]);
}

#[test]
fn a_bare_node_argument_with_no_activator_is_not_called() {
    let mut rig = rig();
    rig.fire("guard", "follow", "");
    assert_eq!(rig.run(0.0), NOTHING);
    assert_eq!(rig.codes(), [Code::BadArgument]);
}

#[test]
fn carried_values_go_to_arguments_of_their_kind_unless_there_is_a_parameter() {
    let mut rig = rig();
    let (guard, hero) = (rig.find("guard").unwrap(), rig.find("hero"));
    rig.connect(guard, Connection::new("saw", "guard", "hurt"));
    rig.connect(guard, Connection::new("saw", "guard", "hurt").parameter("9").delay(1.0));
    rig.connect(guard, Connection::new("saw", "guard", "follow").delay(1.0));
    rig.emit(guard, Guard::saw(false, hero, 5));
    assert_eq!(rig.run(1.0), ["hero 0", "hero 9", "hero 0"]);
}

#[test]
fn an_activator_is_inherited_across_delays_until_it_dies() {
    let mut rig = Rig::new();
    let hero = rig.probe("hero");
    rig.spawn(probe("first").connect(wire("second", "relay").delay(1.0)));
    rig.spawn(probe("second").connect(wire("!self", "blame").delay(1.0)));
    rig.fire_as(hero, "first", "relay", "");
    assert_eq!(rig.run(2.0), ["hero"]);
    rig.fire_as(hero, "first", "relay", "");
    rig.run(1.5);
    rig.kill(hero);
    rig.probe("takes the hero's place");
    assert_eq!(rig.run(0.5), ["nobody"]);
}

#[test]
fn a_carried_node_becomes_the_activator_unless_one_is_named() {
    let mut rig = Rig::new();
    let (enemy, rider) = (rig.probe("enemy"), rig.probe("rider"));
    let sender = rig.spawn(probe("sender").connect(Connection::new("found", "!self", "blame")));
    rig.with::<Probe>(sender, |_, ctx| {
        ctx.emit(Probe::found(enemy));
        ctx.emit_as(rider, Probe::found(enemy));
    });
    assert_eq!(rig.run(0.0), ["enemy", "rider"]);
}
