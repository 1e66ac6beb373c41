//! Drives `Controls` in milliseconds, and gives what fired as short text.

use std::time::Duration;

use trench_runtime::controls::{Axis, Bindings, Button, Controls, Input};

pub(crate) const NOTHING: [&str; 0] = [];

pub(crate) struct Rig {
    pub(crate) controls: Controls,
    now: Duration,
}

/// A context in TOML, from the insides of its mappings' tables.
pub(crate) fn context(name: &str, mappings: &[&str]) -> String {
    let mappings: String = mappings.iter().map(|inside| format!("  {{ {inside} }},\n")).collect();
    format!("[[context]]\nname = '{name}'\nmapping = [\n{mappings}]\n")
}

pub(crate) fn exclusive(name: &str, mappings: &[&str]) -> String {
    context(name, mappings) + "exclusive = true\n"
}

pub(crate) fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

impl Rig {
    /// One context, `game`, which is pushed.
    pub(crate) fn new(mappings: &[&str]) -> Self {
        Self::with(mappings, &[])
    }

    /// The same with more contexts, which are not.
    pub(crate) fn with(mappings: &[&str], others: &[String]) -> Self {
        let text = context("game", mappings) + &others.concat();
        Self::of(Bindings::parse(&text).unwrap_or_else(|error| panic!("{error}")))
    }

    pub(crate) fn of(bindings: Bindings) -> Self {
        let mut controls = Controls::new(bindings);
        controls.push("game").unwrap();
        Self { controls, now: Duration::ZERO }
    }

    /// Sets the time of what follows, with no tick.
    pub(crate) fn at(&mut self, millis: u64) -> &mut Self {
        self.now = ms(millis);
        self
    }

    pub(crate) fn tick(&mut self, millis: u64) -> Vec<String> {
        self.at(millis).controls.tick(ms(millis));
        self.fired()
    }

    pub(crate) fn send(&mut self, input: Input) -> Vec<String> {
        self.pad(0, input)
    }

    pub(crate) fn pad(&mut self, pad: u32, input: Input) -> Vec<String> {
        self.controls.handle_pad(pad, input, self.now);
        self.fired()
    }

    pub(crate) fn press(&mut self, button: Button) -> Vec<String> {
        self.send(Input::Press(button))
    }

    pub(crate) fn release(&mut self, button: Button) -> Vec<String> {
        self.send(Input::Release(button))
    }

    pub(crate) fn click(&mut self, button: Button) -> Vec<String> {
        [self.press(button), self.release(button)].concat()
    }

    pub(crate) fn stick(&mut self, x: f32) -> Vec<String> {
        self.send(Input::Axis(Axis::LeftStickX, x))
    }

    pub(crate) fn push(&mut self, context: &str) -> Vec<String> {
        self.controls.push(context).unwrap();
        self.fired()
    }

    pub(crate) fn pop(&mut self) -> Vec<String> {
        assert!(self.controls.pop());
        self.fired()
    }

    /// Each action as its name and its value, after the player's number if that is not 0.
    pub(crate) fn fired(&mut self) -> Vec<String> {
        let text = |action: trench_runtime::controls::Action| match action.player() {
            0 => format!("{} {}", action.name(), action.carried()),
            player => format!("{player}: {} {}", action.name(), action.carried()),
        };
        self.controls.drain().map(text).collect()
    }
}

pub(crate) const JUMP: &str = "action = 'jump', button = 'Space'";
pub(crate) const MOVE: &str =
    "action = 'move', digital = { x = ['KeyA', 'KeyD'], y = ['KeyS', 'KeyW'] }";
pub(crate) const STEER: &str = "action = 'steer', analog = 'LeftStickX'";
pub(crate) const LOOK: &str = "action = 'look', delta = 'mouse'";
pub(crate) const AIM: &str = "action = 'aim', button = 'MouseRight', triggers = 'on_change'";

/// The action `a` on Space, with these triggers.
pub(crate) fn space(triggers: &str) -> String {
    format!("action = 'a', button = 'Space', triggers = [{triggers}]")
}
