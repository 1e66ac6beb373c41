//! Walking, looking and using.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use trench_bevy::prelude::*;

use crate::entities::actors::Player;
use crate::entities::lift::Lift;
use crate::scenery::Solid;

/// Metres a second.
const WALK_SPEED: f32 = 4.0;
const FALL_SPEED: f32 = 8.0;
/// Radians a second, and radians a pixel.
const TURN_SPEED: f32 = 1.8;
const MOUSE_SPEED: f32 = 0.002;
/// Metres.
const EYE_HEIGHT: f32 = 1.6;
const RADIUS: f32 = 0.35;
const STEP_HEIGHT: f32 = 0.5;
const REACH: f32 = 2.2;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<InReach>().add_observer(open_eyes).add_systems(
        Update,
        (look, walk, fall, reach, operate).chain().before(TrenchSystems::Tick),
    );
}

/// What the `use` action would use.
#[derive(Resource, Default)]
pub(crate) struct InReach(pub(crate) Option<Entity>);

fn open_eyes(player: On<Add, Player>, mut commands: Commands) {
    let eyes = Transform::from_xyz(0.0, EYE_HEIGHT, 0.0);
    let lens = Projection::from(PerspectiveProjection { fov: 1.1, ..default() });
    commands.spawn((Camera3d::default(), lens, Tonemapping::None, eyes, ChildOf(player.entity)));
}

fn look(
    mut actions: MessageReader<ActionFired>,
    controls: Res<TrenchControls>,
    time: Res<Time>,
    mut body: Single<&mut Transform, With<Player>>,
    mut eyes: Single<&mut Transform, (With<Camera>, Without<Player>)>,
) -> Result {
    let mouse: Vec2 =
        actions.read().filter(|it| it.name() == "look").map(|it| it.value::<Vec2>()).sum();
    let keys = controls.value::<Vec2>("turn")? * TURN_SPEED * time.delta_secs();
    let turn = keys + mouse * Vec2::new(MOUSE_SPEED, -MOUSE_SPEED);
    body.rotate_y(-turn.x);
    let pitch = eyes.rotation.to_euler(EulerRot::XYZ).0 + turn.y;
    eyes.rotation = Quat::from_rotation_x(pitch.clamp(-1.4, 1.4));
    Ok(())
}

fn walk(
    controls: Res<TrenchControls>,
    time: Res<Time>,
    mut body: Single<&mut Transform, With<Player>>,
    solids: Query<(&GlobalTransform, &BrushBounds), With<Solid>>,
) -> Result {
    let is_blocked = |feet: Vec3| {
        solids.iter().any(|(place, bounds)| {
            let waist = place.affine().inverse().transform_point3(feet + Vec3::Y);
            waist.distance(waist.clamp(bounds.min, bounds.max)) < RADIUS
        })
    };
    let input = controls.value::<Vec2>("walk")?;
    let stride = body.rotation * Vec3::new(input.x, 0.0, -input.y) * WALK_SPEED * time.delta_secs();
    // Short steps cannot pass through a wall, and one axis at a time slides along it.
    let steps = (stride.length() / 0.1).ceil();
    for axis in [Vec3::X, Vec3::Z].repeat(steps as usize) {
        let next = body.translation + stride * axis / steps;
        if !is_blocked(next) || is_blocked(body.translation) {
            body.translation = next;
        }
    }
    Ok(())
}

fn fall(
    time: Res<Time>,
    mut body: Single<&mut Transform, (With<Player>, Without<Lift>)>,
    lifts: Query<(&Transform, &BrushBounds), With<Lift>>,
) {
    let feet = body.translation;
    let underfoot = lifts.iter().filter(|(lift, bounds)| {
        let offset = feet - lift.translation;
        offset.y > -STEP_HEIGHT && offset.clamp(bounds.min, bounds.max).xz() == offset.xz()
    });
    let ground = underfoot.fold(0.0, |ground, (lift, _)| lift.translation.y.max(ground));
    body.translation.y = ground.max(feet.y - FALL_SPEED * time.delta_secs());
}

fn reach(
    eyes: Single<&GlobalTransform, With<Camera>>,
    things: Query<(Entity, &GlobalTransform, &Groups)>,
    mut in_reach: ResMut<InReach>,
) {
    in_reach.0 = things.iter().find_map(|(thing, place, groups)| {
        let offset = place.translation() - eyes.translation();
        let is_near = offset.length() < REACH && eyes.forward().angle_between(offset) < 0.9;
        (is_near && groups.contains("usable")).then_some(thing)
    });
}

/// The player is the activator of all that follows.
fn operate(
    mut actions: MessageReader<ActionFired>,
    mut trench: Trench,
    player: Single<Entity, With<Player>>,
    in_reach: Res<InReach>,
) {
    for _ in actions.read().filter(|action| action.name() == "use") {
        if let Some(thing) = in_reach.0 {
            trench.fire_as(*player, thing, "use", ());
        }
    }
}
