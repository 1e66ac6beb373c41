//! The text of a call.

use std::sync::mpsc::Receiver;

use trench_runtime::prelude::*;
use trench_runtime::{Diagnostic, World};

#[derive(Choices)]
enum Speed {
    Slow,
    Fast,
}

#[entity]
#[derive(Default)]
struct Sink {
    #[property]
    places: Vec<Vec3>,
    calls: usize,
}

#[entity]
impl Sink {
    #[input]
    fn numbers(&mut self, _a: u8, _b: i128, c: f32, _d: Duration, _e: bool) {
        assert!(c.is_finite());
        self.calls += 1;
    }

    #[input]
    fn texts(&mut self, _a: &str, _b: Target, _c: Speed) {
        self.calls += 1;
    }

    #[input]
    fn nodes(&mut self, _a: NodeId, _b: Vec3, _c: Option<NodeOf<Self>>) {
        self.calls += 1;
    }

    #[input]
    fn list(&mut self, _a: Vec<Value>) {
        self.calls += 1;
    }

    #[input]
    fn lists(&mut self, _a: Vec<Vec<i32>>, _b: Vec<NodeId>, _c: Value) {
        self.calls += 1;
    }
}

fn world() -> (World, NodeId, Receiver<Diagnostic>) {
    let mut world = World::new();
    let diagnostics = world.watch_diagnostics();
    let map = world.spawn(NewNode::map().name("m"));
    let [sink, ..] = ["a", "aé", "@b"].map(|name| {
        world.spawn(NewNode::from(Sink::default()).targetname(name).group("player").parent(map))
    });
    (world, sink, diagnostics)
}

fn printable(diagnostics: &Receiver<Diagnostic>) -> usize {
    let check =
        |diagnostic: &Diagnostic| assert!(!diagnostic.to_string().contains(char::is_control));
    diagnostics.try_iter().inspect(check).count()
}

/// Each input is either called or reported, and never both or neither.
pub fn parameter(text: &str) {
    let (mut world, sink, diagnostics) = world();
    for input in ["numbers", "texts", "nodes", "list", "lists"] {
        world.get_mut::<Sink>(sink).unwrap().calls = 0;
        world.fire_as(sink, sink, input, text);
        world.tick(Duration::ZERO);
        assert_eq!(world.get::<Sink>(sink).unwrap().calls + printable(&diagnostics), 1);
    }
    for property in ["places", "position", "targetname", "visible"] {
        world.fire(sink, property, text);
    }
    world.tick(Duration::ZERO);
    printable(&diagnostics);
}

/// A call reaches the nodes that a lookup gives, even one that is named after the call was queued.
pub fn target(text: &str) {
    let (mut world, sink, diagnostics) = world();
    let (target, name) = text.split_once('\n').unwrap_or((text, "a"));
    world.fire(target, "list", "");
    world.set_targetname(sink, name);
    let expected = world.resolve(target);
    world.tick(Duration::ZERO);

    let called = world.iter::<Sink>().filter(|(_, sink)| sink.calls == 1).map(|(node, _)| node);
    let sinks = expected.into_iter().filter(|&node| world.get::<Sink>(node).is_some());
    assert!(called.eq(sinks));
    printable(&diagnostics);
}
