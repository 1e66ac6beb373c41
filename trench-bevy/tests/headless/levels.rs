//! Levels as assets.

use std::path::Path;
use std::time::Instant;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::{AssetApp, AssetId, AssetPlugin, AssetServer, Assets, LoadState};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;
use trench_bevy::prelude::*;
use trench_runtime::controls::{Bindings, Button, Context, Mapping};

use crate::entities::{Bell, Candle, Journal, NOTHING, bell, find, journal, run, wired};

struct Game {
    app: App,
    files: Dir,
}

#[derive(Resource, Default)]
struct Loads(usize);

impl Game {
    fn new() -> Self {
        let (mut app, files) = (App::new(), Dir::default());
        let root = files.clone();
        let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as Box<_>;
        app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader))
            .add_plugins((
                TaskPoolPlugin::default(),
                AssetPlugin::default(),
                TrenchPlugin::default(),
            ))
            .init_resource::<Time>()
            .init_resource::<Loads>()
            .init_resource::<Journal>()
            .add_observer(|_: On<LevelLoaded>, mut loads: ResMut<Loads>| loads.0 += 1);
        Self { app, files }
    }

    fn root(&self, path: &'static str, bytes: impl AsRef<[u8]>) -> LevelRoot {
        self.files.insert_asset(Path::new(path), bytes.as_ref().to_vec());
        LevelRoot::new(self.app.world().resource::<AssetServer>().load(path))
    }

    fn play(&mut self, root: impl Bundle) -> Entity {
        let root = self.app.world_mut().spawn(root).id();
        self.await_load();
        root
    }

    /// Does what Bevy's file watcher does.
    fn save(&self, path: &'static str, text: &str) {
        self.files.insert_asset_text(Path::new(path), text);
        self.app.world().resource::<AssetServer>().reload(path);
    }

    fn await_load(&mut self) {
        let before = self.app.world().resource::<Loads>().0;
        self.until(|world| world.resource::<Loads>().0 > before);
    }

    fn until(&mut self, is_done: impl Fn(&World) -> bool) {
        let start = Instant::now();
        while !is_done(self.app.world()) {
            assert!(start.elapsed().as_secs() < 60, "the asset never came");
            self.app.update();
        }
    }

    fn position(&mut self, target: &str) -> Vec3 {
        let entity = find(&mut self.app, target);
        self.app.world_mut().trench().position(entity).unwrap()
    }
}

#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-4), "{found} is not {expected:?}");
}

/// A level that says `word` at once and after a second.
fn saying(word: &str) -> String {
    format!(
        "[[entity]]\nclass = 'bell'\ntargetname = 'crier'\n\
         [[entity]]\nclass = 'logic_auto'\nconnections = [\n\
         {{ output = 'map_spawn', target = 'crier', input = 'say', parameter = '{word}' }},\n\
         {{ output = 'map_spawn', target = 'crier', input = 'say', parameter = '{word}!', delay = 1 }},\n]"
    )
}

#[test]
fn each_formats_axes_and_units_become_bevys() {
    let keys = r#""classname" "bell"
        "targetname" "it"
        "origin" "39.37008 78.74016 118.11024"
        "angles" "0 90 0"
        "goal" "39.37008 0 0"
        "color" "1 0 0""#;
    let toml = "[[entity]]\nclass = 'bell'\ntargetname = 'it'\nposition = [-2, 3, -1]\n\
        angles = [0, 90, 0]\nproperties = { goal = [0, 0, -1], color = [1, 0, 0] }";
    let json = r#"{ "format": "trenchdot-map", "version": 2, "layers": [{ "type": "entity",
        "classname": "bell", "origin": [-64, 96, -32], "angles": [0, 90, 0],
        "properties": { "targetname": "it", "goal": "0 0 -32", "color": "1 0 0" } }] }"#;
    for (path, text) in [
        ("a.vmf", format!("entity\n{{\n{keys}\n}}")),
        ("a.MAP", format!("{{\n{keys}\n}}")),
        ("a.toml", format!("\u{feff}{}", toml.replace('\n', "\r\n"))),
        ("a.tdm", json.into()),
        ("a.json", json.into()),
    ] {
        let mut game = Game::new();
        game.play(game.root(path, text));
        let it = find(&mut game.app, "/root/a/it");
        let it = game.app.world().entity(it);
        let (transform, bell) = (it.get::<Transform>().unwrap(), it.get::<Bell>().unwrap());
        assert_near(transform.translation, [-2.0, 3.0, -1.0]);
        assert_near(*transform.forward(), [-1.0, 0.0, 0.0]);
        assert_near(bell.goal.0, [0.0, 0.0, -1.0]);
        assert_eq!(bell.color, Vec3::X, "{path}");
    }
}

/// A brush of 64 by 16 by 96 with no origin, and a bell that rides on it.
const DOOR: &str = r#"{
"classname" "candle"
"targetname" "door"
"wax" "3"
"struck" "rider,ring"
{
( 0 0 0 ) ( 0 16 0 ) ( 0 0 96 ) wood 0 0 0 1 1
( 0 0 0 ) ( 0 0 96 ) ( 64 0 0 ) wood 0 0 0 1 1
( 0 0 0 ) ( 64 0 0 ) ( 0 16 0 ) wood 0 0 0 1 1
( 64 16 96 ) ( 64 0 96 ) ( 0 16 96 ) wood 0 0 0 1 1
( 64 16 96 ) ( 0 16 96 ) ( 64 16 0 ) wood 0 0 0 1 1
( 64 16 96 ) ( 64 16 0 ) ( 64 0 96 ) wood 0 0 0 1 1
}
}
{
"classname" "bell"
"targetname" "rider"
"parentname" "door"
"origin" "32 0 64"
}
"#;

#[test]
fn an_observer_of_a_class_sees_its_keys_and_bounds() {
    let mut game = Game::new();
    game.app.add_observer(
        |on: On<Add, Candle>, all: Query<(&Keys, &BrushBounds)>, mut journal: ResMut<Journal>| {
            let (keys, bounds) = all.get(on.entity).unwrap();
            journal.0.push(format!("{} {:?} {}", keys.class(), keys.get("WAX"), bounds.max));
        },
    );
    game.play(game.root("door.map", DOOR).units_per_meter(32.0));
    assert_eq!(journal(&mut game.app), ["candle Some(\"3\") [0.25, 1.5, 1]", "door lit"]);
    assert_near(game.position("door"), [-0.25, 1.5, -1.0]);
}

#[test]
fn saving_the_file_replaces_the_level_and_keeps_the_games_own_children() {
    let mut game = Game::new();
    let root = game.play((game.root("a.toml", saying("one")), children![bell("guest")]));
    assert_eq!(journal(&mut game.app), ["one"]);
    game.save("a.toml", &saying("two"));
    game.await_load();
    assert_eq!(run(&mut game.app, 5.0), ["two", "two!"]);
    assert_eq!(game.app.world().get::<Children>(root).unwrap().len(), 3);
    let guest = find(&mut game.app, "guest");
    assert_eq!(game.app.world_mut().trench().map_of(guest), Some(root.into()));
}

#[test]
fn a_child_that_is_added_as_the_level_restarts_stays() {
    let mut game = Game::new();
    let level = game.root("a.toml", "");
    let root = game.play(level.clone());
    let hero = game.app.world_mut().spawn((bell("hero"), ChildOf(root))).id();
    game.app.world_mut().entity_mut(root).insert(level);
    game.await_load();
    assert_eq!(find(&mut game.app, "hero"), hero);
}

#[test]
fn a_child_keeps_its_connections_and_its_pause_and_is_listed_once() {
    let mut game = Game::new();
    let level = game.root("a.toml", "");
    let root = game.play(level.clone());
    game.app.world_mut().spawn_batch([(); 9].map(|()| Bell::default()));
    let hero = game.app.world_mut().spawn((bell("hero"), wired("hero", "say"), ChildOf(root))).id();
    game.app.world_mut().trench().connect(hero, Connection::new("struck", "hero", "ring"));
    game.app.world_mut().trench().set_processing(hero, false);
    game.app.world_mut().entity_mut(root).insert(level);
    game.await_load();

    let mut trench = game.app.world_mut().trench();
    assert_eq!((trench.iter::<Bell>().count(), trench.is_processing(hero)), (10, false));
    trench.emit(hero, Bell::struck());
    drop(trench);
    assert_eq!(run(&mut game.app, 0.0), ["", "hero"]);
}

#[test]
fn a_level_within_a_reloaded_one_starts_again_too() {
    let mut game = Game::new();
    let outer = game.play(game.root("outer.toml", ""));
    game.play((game.root("inner.toml", saying("inner")), ChildOf(outer)));
    game.save("outer.toml", "# Changed.");
    game.await_load();
    assert_eq!(run(&mut game.app, 5.0), ["inner", "inner", "inner!"]);
    find(&mut game.app, "/root/outer/inner/crier");
}

#[test]
fn a_player_under_the_root_keeps_its_controls_connections_over_a_reload() {
    let mut game = Game::new();
    let root = game.play(game.root("a.toml", ""));
    let hero = game.app.world_mut().spawn((bell("hero"), ChildOf(root))).id();
    let ring = Mapping::new("ring", Button::KeyR).connect("!self", "ring");
    let mut controls = TrenchControls::new(Bindings::new([Context::new("game").mapping(ring)]));
    controls.player_mut(0).set_node(NodeId::from(hero));
    controls.push("game").unwrap();
    game.app.insert_resource(controls).update();
    game.save("a.toml", "# Changed.");
    game.await_load();
    let mut controls = game.app.world_mut().resource_mut::<TrenchControls>();
    controls.player_mut(0).inject("ring", true).unwrap();
    assert_eq!(run(&mut game.app, 0.0), ["hero"]);
}

#[test]
fn a_broken_save_keeps_the_running_level_and_says_why() {
    let mut game = Game::new();
    let root = game.root("a.toml", saying("one"));
    let id = root.level().id();
    game.play(root);
    game.save("a.toml", "[[entity]]\nclass = 'bell");
    let state = |world: &World| world.resource::<AssetServer>().load_state(id);
    game.until(|world| state(world).is_failed());
    let LoadState::Failed(error) = state(game.app.world()) else { unreachable!() };
    assert!(error.to_string().contains("a.toml:2: "), "{error}");
    assert_eq!(run(&mut game.app, 5.0), ["one", "one!"]);
    game.app.world_mut().resource_mut::<Time>().advance_by(Duration::ZERO);
    game.save("a.toml", &saying("mended"));
    game.await_load();
    assert_eq!(journal(&mut game.app), ["mended"]);
}

#[test]
fn inserting_the_root_again_restarts_and_removing_it_unloads() {
    let mut game = Game::new();
    let level = Level::parse(&saying("one"), trench_runtime::level::Format::Toml).unwrap();
    let level =
        LevelRoot::new(game.app.world_mut().resource_mut::<Assets<LevelAsset>>().add(level));
    let root = game.play(level.clone());
    game.app.world_mut().entity_mut(root).insert(level);
    assert_eq!(run(&mut game.app, 0.0), ["one", "one"]);
    game.app.world_mut().entity_mut(root).remove::<LevelRoot>();
    assert_eq!(run(&mut game.app, 5.0), NOTHING);
    let root = game.app.world().entity(root);
    assert!(!root.contains::<Children>() && !root.contains::<Name>() && !root.contains::<Map>());
}

#[test]
fn a_geometry_loaders_entities_become_the_nodes_and_stay_in_place() {
    let mut game = Game::new();
    let made_in_code = AssetId::<LevelAsset>::default();
    let level = game.root("door.map", DOOR).units_per_meter(32.0).with_geometry(made_in_code);
    let id = level.level().id();
    let root = game.app.world_mut().spawn(level).id();
    game.until(|world| world.resource::<AssetServer>().is_loaded(id));
    assert_eq!(run(&mut game.app, 0.0), NOTHING);

    let geometry = (LevelIndex(0), Candle::default(), Transform::IDENTITY, ChildOf(root));
    let door = game.app.world_mut().spawn(geometry).id();
    game.app.world_mut().trench().sync();
    assert_eq!(run(&mut game.app, 0.0), ["door lit"]);
    assert_eq!(find(&mut game.app, "door"), door);
    assert_near(game.position("door"), [0.0; 3]);
    assert_near(game.position("rider"), [0.0, 2.0, -1.0]);
    assert_near(game.app.world().get::<BrushBounds>(door).unwrap().max, [0.0, 3.0, 0.0]);
    game.app.world_mut().commands().emit(door, "struck");
    assert_eq!(run(&mut game.app, 0.0), ["rider"]);

    // Geometry that has no file is used again, until the game replaces it.
    game.save("door.map", &DOOR.replace("\"door\"", "\"gate\""));
    game.await_load();
    assert_eq!(journal(&mut game.app), ["door out with 3", "gate lit"]);
    game.app.world_mut().despawn(door);
    let gate = game.app.world_mut().spawn((LevelIndex(0), ChildOf(root))).id();
    assert_eq!(run(&mut game.app, 0.0), ["gate out with 3", "gate lit"]);
    assert_eq!(game.app.world_mut().trench().resolve("gate"), [gate.into()]);
    assert_near(game.position("rider"), [0.0, 2.0, -1.0]);
}
