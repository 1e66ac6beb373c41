//! Entities are ordinary components, and lookups follow what systems do.

use bevy_app::{App, Update};
use bevy_camera::visibility::Visibility;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use trench_bevy::prelude::*;
use trench_runtime::Code;
use trench_runtime::logic::Counter;

use crate::entities::{Bell, Candle, Journal, NOTHING, bell, find, run, wired};
use crate::host::app;

fn reached(app: &mut App, target: &'static str) -> Vec<String> {
    app.world_mut().commands().fire(target, "ring", ());
    run(app, 0.0)
}

fn struck(app: &mut App, sender: Entity) -> Vec<String> {
    app.world_mut().commands().emit(sender, Bell::struck());
    run(app, 0.0)
}

fn candle(name: &str, wax: u32) -> impl Bundle + use<> {
    (Candle { wax }, Targetname::new(name))
}

#[test]
fn change_detection_sees_only_what_inputs_reached() {
    let mut app = app();
    let watch = |bells: Query<&Targetname, Changed<Bell>>, mut journal: ResMut<Journal>| {
        journal.0.extend(bells.iter().map(|name| name.to_string()));
    };
    app.init_resource::<Journal>().add_systems(Update, watch.after(TrenchSystems::Tick));
    app.world_mut().spawn_batch([bell("a"), bell("b")]);
    run(&mut app, 0.0);
    assert_eq!(run(&mut app, 0.0), NOTHING);
    app.world_mut().commands().fire("b", "count", ());
    assert_eq!(run(&mut app, 0.0), ["b"]);
}

#[test]
fn lookups_follow_renames_and_groups() {
    let mut app = app();
    let id = app.world_mut().spawn((bell("old"), Groups::new(["brass"]))).id();
    assert_eq!(reached(&mut app, "@brass"), ["old"]);
    app.world_mut().entity_mut(id).insert((Targetname::new("new"), Groups::new(["iron"])));
    assert_eq!(reached(&mut app, "n*"), ["new"]);
    assert_eq!(reached(&mut app, "@brass"), NOTHING);
    assert_eq!(reached(&mut app, "@iron"), ["new"]);
    app.world_mut().entity_mut(id).remove::<(Targetname, Groups)>();
    let trench = app.world_mut().trench();
    assert_eq!(["old", "new", "@iron"].map(|target| trench.find(target)), [None; 3]);
}

#[test]
fn what_trench_changes_shows_in_the_components() {
    let mut app = app();
    let id = app.world_mut().spawn(Targetname::new("crate")).id();
    let mut commands = app.world_mut().commands();
    commands.fire(id, "hide", ());
    commands.fire(id, "position", "1 2 3");
    commands.fire(id, "targetname", "box");
    commands.with_trench(move |trench| trench.add_to_group(id, "loot"));
    run(&mut app, 0.0);
    let entity = app.world().entity(id);
    assert_eq!(entity.get(), Some(&Visibility::Hidden));
    assert_eq!(entity.get(), Some(&Transform::from_xyz(1.0, 2.0, 3.0)));
    assert_eq!(entity.get(), Some(&Targetname::new("box")));
    assert_eq!(entity.get(), Some(&Groups::new(["loot"])));
}

#[test]
fn kill_despawns_plain_children_too() {
    let mut app = app();
    let door = app.world_mut().spawn(Targetname::new("door")).id();
    let mesh = app.world_mut().spawn(ChildOf(door)).id();
    app.world_mut().commands().fire("door", "kill", ());
    run(&mut app, 0.0);
    assert!([door, mesh].iter().all(|&entity| app.world().get_entity(entity).is_err()));
}

#[test]
fn moving_a_plain_ancestor_moves_a_sender_to_another_map() {
    let mut app = app();
    let world = app.world_mut();
    let [west, east] = ["bell_west", "bell_east"].map(|name| {
        let map = world.spawn(Map).id();
        world.spawn((bell(name), ChildOf(map)));
        map
    });
    let cart = world.spawn(ChildOf(west)).id();
    let sender = world.spawn((Bell::default(), wired("bell_*", "ring"), ChildOf(cart))).id();
    assert_eq!(struck(&mut app, sender), ["bell_west"]);
    app.world_mut().entity_mut(cart).insert(ChildOf(east));
    assert_eq!(struck(&mut app, sender), ["bell_east"]);
    app.world_mut().entity_mut(cart).remove::<ChildOf>();
    assert_eq!(struck(&mut app, sender), ["bell_west", "bell_east"]);
}

#[test]
fn paths_follow_names() {
    let mut app = app();
    let tower = app.world_mut().spawn(Name::new("Tower")).id();
    app.world_mut().spawn((Bell::default(), Name::new("Tenor"), ChildOf(tower)));
    assert_eq!(reached(&mut app, "/root/Tower/Tenor"), ["Tenor"]);
    app.world_mut().get_mut::<Name>(tower).unwrap().set("Spire");
    assert_eq!(app.world_mut().trench().find("/root/Tower/Tenor"), None);
    assert_eq!(reached(&mut app, "/root/Spire/Tenor"), ["Tenor"]);
}

#[test]
fn a_position_is_right_in_the_frame_it_was_spawned() {
    let mut app = app();
    let parent = Transform::from_xyz(10.0, 0.0, 0.0).with_scale(Vec3::splat(2.0));
    let mut commands = app.world_mut().commands();
    commands.spawn((parent, children![(bell("a"), Transform::from_xyz(1.0, 2.0, 3.0))]));
    commands.fire("a", "say", "$position");
    assert_eq!(run(&mut app, 0.0), ["12 4 6"]);
}

#[test]
fn despawning_runs_despawn_methods_children_first_with_their_values() {
    let mut app = app();
    app.world_mut().spawn(bell("knell"));
    let child = (candle("child", 2), wired("knell", "ring"));
    let parent = app.world_mut().spawn((candle("parent", 1), children![child])).id();
    assert_eq!(run(&mut app, 0.0), ["parent lit", "child lit"]);
    app.add_observer(
        |on: On<Remove, Candle>, all: Query<&Candle>, mut journal: ResMut<Journal>| {
            journal.0.push(format!("observed {}", all.get(on.entity).unwrap().wax));
        },
    );
    app.world_mut().despawn(parent);
    // These may take over the indices.
    app.world_mut().spawn_batch((0..300).map(|_| bell("heir")));
    assert_eq!(
        run(&mut app, 0.0),
        ["observed 1", "observed 2", "child out with 2", "parent out with 1", "knell"]
    );
    assert_eq!(app.world_mut().trench().resolve("*").len(), 301);
}

#[test]
fn despawning_a_map_ends_its_pending_deliveries() {
    let mut app = app();
    app.world_mut().spawn((bell("outside"), Groups::new(["all"])));
    let late = Connections::new([Connection::new("struck", "@all", "ring").delay(1.0)]);
    let map = app.world_mut().spawn((Map, children![(bell("sender"), late)])).id();
    let sender = find(&mut app, "sender");
    struck(&mut app, sender);
    app.world_mut().despawn(map);
    assert_eq!(run(&mut app, 2.0), NOTHING);
}

#[test]
fn a_component_can_be_taken_whole_and_another_class_put_in_its_place() {
    let mut app = app();
    let id = app.world_mut().spawn(candle("it", 5)).id();
    run(&mut app, 0.0);
    assert_eq!(app.world_mut().entity_mut(id).take::<Candle>().unwrap().wax, 5);
    app.world_mut().entity_mut(id).insert(Bell::default());
    assert_eq!(reached(&mut app, "it"), ["it"]);
}

#[test]
fn a_class_can_be_put_in_before_the_other_is_taken_out() {
    let mut app = app();
    let [at_once, later] = [(); 2].map(|()| app.world_mut().spawn(Counter::default()).id());
    let diagnostics = app.world_mut().trench().watch_diagnostics();
    app.world_mut().entity_mut(at_once).insert(bell("a")).remove::<Counter>();
    assert_eq!(reached(&mut app, "a"), ["a"]);
    assert_eq!(diagnostics.try_iter().count(), 0);
    app.world_mut().entity_mut(later).insert(bell("b"));
    run(&mut app, 0.0);
    app.world_mut().entity_mut(later).remove::<Counter>();
    assert_eq!(reached(&mut app, "b"), ["b"]);
}

#[test]
fn a_connection_that_comes_before_its_class_answers_to_an_alias() {
    let mut app = app();
    app.world_mut().spawn(bell("bell"));
    let wire = Connections::new([Connection::new("OutValue", "bell", "ring")]);
    let counter = app.world_mut().spawn(wire).insert(Counter::default()).id();
    app.world_mut().commands().fire(counter, "add", ());
    assert_eq!(run(&mut app, 0.0), ["bell"]);
}

#[test]
fn an_input_can_queue_a_new_value_for_its_own_component() {
    let mut app = app();
    let bell = app.world_mut().spawn(Bell::default()).id();
    app.world_mut().trench().with(bell, |_: &mut Bell, ctx| {
        ctx.commands().entity(bell).insert(Bell { rings: 50, ..Bell::default() });
        ctx.set_visible(bell, false);
    });
    assert_eq!(app.world().get::<Bell>(bell).unwrap().rings, 50);
}

#[test]
fn a_cleared_entity_lives_on_and_is_still_followed() {
    let mut app = app();
    let id = app.world_mut().spawn(bell("it")).id();
    run(&mut app, 0.0);
    app.world_mut().entity_mut(id).clear().insert(candle("again", 3));
    assert_eq!(run(&mut app, 0.0), ["again lit"]);
    app.world_mut().despawn(id);
    assert_eq!(run(&mut app, 0.0), ["again out with 3"]);
}

#[test]
fn a_second_class_on_one_entity_is_reported() {
    let mut app = app();
    let diagnostics = app.world_mut().trench().watch_diagnostics();
    app.world_mut().spawn((bell("both"), Candle::default()));
    run(&mut app, 0.0);
    assert_eq!(Vec::from_iter(diagnostics.try_iter().map(|it| it.code)), [Code::Unsupported]);
}

#[test]
fn a_disabled_entity_still_gets_its_inputs_and_stays_out_of_queries() {
    let mut app = app();
    app.world_mut().spawn((bell("asleep"), Disabled));
    assert_eq!(reached(&mut app, "asleep"), ["asleep"]);
    assert_eq!(app.world_mut().query::<&Bell>().iter(app.world()).count(), 0);
}

#[test]
fn replacing_connections_rewires() {
    let mut app = app();
    app.world_mut().spawn_batch([bell("a"), bell("b")]);
    let sender = app.world_mut().spawn((Bell::default(), wired("a", "ring"))).id();
    assert_eq!(struck(&mut app, sender), ["a"]);
    app.world_mut().entity_mut(sender).insert(wired("b", "ring"));
    assert_eq!(struck(&mut app, sender), ["b"]);
    app.world_mut().entity_mut(sender).remove::<Connections>();
    assert_eq!(struck(&mut app, sender), NOTHING);
}

#[test]
fn entities_from_before_the_plugin_are_found() {
    let mut app = App::new();
    app.world_mut().spawn(bell("early"));
    app.add_plugins(TrenchPlugin::default()).init_resource::<bevy_time::Time>();
    assert_eq!(reached(&mut app, "early"), ["early"]);
}

#[test]
fn logic_entities_are_components() {
    let mut app = app();
    app.world_mut().spawn(bell("alarm"));
    let full = Connection::new("hit_max", "alarm", "ring");
    let counter = NewNode::of_class("logic_counter").key("max", 2).connect(full);
    let counter = Entity::from(app.world_mut().trench().spawn(counter));
    app.world_mut().commands().fire(counter, "add", 2);
    assert_eq!(run(&mut app, 0.0), ["alarm"]);
    assert!(app.world().entity(counter).contains::<Counter>());
}

#[entity]
#[derive(Default)]
struct Outsider {
    #[property]
    level: i32,
}

#[test]
fn an_entity_that_is_no_component_works_too() {
    let mut app = app();
    let node = app.world_mut().trench().spawn(Outsider::default());
    app.world_mut().commands().fire(node, "level", 7);
    run(&mut app, 0.0);
    assert_eq!(app.world_mut().trench().get::<Outsider>(node).unwrap().level, 7);
}

#[test]
fn an_observer_may_despawn_what_a_level_is_spawning() {
    let mut app = app();
    app.add_observer(
        |on: On<Add, Targetname>, names: Query<&Targetname>, mut commands: Commands| {
            if &**names.get(on.entity).unwrap() == "doomed" {
                commands.entity(on.entity).despawn();
            }
        },
    );
    let entity = |name| trench_runtime::level::Entity::new("bell").targetname(name);
    let others = (0..300).map(|_| entity("doomed").connect(Connection::new("struck", "a", "ring")));
    let level = Level::new(others.chain([entity("kept"), entity("child").parent("doomed")]));
    app.world_mut().trench().load(&level);
    assert_eq!(reached(&mut app, "k*"), ["kept"]);
    assert_eq!(app.world_mut().trench().find("doomed"), None);
}

#[test]
fn a_despawn_methods_commands_find_its_entity_still_there() {
    #[entity]
    #[derive(Component, Default)]
    struct Mount;

    #[entity]
    impl Mount {
        #[despawn]
        fn let_riders_off(&self, ctx: &mut Ctx) {
            let this = ctx.node().into();
            ctx.commands().entity(this).detach_all_children();
        }
    }

    let mut app = app();
    let mount = app.world_mut().spawn(Mount).id();
    let camera = app.world_mut().spawn(ChildOf(mount)).id();
    app.world_mut().trench().kill(mount);
    assert_eq!([mount, camera].map(|it| app.world().get_entity(it).is_ok()), [false, true]);
}
