use glam::Vec3;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trench_level::{Bounds, Connection, Entity, Format, Level, Reader, Up};

use crate::{Game, HALLS, content, parse};

fn text() -> impl Strategy<Value = String> {
    const NASTY: &[&str] = &[
        "\"",
        "'''",
        "\\",
        "\n",
        "\r\n",
        "\0",
        "\x1b",
        "\x7f",
        "\u{9b}",
        "\u{feff}",
        " ",
        ".",
        "#",
        "\n[[entity]]\n",
        "1",
        "true",
    ];
    let nasty = prop::sample::select(NASTY).prop_map(String::from);
    vec(prop_oneof![nasty, any::<char>().prop_map(String::from)], 0..4).prop_map(|v| v.concat())
}

/// Readers trim names, so they come trimmed.
fn name() -> impl Strategy<Value = String> {
    text().prop_map(|text| format!("{text}n").trim().to_owned())
}

fn vector() -> impl Strategy<Value = Vec3> {
    use prop::num::f32::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    [POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO; 3].prop_map(Vec3::from)
}

prop_compose! {
    fn connection()(
        [output, target, input] in [name(), name(), name()],
        parameter in text(),
        delay in prop_oneof![Just(0.0), 0.0..1e-9, 0.0..1e9],
        times in prop_oneof![-1..2, 0..=i32::MAX],
    ) -> Connection {
        Connection::new(output, target, input).parameter(parameter).delay(delay).times(times)
    }
}

prop_compose! {
    fn entity()(
        class in name(),
        names in (option::of(name()), option::of(name()), vec(name(), 0..3)),
        [position, angles] in [vector(), vector()],
        corners in option::of((vector(), vector())),
        keys in vec((text(), text()), 0..5),
        connections in vec(connection(), 0..3),
    ) -> Entity {
        let mut entity = Entity::new(class).position(position).angles(angles);
        (entity.targetname, entity.parent, entity.groups) = names;
        entity.bounds = corners.map(|(min, max)| Bounds { min, max });
        entity.connections = connections;
        keys.iter().fold(entity, |entity, (key, value)| entity.property(key.trim(), value))
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_level_reads_back_equal_and_is_safe_to_print(entities in vec(entity(), 0..4), z: bool) {
        let mut level = Level::new(entities);
        level.up = if z { Up::Z } else { Up::Y };
        let dump = level.to_toml();
        prop_assert!(!dump.contains(|c: char| c.is_control() && c != '\n'));
        prop_assert_eq!(content(parse(&dump, Format::Toml)), content(level));
    }
}

#[test]
fn a_name_cannot_reorder_its_line() {
    let dump = Level::new([Entity::new("a\u{202e}b")]).to_toml();
    assert!(dump.contains(r#"class = "a\u202Eb""#), "{dump}");
}

#[test]
fn each_format_reads_back_equal_before_and_after_linking() {
    for (format, _, text) in HALLS {
        let level = Reader::new().bounds(true).parse(text, format).unwrap();
        for level in [level.link(&Game).into_owned(), level] {
            assert_eq!(content(parse(&level.to_toml(), Format::Toml)), content(level));
        }
    }
}
