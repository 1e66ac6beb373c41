//! `wired`, with the entities in a Bevy world.

// The derives name `bevy_ecs`, which in this package is the peer's version.
use bevy::ecs as bevy_ecs;
use bevy::prelude::*;
use trench_benches::cast::{self, Door, FRAME, PER_TICK, Turret};
use trench_bevy::prelude::*;

use crate::deliveries::Volley;
use crate::peers;
use crate::race::{Contender, Outcome};

#[derive(Resource)]
struct Shooter(Entity);

pub fn in_bevy() -> Vec<Outcome> {
    let volley = &Volley::in_order(1);
    let ticks = volley.order.len() / PER_TICK;
    let direct = contender("trench", cast::app(), ticks, |world| {
        let turret = world.resource::<Shooter>().0;
        let mut trench = world.trench();
        (0..PER_TICK).for_each(|_| trench.emit(turret, Turret::fired()));
        trench.tick(FRAME);
    });

    let mut app = cast::app();
    let shoot = |turret: Res<Shooter>, mut trench: Trench| {
        (0..PER_TICK).for_each(|_| trench.emit(turret.0, Turret::fired()));
    };
    app.add_systems(Update, shoot.before(TrenchSystems::Tick));
    let scheduled = contender("trench, from a system, with the schedule", app, ticks, |world| {
        world.run_schedule(Update);
    });

    let [ours, peer, others @ ..] =
        volley.race().run([direct, peers::global_observer(volley), scheduled]);
    vec![Outcome::new(ours, peer).beside(others)]
}

fn contender(
    name: &'static str,
    mut app: App,
    ticks: usize,
    tick: impl Fn(&mut World) + 'static,
) -> Contender<'static> {
    let door = app.world_mut().spawn((Door::default(), Targetname::new("door"))).id();
    let turret = app.world_mut().spawn((Turret, Connections::new([cast::shot("door")]))).id();
    app.insert_resource(Shooter(turret));
    Contender::new(
        name,
        app,
        move |app| (0..ticks).for_each(|_| tick(app.world_mut())),
        move |app| app.world().get::<Door>(door).unwrap().damage,
    )
}
