#![allow(dead_code, unused_variables)]

use trench_runtime::prelude::*;

macro_rules! never_fires {
    ($($header:tt)*) => {
        $($header)* {
            fn evaluate(&mut self, _: Vec3, _: &InputEvent) -> bool {
                false
            }
        }
    };
}

#[trigger]
enum Phase {
    Idle,
}
never_fires!(impl Trigger for Phase);

#[trigger]
struct Generic<T>(T);
never_fires!(impl Trigger for Generic<u8>);

#[trigger(class = "double")]
struct DoubleTap;
never_fires!(impl Trigger for DoubleTap);

#[trigger]
struct NoDefault {
    presses: u32,
}
never_fires!(impl Trigger for NoDefault);

struct Unmarked;

#[trigger]
impl Trigger for Unmarked {
    fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> bool {
        true
    }
}

#[trigger]
struct NoTriggerImpl;

#[modifier]
struct NoModifierImpl {
    #[property(default = 2)]
    factor: f32,
}

#[modifier]
union Bits {
    whole: u32,
}

#[modifier]
fn double(value: Vec3) -> Vec3 {
    value * 2.0
}

fn main() {}
