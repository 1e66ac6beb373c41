//! The classes that the plugin's own tests share.

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use trench_bevy::prelude::*;

use crate::host::frame;

/// What the entities have done.
#[derive(Resource, Default)]
pub(crate) struct Journal(pub(crate) Vec<String>);

pub(crate) const NOTHING: [&str; 0] = [];

/// Runs a frame, and gives what was written since the last call.
pub(crate) fn run(app: &mut App, seconds: f64) -> Vec<String> {
    frame(app, Duration::from_secs_f64(seconds));
    journal(app)
}

pub(crate) fn journal(app: &mut App) -> Vec<String> {
    std::mem::take(&mut app.world_mut().get_resource_or_init::<Journal>().0)
}

pub(crate) fn write(ctx: &mut Ctx, line: String) {
    ctx.bevy_mut().get_resource_or_init::<Journal>().0.push(line);
}

pub(crate) fn bell(name: &str) -> (Bell, Targetname) {
    (Bell::default(), Targetname::new(name))
}

pub(crate) fn wired(target: &str, input: &str) -> Connections {
    Connections::new([Connection::new("struck", target, input)])
}

pub(crate) fn find(app: &mut App, target: &str) -> Entity {
    app.world_mut().trench().find(target).expect(target).into()
}

#[entity]
#[derive(Component, Default)]
pub(crate) struct Bell {
    #[property]
    pub(crate) rings: u32,
    #[property]
    pub(crate) goal: Point,
    #[property]
    pub(crate) color: Vec3,
}

#[entity]
impl Bell {
    #[output]
    pub(crate) fn struck();

    #[input]
    fn count(&mut self) {
        self.rings += 1;
    }

    /// Writes its name.
    #[input]
    fn ring(&mut self, ctx: &mut Ctx) {
        self.rings += 1;
        write(ctx, ctx.label(ctx.node()).to_owned());
    }

    #[input]
    fn say(&self, ctx: &mut Ctx, text: String) {
        write(ctx, text);
    }

    #[input]
    fn say_who(&self, ctx: &mut Ctx, who: NodeId) {
        write(ctx, ctx.label(who).to_owned());
    }
}

/// Writes when it comes and goes.
#[entity]
#[derive(Component, Default)]
pub(crate) struct Candle {
    #[property]
    pub(crate) wax: u32,
}

#[entity]
impl Candle {
    #[output]
    fn struck();

    #[spawn]
    fn lit(&self, ctx: &mut Ctx) {
        write(ctx, format!("{} lit", ctx.label(ctx.node())));
    }

    #[despawn]
    fn out(&self, ctx: &mut Ctx) {
        write(ctx, format!("{} out with {}", ctx.label(ctx.node()), self.wax));
        ctx.emit(Self::struck());
    }
}
