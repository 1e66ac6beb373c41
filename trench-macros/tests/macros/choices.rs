//! `#[derive(Choices)]`.

use trench_runtime::prelude::*;
use trench_runtime::{Kind, ValueType};

use crate::{call, world_with};

#[derive(Choices, Clone, Copy, Debug, Default, PartialEq)]
enum Gait {
    /// At ease.
    #[default]
    Walk,
    #[cfg(not(test))]
    Fly,
    FullGallop = 5,
    Backwards = -1,
}

#[test]
fn a_choice_is_read_from_its_name_or_its_number() {
    for text in ["full_gallop", "FullGallop", "FULLGALLOP", "5"] {
        assert_eq!(Gait::from_value(&Value::parse(text)), Ok(Gait::FullGallop), "{text}");
    }
    assert_eq!(Gait::from_value(&Value::Int(-1)), Ok(Gait::Backwards));
    assert_eq!(Gait::FullGallop.to_value(), Value::Text("full_gallop".into()));
}

#[test]
fn any_other_value_is_refused_with_the_choices() {
    for text in ["fly", "1", "5.5"] {
        let mismatch = Gait::from_value(&Value::parse(text)).unwrap_err();
        assert_eq!(mismatch.to_string(), "expected one of walk, full_gallop, backwards");
    }
}

#[test]
fn the_kind_lists_the_variants() {
    let Kind::Choice([walk, gallop, _]) = Gait::KIND else { panic!("{:?}", Gait::KIND) };
    assert_eq!((walk.name, walk.number, walk.doc), ("walk", 0, "At ease."));
    assert_eq!(gallop.number, 5);
}

#[entity]
struct Horse {
    #[property(default = Gait::Backwards)]
    gait: Gait,
}

#[entity]
impl Horse {
    #[input]
    fn spur(&mut self, #[default(Gait::FullGallop)] gait: Gait) {
        self.gait = gait;
    }
}

#[test]
fn a_choice_serves_as_a_property_and_as_an_argument() {
    let (mut world, node) = world_with("horse");
    for (input, text, gait) in
        [("gait", "walk", Gait::Walk), ("spur", "", Gait::FullGallop), ("spur", "0", Gait::Walk)]
    {
        call(&mut world, node, input, text);
        assert_eq!(world.get::<Horse>(node).unwrap().gait, gait);
    }
}
