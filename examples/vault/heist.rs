//! Stands in for a window and a player: it walks, uses things, and lets time pass.

use trench_runtime::World;
use trench_runtime::prelude::*;

use crate::entities::game::Game;

const FRAME: Duration = Duration::from_millis(50);
/// Metres a frame.
const STRIDE: f32 = 0.25;

pub(crate) struct Heist {
    pub(crate) world: World,
    pub(crate) game: NodeId,
    pub(crate) thief: NodeId,
}

impl Heist {
    pub(crate) fn new(mut world: World) -> Result<Self, Box<dyn std::error::Error>> {
        let level = Level::read(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/vault/vault.toml"))?;
        let game = world.spawn(NewNode::from(Game::default()).name("Game"));
        world.load(&level);
        let thief = world.find("!player").ok_or("the level has no player")?;
        Ok(Self { world, game, thief })
    }

    /// One way to the gold, with a wrong turn.
    pub(crate) fn play(&mut self) {
        self.operate("button_west");
        self.operate("button_east");
        self.wait(2);
        self.walk_to("door_west");
        self.operate("lift_lock");
        self.operate("gas_button");
        self.walk_to("keycard");
        self.operate("lift_lock");
        self.wait(3);
    }

    /// Walks up to something and uses it. The thief is the activator of all that follows.
    pub(crate) fn operate(&mut self, name: &str) {
        self.walk_to(name);
        self.world.fire_as(self.thief, name, "use", ());
        self.world.tick(FRAME);
    }

    pub(crate) fn walk_to(&mut self, name: &str) {
        let place = self.world.find(name).and_then(|node| self.world.position(node));
        let goal = place.unwrap_or_else(|| panic!("the level has no '{name}'"));
        while let Some(here) = self.world.position(self.thief)
            && here != goal.with_y(here.y)
        {
            self.world.set_position(self.thief, here.move_towards(goal.with_y(here.y), STRIDE));
            self.world.tick(FRAME);
        }
    }

    pub(crate) fn wait(&mut self, seconds: u64) {
        let end = self.world.time() + Duration::from_secs(seconds);
        while self.world.time() < end {
            self.world.tick(FRAME);
        }
    }
}
