use std::ops::{Add, Sub};
use std::time::Duration;

/// A point on a world's clock, as [`now`](crate::Nodes::now) gives it.
///
/// It is how an entity keeps a time. A map can be restored into a world whose clock differs, and
/// each moment in it then moves with it, so a cooldown has as long to run as it had.
///
/// ```
/// use trench_runtime::{World, prelude::*};
///
/// let mut world = World::new();
/// let ready = world.now() + Duration::from_secs(3);
/// world.tick(Duration::from_secs(1));
/// assert!(world.now() < ready);
/// assert_eq!(ready - world.now(), Duration::from_secs(2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    /// Less than zero for one from before this world began.
    pub(crate) nanos: i128,
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, wait: Duration) -> Self {
        Self { nanos: self.nanos.saturating_add_unsigned(wait.as_nanos()) }
    }
}

/// The time from one moment to another, or zero if that other is earlier.
impl Sub for Moment {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        let nanos = self.nanos.saturating_sub(earlier.nanos).max(0);
        Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX))
    }
}
