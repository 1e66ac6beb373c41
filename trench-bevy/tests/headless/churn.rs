//! Bevy gives a despawned entity's index to a new one before trench has heard of either.

use bevy_app::App;
use bevy_ecs::prelude::*;
use trench_bevy::prelude::*;

use crate::entities::{Bell, Candle, NOTHING, bell, run, wired};
use crate::host::app;

/// Bevy reuses indices only once it has a batch of them.
const MANY: usize = 3000;

#[entity]
#[derive(Component, Default)]
struct Orc;

#[entity]
impl Orc {
    #[output]
    fn struck();

    #[despawn]
    fn drop_loot(&self, ctx: &mut Ctx) {
        ctx.spawn(NewNode::new().group("loot"));
        let coin = ctx.bevy_mut().spawn_empty().id();
        ctx.add_to_group(coin, "loot");
        ctx.emit(Self::struck());
    }
}

fn spawn_and_despawn<B: Bundle>(app: &mut App, bundle: impl Fn() -> B) {
    let old = Vec::from_iter((0..MANY).map(|_| app.world_mut().spawn(bundle()).id()));
    run(app, 0.0);
    old.into_iter().for_each(|entity| _ = app.world_mut().despawn(entity));
}

#[test]
fn despawn_methods_that_spawn_still_emit() {
    let mut app = app();
    let tally = app.world_mut().spawn(bell("tally")).id();
    spawn_and_despawn(&mut app, || (Orc, wired("tally", "count")));
    run(&mut app, 0.0);
    assert_eq!(app.world().get::<Bell>(tally).unwrap().rings as usize, MANY);
    assert_eq!(app.world_mut().trench().resolve("@loot").len(), 2 * MANY);
}

#[test]
fn a_wave_that_replaces_another_keeps_its_order() {
    let mut app = app();
    spawn_and_despawn(&mut app, || bell("old"));
    let new = (0..MANY).map(|_| NodeId::from(app.world_mut().spawn(bell("new")).id()));
    let new = Vec::from_iter(new);
    let trench = app.world_mut().trench();
    assert_eq!(trench.resolve("*"), new);
    assert_eq!(Vec::from_iter(trench.iter::<Bell>().map(|(node, _)| node)), new);
}

#[test]
fn a_map_that_takes_a_dead_maps_index_gets_none_of_its_deliveries() {
    let mut app = app();
    spawn_and_despawn(&mut app, || (Map, children![(Candle::default(), wired("bell", "ring"))]));
    (0..MANY).for_each(|_| _ = app.world_mut().spawn((Map, children![bell("bell")])));
    let mut heard = run(&mut app, 0.0);
    heard.retain(|line| line == "bell");
    assert_eq!(heard, NOTHING);
}
