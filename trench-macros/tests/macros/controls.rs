//! `#[trigger]` and `#[modifier]`.

use trench_runtime::controls::{Bindings, Mapping};
use trench_runtime::prelude::*;

macro_rules! never_fires {
    ($($trigger:ty),*) => {$(
        impl Trigger for $trigger {
            fn evaluate(&mut self, _: Vec3, _: &InputEvent) -> bool {
                false
            }
        }
    )*};
}

never_fires!(EveryNth, Charged, Stateless);

#[trigger]
#[derive(Debug, PartialEq)]
struct EveryNth {
    #[property(default = 3, alias = "n")]
    count: u32,
    #[default(1)]
    next: u32,
    seen: Vec<u32>,
    #[cfg(not(test))]
    absent: Missing,
}

#[trigger(name = "charge")]
struct Charged {
    #[property]
    full: f32,
    level: f32,
    history: Vec<f32>,
}

impl Default for Charged {
    fn default() -> Self {
        Self { full: 1.0, level: 0.25, history: Vec::new() }
    }
}

// Its fields cannot be moved out of it.
impl Drop for Charged {
    fn drop(&mut self) {}
}

#[trigger]
struct Stateless;

#[modifier]
struct AddBias {
    #[property(default = 1)]
    bias: f32,
}

impl Modifier for AddBias {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        value + self.bias
    }
}

#[test]
fn reset_keeps_properties_and_restores_the_other_fields() {
    let mut trigger = EveryNth { count: 9, next: 4, seen: vec![1] };
    trigger.reset();
    assert_eq!(trigger, EveryNth { count: 9, next: 1, seen: vec![] });
}

#[test]
fn reset_follows_a_written_default_impl() {
    let mut trigger = Charged { full: 9.0, level: 4.0, history: vec![1.0] };
    trigger.reset();
    assert_eq!((trigger.full, trigger.level, trigger.history.len()), (9.0, 0.25, 0));
}

#[test]
fn a_bindings_file_names_them_and_sets_their_properties() {
    let bindings = Bindings::parse(
        r#"
        [[context]]
        name = "game"

        [[context.mapping]]
        action = "fire"
        button = "Space"
        modifiers = [{ type = "add_bias", bias = 0.5 }]
        triggers = [{ type = "every_nth", n = 5 }, "charge", "stateless"]
        "#,
    )
    .unwrap();
    let Mapping { modifiers, triggers, .. } = &bindings.contexts()[0].mappings[0];
    assert_eq!(modifiers[0].get::<AddBias>().unwrap().bias, 0.5);
    assert_eq!(triggers[0].get(), Some(EveryNth { count: 5, next: 1, seen: vec![] }));
    assert_eq!(triggers[1].get::<Charged>().unwrap().full, 1.0);
    assert!(triggers[2].get::<Stateless>().is_some());
}
