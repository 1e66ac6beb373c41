use super::{SHORTEST_PERIOD, Switch};
use crate::prelude::*;

/// Fires numbered steps one after another, with a wait before each.
#[entity(class = "logic_sequence")]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Sequence {
    /// Turns it on and off.
    #[include]
    pub switch: Switch,
    /// How many steps there are. The first eight have outputs of their own.
    #[property(default = 3)]
    pub steps: usize,
    /// Seconds to wait before each step that has no time of its own.
    #[property(default = Duration::from_secs(1))]
    pub interval: Duration,
    /// Seconds to wait before the first step, the second and so on, such as 0 2 0.5.
    #[property]
    pub times: Vec<Duration>,
    /// Start playing when the level loads.
    #[property]
    pub start_active: bool,
    /// Go back to the first step after the last, and never finish.
    #[property(name = "loop")]
    pub looping: bool,
    /// Whether it has been started, and has not stopped or finished.
    #[save]
    pub playing: bool,
    /// How many steps of this pass have fired.
    #[save]
    pub steps_done: usize,
}

#[entity]
impl Sequence {
    /// Fires at the step of this number.
    #[output(name = "step", numbered = 8)]
    pub fn numbered_step();

    /// Fires at every step, with its number, counted from 1.
    #[output]
    pub fn step(index: usize);

    /// Fires after the last step, unless it loops.
    #[output]
    pub fn finished();

    #[spawn]
    fn spawn(&mut self, ctx: &mut Ctx) {
        self.playing = self.start_active;
        self.proceed(ctx);
    }

    /// Plays from where it stopped, or from the first step. Does nothing while it is playing.
    #[input(emits = [finished])]
    fn start(&mut self, ctx: &mut Ctx) {
        if self.switch.is_on() && !self.playing {
            self.playing = true;
            self.proceed(ctx);
        }
    }

    /// Stops, and keeps its place.
    #[input(emits = [])]
    fn stop(&mut self, ctx: &mut Ctx) {
        if self.switch.is_on() {
            self.playing = false;
            ctx.cancel_scheduled("advance");
        }
    }

    /// Stops, and goes back to the first step.
    #[input(emits = [])]
    fn reset(&mut self, ctx: &mut Ctx) {
        if self.switch.is_on() {
            self.stop(ctx);
            self.steps_done = 0;
        }
    }

    /// Switches it on. If it was playing, it goes on from there.
    #[input(emits = [finished])]
    fn enable(&mut self, ctx: &mut Ctx) {
        if std::mem::take(&mut self.switch.disabled) {
            self.proceed(ctx);
        }
    }

    /// Switches it off, and keeps its place.
    #[input(emits = [])]
    fn disable(&mut self, ctx: &mut Ctx) {
        self.switch.disabled = true;
        ctx.cancel_scheduled("advance");
    }

    #[input(private)]
    fn advance(&mut self, ctx: &mut Ctx) {
        // A level may have lowered `steps` during the wait.
        if self.switch.is_on() && self.steps_done < self.steps {
            self.steps_done += 1;
            if self.steps_done <= 8 {
                ctx.emit(Self::numbered_step(self.steps_done));
            }
            ctx.emit(Self::step(self.steps_done));
        }
        self.proceed(ctx);
    }

    /// Waits for the next step, or finishes.
    fn proceed(&mut self, ctx: &mut Ctx) {
        if !self.playing || self.switch.disabled {
            return;
        }
        if self.steps_done < self.steps {
            return ctx.schedule(self.wait(self.steps_done), "advance", ());
        }
        self.steps_done = 0;
        if self.looping && self.steps > 0 {
            let pass = (0..self.steps).map(|step| self.wait(step));
            let rest = pass.fold(SHORTEST_PERIOD, Duration::saturating_sub);
            ctx.schedule(self.wait(0) + rest, "advance", ());
        } else {
            self.playing = false;
            ctx.emit(Self::finished());
        }
    }

    fn wait(&self, step: usize) -> Duration {
        self.times.get(step).copied().unwrap_or(self.interval)
    }
}
