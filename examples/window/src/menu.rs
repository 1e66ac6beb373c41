//! The pause menu: a context on top of the player's stack, and a stopped clock.

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use trench_bevy::prelude::*;
use trench_runtime::Save;

const CHOICES: &str = "Paused\n\nEsc  resume\nS    save\nL    load\nR    restart\nQ    quit";

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(choose).add_systems(Startup, build).add_systems(Update, follow_context);
}

#[derive(Component)]
struct Menu;

#[derive(Resource)]
struct QuickSave(Save);

fn build(mut commands: Commands) {
    let screen = Node {
        width: percent(100),
        height: percent(100),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let shade = BackgroundColor(Color::BLACK.with_alpha(0.8));
    commands.spawn((Menu, screen, shade, Visibility::Hidden, children![Text::new(CHOICES)]));
}

fn choose(
    action: On<ActionFired>,
    mut controls: ResMut<TrenchControls>,
    mut commands: Commands,
) -> Result {
    match action.name() {
        "pause" => return Ok(controls.push("menu")?),
        "resume" => {}
        "save" => commands.queue(save),
        "load" => commands.queue(load),
        "restart" => commands.run_system_cached(crate::start),
        "quit" => _ = commands.write_message(AppExit::Success),
        _ => return Ok(()),
    }
    controls.player_mut(0).remove("menu")?;
    Ok(())
}

fn save(world: &mut World) -> Result {
    let save = world.trench().save()?;
    world.insert_resource(QuickSave(save));
    Ok(())
}

/// The observers that gave the level its meshes and its camera do so again.
fn load(world: &mut World) -> Result {
    if let Some(save) = world.get_resource::<QuickSave>().map(|quick| quick.0.clone()) {
        world.trench().restore(&save)?;
    }
    Ok(())
}

fn follow_context(
    controls: Res<TrenchControls>,
    mut time: ResMut<Time<Virtual>>,
    mut menu: Single<&mut Visibility, With<Menu>>,
    mut cursor: Single<&mut CursorOptions>,
) {
    let is_open = controls.player(0).contexts().any(|context| context == "menu");
    if is_open != cursor.visible {
        cursor.visible = is_open;
        cursor.grab_mode = if is_open { CursorGrabMode::None } else { CursorGrabMode::Locked };
        **menu = if is_open { Visibility::Inherited } else { Visibility::Hidden };
        if is_open { time.pause() } else { time.unpause() }
    }
}
