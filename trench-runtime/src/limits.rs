/// How much a world lets its wiring do. The defaults are far above what a game needs.
///
/// At a limit, the loops that are responsible are cut off for good and reported as
/// [`RunawayLoop`](crate::Code::RunawayLoop). A tick that is longer than a second counts as several.
///
/// ```
/// # use trench_runtime::{Limits, World};
/// let mut world = World::new();
/// world.set_limits(Limits { steps: 10_000, ..Limits::default() });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How many steps a loop may take in one tick. A chain with no loop may be longer.
    pub steps: usize,
    /// How many deliveries one connection in a loop may have pending.
    pub backlog: u32,
    /// How many deliveries one tick may make, beyond those that the game queued. With no loop to
    /// blame, what is due is dropped and reported as [`Overload`](crate::Code::Overload).
    pub deliveries: usize,
    /// How many deliveries may be pending. More are refused, and reported as an overload.
    pub pending: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 1_000_000, backlog: 100_000, deliveries: 16_000_000, pending: 4_000_000 }
    }
}
