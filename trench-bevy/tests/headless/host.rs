//! Lets the tests that every scene shares run on an `App`.

use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use bevy_app::App;
pub(crate) use bevy_ecs::component::Component as Hosted;
use bevy_ecs::schedule::Schedules;
use bevy_time::Time;
use self_cell::{MutBorrow, self_cell};
use trench_bevy::{TrenchMut, TrenchPlugin, TrenchWorld, WorldTrenchExt};

self_cell!(
    struct Entered {
        owner: MutBorrow<App>,
        #[covariant]
        dependent: TrenchMut,
    }
);

/// An app that is borrowed as trench's world, except while it runs a frame.
pub(crate) struct Game(Option<Entered>);

pub(crate) fn game() -> Game {
    Game(Some(enter(app())))
}

/// An app whose time moves only in [`frame`].
pub(crate) fn app() -> App {
    let mut app = App::new();
    app.add_plugins(TrenchPlugin::default()).init_resource::<Time>();
    app
}

pub(crate) fn frame(app: &mut App, step: Duration) {
    app.world_mut().resource_mut::<Time>().advance_by(step);
    app.update();
}

fn enter(app: App) -> Entered {
    Entered::new(MutBorrow::new(app), |app| app.borrow_mut().world_mut().trench())
}

impl Game {
    /// Takes the place of the world's own `tick`.
    pub(crate) fn tick(&mut self, step: Duration) {
        let mut running = self.0.take().unwrap().into_owner().into_inner();
        let outcome = catch_unwind(AssertUnwindSafe(|| frame(&mut running, step)));
        if outcome.is_err() {
            // Bevy loses the schedules that a panic passes through.
            running.insert_resource(app().world_mut().remove_resource::<Schedules>().unwrap());
        }
        self.0 = Some(enter(running));
        outcome.unwrap_or_else(|panic| resume_unwind(panic));
    }
}

impl Deref for Game {
    type Target = TrenchWorld;

    fn deref(&self) -> &TrenchWorld {
        self.0.as_ref().unwrap().borrow_dependent()
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut TrenchWorld {
        self.0.as_mut().unwrap().with_dependent_mut(|_, trench| &mut **trench)
    }
}
