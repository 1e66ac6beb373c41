use trench_runtime::level::Entity;
use trench_runtime::prelude::*;
use trench_runtime::{Code, Space};

use super::rig::{Probe, Rig, wire};
use crate::host::Hosted;

#[entity]
#[derive(Default, Hosted)]
struct Marker {
    #[property]
    goal: Point,
    #[property]
    color: Vec3,
    #[property]
    friend: Option<NodeId>,
    #[property]
    motto: String,
}

fn named(class: &str, name: &str) -> Entity {
    Entity::new(class).targetname(name)
}

#[test]
fn each_load_of_a_level_is_a_map_of_its_own() {
    let mut rig = Rig::new();
    let mut level =
        Level::new([Entity::new("probe").connect(wire("door", "add")), named("probe", "door")]);
    level.file = Some("maps/vault.toml".into());
    let [first, second] = [(); 2].map(|()| rig.load(&level));
    assert_eq!(rig.find("/root/vault/probe_0"), Some(first.entities[0]));
    rig.emit(second.entities[0], "out");
    rig.run(0.0);
    let counts =
        [&first, &second].map(|loaded| rig.get::<Probe>(loaded.entities[1]).unwrap().count);
    assert_eq!(counts, [0, 1]);
    rig.kill(first.map);
    assert_eq!(rig.resolve("door"), [second.entities[1]]);
    assert_eq!(rig.map_of(second.entities[1]), Some(second.map));
}

#[test]
fn spawn_methods_run_once_the_whole_level_exists() {
    let mut rig = Rig::new();
    rig.load(&Level::new([named("mortal", "a"), named("probe", "b"), named("probe", "c")]));
    assert_eq!(rig.run(0.0), ["born among 3"]);
}

#[test]
fn keys_set_properties_and_stay_readable() {
    let mut rig = Rig::new();
    let marker = Entity::new("marker").property("Friend", "later").property("motto", "[\"$self\"]");
    let marker = marker.property("color", "").property("comment", "hi").property("visible", 0);
    let loaded = rig.load(&Level::new([
        marker.parent("later").position(Vec3::X),
        named("probe", "later").position(Vec3::Y),
    ]));
    let [node, later] = loaded.entities.try_into().unwrap();
    let marker = rig.get::<Marker>(node).unwrap();
    assert_eq!((marker.friend, &*marker.motto), (Some(later), "[\"$self\"]"));
    assert_eq!((rig.key(node, "COMMENT"), rig.is_visible(node)), (Some("hi"), false));
    assert_eq!(rig.position(node), Some(Vec3::X + Vec3::Y));
}

#[test]
fn mistakes_name_their_file_and_line_and_the_rest_loads() {
    let mut rig = Rig::new();
    let mut entities =
        [named("prob", "a"), named("prob", "b"), named("probe", "c").property("count", "many")];
    entities[0].line = 3;
    entities[2].properties[0].line = 9;
    let mut level = Level::new(entities);
    level.file = Some("broken.toml".into());
    let loaded = rig.load(&level);
    let [class, property] = rig.diagnostics().try_into().unwrap();
    assert!(class.to_string().starts_with("broken.toml:3: warning[unknown_class]"), "{class}");
    assert_eq!(class.help.unwrap(), "did you mean 'probe'?");
    assert_eq!((property.code, property.line), (Code::BadProperty, Some(9)));
    assert_eq!(rig.class_name(loaded.entities[1]), Some("prob"));
    assert_eq!(rig.reached("c"), ["c"]);
}

#[test]
fn an_unknown_class_accepts_any_input_only_as_a_stand_in() {
    let mut rig = Rig::new();
    rig.load(&Level::new([named("func_mystery", "it")]));
    rig.reached("it");
    assert_eq!(rig.codes(), [Code::UnknownClass, Code::UnknownInput]);
    rig.allow_stand_ins(true);
    rig.reached("it");
    assert_eq!(rig.codes(), []);
}

#[test]
fn a_space_converts_points_but_not_bare_vectors() {
    let mut rig = Rig::new();
    let marker = named("marker", "m")
        .position([2.0, 0.0, 0.0])
        .property("goal", "4 0 0")
        .property("color", "1 1 1");
    let level = Level::new([
        marker,
        Entity::new("probe").connect(wire("m", "position").parameter("0 8 0")),
    ]);
    let loaded =
        rig.load_as(&level, NewNode::map().space(Space { scale: 0.5, ..Space::default() }));
    let [node, sender] = loaded.entities.try_into().unwrap();
    let marker = rig.get::<Marker>(node).unwrap();
    assert_eq!(
        (marker.goal.0, marker.color, rig.position(node)),
        (Vec3::X * 2.0, Vec3::ONE, Some(Vec3::X))
    );
    rig.emit(sender, "out");
    rig.run(0.0);
    assert_eq!(rig.position(node), Some(Vec3::Y * 4.0));
}

#[test]
fn a_copy_of_a_template_has_its_keys_groups_and_connections_but_no_name() {
    let mut rig = Rig::new();
    let template = named("probe", "template")
        .group("enemies")
        .property("count", 5)
        .connect(wire("score", "note"));
    let loaded = rig.load(&Level::new([template, named("probe", "score")]));
    rig.probe("score");
    rig.fire("template", "add", "");
    rig.run(0.0);
    let spawned = rig.with_result(loaded.entities[1], |_: &mut Probe, ctx| {
        ctx.spawn(ctx.template(loaded.entities[0]).unwrap())
    });
    let copy = spawned.unwrap();
    assert_eq!((rig.targetname(copy), rig.get::<Probe>(copy).unwrap().count), (None, 5));
    assert_eq!(rig.resolve("@enemies"), [loaded.entities[0], copy]);
    rig.emit(copy, "out");
    assert_eq!(rig.run(0.0), ["score"]);
}

#[test]
fn a_copy_that_game_code_spawns_joins_its_templates_map() {
    let mut rig = Rig::new();
    let loaded = rig.load(&Level::new([named("probe", "template")]));
    let template = rig.template(loaded.entities[0]).unwrap();
    let copy = rig.spawn(template);
    assert_eq!(rig.parent(copy), Some(loaded.map));
}

#[test]
fn a_value_is_copied_as_it_is_now_and_not_while_it_runs() {
    let mut rig = Rig::new();
    let original = rig.spawn(NewNode::from(Probe::default()).key("count", 1));
    rig.get_mut::<Probe>(original).unwrap().count = 8;
    let template = rig.template(original).unwrap();
    let copy = rig.spawn(template);
    assert_eq!(rig.get::<Probe>(copy).unwrap().count, 8);

    rig.with(original, |_: &mut Probe, ctx| assert!(ctx.template(original).is_none()));
    assert_eq!(rig.codes(), [Code::Unsupported]);
}

#[test]
fn a_copy_faces_as_its_template_does_under_any_parent() {
    let mut rig = Rig::new();
    let rotation = trench_runtime::Quat::from_rotation_y(1.0);
    let turntable = rig
        .spawn(NewNode::new().transform(trench_runtime::Transform { position: Vec3::X, rotation }));
    let original = rig.spawn(NewNode::new().parent(turntable));
    let template = rig.template(original).unwrap();
    let copy = rig.spawn(template);
    assert_eq!(rig.transform(copy), rig.transform(turntable));
}
