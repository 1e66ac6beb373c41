//! Runs trench's controls on Bevy's devices.

mod devices;
mod names;

use std::ops::{Deref, DerefMut};

use bevy_app::{App, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_input::InputSystems;
use bevy_time::{Real, Time};
use trench_runtime::controls::{Action, Bindings, Controls};

use self::devices::{DeviceEvents, PadNumbers};
use crate::{TrenchSystems, TrenchWorld};

/// The players' [`Controls`]. Once a game inserts this resource, Bevy's devices feed it.
///
/// ```
/// # use {bevy_app::App, trench_bevy::prelude::*};
/// use trench_runtime::controls::{Bindings, Button, Context, Mapping};
///
/// let gameplay = Context::new("gameplay").mapping(Mapping::new("jump", Button::Space));
/// let mut controls = TrenchControls::new(Bindings::new([gameplay]));
/// controls.push("gameplay")?;
/// App::new().add_plugins(TrenchPlugin::default()).insert_resource(controls);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Resource, Debug)]
pub struct TrenchControls {
    /// `None` only while its connections are fired, when Bevy's world is inside trench's.
    controls: Option<Box<Controls>>,
    pads: PadNumbers,
}

impl TrenchControls {
    /// Controls with one player, who uses every device and has no context yet.
    pub fn new(bindings: Bindings) -> Self {
        Self { controls: Some(Box::new(Controls::new(bindings))), pads: PadNumbers::default() }
    }

    /// The number of a `Gamepad` entity, for [`Devices::pad`](trench_runtime::controls::Devices::pad).
    ///
    /// Each pad gets the lowest number that is free when it connects.
    pub fn pad_number(&self, gamepad: Entity) -> Option<u32> {
        self.pads.get(gamepad)
    }
}

const HELD: &str = "no system runs while the controls are out";

impl Deref for TrenchControls {
    type Target = Controls;

    #[inline]
    fn deref(&self) -> &Controls {
        self.controls.as_deref().expect(HELD)
    }
}

impl DerefMut for TrenchControls {
    #[inline]
    fn deref_mut(&mut self) -> &mut Controls {
        self.controls.as_deref_mut().expect(HELD)
    }
}

/// An [`Action`] fired. Read it with a `MessageReader`, or observe it with `On`.
#[derive(Message, Event, Clone, Debug)]
pub struct ActionFired(pub Action);

impl Deref for ActionFired {
    type Target = Action;

    #[inline]
    fn deref(&self) -> &Action {
        &self.0
    }
}

pub(crate) fn build(app: &mut App) {
    DeviceEvents::register(app);
    app.add_message::<ActionFired>()
        .configure_sets(PreUpdate, TrenchSystems::Controls.after(InputSystems))
        .add_systems(PreUpdate, feed.in_set(TrenchSystems::Controls));
}

fn feed(
    mut controls: If<ResMut<TrenchControls>>,
    time: If<Res<Time<Real>>>,
    mut events: DeviceEvents,
    mut actions: MessageWriter<ActionFired>,
    mut commands: Commands,
) {
    let TrenchControls { controls: Some(controls), pads } = &mut **controls else { return };
    let now = time.elapsed();
    events.read(pads, |pad, input| controls.handle_pad(pad, input, now));
    controls.tick(now);
    for action in controls.drain().map(ActionFired) {
        commands.trigger(action.clone());
        actions.write(action);
    }
}

/// Fires the connections of the actions since the last tick.
pub(crate) fn dispatch(trench: &mut TrenchWorld) {
    fn place(trench: &mut TrenchWorld) -> Option<&mut Option<Box<Controls>>> {
        let resource = trench.storage().world.get_resource_mut::<TrenchControls>()?;
        Some(&mut resource.into_inner().controls)
    }

    if let Some(mut controls) = place(trench).and_then(Option::take) {
        controls.dispatch(trench);
        place(trench).map(|place| place.get_or_insert(controls));
    }
}
