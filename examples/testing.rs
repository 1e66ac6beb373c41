//! Testing one entity, with no level and no wiring.
//!
//! Run the tests with `cargo test --example testing`.

use trench_runtime::prelude::*;

/// Explodes a while after it is armed.
#[entity]
struct Bomb {
    #[property(default = 3)]
    fuse: Duration,
}

#[entity]
impl Bomb {
    #[output]
    fn exploded(radius: f32);

    #[input]
    fn arm(&self, ctx: &mut Ctx) {
        ctx.schedule(self.fuse, "explode", ());
    }

    #[input]
    fn defuse(&self, ctx: &mut Ctx) {
        ctx.cancel_scheduled("explode");
    }

    #[input(private)]
    fn explode(&self, ctx: &mut Ctx) {
        ctx.emit(Self::exploded(8.0));
        ctx.kill(ctx.node());
    }
}

fn main() {
    println!("This example is its tests. Run them with `cargo test --example testing`.");
}

#[cfg(test)]
mod tests {
    use trench_runtime::World;

    use super::*;

    /// By default a misspelt input is only printed. In a test it should fail.
    fn strict_world() -> World {
        let mut world = World::new();
        world.on_diagnostic(|diagnostic| panic!("{diagnostic}"));
        world
    }

    #[test]
    fn explodes_when_the_fuse_has_burnt() {
        let mut world = strict_world();
        let outputs = world.watch_outputs();
        let bomb = world.spawn(Bomb::default());

        world.fire(bomb, "arm", ());
        world.tick(Duration::from_millis(2999));
        assert!(outputs.try_recv().is_err());

        world.tick(Duration::from_millis(1));
        let blast = outputs.try_recv().unwrap();
        assert_eq!((&*blast.output, &*blast.values), ("exploded", &[Value::Float(8.0)][..]));
        assert!(!world.is_alive(bomb));
    }

    #[test]
    fn survives_if_defused() {
        let mut world = strict_world();
        let bomb = world.spawn(Bomb::default());

        // `with` calls methods directly, so the compiler checks their names.
        world.with(bomb, |bomb: &mut Bomb, ctx| bomb.arm(ctx));
        world.tick(Duration::from_secs(2));
        world.with(bomb, |bomb: &mut Bomb, ctx| bomb.defuse(ctx));
        world.tick(Duration::from_secs(60));

        assert!(world.is_alive(bomb));
    }
}
