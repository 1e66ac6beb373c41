//! Keys and sticks become actions, with no engine and no window.
//!
//! Run it with `cargo run --example controls`. The bindings are in `controls.toml`.

use std::error::Error;

use trench_runtime::Vec2;
use trench_runtime::controls::{Axis, Bindings, Button, Controls, Input};
use trench_runtime::prelude::*;

/// Fires when a stick is pushed hard, and not again until it has come most of the way back.
#[trigger]
struct Flick {
    /// How far the stick must go.
    #[property(default = 0.8)]
    strength: f32,
    spent: bool,
}

impl Trigger for Flick {
    fn evaluate(&mut self, value: Vec3, _event: &InputEvent) -> bool {
        let fires = !self.spent && value.length() >= self.strength;
        self.spent = fires || (self.spent && value.length() > 0.3);
        fires
    }
}

/// What the player does, and at which millisecond. A real game gets this from its window.
const SCRIPT: &[(u64, Input)] = &[
    (0, Input::Press(Button::KeyW)),
    // Hold the trigger: it repeats with no further events.
    (100, Input::Press(Button::MouseLeft)),
    (350, Input::Release(Button::MouseLeft)),
    // Tap, then charge.
    (400, Input::Press(Button::MouseRight)),
    (450, Input::Release(Button::MouseRight)),
    (500, Input::Press(Button::MouseRight)),
    (1100, Input::Release(Button::MouseRight)),
    // The menu stops the walk, though W is still down.
    (1200, Input::Press(Button::Escape)),
    (1250, Input::Release(Button::Escape)),
    // Space closes the menu and does not jump. The walk goes on.
    (1500, Input::Press(Button::Space)),
    (1550, Input::Release(Button::Space)),
    (1600, Input::Axis(Axis::RightStickX, 1.0)),
    (1650, Input::Axis(Axis::RightStickX, 0.95)),
    // The window loses focus, so W's release never comes.
    (1800, Input::Blur),
];

fn main() -> Result<(), Box<dyn Error>> {
    const FRAME: u64 = 50;

    let mut controls = Controls::new(Bindings::parse(include_str!("controls.toml"))?);
    controls.push("gameplay")?;
    let mut position = Vec2::ZERO;

    for millis in (0..2000).step_by(FRAME as usize) {
        let now = Duration::from_millis(millis);
        for &(_, input) in SCRIPT.iter().filter(|(at, _)| *at == millis) {
            controls.handle(input, now);
        }
        controls.tick(now);

        while let Some(action) = controls.next_action() {
            println!("{millis:>4} ms  {:<6}  {}", action.name(), action.carried());
            match action.name() {
                "pause" => controls.push("menu")?,
                "resume" => _ = controls.pop(),
                _ => {}
            }
        }
        position += controls.value::<Vec2>("move")? * Duration::from_millis(FRAME).as_secs_f32();
    }

    println!("walked {:.2} m", position.length());
    Ok(())
}
