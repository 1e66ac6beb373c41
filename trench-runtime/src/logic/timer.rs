use super::{SHORTEST_PERIOD, Switch, has_first_spawnflag};
use crate::prelude::*;

/// Fires again and again, at a fixed or a random interval. It runs whenever it is enabled.
#[entity(class = "logic_timer")]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Timer {
    /// Turns it on and off.
    #[include]
    pub switch: Switch,
    /// Seconds between firings.
    #[property(default = Duration::from_secs(1), alias = "RefireTime")]
    pub interval: Duration,
    /// The shortest random wait, in seconds.
    #[property(alias = "LowerRandomBound")]
    pub random_min: Duration,
    /// The longest random wait, in seconds.
    #[property(alias = "UpperRandomBound")]
    pub random_max: Duration,
    /// Wait a random time instead of the interval, when a range is given. This is the default.
    #[property]
    pub use_random_time: Option<bool>,
    /// Stop after firing, until it is started again.
    #[property]
    pub once: bool,
    /// Fire `timer_low` and `timer_high` by turns, instead of `timer`.
    #[property]
    pub oscillate: bool,
    /// Whether an oscillator fires `timer_high` next.
    #[save]
    pub next_is_high: bool,
    /// When the wait ends.
    #[save]
    pub due: Moment,
}

#[entity]
impl Timer {
    /// Fires at the end of each wait.
    #[output(alias = "OnTimer")]
    pub fn timer();

    /// Fires at the end of an oscillator's first wait, third wait and so on.
    #[output(alias = "OnTimerLow")]
    pub fn timer_low();

    /// Fires at the end of an oscillator's second wait, fourth wait and so on.
    #[output(alias = "OnTimerHigh")]
    pub fn timer_high();

    #[spawn]
    fn spawn(&mut self, ctx: &mut Ctx) {
        self.oscillate |= has_first_spawnflag(ctx);
        self.reset(ctx);
    }

    /// Switches it on, and begins a new wait.
    #[input(alias = "enable", emits = [])]
    fn start(&mut self, ctx: &mut Ctx) {
        self.switch.disabled = false;
        self.reset(ctx);
    }

    /// Switches it off.
    #[input(alias = "disable", emits = [])]
    fn stop(&mut self, ctx: &mut Ctx) {
        self.switch.disabled = true;
        ctx.cancel_scheduled("elapse");
    }

    /// Stops it if it is running, and starts it if not.
    #[input(emits = [])]
    fn toggle(&mut self, ctx: &mut Ctx) {
        if self.switch.is_on() { self.stop(ctx) } else { self.start(ctx) }
    }

    /// Ends the wait now.
    #[input(alias = "FireTimer")]
    fn fire(&mut self, ctx: &mut Ctx) {
        if self.switch.disabled {
            return;
        }
        ctx.emit(match (self.oscillate, self.next_is_high) {
            (false, _) => Self::timer(),
            (true, false) => Self::timer_low(),
            (true, true) => Self::timer_high(),
        });
        self.next_is_high ^= self.oscillate;
        if self.once { self.stop(ctx) } else { self.reset(ctx) }
    }

    /// Begins the wait again, without firing.
    #[input(alias = "ResetTimer", emits = [])]
    fn reset(&mut self, ctx: &mut Ctx) {
        if self.switch.is_on() {
            let wait = self.choose_wait(ctx);
            self.wait(ctx, if self.once { wait } else { wait.max(SHORTEST_PERIOD) });
        }
    }

    /// Makes this wait longer.
    #[input(emits = [])]
    fn add_to_timer(&mut self, ctx: &mut Ctx, seconds: Duration) {
        self.wait(ctx, (self.due - ctx.now()).saturating_add(seconds));
    }

    /// Makes this wait shorter.
    #[input(emits = [])]
    fn subtract_from_timer(&mut self, ctx: &mut Ctx, seconds: Duration) {
        self.wait(ctx, (self.due - ctx.now()).saturating_sub(seconds));
    }

    /// Not `fire` itself, so that a timeline can tell the timer's own turns from a level's calls.
    #[input(private)]
    fn elapse(&mut self, ctx: &mut Ctx) {
        self.fire(ctx);
    }

    fn choose_wait(&self, ctx: &mut Ctx) -> Duration {
        let has_range = !self.random_min.max(self.random_max).is_zero();
        if !has_range || self.use_random_time == Some(false) {
            return self.interval;
        }
        let spread = self.random_min.abs_diff(self.random_max);
        self.random_min.min(self.random_max).saturating_add(spread.mul_f64(ctx.random()))
    }

    fn wait(&mut self, ctx: &mut Ctx, wait: Duration) {
        if self.switch.is_on() {
            self.due = ctx.now() + wait;
            ctx.cancel_scheduled("elapse");
            ctx.schedule(wait, "elapse", ());
        }
    }
}
