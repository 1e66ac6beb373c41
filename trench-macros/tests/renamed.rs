//! A game that has the runtime under another name, or through an engine's re-export.

extern crate trench_runtime as renamed;
// Makes the usual path lead nowhere.
extern crate core as trench_runtime;

mod engine {
    pub(crate) use renamed as wiring;
}

use renamed::World;
use renamed::controls::Setup;
use renamed::prelude::*;

#[derive(Choices, Debug, PartialEq)]
#[choices(crate = "renamed")]
enum Side {
    Left,
    Right,
}

#[entity(crate = "renamed")]
struct Lever {
    #[property(default = Side::Left)]
    side: Side,
}

#[entity(crate = "crate::engine::wiring")]
impl Lever {
    #[output]
    fn pulled(times: u8);

    #[input]
    fn pull(&mut self, ctx: &mut Ctx, side: Side) {
        self.side = side;
        ctx.emit(Self::pulled(1));
    }
}

#[modifier(crate = "engine::wiring")]
struct Flip;

impl Modifier for Flip {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        -value
    }
}

#[test]
fn the_crate_option_says_where_the_runtime_is() {
    let mut world = World::new();
    let lever = world.spawn(Lever::default());
    world.fire(lever, "pull", "right");
    world.tick(Duration::ZERO);
    assert_eq!(world.get::<Lever>(lever).unwrap().side, Side::Right);
    assert_eq!(Setup::<dyn Modifier>::from(Flip).name(), "flip");
}
