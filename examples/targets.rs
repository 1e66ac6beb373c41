//! The ways that a connection can say whom it is for.
//!
//! Run it with `cargo run --example targets`.

use trench_runtime::World;
use trench_runtime::prelude::*;

fn main() {
    let mut world = World::new();
    world.spawn(NewNode::new().name("Game"));
    world.spawn(NewNode::new().targetname("hero").group("player"));

    // Two maps, each with a `door_front` of its own.
    let house = world.spawn(NewNode::map().name("house"));
    let shed = world.spawn(NewNode::map().name("shed"));
    let mut place = |map, name, groups: &[&str]| {
        let node = NewNode::new().parent(map).targetname(name);
        world.spawn(groups.iter().fold(node, |node, &group| node.group(group)))
    };
    place(house, "door_front", &[]);
    place(house, "door_back", &[]);
    place(house, "cat", &["animals"]);
    place(shed, "door_front", &[]);
    place(shed, "owl", &["animals"]);

    // A sender in the house finds names in the house only. Groups and paths cross maps.
    let bell = world.spawn(NewNode::from(Bell).parent(house).targetname("bell"));
    world.with(bell, |_: &mut Bell, ctx| {
        for (target, expected) in [
            ("door_front", "door_front"),
            ("door_*", "door_front door_back"),
            ("@animals", "cat owl"),
            ("!player", "hero"),
            ("!self", "bell"),
            ("/root/Game", "Game"),
        ] {
            let names: Vec<_> =
                ctx.resolve(target).into_iter().map(|node| ctx.label(node)).collect();
            println!("{target:<10}  reaches  {}", names.join(" "));
            assert_eq!(names.join(" "), expected);
        }
    });

    // Game code is in no map, so it searches them all.
    assert_eq!(world.resolve("door_front").len(), 2);
}

#[entity]
struct Bell;

#[test]
fn runs() {
    main();
}
