//! Wires the entities that `bevy_trenchbroom` spawns. This is the set-up that `docs/bevy.md` gives.

use std::path::Path;
use std::time::Instant;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_trenchbroom::config::SpawnFn;
use bevy_trenchbroom::geometry::{BrushGeometry, Brushes};
use bevy_trenchbroom::prelude::*;
use trench_bevy::prelude::*;

/// A class to both crates. Each sets the fields that it knows.
#[solid_class(classname("func_door"))]
#[entity(class = "func_door")]
#[derive(Default)]
struct Door {
    /// Only `bevy_trenchbroom` reads this key.
    lip: f32,
    #[property]
    speed: f32,
}

#[entity]
impl Door {
    #[input]
    fn open(&self, ctx: &mut Ctx) {
        let here = ctx.position(ctx.node()).unwrap();
        ctx.set_position(ctx.node(), here + Vec3::Y * self.speed);
    }
}

/// A class that only `bevy_trenchbroom` has.
#[solid_class(classname("func_crate"))]
struct Crate;

/// A class that only `bevy_trenchbroom` has, placed at a point.
#[point_class(classname("info_marker"))]
struct Marker;

const BRUSH: &str = "{
( 0 0 0 ) ( 0 16 0 ) ( 0 0 96 ) wood [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 0 0 96 ) ( 64 0 0 ) wood [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 64 0 0 ) ( 0 16 0 ) wood [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
( 64 16 96 ) ( 64 0 96 ) ( 0 16 96 ) wood [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
( 64 16 96 ) ( 0 16 96 ) ( 64 16 0 ) wood [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 64 16 96 ) ( 64 16 0 ) ( 64 0 96 ) wood [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1
}";

/// `bevy_trenchbroom` skips the `logic_auto`, whose class it does not know.
fn level(speed: u32) -> String {
    format!(
        r#"{{
"classname" "worldspawn"
}}
{{
"classname" "logic_auto"
"map_spawn" "door,open"
"map_spawn#2" "crate,kill"
"origin" "10 20 30"
"angles" "20 30 40"
"targetname" "auto"
}}
{{
"classname" "func_door"
"targetname" "door"
"speed" "{speed}"
"lip" "8"
{BRUSH}
}}
{{
"classname" "func_crate"
"targetname" "crate"
{BRUSH}
}}
{{
"classname" "info_marker"
"targetname" "marker"
"origin" "10 20 30"
"angles" "20 30 40"
}}
"#
    )
}

fn hook(previous: std::sync::Arc<SpawnFn>) -> std::sync::Arc<SpawnFn> {
    std::sync::Arc::new(move |view| {
        view.world.entity_mut(view.entity).insert(LevelIndex(view.src_entity_idx));
        previous(view)
    })
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    let scene = assets.load("hall.map#Scene");
    let level = LevelRoot::new(assets.load("hall.map")).with_geometry(&scene);
    commands.spawn((level, WorldAssetRoot(scene)));
}

fn app(files: &Dir) -> App {
    let root = files.clone();
    let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as Box<_>;
    let config = TrenchBroomConfig::new("hall")
        .suppress_invalid_entity_definitions(true)
        .post_scene_spawn_hook(hook);
    let mut app = App::new();
    app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader))
        .add_plugins((MinimalPlugins, AssetPlugin::default(), WorldSerializationPlugin))
        .init_asset::<Mesh>()
        .init_asset::<Image>()
        // Bevy's `reflect_auto_register` feature would do this.
        .register_type::<Door>()
        .register_type::<Crate>()
        .register_type::<Marker>()
        .register_type::<Brushes>()
        .register_type::<BrushGeometry>()
        .register_type::<Targetable>()
        .register_type::<bevy_trenchbroom::util::Mesh3d>()
        .register_type::<Name>()
        .register_type::<Transform>()
        .register_type::<GlobalTransform>()
        .register_type::<TransformTreeChanged>()
        .register_type::<ChildOf>()
        .register_type::<Children>()
        .register_type::<Visibility>()
        .register_type::<InheritedVisibility>()
        .register_type::<ViewVisibility>()
        .add_plugins((TrenchBroomPlugins(config), TrenchPlugin::default()))
        .add_systems(Startup, start);
    app
}

/// Runs frames until one door stands at this height, and gives it.
fn door_at(app: &mut App, height: f32, unlike: Option<Entity>) -> Entity {
    let start = Instant::now();
    loop {
        assert!(start.elapsed().as_secs() < 30, "no door rose to {height}");
        app.update();
        let mut doors = app.world_mut().query_filtered::<(Entity, &Transform), With<Door>>();
        if let Ok((door, place)) = doors.single(app.world())
            && place.translation.abs_diff_eq(Vec3::Y * height, 1e-4)
            && Some(door) != unlike
        {
            return door;
        }
    }
}

fn playing() -> (App, Dir, Entity) {
    let files = Dir::default();
    files.insert_asset_text(Path::new("hall.map"), &level(2));
    let mut app = app(&files);
    let door = door_at(&mut app, 2.0, None);
    (app, files, door)
}

#[test]
fn the_levels_wires_reach_the_entities_that_have_the_geometry() {
    let (mut app, _, door) = playing();
    let world = app.world_mut();
    let door = world.entity(door);
    assert!(door.contains::<Brushes>());
    assert_eq!(door.get::<Door>().map(|door| (door.lip, door.speed)), Some((8.0, 2.0)));
    assert_eq!(world.query::<&Crate>().iter(world).count(), 0);
    assert_eq!(world.query::<&BrushGeometry>().iter(world).count(), 1);
}

#[test]
fn both_crates_agree_on_axes_units_and_angles() {
    let (mut app, ..) = playing();
    let trench = app.world_mut().trench();
    let [ours, theirs] =
        ["auto", "marker"].map(|name| trench.transform(trench.find(name).unwrap()).unwrap());
    assert!(ours.position.abs_diff_eq(theirs.position, 1e-4), "{ours:?} {theirs:?}");
    assert!(ours.rotation.angle_between(theirs.rotation) < 1e-2, "{ours:?} {theirs:?}");
}

#[test]
fn saving_the_file_reloads_both_the_geometry_and_the_wiring() {
    let (mut app, files, old) = playing();
    // Bevy ignores a change to a scene in the first few frames after it has loaded.
    (0..10).for_each(|_| app.update());
    files.insert_asset_text(Path::new("hall.map"), &level(5));
    app.world().resource::<AssetServer>().reload("hall.map");
    let door = door_at(&mut app, 5.0, Some(old));
    assert_eq!(app.world_mut().trench().resolve("door"), [door.into()]);
}
