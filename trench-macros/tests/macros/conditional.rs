//! `#[cfg]` on fields and methods. `test` is on here, and `Missing` names nothing.

use trench_runtime::prelude::*;

use crate::{call, class, names, world_with};

#[entity]
struct Twins {
    #[cfg(not(test))]
    #[property(default = Missing)]
    level: Missing,
    #[cfg(test)]
    #[property(default = 1)]
    level: i32,
    #[cfg(not(test))]
    #[include]
    base: Missing,
    #[cfg(not(test))]
    #[save]
    state: Missing,
}

#[entity]
impl Twins {
    #[cfg(not(test))]
    #[input]
    fn raise(&mut self, by: Missing) {}

    #[cfg(test)]
    #[input]
    fn raise(&mut self) {
        self.level += 10;
    }

    #[input(name = "scale")]
    #[cfg(test)]
    fn double(&mut self) {
        self.level *= 2;
    }

    #[input(name = "scale")]
    #[cfg(test)]
    #[cfg(not(test))]
    fn triple(&mut self) {}

    #[cfg(not(test))]
    #[output]
    fn raised(by: Missing);

    #[cfg(not(test))]
    #[spawn]
    fn start(&mut self) {}

    #[cfg(test)]
    #[spawn]
    fn begin(&mut self) {
        self.level += 100;
    }
}

#[entity]
impl Twins {
    #[cfg(not(test))]
    #[input]
    fn scale(&mut self) {}
}

#[test]
fn only_the_enabled_twin_exists() {
    assert_eq!(names(class("twins").inputs()), ["raise", "scale"]);
    assert!(class("twins").outputs().is_empty());
    let (mut world, node) = world_with("twins");
    call(&mut world, node, "raise", "");
    call(&mut world, node, "scale", "");
    assert_eq!(world.get::<Twins>(node).unwrap().level, 222);
}

#[entity]
#[derive(Default)]
struct Hollow {
    #[cfg(not(test))]
    #[property]
    level: Missing,
}

#[test]
fn every_property_can_be_disabled() {
    assert!(class("hollow").properties().is_empty());
}
