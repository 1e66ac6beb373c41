//! What saving means to the rest of Bevy's world.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use trench_bevy::prelude::*;
use trench_runtime::Save;
use trench_runtime::level::Entity as Written;

use crate::entities::{Bell, Journal, NOTHING, bell, find, run};
use crate::host::app;

#[test]
fn a_map_is_restored_in_another_app_where_observers_can_rebuild_it() {
    let mut first = app();
    let late = Connection::new("struck", "far", "say_who").delay(2.0);
    let level = Level::new([
        Written::new("bell").targetname("near").connect(late),
        Written::new("bell").targetname("far").property("rings", 4).property("metal", "tin"),
    ]);
    let loaded = first.world_mut().trench().load(&level);
    let player = first.world_mut().spawn(Name::new("player")).id();
    first.world_mut().commands().emit_as(player, loaded.entities[0], Bell::struck());
    run(&mut first, 1.0);
    let bytes = first.world_mut().trench().save_map(loaded.map).unwrap().to_bytes().unwrap();

    let mut second = app();
    second.init_resource::<Journal>();
    second.world_mut().spawn(Name::new("player"));
    second.add_observer(
        |on: On<Add, Bell>, all: Query<(&Bell, &Keys)>, mut journal: ResMut<Journal>| {
            let line =
                |(bell, keys): (&Bell, &Keys)| format!("{} {:?}", bell.rings, keys.get("metal"));
            journal.0.extend(all.get(on.entity).map(line));
        },
    );
    let restored = second.world_mut().trench().restore(&Save::from_bytes(&bytes).unwrap()).unwrap();
    assert_eq!(restored.node(loaded.entities[1]), find(&mut second, "far").into());
    assert_eq!(run(&mut second, 0.5), ["4 Some(\"tin\")"]);
    assert_eq!(run(&mut second, 0.5), ["player"]);
}

#[test]
fn a_scale_is_restored_and_so_is_the_place_of_what_it_moves() {
    let mut app = app();
    let giant = app.world_mut().spawn(Transform::from_scale(Vec3::splat(3.0))).id();
    let hand = (bell("hand"), Transform::from_xyz(1.0, 0.0, 0.0), ChildOf(giant));
    let hand = app.world_mut().spawn(hand).id();
    let mut trench = app.world_mut().trench();
    let save = trench.save().unwrap();
    let hand = trench.restore(&save).unwrap().node(hand);
    assert_eq!(trench.position(hand), Some(Vec3::X * 3.0));
}

#[test]
fn restoring_a_world_replaces_only_the_entities_that_trench_knows() {
    let mut app = app();
    let camera = app.world_mut().spawn(Name::new("camera")).id();
    let old = app.world_mut().spawn(bell("bell")).id();
    let save = app.world_mut().trench().save().unwrap();
    app.world_mut().spawn(bell("later"));
    let new = app.world_mut().trench().restore(&save).unwrap().node(old);
    assert_eq!(run(&mut app, 0.0), NOTHING);
    assert_eq!(app.world_mut().trench().resolve("*"), [new]);
    assert_eq!([camera, old].map(|entity| app.world().get_entity(entity).is_ok()), [true, false]);
}

#[test]
fn an_entity_with_no_name_is_restored_with_none() {
    let mut app = app();
    let player = app.world_mut().spawn(Groups::new(["player"])).id();
    let mut trench = app.world_mut().trench();
    let save = trench.save().unwrap();
    let player = trench.restore(&save).unwrap().node(player);
    assert_eq!(trench.name(player), None);
}

#[test]
fn a_handle_to_a_plain_child_does_not_reach_a_namesake_elsewhere() {
    #[entity]
    #[derive(Component)]
    struct Lantern {
        #[save]
        #[default(NodeId::DEAD)]
        bulb: NodeId,
    }

    let mut app = app();
    let sun = app.world_mut().spawn(Name::new("light")).id();
    let bulb = app.world_mut().spawn(Name::new("light")).id();
    app.world_mut().spawn(Lantern { bulb: bulb.into() }).add_child(bulb);
    let mut trench = app.world_mut().trench();
    let diagnostics = trench.watch_diagnostics();
    let save = trench.save().unwrap();
    assert_ne!(trench.restore(&save).unwrap().node(bulb), sun.into());
    assert_eq!(diagnostics.try_iter().count(), 1);
}
