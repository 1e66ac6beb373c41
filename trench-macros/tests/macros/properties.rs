//! `#[property]`, and the defaults of fields.

use trench_runtime::level::Format;
use trench_runtime::prelude::*;
use trench_runtime::{Vec2, World};

use crate::{call, class, names, try_call, world_with};

type Metres = f32;

#[entity]
struct Lift {
    /// How far it rises.
    #[property(default = 1)]
    height: Metres,
    #[property(default = "x", name = "caption", alias = "Title", alias = "caption")]
    label: String,
    #[property(default = -0.5)]
    offset: f64,
    #[property(default = 2)]
    wait: Duration,
    #[property(default = "@riders")]
    riders: Target,
    #[property(default = 8)]
    capacity: Option<u8>,
    #[property(default = Vec3::Y * Self::SPEED)]
    velocity: Vec3,
    #[property]
    r#type: i32,
    #[property]
    twin: Option<NodeOf<Self>>,
    #[property(name = "floor", numbered = 3, default = "none")]
    floors: [String; Self::FLOORS],
    #[default(vec![1, 2])]
    queue: Vec<u8>,
    trips: u32,
}

impl Lift {
    const SPEED: f32 = 4.0;
    const FLOORS: usize = 3;
}

#[test]
fn a_plain_literal_becomes_a_default_of_the_fields_type() {
    let lift = Lift::default();
    assert_eq!((lift.height, &*lift.label, lift.offset), (1.0, "x", -0.5));
    assert_eq!((lift.wait, lift.capacity), (Duration::from_secs(2), Some(8)));
    assert_eq!(lift.riders.as_str(), "@riders");
    assert_eq!(lift.floors, ["none"; 3]);
}

#[test]
fn other_defaults_are_expressions_or_the_types_own() {
    let lift = Lift::default();
    assert_eq!((lift.velocity, lift.queue), (Vec3::new(0.0, 4.0, 0.0), vec![1, 2]));
    assert_eq!((lift.r#type, lift.twin, lift.trips), (0, None, 0));
}

#[test]
fn a_level_sets_a_property_by_any_of_its_names() {
    let (mut world, node) = world_with("lift");
    for (name, text) in [("Height", "2.5"), ("title", "up"), ("type", "7"), ("Floor02", "roof")] {
        call(&mut world, node, name, text);
    }
    let lift = world.get::<Lift>(node).unwrap();
    assert_eq!((lift.height, &*lift.label, lift.r#type), (2.5, "up", 7));
    assert_eq!(lift.floors, ["none", "roof", "none"]);
    assert_eq!(world.property(node, "floor_2"), Some(Value::Text("roof".into())));
}

#[test]
fn a_level_reaches_only_what_is_marked() {
    let (mut world, node) = world_with("lift");
    for name in ["trips", "queue", "label", "floor_4"] {
        assert_eq!(try_call(&mut world, node, name, "1").len(), 1, "{name}");
    }
}

#[test]
fn the_registry_describes_a_property() {
    let height = class("lift").property("height").unwrap();
    assert_eq!(height.doc(), "How far it rises.");
    assert_eq!(height.arguments().next().unwrap().type_name(), "Metres");
    assert_eq!(names(class("lift").properties())[..3], ["height", "caption", "offset"]);
}

#[entity]
struct Fan {
    #[property]
    blades: u8,
}

impl Default for Fan {
    fn default() -> Self {
        Self { blades: 5 }
    }
}

#[test]
fn a_written_default_impl_is_the_source_of_defaults() {
    assert_eq!(class("fan").default_of("blades"), Some(Value::Int(5)));
}

#[entity]
struct Decal {
    #[property(default = [1, -2.5, 3])]
    normal: Vec3,
    #[property(default = [8, 8])]
    size: Vec2,
    #[property(default = [0, 1, 0])]
    anchor: Option<Point>,
    #[default(["a", "b"])]
    tags: [String; 2],
    #[default([[1, 2], [3, 2 + 2]])]
    grid: [[u8; 2]; 2],
}

#[entity]
impl Decal {
    #[input]
    fn grow(&mut self, by: Vec2) {
        self.size += by;
    }
}

#[test]
fn an_array_becomes_a_default_of_the_fields_type() {
    let decal = Decal::default();
    assert_eq!((decal.normal, decal.size), (Vec3::new(1.0, -2.5, 3.0), Vec2::splat(8.0)));
    assert_eq!((decal.anchor, decal.grid), (Some(Point(Vec3::Y)), [[1, 2], [3, 4]]));
    assert_eq!(decal.tags, ["a", "b"]);
}

#[test]
fn a_vec2_is_two_numbers() {
    let (mut world, node) = world_with("decal");
    for (input, text) in [("size", "1 2"), ("grow", "[10, 20]"), ("grow", "")] {
        call(&mut world, node, input, text);
    }
    assert_eq!(world.get::<Decal>(node).unwrap().size, Vec2::new(11.0, 22.0));
    for text in ["1", "1 2 3", "1 x"] {
        assert!(try_call(&mut world, node, "size", text)[0].contains("two numbers"), "{text}");
    }
}

#[test]
fn typed_handles_are_ordered_as_plain_ones() {
    let (mut world, first) = world_with("lift");
    let second = world.spawn(Lift::default());
    let [a, b] = [first, second].map(|node| {
        call(&mut world, node, "twin", "$self");
        world.get::<Lift>(node).unwrap().twin.unwrap()
    });
    assert_eq!(a.cmp(&b), first.cmp(&second));
}

#[entity]
#[derive(Default)]
struct Beacon {
    #[property]
    targetname: String,
    #[property]
    origin: Vec3,
    #[property]
    angles: Vec3,
    #[property]
    class_name: String,
}

#[test]
fn a_key_that_a_reader_takes_still_reaches_a_property() {
    let keys = r#"{ "classname" "beacon" "targetname" "b" "origin" "1 2 3" "angles" "0 90 0" }"#;
    let toml = "[[entity]]\nclass = 'beacon'\ntargetname = 'b'\n\
        position = [1, 2, 3]\nangles = [0, 90, 0]";
    let vmf = format!("entity {keys}");
    for (text, format) in [(keys, Format::Map), (&vmf, Format::Vmf), (toml, Format::Toml)] {
        let mut world = World::new();
        let node = world.load(&Level::parse(text, format).unwrap()).entities[0];
        let beacon = world.get::<Beacon>(node).unwrap();
        assert_eq!((&*beacon.targetname, &*beacon.class_name), ("b", ""));
        assert_eq!((beacon.origin, beacon.angles), (Vec3::new(1.0, 2.0, 3.0), Vec3::Y * 90.0));
        assert_eq!(world.find("b"), Some(node));
    }
}

#[test]
fn a_property_that_is_no_vector_is_not_given_the_origin() {
    #[entity]
    struct Parcel {
        #[property(default = "earth")]
        origin: String,
    }

    let mut world = World::new();
    let node = world
        .load(&Level::parse("[[entity]]\nclass = 'parcel'", Format::Toml).unwrap())
        .entities[0];
    assert_eq!(world.get::<Parcel>(node).unwrap().origin, "earth");
}
