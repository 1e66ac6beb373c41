use trench_runtime::Code;
use trench_runtime::prelude::*;

use super::rig::{NOTHING, Probe, Rig, log, probe, wire};
use crate::host::Hosted;

#[test]
fn a_name_reaches_each_node_with_exactly_that_name() {
    let mut rig = Rig::new();
    for name in ["door", "Door", "door_2", "door"] {
        rig.probe(name);
    }
    assert_eq!(rig.reached(" door "), ["door", "door"]);
}

#[test]
fn a_wildcard_reaches_a_prefix_in_the_order_of_spawning() {
    let mut rig = Rig::new();
    for name in ["door_z", "door_", "doo", "door_a", "a*b", "axb", "tür"] {
        rig.probe(name);
    }
    assert_eq!(rig.reached("door_*"), ["door_z", "door_", "door_a"]);
    assert_eq!(rig.reached("a*b"), ["a*b"]);
    assert_eq!(rig.reached("to*"), NOTHING);
    rig.probe("türe");
    assert_eq!(rig.reached("tü*"), ["tür", "türe"]);
    assert_eq!(rig.reached("*").len(), 8);
    assert_eq!(rig.codes(), [Code::NoTarget]);
}

#[test]
fn groups_and_the_player_are_found_across_maps() {
    let mut rig = Rig::new();
    let [here, there] = [(); 2].map(|()| rig.spawn(NewNode::map()));
    let first = rig.spawn(probe("first").parent(there).group("player"));
    rig.spawn(probe("second").group("player"));
    let wired = probe("sender").connect(wire("@player", "note")).connect(wire("!player", "note"));
    let sender = rig.spawn(wired.parent(here));
    rig.emit(sender, "out");
    assert_eq!(rig.run(0.0), ["first", "second", "first"]);
    rig.kill(first);
    assert_eq!(rig.reached("!player"), ["second"]);
}

#[test]
fn a_name_that_opens_with_an_at_sign_comes_before_the_group() {
    let mut rig = Rig::new();
    rig.spawn(probe("member").group("exit"));
    let named = rig.probe("@exit");
    assert_eq!(rig.reached("@exit"), ["@exit"]);
    rig.kill(named);
    assert_eq!(rig.reached("@exit"), ["member"]);
}

#[test]
fn activator_and_caller_both_mean_who_began_the_chain() {
    let mut rig = Rig::new();
    let (hero, sender) = (rig.probe("hero"), rig.probe("sender"));
    for target in ["!activator", "!caller", "!self"] {
        rig.connect(sender, wire(target, "note"));
    }
    rig.emit_as(hero, sender, "out");
    assert_eq!(rig.run(0.0), ["hero", "hero", "sender"]);
}

#[test]
fn a_path_follows_node_names_as_they_change() {
    let mut rig = Rig::new();
    let game = rig.spawn(NewNode::new().name("Game"));
    let score = rig.spawn(probe("keeper").name("Score").parent(game));
    assert_eq!(rig.reached("/root/Game/Score"), ["keeper"]);
    rig.set_parent(score, None);
    assert_eq!(rig.find("/root/Game/Score"), None);
    rig.set_name(score, "Points");
    assert_eq!(rig.reached("/root/Points"), ["keeper"]);
    assert_eq!(rig.reached("Points"), NOTHING);
    assert_eq!(rig.codes(), [Code::NoTarget]);
}

#[test]
fn names_are_searched_in_the_senders_own_map_only() {
    let mut rig = Rig::new();
    let outer = rig.spawn(NewNode::map());
    let inner = rig.spawn(NewNode::map().parent(outer));
    rig.spawn(probe("door_outer").parent(outer));
    rig.spawn(probe("door_inner").parent(inner));
    rig.probe("door_loose");
    let sender = rig.spawn(probe("sender").parent(outer).connect(wire("door_*", "note")));
    let everywhere = vec!["door_outer", "door_inner", "door_loose"];
    for (parent, expected) in
        [(Some(outer), vec!["door_outer"]), (Some(inner), vec!["door_inner"]), (None, everywhere)]
    {
        rig.set_parent(sender, parent);
        rig.emit(sender, "out");
        assert_eq!(rig.run(0.0), expected);
    }
    assert_eq!(rig.reached("door_*").len(), 3);
}

#[test]
fn lookups_follow_renaming_and_regrouping() {
    let mut rig = Rig::new();
    let (early, late) = (rig.probe("other"), rig.spawn(probe("door_b").group("doors")));
    assert_eq!(rig.reached("door_*"), ["door_b"]);
    rig.set_targetname(early, "door_a");
    rig.add_to_group(early, "doors");
    assert_eq!(rig.reached("door_*"), ["door_a", "door_b"]);
    assert_eq!(rig.reached("@doors"), ["door_a", "door_b"]);
    rig.remove_from_group(late, "doors");
    rig.set_targetname(late, "");
    assert_eq!([rig.resolve("@doors"), rig.resolve("door_*")], [[early], [early]]);
}

#[test]
fn a_target_is_resolved_when_the_delivery_is_due() {
    let mut rig = Rig::new();
    let sender = rig.spawn(probe("sender").connect(wire("late", "note").delay(1.0)));
    rig.emit(sender, "out");
    rig.run(0.5);
    rig.probe("late");
    assert_eq!(rig.run(0.5), ["late"]);
}

#[entity]
#[derive(Default, Hosted)]
struct Meddler;

#[entity]
impl Meddler {
    #[input]
    fn note(&self, ctx: &mut Ctx) {
        ctx.kill(ctx.find("x_victim").unwrap());
        ctx.spawn(probe("x_newcomer"));
        log(ctx, "meddler");
    }
}

#[test]
fn a_visit_skips_those_killed_and_those_spawned_on_the_way() {
    let mut rig = Rig::new();
    rig.spawn(NewNode::from(Meddler).targetname("x_meddler"));
    rig.probe("x_victim");
    rig.probe("x_last");
    assert_eq!(rig.reached("x_*"), ["meddler", "x_last"]);
    assert_eq!(rig.iter::<Probe>().count(), 2);
}

#[test]
fn only_names_wildcards_and_paths_complain_of_finding_nothing() {
    let mut rig = Rig::new();
    for quiet in ["", " ", "@nobody", "!player", "!activator", "!self"] {
        assert_eq!(rig.reached(quiet), NOTHING);
    }
    assert_eq!(rig.codes(), []);
    for loud in ["door", "door*", "/root/door"] {
        rig.reached(loud);
        assert_eq!(rig.codes(), [Code::NoTarget]);
    }
    rig.reached("!activater");
    let diagnostic = rig.only_diagnostic();
    assert_eq!(diagnostic.code, Code::BadConnection);
    assert_eq!(diagnostic.help.unwrap(), "did you mean '!activator'?");
}

#[test]
fn wires_keep_working_while_ever_new_text_is_swept_away() {
    let mut rig = Rig::new();
    let sender = rig.spawn(probe("sender").connect(wire("door_*", "note").parameter("kept")));
    for number in 0..10_000 {
        rig.fire(format!("@group_{number}"), "add", number.to_string());
        if number % 100 == 0 {
            rig.run(0.0);
        }
    }
    rig.probe("door_a");
    rig.emit(sender, "out");
    assert_eq!(rig.run(0.0), ["door_a kept"]);
}

#[test]
fn a_path_follows_its_namesakes_as_they_come_go_and_move() {
    let mut rig = Rig::new();
    let hall = rig.spawn(NewNode::new().name("hall"));
    let lamp = |rig: &mut Rig| rig.spawn(NewNode::new().name("lamp").parent(hall));
    assert_eq!(rig.find("/root/hall/lamp"), None);
    let [first, second] = [lamp(&mut rig), lamp(&mut rig)];
    assert_eq!(rig.find("/root/hall/lamp"), Some(first));

    rig.set_parent(first, None);
    rig.set_parent(first, hall);
    assert_eq!(rig.find("/root/hall/lamp"), Some(second));
    rig.set_name(second, "bulb");
    assert_eq!(
        [rig.find("/root/hall/lamp"), rig.find("/root/hall/bulb")],
        [Some(first), Some(second)]
    );
    rig.kill(first);
    for _ in 0..50 {
        let new = lamp(&mut rig);
        assert_eq!(rig.find("/root/hall/lamp"), Some(new));
        rig.kill(new);
    }
}
