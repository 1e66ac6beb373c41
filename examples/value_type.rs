//! A type of the game's own as a key and an argument.
//!
//! Run it with `cargo run --example value_type`.

use trench_runtime::prelude::*;
use trench_runtime::{Mismatch, ValueType, World};

/// Written in a level as `#ff8800`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Rgb(u32);

impl ValueType for Rgb {
    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        let text = String::from_value(value)?;
        text.trim()
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self)
            .ok_or_else(|| Mismatch::new("a colour such as #ff8800"))
    }

    fn to_value(&self) -> Value {
        format!("#{:06x}", self.0).to_value()
    }
}

#[entity]
#[derive(Default)]
struct Lamp {
    #[property]
    color: Rgb,
}

#[entity]
impl Lamp {
    /// Takes out the light that a filter of this colour would.
    #[input]
    fn filter(&mut self, through: Rgb) {
        self.color.0 &= through.0;
    }
}

fn main() {
    let mut world = World::new();
    let diagnostics = world.watch_diagnostics();
    let lamp = world.spawn(NewNode::of_class("lamp").key("color", "#ff8844"));

    world.fire(lamp, "filter", "#ffff00");
    world.fire(lamp, "filter", "orange");
    world.tick(Duration::ZERO);

    println!("the lamp is {}", world.property(lamp, "color").unwrap());
    assert_eq!(world.get::<Lamp>(lamp).unwrap().color, Rgb(0xff8800));

    let complaint = diagnostics.try_recv().unwrap();
    println!("{complaint}");
    assert!(complaint.text().contains("a colour such as #ff8800"));
}

#[test]
fn runs() {
    main();
}
