use glam::Vec3;
use trench_level::{Bounds, Code, Format, Level, Reader, limits};

use crate::{HALLS, findings, parse};

/// The corner of a cube, cut off by a slanted face.
const TETRAHEDRON: [&str; 4] = [
    "(0 0 0) (0 1 0) (0 0 1)",
    "(0 0 0) (0 0 1) (1 0 0)",
    "(0 0 0) (1 0 0) (0 1 0)",
    "(8 0 0) (0 0 32) (0 16 0)",
];

fn measured(text: &str, format: Format) -> Level {
    Reader::new().bounds(true).parse(text, format).unwrap()
}

fn door(keys: &str, brush: &str) -> Level {
    measured(&format!("{{ \"classname\" \"door\" {keys}\n{{\n{brush}\n}}\n}}"), Format::Map)
}

fn in_world(level: &Level) -> Option<[[f32; 3]; 2]> {
    let entity = &level.entities[0];
    entity.bounds.map(|b| [b.min, b.max].map(|corner| (entity.position + corner).to_array()))
}

#[test]
fn a_brush_entity_stands_in_the_centre_of_its_box_and_gives_it_on_request() {
    for (format, name, text) in &HALLS[1..] {
        let half = if *format == Format::TrenchDot { [32.0, 48.0, 8.0] } else { [32.0, 8.0, 48.0] };
        let half = Vec3::from(half);
        let level = measured(text, *format);
        assert_eq!(level.entities[2].bounds, Some(Bounds { min: -half, max: half }), "{name}");
        assert_eq!(level.entities[0].bounds, None);
        let door = &parse(text, *format).entities[2];
        assert_eq!((door.position, door.bounds), (half, None));
    }
}

#[test]
fn the_box_is_round_the_corners_and_not_the_points_that_give_the_planes() {
    let whole = Some([[0.0; 3], [8.0, 16.0, 32.0]]);
    for texture in
        [" a//b 0 0 0 1 1 // (0 0 4) (0 1 4) (1 0 4)\n", " ( ( 1 0 0 ) ( 0 1 0 ) ) a 0 0 0\n"]
    {
        assert_eq!(in_world(&door("", &TETRAHEDRON.join(texture))), whole);
    }
    let sides = TETRAHEDRON.map(|plane| format!("side {{ \"plane\" \"{plane}\" }}")).concat();
    let text = format!("entity {{ \"classname\" \"door\" solid {{ {sides} }} }}");
    assert_eq!(in_world(&measured(&text, Format::Vmf)), whole);
}

#[test]
fn an_origin_is_the_position_and_leaves_the_box_in_place() {
    let level = door(r#""origin" "1 2 3""#, &TETRAHEDRON.join("\n"));
    assert_eq!(level.entities[0].position, Vec3::new(1.0, 2.0, 3.0));
    assert_eq!(in_world(&level), Some([[0.0; 3], [8.0, 16.0, 32.0]]));
}

#[test]
fn a_patch_is_boxed_by_its_control_points() {
    let patch = "patchDef2\n{\na/b\n( 3 3 0 0 0 )\n(\n( ( 10 10 10 0 0 ) ( 20 30 40 1 1 ) )\n)\n}";
    assert_eq!(in_world(&door("", patch)), Some([[10.0; 3], [20.0, 30.0, 40.0]]));
}

#[test]
fn an_open_brush_has_no_box() {
    assert_eq!(in_world(&door("", &TETRAHEDRON[..3].join("\n"))), None);
    assert_eq!(in_world(&door("", &TETRAHEDRON[1..].join("\n"))), None);
}

#[test]
fn a_brush_with_too_many_faces_is_reported() {
    let level = door("", &TETRAHEDRON.join("\n").repeat(limits::MAX_FACES));
    assert_eq!((in_world(&level), findings(&level)), (None, vec![(Code::Unsupported, 1)]));
}
