//! A level's text becomes typed arguments, or a diagnostic that says why it cannot.
//!
//! Run it with `cargo run --example parameters`.

use trench_runtime::World;
use trench_runtime::prelude::*;

#[derive(Choices, Debug)]
enum Shot {
    Ball,
    Grape,
}

#[entity]
#[derive(Default)]
struct Cannon {
    #[save]
    last_order: String,
}

#[entity]
impl Cannon {
    #[input]
    fn shoot(&mut self, #[default(1)] rounds: u8, shot: Option<Shot>, at: Vec3) {
        self.last_order = format!("{rounds} x {:?} at {at}", shot.unwrap_or(Shot::Ball));
    }
}

fn main() {
    let mut world = World::new();
    let diagnostics = world.watch_diagnostics();
    let cannon = world.spawn(NewNode::from(Cannon::default()).position([5.0, 0.0, 0.0]));

    for (parameter, expected) in [
        // What is left out takes its default, else `None`, else an empty value.
        ("", "1 x Ball at [0, 0, 0]"),
        // One value goes to the first argument.
        ("3", "3 x Ball at [0, 0, 0]"),
        // An array spreads over the arguments, and `null` skips one.
        (r#"[2, "grape", [0, 8, 0]]"#, "2 x Grape at [0, 8, 0]"),
        // A placeholder is worked out at delivery.
        (r#"[null, null, "$position"]"#, "1 x Ball at [5, 0, 0]"),
        // A value that does not fit is reported, and the method is not called.
        ("300", ""),
        (r#"[1, "graep"]"#, ""),
    ] {
        world.fire(cannon, "shoot", parameter);
        world.tick(Duration::ZERO);

        let order = std::mem::take(&mut world.get_mut::<Cannon>(cannon).unwrap().last_order);
        assert_eq!(order, expected);
        println!("{parameter:<26} {}", diagnostics.try_recv().map_or(order, |d| d.to_string()));
    }
}

#[test]
fn runs() {
    main();
}
