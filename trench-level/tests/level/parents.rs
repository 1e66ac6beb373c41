use glam::Vec3;
use trench_level::{Code, Entity, Format, Level};

use crate::parse;

fn family(pairs: &[(&str, &str)]) -> Level {
    Level::new(pairs.iter().map(|&(name, parent)| Entity::new("a").targetname(name).parent(parent)))
}

#[test]
fn a_missing_parent_is_a_finding_with_the_nearest_name() {
    let (parents, findings) = family(&[("seat", "lift"), ("lift", "saet")]).parents();
    assert_eq!(parents, [Some(1), None]);
    assert_eq!(findings[0].code, Code::BadParent);
    assert_eq!(findings[0].help.as_deref(), Some("did you mean `seat`?"));
}

#[test]
fn each_cycle_is_cut_once() {
    let (parents, findings) = family(&[("a", "b"), ("b", "c"), ("c", "b"), ("d", "d")]).parents();
    assert_eq!(parents, [Some(1), None, Some(1), None]);
    assert_eq!(findings.iter().filter(|finding| finding.message.contains("cycle")).count(), 2);
}

#[test]
fn a_chain_may_be_very_deep() {
    const DEPTH: usize = 100_000;
    let link =
        |n| Entity::new("a").targetname(format!("{n}")).parent(format!("{}", (n + 1) % DEPTH));
    let (parents, findings) = Level::new((0..DEPTH).map(link)).parents();
    assert_eq!((parents.iter().flatten().count(), findings.len()), (DEPTH - 1, 1));
}

#[test]
fn a_place_in_an_editors_world_becomes_a_place_in_the_parent() {
    let text = r#"
        entity { "classname" "a" "parentname" "lift" "origin" "100 10 5" "angles" "0 120 0" }
        entity { "classname" "a" "targetname" "lift" "origin" "100 0 0" "angles" "0 90 0" }"#;
    let child = &parse(text, Format::Vmf).entities[0];
    assert!(child.position.abs_diff_eq(Vec3::new(10.0, 0.0, 5.0), 1e-4), "{child:?}");
    assert!(child.angles.abs_diff_eq(Vec3::Y * 30.0, 1e-4), "{child:?}");
}
