//! Gives the level something to be seen by. trench loads entities and no geometry, so the rooms are
//! built here, and each brush entity is drawn as the box of its bounds.

use bevy::color::palettes::tailwind::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use trench_bevy::prelude::*;
use trench_runtime::level::Bounds;

use crate::entities::actors::Guard;
use crate::entities::doors::{SlidingDoor, SwingingDoor};
use crate::entities::switches::PushButton;

/// The lowest and highest corner of each.
const WALLS: [([f32; 3], [f32; 3]); 7] = [
    ([-6.2, 0.0, -14.0], [-6.0, 7.0, 8.0]),
    ([6.0, 0.0, -14.0], [6.2, 7.0, 8.0]),
    ([-6.0, 0.0, -14.2], [6.0, 7.0, -14.0]),
    ([-6.0, 0.0, 8.0], [6.0, 7.0, 8.2]),
    ([-6.0, 0.0, -0.2], [-1.5, 3.0, 0.2]),
    ([1.5, 0.0, -0.2], [6.0, 3.0, 0.2]),
    ([-6.0, 3.0, -0.2], [6.0, 7.0, 0.2]),
];

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(SLATE_950.into()))
        .insert_resource(GlobalAmbientLight { brightness: 250.0, ..default() })
        .register_required_components::<SlidingDoor, Solid>()
        .register_required_components::<SwingingDoor, Solid>()
        .add_observer(draw_brush)
        .add_observer(draw_guard)
        .add_systems(Startup, build_rooms)
        .add_systems(Update, light_buttons.after(TrenchSystems::Tick));
}

/// The player cannot walk through its bounds.
#[derive(Component, Default)]
pub(crate) struct Solid;

#[derive(SystemParam)]
struct Painter<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Painter<'_> {
    fn paint(&mut self, shape: impl Into<Mesh>, centre: Vec3, color: Srgba) -> impl Bundle {
        let mesh = self.meshes.add(shape.into().translated_by(centre));
        let material = StandardMaterial { perceptual_roughness: 0.9, ..Color::from(color).into() };
        (Mesh3d(mesh), MeshMaterial3d(self.materials.add(material)))
    }

    fn block(&mut self, Bounds { min, max }: Bounds, color: Srgba) -> impl Bundle {
        self.paint(Cuboid::from_corners(min, max), min.midpoint(max), color)
    }
}

fn build_rooms(mut commands: Commands, mut painter: Painter) {
    for (min, max) in WALLS {
        let bounds = Bounds { min: min.into(), max: max.into() };
        commands.spawn((painter.block(bounds, SLATE_400), BrushBounds(bounds), Solid));
    }
    let floor = Bounds { min: Vec3::new(-6.0, -0.2, -14.0), max: Vec3::new(6.0, 0.0, 8.0) };
    commands.spawn(painter.block(floor, SLATE_600));
    for z in [4.0, -7.0] {
        let light = PointLight { intensity: 700_000.0, range: 16.0, ..default() };
        commands.spawn((light, Transform::from_xyz(0.0, 4.5, z)));
    }
}

/// Runs for whatever a level, a spawner or a save brings into being.
fn draw_brush(
    brush: On<Add, BrushBounds>,
    brushes: Query<(&BrushBounds, &Keys)>,
    mut commands: Commands,
    mut painter: Painter,
) {
    let Ok((&BrushBounds(bounds), keys)) = brushes.get(brush.entity) else { return };
    let look = match keys.class() {
        "func_door" | "func_door_rotating" => painter.block(bounds, AMBER_700),
        "func_lift" => painter.block(bounds, YELLOW_500),
        "trigger_hurt" => painter.block(bounds, RED_500.with_alpha(0.15)),
        "trigger_touch" => painter.block(bounds, SKY_400.with_alpha(0.4)),
        _ => painter.block(bounds, SKY_500),
    };
    commands.entity(brush.entity).insert(look);
}

fn draw_guard(guard: On<Add, Guard>, mut commands: Commands, mut painter: Painter) {
    let look = painter.paint(Capsule3d::new(0.35, 1.1), Vec3::Y * 0.9, RED_600);
    commands.entity(guard.entity).insert(look);
}

type Buttons<'w, 's> = Query<
    'w,
    's,
    (&'static PushButton, &'static MeshMaterial3d<StandardMaterial>),
    Changed<PushButton>,
>;

/// An ordinary system, which change detection wakes when an input has reached a button.
fn light_buttons(buttons: Buttons, mut materials: ResMut<Assets<StandardMaterial>>) {
    for (button, material) in &buttons {
        if let Some(mut material) = materials.get_mut(material) {
            material.base_color = if button.is_down { GREEN_500 } else { RED_500 }.into();
        }
    }
}
