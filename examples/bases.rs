//! Classes share keys, inputs and outputs by including a base, and can replace any of them.
//!
//! Run it with `cargo run --example bases`.

use trench_runtime::World;
use trench_runtime::prelude::*;

#[entity(base)]
struct Breakable {
    #[property(default = 100)]
    health: u32,
}

#[entity]
impl Breakable {
    #[input]
    fn take_damage(&mut self, amount: u32) {
        self.health = self.health.saturating_sub(amount);
    }
}

/// Has `health` and `take_damage` with no code of its own.
#[entity]
#[derive(Default)]
struct Barrel {
    #[include]
    body: Breakable,
}

#[entity]
struct Tank {
    #[include]
    body: Breakable,
    #[property(default = 25)]
    armour: u32,
}

#[entity]
impl Tank {
    /// Replaces the base's input, and then calls it as any other method.
    #[input]
    fn take_damage(&mut self, amount: u32) {
        self.body.take_damage(amount.saturating_sub(self.armour));
    }
}

fn main() {
    let mut world = World::new();
    world.spawn(NewNode::of_class("barrel").group("yard"));
    world.spawn(NewNode::of_class("tank").group("yard").key("health", 500));

    world.fire("@yard", "take_damage", 30);
    world.tick(Duration::ZERO);

    // Game code reaches the base of every class that includes it.
    let left: Vec<_> =
        world.iter::<Breakable>().map(|(node, body)| (world.label(node), body.health)).collect();
    println!("{left:?}");
    assert_eq!(left, [("barrel", 70), ("tank", 495)]);
}

#[test]
fn runs() {
    main();
}
