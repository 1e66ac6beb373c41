//! Whoever starts a chain is known at its end, through relays and delays.
//!
//! Run it with `cargo run --example activator`.

use trench_runtime::World;
use trench_runtime::logic::Relay;
use trench_runtime::prelude::*;

#[entity]
struct Tripwire;

#[entity]
impl Tripwire {
    #[output]
    fn tripped();
}

#[entity]
#[derive(Default)]
struct Camera {
    #[save]
    photos: Vec<String>,
}

#[entity]
impl Camera {
    /// No connection fills `subject`, so the activator does.
    #[input]
    fn snap(&mut self, ctx: &mut Ctx, subject: NodeId) {
        self.photos.push(format!("{} at {:?}", ctx.label(subject), ctx.time()));
    }
}

fn main() {
    let mut world = World::new();
    let camera = world.spawn(NewNode::from(Camera::default()).targetname("camera"));
    let fuse = world.spawn(NewNode::from(Relay::default()).targetname("fuse"));
    let wire = world.spawn(Tripwire);
    world.connect(wire, Connection::new("tripped", "fuse", "trigger"));
    world.connect(fuse, Connection::new("triggered", "camera", "snap").delay(2.0));

    // Two chains are under way at once, and each keeps its own activator.
    for name in ["fox", "badger"] {
        let animal = world.spawn(NewNode::new().targetname(name));
        world.emit_as(animal, wire, Tripwire::tripped());
        world.tick(Duration::from_secs(1));
    }
    world.tick(Duration::from_secs(1));

    let photos = &world.get::<Camera>(camera).unwrap().photos;
    println!("{}", photos.join("\n"));
    assert_eq!(photos, &["fox at 2s", "badger at 3s"]);
}

#[test]
fn runs() {
    main();
}
