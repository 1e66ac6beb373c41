use glam::Vec3;
use trench_level::{Code, ErrorKind, Format, Level, Reader};

use crate::{HALLS, classes, findings, keys, parse, refusal, wires};

/// A map whose nodes start on line 2.
fn map(nodes: &str) -> String {
    format!("{{\"format\": \"trenchdot-map\", \"version\": 1, \"layers\": [\n{nodes}]}}")
}

fn entity(members: &str) -> Level {
    let node = format!(r#"{{"type": "entity", "classname": "a", {members}}}"#);
    parse(&map(&node), Format::TrenchDot)
}

#[test]
fn keeps_hidden_nodes_and_leaves_out_omitted_layers() {
    let level = parse(HALLS[1].2, Format::TrenchDot);
    assert_eq!(classes(&level), ["worldspawn", "func_button", "func_door"]);
    assert_eq!(keys(&level.entities[0]), [("message", "Café hall")]);
    let button = &level.entities[1];
    assert_eq!((button.targetname.as_deref(), button.index, button.line), (Some("button"), 2, 11));
    assert_eq!((button.position, button.angles), (Vec3::Y * 64.0, Vec3::Y * 90.0));
    assert_eq!(wires(button), ["pressed|door_*|open||0.5|1"]);
    assert_eq!(button.connections[0].line, 14);
}

#[test]
fn values_of_other_kinds_become_text() {
    let level =
        entity(r#""children": null, "properties": {"b": 1.50, "a": "\u00e9\"", "c": null}"#);
    assert_eq!(keys(&level.entities[1]), [("b", "1.50"), ("a", "é\""), ("c", "")]);
}

#[test]
fn numbers_may_be_in_quotes() {
    let level = entity(
        r#""origin": ["1", "2.5", 3],
        "outputs": [{"output": "o", "target": "t", "input": "i", "delay": "0.5", "times": "2"}]"#,
    );
    assert_eq!(level.entities[1].position, Vec3::new(1.0, 2.5, 3.0));
    assert_eq!(wires(&level.entities[1]), ["o|t|i||0.5|2"]);
}

#[test]
fn an_unusable_output_or_origin_is_a_finding() {
    let level = entity(
        r#""origin": [1, 2], "outputs": [
        {"output": "o", "target": "", "input": "i"},
        {"output": "o", "target": "t", "input": "i", "parameter": [1, 2]}]"#,
    );
    assert_eq!(findings(&level), [(Code::BadProperty, 2), (Code::BadConnection, 3)]);
    assert_eq!(wires(&level.entities[1]), ["o|t|i|[1, 2]|0|-1"]);
}

#[test]
fn an_instance_is_reported() {
    let level = parse(&map(r#"{"type": "instance", "path": "a.tdm"}"#), Format::TrenchDot);
    assert_eq!(findings(&level), [(Code::Unsupported, 2)]);
    assert!(level.findings[0].message.contains("`instance`"));
}

#[test]
fn other_json_and_other_versions_are_refused() {
    assert!(refusal("{}", Format::TrenchDot).message.contains("not a TrenchDot map"));
    let newer = refusal(&map("").replace('1', "3"), Format::TrenchDot);
    assert_eq!(newer.message, "the map's version is `3`, not 1 or 2");
    assert_eq!(refusal(&map("{},\n7"), Format::TrenchDot).line, 3);
}

#[test]
fn the_binary_form_is_refused_with_the_command_that_converts_it() {
    let error = Reader::new().read_bytes(b"\x89GTM\0\x01", "a.tdm").unwrap_err();
    assert_eq!(error.kind, ErrorKind::Unreadable);
    assert!(error.to_string().contains("`trenchdot --to-json`"));
}
