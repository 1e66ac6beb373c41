//! The vault, to walk around in. Its classes and its level are those of `examples/vault`.
//!
//! Run it with `cargo run --release` in this folder. Save `vault.toml` while it runs, and the
//! level reloads.

#[path = "../../vault/entities/mod.rs"]
mod entities;
mod hud;
mod menu;
mod player;
mod scenery;
mod wires;

use bevy::prelude::*;
use trench_bevy::prelude::*;
use trench_runtime::controls::Bindings;

use crate::entities::game::Game;

fn main() -> Result<AppExit> {
    let mut controls = TrenchControls::new(Bindings::parse(include_str!("../controls.toml"))?);
    controls.push("gameplay")?;

    let window = Window { title: "The vault".into(), ..default() };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin {
            file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../vault").into(),
            ..default()
        });

    Ok(App::new()
        .add_plugins((engine, TrenchPlugin::default()))
        .add_plugins((hud::plugin, menu::plugin, player::plugin, scenery::plugin, wires::plugin))
        .insert_resource(controls)
        .add_systems(Startup, start)
        .run())
}

/// The score keeper and the level.
type Session = Or<(With<Game>, With<Map>)>;

/// Starts a new game, in place of any other.
fn start(mut commands: Commands, assets: Res<AssetServer>, old: Query<Entity, Session>) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    commands.spawn((Game::default(), Name::new("Game")));
    commands.spawn(LevelRoot::new(assets.load("vault.toml")));
}
