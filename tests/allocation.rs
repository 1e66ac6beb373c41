//! Once a world has warmed up, delivering allocates nothing.

use trench_runtime::World;
use trench_runtime::prelude::*;

#[derive(Choices)]
enum Speed {
    Slow,
    Fast,
}

#[entity]
#[derive(Default)]
struct Sink {
    #[property]
    level: f32,
    calls: u32,
}

#[entity]
impl Sink {
    #[output]
    fn out(amount: i32);

    #[output]
    fn passed();

    #[input]
    fn number(&mut self, _amount: i32) {
        self.calls += 1;
    }

    #[input]
    fn several(&mut self, _text: &str, _place: Vec3, _speed: Speed) {
        self.calls += 1;
    }

    #[input]
    fn node(&mut self, _who: NodeId) {
        self.calls += 1;
    }

    #[input]
    fn pass(&mut self, ctx: &mut Ctx) {
        self.calls += 1;
        ctx.emit(Self::passed());
        ctx.schedule(Duration::from_millis(1), "number", 1);
    }
}

/// Gives how many inputs were called while counting.
#[track_caller]
fn calls_without_allocating(wire: Option<Connection>, send: impl Fn(&mut World, NodeId)) -> u32 {
    let mut world = World::new();
    let diagnostics = world.watch_diagnostics();
    let map = world.spawn(NewNode::map().name("level"));
    let [sender, ..] = ["sender", "sink_a", "sink_b"].map(|name| {
        world.spawn(NewNode::from(Sink::default()).parent(map).targetname(name).group("player"))
    });
    wire.into_iter().for_each(|wire| world.connect(sender, wire));
    let play = |world: &mut World| {
        for _ in 0..100 {
            send(world, sender);
            world.tick(Duration::from_millis(16));
        }
    };
    let calls = |world: &World| world.iter::<Sink>().map(|(_, sink)| sink.calls).sum::<u32>();

    play(&mut world);
    let before = calls(&world);
    assert_eq!(allocation_counter::measure(|| play(&mut world)).count_total, 0);
    assert_eq!(diagnostics.try_iter().count(), 0);
    calls(&world) - before
}

#[track_caller]
fn wired(target: &str, input: &str, parameter: &str, delay: f64) -> u32 {
    let wire = Connection::new("out", target, input).parameter(parameter).delay(delay);
    calls_without_allocating(Some(wire), |world, sender| {
        world.emit_as(sender, sender, Sink::out(3));
    })
}

#[test]
fn no_form_of_target_allocates() {
    for target in ["sink_a", "!self", "!activator", "!player", "/root/level/sink_b"] {
        assert_eq!(wired(target, "number", "", 0.0), 100, "{target}");
    }
    assert_eq!(wired("sink_*", "number", "", 0.0), 200);
    assert_eq!(wired("@player", "number", "", 0.0), 300);
}

#[test]
fn no_kind_of_argument_allocates() {
    assert_eq!(wired("sink_a", "number", "25", 0.0), 100);
    assert_eq!(wired("sink_a", "several", r#"["hello", [0, 1, 0], "fast"]"#, 0.0), 100);
    assert_eq!(wired("sink_a", "several", r#"["$caller_name", "$position", 0]"#, 0.0), 100);
    for parameter in ["", "$self", "sink_b", "sink_*", "!player"] {
        assert_eq!(wired("sink_a", "node", parameter, 0.0), 100, "{parameter}");
    }
}

#[test]
fn properties_and_built_ins_do_not_allocate() {
    for input in ["level", "toggle", "show"] {
        assert_eq!(wired("sink_a", input, "", 0.0), 0, "{input}");
    }
}

#[test]
fn delays_and_inputs_that_send_do_not_allocate() {
    assert_eq!(wired("sink_a", "number", "", 0.1), 100);
    assert_eq!(wired("sink_a", "pass", "", 0.0), 200);
}

#[test]
fn a_call_by_text_does_not_allocate() {
    let send = |world: &mut World, _| world.fire("sink_a", "Number", "25");
    assert_eq!(calls_without_allocating(None, send), 100);
}
