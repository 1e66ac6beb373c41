//! One entity under test, with its outputs written as text.

use std::sync::mpsc::Receiver;

use trench_runtime::prelude::*;
use trench_runtime::{Diagnostic, Emitted, Save, World};

/// Plays an entity in two worlds. One is saved and restored before each step and must not differ,
/// so every test also shows that the state it depends on is saved.
pub(crate) struct Rig {
    plain: Side,
    restored: Side,
}

impl Rig {
    /// `keys` is written `min=1, max=3`.
    pub(crate) fn new(class: &str, keys: &str) -> Self {
        Self::wired(class, keys, &[])
    }

    /// The entity is named `it`. Beside it stand a counter named `tally` and a relay named `echo`.
    pub(crate) fn wired(class: &str, keys: &str, connections: &[Connection]) -> Self {
        let side = || {
            let mut side = Side::new();
            side.world.spawn(NewNode::of_class("logic_counter").targetname("tally"));
            side.world.spawn(NewNode::of_class("logic_relay").targetname("echo"));
            side.outputs.try_iter().for_each(drop);
            let keys = keys.split(", ").filter_map(|pair| pair.split_once('='));
            let node = keys.fold(NewNode::of_class(class), |node, (key, text)| node.key(key, text));
            let node = connections.iter().cloned().fold(node, NewNode::connect);
            side.world.spawn(node.targetname("it"));
            side
        };
        Self { plain: side(), restored: side() }
    }

    /// Fires each of `add 2, reset` in turn, and gives the outputs and diagnostics so far.
    #[track_caller]
    pub(crate) fn send(&mut self, inputs: &str) -> String {
        self.step(|side| {
            for call in inputs.split(", ") {
                let (input, parameter) = call.split_once(' ').unwrap_or((call, ""));
                side.world.fire("it", input, parameter);
                side.world.tick(Duration::ZERO);
            }
            side.news()
        })
    }

    /// Lets time pass. Each output follows its time on the world's clock, to a hundredth of a second.
    #[track_caller]
    pub(crate) fn wait(&mut self, seconds: f64) -> String {
        self.step(|side| {
            let mut timeline = Vec::new();
            for hundredth in 0..=(seconds * 100.0).round() as u64 {
                side.world.tick(Duration::from_millis(hundredth.min(1) * 10));
                let now = side.world.time().as_millis() as f64 / 1000.0;
                timeline.extend(side.news().iter().map(|line| format!("{now} {line}")));
            }
            timeline
        })
    }

    #[track_caller]
    fn step(&mut self, step: impl Fn(&mut Side) -> Vec<String>) -> String {
        let bytes = self.restored.world.save().unwrap().to_bytes().unwrap();
        let mut fresh = Side::new();
        fresh.world.restore(&Save::from_bytes(&bytes).unwrap()).unwrap();
        assert_eq!(fresh.news(), [""; 0], "restoring replays nothing");
        fresh.unread = self.restored.news();
        self.restored = fresh;

        let news = step(&mut self.plain);
        assert_eq!(step(&mut self.restored), news, "a restored world goes on the same");
        news.join(", ")
    }
}

struct Side {
    world: World,
    outputs: Receiver<Emitted>,
    diagnostics: Receiver<Diagnostic>,
    unread: Vec<String>,
}

impl Side {
    fn new() -> Self {
        let mut world = World::new();
        let (outputs, diagnostics) = (world.watch_outputs(), world.watch_diagnostics());
        Self { world, outputs, diagnostics, unread: Vec::new() }
    }

    fn news(&mut self) -> Vec<String> {
        let outputs = self.outputs.try_iter().map(|emitted| {
            let sender = format!("{}.", self.world.label(emitted.sender)).replace("it.", "");
            let values: String = emitted.values.iter().map(|value| format!("({value})")).collect();
            format!("{sender}{}{values}", emitted.output)
        });
        let diagnostics = self.diagnostics.try_iter().map(|found| format!("[{}]", found.code));
        self.unread.drain(..).chain(outputs).chain(diagnostics).collect()
    }
}

/// A world in which any diagnostic fails the test.
pub(crate) fn strict_world() -> World {
    let mut world = World::new();
    world.on_diagnostic(|diagnostic| panic!("{diagnostic}"));
    world
}
