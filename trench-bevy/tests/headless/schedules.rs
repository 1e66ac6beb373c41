//! Bevy's clocks, schedules and log.

use std::sync::Mutex;

use bevy_app::{App, FixedUpdate};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy, Virtual};
use trench_bevy::prelude::*;

use crate::entities::{NOTHING, bell, journal};

/// An app whose frames take 100 ms of real time.
pub(crate) fn timed(plugin: TrenchPlugin) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, plugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    app.world_mut().spawn(bell("bell"));
    // The first frame has no length.
    app.update();
    app
}

pub(crate) fn frames(app: &mut App, count: usize) -> Vec<String> {
    (0..count).for_each(|_| app.update());
    journal(app)
}

#[test]
fn delays_pause_with_the_game_and_the_rest_still_arrives() {
    let mut app = timed(TrenchPlugin::default());
    app.world_mut().commands().fire_after(Duration::from_millis(400), "bell", "say", "late");
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.world_mut().commands().fire("bell", "say", "menu");
    assert_eq!(frames(&mut app, 10), ["menu"]);
    let mut time = app.world_mut().resource_mut::<Time<Virtual>>();
    time.unpause();
    time.set_relative_speed(2.0);
    assert_eq!(frames(&mut app, 1), NOTHING);
    assert_eq!(frames(&mut app, 1), ["late"]);
}

#[test]
fn in_a_fixed_schedule_time_moves_in_fixed_steps() {
    let mut app = timed(TrenchPlugin::in_schedule(FixedUpdate));
    app.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(30)));
    app.world_mut().commands().fire_after(Duration::from_millis(100), "bell", "ring", ());
    assert_eq!(frames(&mut app, 1), NOTHING);
    assert_eq!(app.world_mut().trench().time(), Duration::from_millis(90));
    assert_eq!(frames(&mut app, 1), ["bell"]);
}

struct Recorder(Mutex<Vec<(log::Level, String)>>);

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        self.0.lock().unwrap().push((record.level(), record.args().to_string()));
    }

    fn flush(&self) {}
}

#[test]
fn diagnostics_go_to_the_log() {
    static LOG: Recorder = Recorder(Mutex::new(Vec::new()));
    log::set_logger(&LOG).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let mut app = timed(TrenchPlugin::default());
    app.world_mut().commands().fire("bell", "rinng", ());
    app.world_mut().commands().fire("belll", "ring", ());
    app.update();
    let log = LOG.0.lock().unwrap().clone();
    let level = |word| log.iter().find(|(_, line)| line.contains(word)).map(|&(level, _)| level);
    assert_eq!([level("rinng"), level("belll")], [Some(log::Level::Error), Some(log::Level::Warn)]);
}
