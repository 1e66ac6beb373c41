//! Systems start chains, and inputs reach back into Bevy.

use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use trench_bevy::prelude::*;

use crate::entities::{Bell, Candle, bell, run, wired, write};
use crate::host::{app, frame};

#[derive(Component)]
struct Health(i32);

#[derive(Component)]
struct Burning;

#[derive(Resource)]
struct Heat(i32);

#[entity]
#[derive(Component, Default)]
struct Lava {
    #[property]
    victims: u32,
}

#[entity]
impl Lava {
    #[input]
    fn burn(&mut self, ctx: &mut Ctx, victim: NodeId) {
        let heat = ctx.resource::<Heat>().unwrap().0;
        ctx.component_mut::<Health>(victim).unwrap().0 -= heat;
        ctx.resource_mut::<Heat>().unwrap().0 -= 1;
        ctx.commands().entity(victim.into()).insert(Burning);
        ctx.commands().spawn(bell("smoke"));
        ctx.fire("smoke", "ring", ());
        self.victims += 1;
    }

    #[input]
    fn vanish(&mut self, ctx: &mut Ctx) {
        let this = ctx.node().into();
        ctx.bevy_mut().despawn(this);
        self.victims = 9;
    }

    #[despawn]
    fn cool(&self, ctx: &mut Ctx) {
        write(ctx, format!("cooled after {}", self.victims));
    }
}

#[test]
fn an_input_reaches_commands_resources_and_plain_components() {
    let mut app = app();
    app.insert_resource(Heat(30));
    let lava = app.world_mut().spawn(Lava::default()).id();
    let player = app.world_mut().spawn(Health(100)).id();
    app.world_mut().commands().fire_as(player, lava, "burn", ());
    assert_eq!(run(&mut app, 0.0), ["smoke"]);
    let world = app.world();
    assert_eq!((world.get::<Health>(player).unwrap().0, world.resource::<Heat>().0), (70, 29));
    assert!(world.entity(player).contains::<Burning>());
    assert_eq!(world.get::<Lava>(lava).unwrap().victims, 1);
}

#[test]
fn an_input_may_despawn_its_own_entity_through_bevy() {
    let mut app = app();
    let lava = app.world_mut().spawn(Lava::default()).id();
    app.world_mut().commands().fire(lava, "vanish", ());
    assert_eq!(run(&mut app, 0.0), ["cooled after 9"]);
}

#[test]
fn commands_keep_their_order_with_spawns_and_despawns() {
    let mut app = app();
    app.world_mut().spawn(bell("heard"));
    let sender = app.world_mut().spawn((Bell::default(), wired("heard", "ring"))).id();
    run(&mut app, 0.0);
    let mut commands = app.world_mut().commands();
    let fresh = commands.spawn((Bell::default(), wired("heard", "ring"))).id();
    commands.emit(fresh, Bell::struck());
    commands.emit(sender, "struck");
    commands.entity(sender).despawn();
    commands.fire("heard", "say", "last");
    assert_eq!(run(&mut app, 0.0), ["heard", "heard", "last"]);
}

#[test]
fn the_system_parameter_emits_before_the_systems_commands_despawn() {
    let mut app = app();
    app.world_mut().spawn(bell("heard"));
    let player = app.world_mut().spawn(Name::new("player")).id();
    let sender = app.world_mut().spawn((Bell::default(), wired("heard", "say_who"))).id();
    run(&mut app, 0.0);
    let system = move |mut commands: Commands, mut trench: Trench| {
        trench.emit_as(player, sender, Bell::struck());
        commands.entity(sender).despawn();
        trench.fire_after(Duration::from_secs(1), String::from("heard"), "say", "later");
    };
    app.world_mut().run_system_once(system).unwrap();
    assert_eq!(run(&mut app, 0.5), ["player"]);
    assert_eq!(run(&mut app, 0.5), ["later"]);
}

#[test]
fn observers_that_trench_sets_off_can_send() {
    let mut app = app();
    app.world_mut().spawn(bell("heard"));
    app.add_observer(|on: On<Add, Candle>, mut trench: Trench, mut commands: Commands| {
        let candle = on.entity;
        trench.fire("heard", "say", "at once");
        commands.fire("heard", "say", "by command");
        commands.with_trench(move |trench| trench.set_targetname(candle, "renamed"));
    });
    let candle = app.world_mut().trench().spawn(NewNode::from(Candle::default()).name("candle"));
    assert_eq!(app.world().get(candle.into()), Some(&Targetname::new("renamed")));
    assert_eq!(run(&mut app, 0.0), ["candle lit", "at once", "by command"]);
}

#[test]
fn handles_convert_both_ways() {
    let mut world = World::new();
    for _ in 0..300 {
        let entity = world.spawn_empty().id();
        assert_eq!(Entity::from(NodeId::from(entity)), entity);
        world.despawn(entity);
    }
    assert_eq!(NodeId::from(Entity::from(NodeId::DEAD)), NodeId::DEAD);
}

#[test]
fn steady_deliveries_allocate_nothing() {
    let mut app = app();
    let receiver = app.world_mut().spawn(bell("counted")).id();
    let sender = app.world_mut().spawn((Bell::default(), wired("counted", "count"))).id();
    let emit = move |mut trench: Trench| (0..64).for_each(|_| trench.emit(sender, Bell::struck()));
    app.add_systems(Update, emit.before(TrenchSystems::Tick));
    let mut frames = || (0..10).for_each(|_| frame(&mut app, Duration::ZERO));
    frames();
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
    assert_eq!(app.world().get::<Bell>(receiver).unwrap().rings, 20 * 64);
}
