//! The text on the screen.

use bevy::prelude::*;
use trench_bevy::prelude::*;

use crate::entities::actors::Player;
use crate::entities::game::Game;
use crate::player::InReach;

const HELP: &str = "WASD walk   mouse or arrows look   E use   Tab wires   Esc menu";

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(Update, show_status.after(TrenchSystems::Tick));
}

#[derive(Component)]
struct Status;

fn build(mut commands: Commands) {
    let corner = Node { position_type: PositionType::Absolute, left: px(16), ..default() };
    commands.spawn((Status, Text::default(), Node { top: px(12), ..corner.clone() }));
    commands.spawn((Text::new(HELP), Node { bottom: px(12), ..corner }));
}

fn show_status(
    mut status: Single<&mut Text, With<Status>>,
    game: Single<&Game>,
    player: Single<&Player>,
    in_reach: Res<InReach>,
    names: Query<&Name>,
) {
    let (health, items) = (player.body.health, player.inventory.join(", "));
    let usable = in_reach.0.and_then(|thing| names.get(thing).ok());
    let prompt = usable.map(|name| format!("[E] {name}")).unwrap_or_default();
    let Game { score, message } = *game;
    let text = format!("Health {health}   Score {score}   {items}\n{message}\n{prompt}");
    status.set_if_neq(Text(text));
}
