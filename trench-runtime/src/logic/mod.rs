//! The standard logic entities: relays, counters, timers and the like.
//!
//! They are registered in every game, so a level can use them with no set-up. A game's own class
//! replaces one of the same name. Each includes a [`Switch`], and does nothing while that is off.
//!
//! ```
//! use trench_runtime::logic::Counter;
//! use trench_runtime::{World, prelude::*};
//!
//! let mut world = World::new();
//! let counter = world.spawn(Counter { max: 3.0, ..Counter::default() });
//! world.fire(counter, "add", 5);
//! world.tick(Duration::ZERO);
//! assert_eq!(world.get::<Counter>(counter).unwrap().value, 3.0);
//! ```

mod auto;
mod branch;
mod call;
mod case;
mod compare;
mod counter;
mod gate;
mod relay;
mod sequence;
mod switch;
mod timer;

pub use self::auto::Auto;
pub use self::branch::Branch;
pub use self::call::Call;
pub use self::case::Case;
pub use self::compare::Compare;
pub use self::counter::Counter;
pub use self::gate::{Gate, Operator};
pub use self::relay::Relay;
pub use self::sequence::Sequence;
pub use self::switch::Switch;
pub use self::timer::Timer;
use crate::ValueType;
use crate::prelude::*;

/// The least time between two turns of an entity that repeats by itself. Any faster, and the world
/// would take it for an endless loop.
const SHORTEST_PERIOD: Duration = Duration::from_millis(1);

/// Whether the first box on Hammer's flags tab is ticked.
fn has_first_spawnflag(ctx: &Ctx) -> bool {
    let flags = ctx.key(ctx.node(), "spawnflags").map(Value::parse);
    flags.is_some_and(|flags| i64::from_value(&flags).is_ok_and(|flags| flags & 1 != 0))
}
