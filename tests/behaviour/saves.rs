use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use trench_runtime::level::Entity;
use trench_runtime::prelude::*;
use trench_runtime::{Code, NodeEvent, Save, SaveError, Space};

use super::rig::{NOTHING, Probe, Rig, log, probe, wire};
use crate::host::Hosted;

#[entity(base)]
#[derive(Debug, Default)]
struct Memory {
    #[save]
    seen: HashSet<NodeId>,
}

#[entity]
#[derive(Default, Hosted)]
struct Ferry {
    #[include]
    memory: Memory,
    #[property(alias = "distance")]
    range: f32,
    #[property]
    dock: Option<NodeId>,
    #[save]
    rider: Option<NodeOf<Probe>>,
    #[save(skip)]
    collider: u32,
}

#[entity]
impl Ferry {
    #[spawn]
    fn spawn(&mut self, ctx: &mut Ctx) {
        log(ctx, "spawn");
    }

    #[restore]
    fn restore(&mut self, ctx: &mut Ctx) {
        let line = format!("restore with {}", self.rider.map_or("nobody", |node| ctx.label(node)));
        log(ctx, line);
    }

    #[despawn]
    fn despawn(&mut self, ctx: &mut Ctx) {
        log(ctx, "despawn");
        ctx.fire("*", "note", "last words");
        ctx.spawn(probe("debris"));
    }

    #[input]
    fn board(&mut self, rider: NodeOf<Probe>) {
        self.rider = Some(rider);
    }

    #[input]
    fn sail(&mut self, ctx: &mut Ctx, to: Point) {
        ctx.set_position(ctx.node(), to.0);
    }
}

fn reopened(save: Result<Save, SaveError>) -> Save {
    Save::from_bytes(&save.unwrap().to_bytes().unwrap()).unwrap()
}

fn harbour() -> Level {
    Level::new([
        Entity::new("probe")
            .targetname("bell")
            .property("note", "undeclared")
            .connect(wire("bell", "blame").delay(2.0).times(2))
            .connect(wire("ferry", "board"))
            .connect(wire("ferry", "sail").parameter("1 2 3").delay(2.0)),
        Entity::new("ferry").targetname("ferry"),
    ])
}

#[test]
fn state_comes_back_with_its_handles_and_the_restore_hook_runs_in_place_of_spawn() {
    let mut rig = Rig::new();
    let [gone, lost, ferry] =
        [probe("gone"), probe("lost"), Ferry::default().into()].map(|it| rig.spawn(it));
    let hero = rig.probe("hero");
    rig.fire_as(hero, ferry, "board", "");
    rig.run(0.0);
    let state = rig.get_mut::<Ferry>(ferry).unwrap();
    (state.range, state.dock, state.collider) = (f32::INFINITY, Some(hero), 9);
    state.memory.seen = [gone, lost, hero].into();
    rig.kill(gone);
    rig.kill(lost);

    let mut later = Rig::new();
    let events = later.watch_nodes();
    let restored = later.restore(&reopened(rig.save())).unwrap();
    let (ferry, hero) = (restored.node(ferry), restored.node(hero));
    assert_eq!(later.run(0.0), ["restore with hero"]);
    assert_eq!(restored.nodes(), [ferry, hero]);
    assert_eq!(Vec::from_iter(events.try_iter()), [ferry, hero].map(NodeEvent::Spawned));

    let state = later.get::<Ferry>(ferry).unwrap();
    assert_eq!((state.range, state.dock, state.collider), (f32::INFINITY, Some(hero), 0));
    assert_eq!(state.memory.seen, [restored.node(gone), restored.node(lost), hero].into());
    assert_eq!(state.memory.seen.iter().filter(|&&node| !later.is_alive(node)).count(), 2);
}

#[test]
fn restoring_a_world_replaces_all_that_was_there() {
    let mut rig = Rig::new();
    rig.probe("old");
    rig.run(1.0);
    let save = reopened(rig.save());
    let ferry = rig.spawn(Ferry::default());
    rig.fire_after(Duration::from_secs(5), "old", "note", "late");
    rig.run(1.0);

    rig.restore(&save).unwrap();
    assert!(!rig.is_alive(ferry));
    assert_eq!(rig.time(), Duration::from_secs(1));
    assert_eq!(rig.run(10.0), ["despawn"]);
    assert_eq!(rig.reached("*"), ["old"]);
}

#[test]
fn a_map_goes_on_in_another_world_and_finds_its_activator_there_by_name() {
    let mut rig = Rig::new();
    let hero = rig.probe("hero");
    let halved = NewNode::new().space(Space { scale: 0.5, ..Space::default() });
    let loaded = rig.load_as(&harbour(), halved);
    rig.emit_as(hero, loaded.entities[0], "out");
    rig.fire_after(Duration::from_secs(3), loaded.entities[0], "note", "by handle");
    rig.fire_after(Duration::from_secs(3), hero, "note", "not the map's");
    rig.run(1.5);
    let save = reopened(rig.save_map(loaded.map));

    let mut later = Rig::new();
    later.probe("bystander");
    later.probe("hero");
    later.fire_after(Duration::from_secs(1), "bystander", "note", "on time");
    let restored = later.restore(&save).unwrap();
    let [bell, ferry] = [0, 1].map(|entity| restored.node(loaded.entities[entity]));
    assert_eq!(later.parent(bell), restored.map());
    assert_eq!(later.key(bell, "note"), Some("undeclared"));
    assert_eq!(later.connections(bell)[0].times, 1);
    assert_eq!(later.run(0.499), ["restore with hero"]);
    assert_eq!(later.run(0.001), ["hero"]);
    assert_eq!(later.position(ferry), Some(Vec3::new(0.5, 1.0, 1.5)));
    assert_eq!(later.run(9.0), ["bystander on time", "bell by handle"]);
}

#[entity]
#[derive(Default, Hosted)]
struct Fuse {
    #[save]
    lit: Moment,
}

#[test]
fn a_moment_stays_as_long_ago_whatever_the_clock_of_the_world_it_comes_into() {
    let mut rig = Rig::new();
    let map = rig.spawn(NewNode::map());
    rig.run(90.0);
    let lit = rig.now();
    let fuse = rig.spawn(NewNode::from(Fuse { lit }).parent(map));
    rig.run(10.0);
    let save = reopened(rig.save_map(map));

    // Only a world with no entities has its clock moved on.
    for (entities, before, after) in [(0, 1.0, 100), (1, 1.0, 1), (0, 500.0, 500)] {
        let mut later = Rig::new();
        (0..entities).for_each(|_| _ = later.probe("hero"));
        later.run(before);
        let fuse = later.restore(&save).unwrap().node(fuse);
        assert_eq!(later.time().as_secs(), after);
        assert_eq!((later.now() - later.get::<Fuse>(fuse).unwrap().lit).as_secs(), 10);
    }
}

#[test]
fn a_save_within_the_games_own_data_keeps_its_handles() {
    let mut rig = Rig::new();
    let loaded = rig.load(&harbour());
    rig.get_mut::<Ferry>(loaded.entities[1]).unwrap().dock = Some(loaded.entities[0]);
    let visited = vec![rig.save_map(loaded.map).unwrap()];

    let mut later = Rig::new();
    let nothing = later.save().unwrap();
    let visited = later.restore(&nothing).unwrap().remap(&visited).unwrap();
    later.restore(&visited[0]).unwrap();
    assert_eq!(later.iter::<Ferry>().next().unwrap().1.dock, later.find("bell"));
}

#[test]
fn a_namesake_never_stands_in_for_an_outsider() {
    let mut rig = Rig::new();
    let [first, _] = [(); 2].map(|()| rig.probe("twin"));
    let loaded = rig.load(&harbour());
    rig.get_mut::<Ferry>(loaded.entities[1]).unwrap().dock = Some(first);
    let save = reopened(rig.save_map(loaded.map));
    assert_eq!(rig.restore(&save).unwrap().node(first), first);

    // There the same handle is some other twin's.
    let mut later = Rig::new();
    (0..2).for_each(|_| _ = later.probe("twin"));
    rig.kill(first);
    for rig in [&mut rig, &mut later] {
        let found = rig.restore(&save).unwrap().node(first);
        assert_eq!((rig.is_alive(found), rig.codes()), (false, vec![Code::NoTarget]));
    }
}

#[test]
fn a_property_is_found_by_its_alias_and_a_dropped_field_only_goes_if_it_must() {
    let mut rig = Rig::new();
    let ferry = rig.spawn(Ferry { range: 4.0, ..Ferry::default() });
    let mut save = rig.save().unwrap();
    save.rename_field("ferry", "range", "distance");
    save.drop_field("ferry", "distance");
    save.rename_field("ferry", "rider", "memory.seen");
    save.drop_field("ferry", "memory.seen");
    let ferry = rig.restore(&save).unwrap().node(ferry);
    assert_eq!(rig.get::<Ferry>(ferry).unwrap().range, 4.0);
}

#[test]
fn a_map_does_not_turn_back_the_clock_of_a_world_that_has_run_on() {
    let mut rig = Rig::new();
    let loaded = rig.load(&harbour());
    rig.fire_after(Duration::from_secs(2), loaded.entities[0], "when", "rang");
    let save = reopened(rig.save_map(loaded.map));

    let mut later = Rig::new();
    later.run(60.0);
    later.restore(&save).unwrap();
    assert_eq!(later.run(5.0), ["restore with nobody", "rang 62s"]);
}

#[test]
fn a_handle_to_an_outsider_that_is_missing_or_ambiguous_is_dead_and_reported() {
    let mut rig = Rig::new();
    let loaded = rig.load(&harbour());
    let hero = rig.probe("hero");
    rig.fire_as(hero, "ferry", "board", "");
    rig.run(0.0);
    let save = reopened(rig.save_map(loaded.map));

    for heroes in [0, 2] {
        let mut later = Rig::new();
        (0..heroes).for_each(|_| _ = later.probe("hero"));
        let hero = later.restore(&save).unwrap().node(hero);
        assert!(!later.is_alive(hero));
        assert!(later.only_diagnostic().message.contains("'hero'"));
    }
}

#[test]
fn an_unknown_class_keeps_its_name_and_a_paused_tree_stays_paused() {
    let mut rig = Rig::new();
    let loaded = rig.load(&Level::new([Entity::new("light").property("style", 3)]));
    assert_eq!(rig.codes(), [Code::UnknownClass]);
    rig.fire(loaded.map, "hide", "");
    rig.run(0.0);

    let mut later = Rig::new();
    let restored = later.restore(&reopened(rig.save())).unwrap();
    let (map, light) = (restored.node(loaded.map), restored.node(loaded.entities[0]));
    assert_eq!((later.class_name(light), later.key(light, "style")), (Some("light"), Some("3")));
    assert!(!later.is_processing(map) && !later.is_visible(map) && later.is_processing(light));
}

#[test]
fn a_class_with_an_unmarked_field_fails_the_save_by_name() {
    #[entity]
    #[derive(Default, Hosted)]
    #[allow(dead_code)]
    struct Forgetful {
        heat: f32,
        #[save]
        kept: f32,
        ammo: u32,
    }

    let mut rig = Rig::new();
    rig.spawn(Forgetful::default());
    assert_eq!(
        rig.save().unwrap_err().to_string(),
        "the class 'forgetful' cannot be saved: write `#[save]` or `#[save(skip)]` on `heat`, `ammo`"
    );
}

#[test]
fn a_value_that_would_not_read_back_fails_the_save_and_not_the_restore() {
    #[derive(Debug, Default, Serialize, Deserialize)]
    struct Lopsided {
        #[serde(skip_serializing)]
        _left: u8,
    }

    #[entity]
    #[derive(Default, Hosted)]
    struct Scales {
        #[save]
        pans: Lopsided,
    }

    let mut rig = Rig::new();
    rig.spawn(NewNode::from(Scales::default()).targetname("market"));
    assert_eq!(
        rig.save().unwrap_err().to_string(),
        "the field 'pans' of the 'scales' 'market' does not fit a save: missing field `_left`"
    );
}

#[test]
fn an_option_that_would_read_back_as_none_fails_the_save() {
    #[entity]
    #[derive(Default, Hosted)]
    struct Memo {
        #[save]
        answers: Vec<Option<Option<u8>>>,
    }

    let mut rig = Rig::new();
    rig.spawn(Memo { answers: vec![None, Some(Some(1))] });
    rig.save().unwrap();
    rig.spawn(Memo { answers: vec![None, Some(None)] });
    let error = rig.save().unwrap_err().to_string();
    assert!(error.contains("'answers'") && error.contains("`Some(None)`"), "{error}");
}

#[test]
fn only_a_living_map_can_be_saved_as_one() {
    let mut rig = Rig::new();
    let node = rig.probe("a");
    assert_eq!(rig.save_map(node).unwrap_err(), SaveError::NotAMap);
    assert_eq!(rig.save_map(NodeId::DEAD).unwrap_err(), SaveError::NotAMap);
}

#[test]
fn a_save_that_the_game_cannot_take_leaves_the_world_untouched() {
    let mut rig = Rig::new();
    let ferry = rig.spawn(Ferry { range: 4.0, ..Ferry::default() });
    let save = reopened(rig.save());
    rig.run(1.0);

    let mut unknown = save.clone();
    unknown.rename_field("ferry", "range", "reach");
    let mut mistyped = save;
    mistyped.rename_field("ferry", "rider", "memory.seen");
    mistyped.rename_field("ferry", "dock", "range");
    assert!(
        matches!(rig.restore(&unknown), Err(SaveError::UnknownField { field, .. }) if field == "reach")
    );
    assert!(
        matches!(rig.restore(&mistyped), Err(SaveError::Field { field, .. }) if field == "range")
    );
    assert_eq!((rig.is_alive(ferry), rig.time()), (true, Duration::from_secs(1)));
    assert_eq!(rig.run(0.0), NOTHING);

    unknown.drop_field("ferry", "reach");
    let ferry = rig.restore(&unknown).unwrap().node(ferry);
    assert_eq!(rig.get::<Ferry>(ferry).unwrap().range, 0.0);
}
