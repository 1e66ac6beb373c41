//! `#[entity]` on a struct.

use trench_runtime::prelude::*;
use trench_runtime::registry::Editor;
use trench_runtime::{Registry, World};

use crate::{call, class, names, world_with};

#[entity]
struct InfoHUDMarker;

#[test]
fn a_unit_struct_needs_no_impl_block_and_no_default() {
    let (world, node) = world_with("info_hud_marker");
    assert!(world.get::<InfoHUDMarker>(node).is_some());
    assert!(class("info_hud_marker").inputs().is_empty());
}

/// A wall.
///
///   It is solid.
#[doc = concat!("Made of ", "bricks.")]
#[entity(class = "func_wall", alias = "wall", alias = "barrier", brush)]
#[derive(Default)]
struct Wall {}

#[entity(size = [16, 0.5, 32], color = [255, 128, 0])]
struct Torch();

#[test]
fn options_and_doc_comments_describe_the_class() {
    let wall = class("barrier");
    assert_eq!((wall.name(), wall.aliases()), ("func_wall", &["wall", "barrier"][..]));
    assert_eq!(wall.doc(), "A wall.\n\n  It is solid.\nMade of bricks.");
    assert_eq!(wall.editor(), Editor { brush: true, size: None, color: None });
    let torch = Editor { brush: false, size: Some([16.0, 0.5, 32.0]), color: Some([255, 128, 0]) };
    assert_eq!(class("torch").editor(), torch);
}

#[entity]
#[derive(Default)]
struct Tally(#[property(name = "count")] u32);

#[entity]
impl Tally {
    #[input]
    fn add(&mut self) {
        self.0 += 1;
    }
}

mod elsewhere {
    use trench_runtime::entity;

    type Alias = super::Tally;

    #[entity]
    impl super::Tally {
        #[input]
        fn double(&mut self) {
            self.0 *= 2;
        }
    }

    #[entity]
    impl Alias {
        #[input]
        fn square(&mut self) {
            self.0 *= self.0;
        }
    }

    #[entity]
    impl Alias {}
}

#[test]
fn impl_blocks_in_several_modules_add_up() {
    let (mut world, node) = world_with("tally");
    for (input, parameter) in [("count", "2"), ("add", ""), ("double", ""), ("square", "")] {
        call(&mut world, node, input, parameter);
    }
    assert_eq!(world.get::<Tally>(node).unwrap().0, 36);
}

#[test]
fn an_entity_can_be_defined_inside_a_function() {
    #[entity]
    struct Local;

    #[entity]
    impl Local {
        #[output]
        fn found();
    }

    let mut world = World::new();
    let (node, emitted) = (world.spawn(Local), world.watch_outputs());
    world.emit(node, Local::found());
    assert_eq!(emitted.try_recv().unwrap().output, "found");
}

#[entity(base)]
struct Lockable {
    #[property(default = true)]
    locked: bool,
}

#[entity]
impl Lockable {
    #[input]
    fn unlock(&mut self) {
        self.locked = false;
    }

    #[input]
    fn reset(&mut self) {
        self.locked = true;
    }
}

#[entity]
#[derive(Default)]
struct Chest {
    #[include]
    lock: Lockable,
    #[save]
    resets: u32,
    #[save(skip)]
    _sound: Option<std::time::Instant>,
}

#[entity]
impl Chest {
    #[input]
    fn reset(&mut self) {
        self.resets += 1;
    }
}

#[test]
fn a_class_gains_the_members_of_its_base_and_wins_over_them() {
    assert_eq!(names(class("chest").properties()), ["locked"]);
    let (mut world, node) = world_with("chest");
    assert!(world.get::<Chest>(node).unwrap().lock.locked);
    call(&mut world, node, "unlock", "");
    call(&mut world, node, "reset", "");
    let chest = world.get::<Chest>(node).unwrap();
    assert_eq!((chest.lock.locked, chest.resets), (false, 1));
}

#[test]
fn a_base_is_not_a_class() {
    assert!(Registry::get().unwrap().class("lockable").is_none());
}

macro_rules! holder {
    ($name:ident, $class:literal, $ty:ty, $array:ty, $default:expr, $(#[$marker:meta])* $set:ident) => {
        #[entity(class = $class)]
        struct $name {
            #[property(default = $default)]
            value: $ty,
            #[property(numbered = 2)]
            spare: $array,
        }

        holder!($name, $ty, $default, $(#[$marker])* $set);
    };
    ($this:ty, $ty:ty, $default:expr, $(#[$marker:meta])* $set:ident) => {
        #[entity]
        impl $this {
            #[output]
            fn changed(value: $ty);

            $(#[$marker])*
            fn $set(&mut self, ctx: &mut Ctx<'_>, #[default($default)] value: $ty) {
                self.value = value;
                ctx.emit(Self::changed(value));
            }
        }
    };
}

holder!(
    Holder,
    "from_macro",
    f32,
    [u8; 2],
    -3,
    #[input(alias = "put")]
    set
);

#[test]
fn names_types_and_defaults_can_come_through_macro_rules() {
    let (mut world, node) = world_with("from_macro");
    let value = |world: &World| world.get::<Holder>(node).unwrap().value;
    assert_eq!(value(&world), -3.0);
    call(&mut world, node, "put", "1.5");
    assert_eq!(value(&world), 1.5);
    call(&mut world, node, "set", "");
    assert_eq!(value(&world), -3.0);
    assert_eq!(names(class("from_macro").properties()), ["value", "spare_1", "spare_2"]);
}
