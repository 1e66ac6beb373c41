//! An overlay that draws each wire as it fires, and lists the latest.

use std::sync::{Arc, Mutex};

use bevy::color::palettes::tailwind::LIME_300;
use bevy::prelude::*;
use trench_bevy::prelude::*;
use trench_runtime::Delivery;

/// How long a wire stays on the screen.
const AFTERGLOW: Duration = Duration::from_secs(6);

pub(crate) fn plugin(app: &mut App) {
    let sparks = Sparks::default();
    let record = sparks.clone();
    app.world_mut()
        .trench()
        .on_delivery(move |call| record.0.lock().unwrap().extend(Spark::of(call)));
    app.insert_resource(sparks)
        .add_observer(toggle)
        .add_systems(Startup, build)
        .add_systems(Update, draw.after(TrenchSystems::Tick));
}

#[derive(Resource, Clone, Default)]
struct Sparks(Arc<Mutex<Vec<Spark>>>);

/// A delivery along a wire.
struct Spark {
    ends: [Entity; 2],
    caption: String,
    age: Duration,
}

impl Spark {
    fn of(call: &Delivery) -> Option<Self> {
        Some(Self {
            ends: [call.sender?, call.receiver].map(Entity::from),
            caption: format!("{}.{} -> {}.{}\n", call.from?, call.output?, call.to, call.input),
            age: Duration::ZERO,
        })
    }
}

#[derive(Component)]
struct Captions;

fn build(mut commands: Commands, mut gizmos: ResMut<GizmoConfigStore>) {
    let (config, _) = gizmos.config_mut::<DefaultGizmoConfigGroup>();
    // Wires show through walls.
    (config.enabled, config.depth_bias, config.line.width) = (false, -1.0, 4.0);
    let corner =
        Node { position_type: PositionType::Absolute, right: px(16), top: px(12), ..default() };
    commands.spawn((
        Captions,
        Text::default(),
        TextColor(LIME_300.into()),
        corner,
        Visibility::Hidden,
    ));
}

fn toggle(
    action: On<ActionFired>,
    mut gizmos: ResMut<GizmoConfigStore>,
    mut captions: Single<&mut Visibility, With<Captions>>,
) {
    if action.name() == "wires" {
        gizmos.config_mut::<DefaultGizmoConfigGroup>().0.enabled ^= true;
        captions.toggle_inherited_hidden();
    }
}

fn draw(
    sparks: Res<Sparks>,
    time: Res<Time>,
    places: Query<(&GlobalTransform, Option<&BrushBounds>)>,
    mut gizmos: Gizmos,
    mut captions: Single<&mut Text, With<Captions>>,
) {
    let centre = |entity| {
        let (place, bounds) = places.get(entity).ok()?;
        Some(place.transform_point(bounds.map_or(Vec3::ZERO, |it| it.min.midpoint(it.max))))
    };
    let mut sparks = sparks.0.lock().unwrap();
    sparks.retain(|spark| spark.age < AFTERGLOW);
    for spark in sparks.iter_mut() {
        // A node that has died, or has no place, is only listed.
        if let [Some(from), Some(to)] = spark.ends.map(centre) {
            let color = LIME_300.with_alpha(1.0 - spark.age.div_duration_f32(AFTERGLOW).powi(4));
            gizmos.arrow(from, to, color).with_tip_length(0.25);
            gizmos.sphere(from, 0.06, color);
        }
        spark.age += time.delta();
    }
    captions.set_if_neq(Text(sparks.iter().map(|spark| &*spark.caption).collect()));
}
