//! Large and hostile wiring, at the default limits.

use std::sync::mpsc::Receiver;

use trench_runtime::prelude::*;
use trench_runtime::{Code, Diagnostic, Save, World};

#[entity]
#[derive(Default)]
struct Link {
    #[property]
    count: u64,
}

#[entity]
impl Link {
    #[output]
    fn out();

    #[input]
    fn add(&mut self) {
        self.count += 1;
    }

    #[input]
    fn relay(&mut self, ctx: &mut Ctx, #[default(u32::MAX)] until: u32) {
        self.count += 1;
        if self.count < until.into() {
            ctx.emit(Self::out());
        }
    }
}

fn world() -> (World, Receiver<Diagnostic>) {
    let mut world = World::new();
    let diagnostics = world.watch_diagnostics();
    (world, diagnostics)
}

fn codes(diagnostics: &Receiver<Diagnostic>) -> Vec<Code> {
    diagnostics.try_iter().map(|diagnostic| diagnostic.code).collect()
}

fn link() -> NewNode {
    Link::default().into()
}

fn count(world: &World, node: NodeId) -> u64 {
    world.get::<Link>(node).unwrap().count
}

#[test]
fn a_chain_of_100_000_relays_completes_in_one_tick() {
    let (mut world, diagnostics) = world();
    for number in 0..100_000 {
        let wire = Connection::new("triggered", format!("r{}", number + 1), "trigger");
        world
            .spawn(NewNode::of_class("logic_relay").targetname(format!("r{number}")).connect(wire));
    }
    let wire = Connection::new("triggered", "end", "add");
    world.spawn(NewNode::of_class("logic_relay").targetname("r100000").connect(wire));
    let end = world.spawn(link().targetname("end"));
    world.fire("r0", "trigger", "");
    world.tick(Duration::ZERO);
    assert_eq!((count(&world, end), codes(&diagnostics)), (1, vec![]));
}

#[test]
fn a_loop_that_counts_to_10_000_completes() {
    let (mut world, diagnostics) = world();
    let node =
        world.spawn(link().connect(Connection::new("out", "!self", "relay").parameter("10000")));
    world.emit(node, Link::out());
    world.tick(Duration::ZERO);
    assert_eq!((count(&world, node), codes(&diagnostics)), (10_000, vec![]));
}

#[test]
fn one_delivery_reaches_a_million_receivers() {
    let (mut world, diagnostics) = world();
    (0..1_000_000).for_each(|_| _ = world.spawn(link().group("all")));
    world.fire("@all", "add", "");
    world.tick(Duration::ZERO);
    assert_eq!(world.iter::<Link>().filter(|(_, link)| link.count == 1).count(), 1_000_000);
    assert_eq!(codes(&diagnostics), []);
}

#[test]
fn a_tree_100_000_deep_can_be_paused_placed_saved_and_killed() {
    let (mut world, diagnostics) = world();
    let root = world.spawn(NewNode::map());
    let leaf = (0..100_000).fold(root, |parent, _| world.spawn(link().parent(parent)));
    world.set_position(root, Vec3::X);
    world.fire(root, "disable", "");
    world.tick(Duration::ZERO);
    assert!(!world.set_parent(root, leaf));

    let bytes = world.save().unwrap().to_bytes().unwrap();
    let restored = world.restore(&Save::from_bytes(&bytes).unwrap()).unwrap();
    let (root, leaf) = (restored.node(root), restored.node(leaf));
    assert_eq!((world.position(leaf), world.map_of(leaf)), (Some(Vec3::X), Some(root)));
    world.kill(root);
    assert!(!world.is_alive(leaf));
    assert_eq!(codes(&diagnostics), []);
}

#[test]
fn endless_loops_are_cut_within_bounded_memory_and_spare_the_rest() {
    for (copies, delay) in [(1, 0.0), (1, 1e-9), (2, 0.0), (2, 1e-9), (2, 0.01), (50, 0.0)] {
        let (mut world, diagnostics) = world();
        let (node, bystander) = (world.spawn(link()), world.spawn(link()));
        for _ in 0..copies {
            world.connect(node, Connection::new("out", "!self", "relay").delay(delay));
        }
        world.emit(node, Link::out());
        world.fire_after(Duration::from_millis(900), bystander, "add", "");
        let memory = allocation_counter::measure(|| {
            (0..60).for_each(|_| world.tick(Duration::from_millis(16)));
        });

        let case = format!("{copies} connections with a delay of {delay}");
        // The widest loop fills the whole queue before any one connection stands out.
        let overload = (copies == 50).then_some(Code::Overload);
        let expected = Vec::from_iter(overload.into_iter().chain([Code::RunawayLoop]));
        assert_eq!(codes(&diagnostics), expected, "{case}");
        assert_eq!((world.pending(), count(&world, bystander)), (0, 1), "{case}");
        assert!(memory.bytes_max < 500 << 20, "{case}: {memory:?}");
    }
}

#[test]
fn calls_with_ever_new_text_do_not_keep_it() {
    let (mut world, _diagnostics) = world();
    let node = world.spawn(link());
    let memory = allocation_counter::measure(|| {
        for number in 0..100_000 {
            world.set_targetname(node, format!("name{number}"));
            world.fire(format!("name{number}*"), "count", number.to_string());
            world.tick(Duration::ZERO);
        }
    });
    assert_eq!(count(&world, node), 99_999);
    assert!(memory.bytes_max < 4 << 20, "{memory:?}");
}
