use glam::Vec3;
use trench_level::{Code, Format, Level};

use crate::{Game, HALLS, classes, findings, keys, parse, refusal, wires};

/// An entity with one key on each line, from its third.
fn entity(class: &str, keys: &[(&str, &str)]) -> String {
    let lines: String =
        keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n\"classname\" \"{class}\"\n{lines}}}\n")
}

fn linked(class: &str, keys: &[(&str, &str)]) -> Level {
    parse(&entity(class, keys), Format::Map).link(&Game).into_owned()
}

#[test]
fn reads_entities_with_their_lines_and_places() {
    let level = parse(HALLS[3].2, Format::Map).link(&Game).into_owned();
    let places: Vec<_> = level.entities.iter().map(|e| (&*e.class, e.index, e.line)).collect();
    assert_eq!(places, [("worldspawn", 0, 3), ("logic_relay", 3, 38), ("func_door", 4, 48)]);
    assert_eq!(level.entities[0].get("message"), Some("Café \"hall\""));
    assert_eq!(
        wires(&level.entities[1]),
        [r#"triggered|sign|say|["well, well", 2]|0.5|1"#, "triggered|door_a|trigger||0.5|-1"]
    );
    assert_eq!(level.link(&Game).as_ref(), &level);
}

#[test]
fn skips_the_brushes_of_each_dialect() {
    const FACE: &str = "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )";
    for brush in [
        format!("{FACE} wall 0 0 0 1 1"),
        format!("{FACE} {{fence [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"),
        format!("{FACE} e1u1/wall 0 0 0 1 1 134217728 0 0"),
        format!("{FACE} {{ 0 0 0 1 1\n{FACE} }} 0 0 0 1 1\n{FACE} {{a}} 0 0 0 1 1"),
        format!("{FACE} \"{{my wall}}\" 0 0 0 1 1\n{FACE} a//b 0 0 0 1 1"),
        format!("// }} \"\n{FACE} wall 0 0 0 1 1 // {{ "),
        format!("brushDef\n{{\n{FACE} ( ( 1 0 0 ) ( 0 1 0 ) ) {{fence 0 0 0\n}}"),
        "patchDef2\n{\n{fence\n( 1 1 0 0 0 )\n(\n( ( 0 0 0 0 0 ) )\n)\n}".into(),
        "patchDef2 // arch (left)\n{\na/b\n( 1 1 0 0 0 )\n( ( ( 0 0 0 0 0 ) ) )\n}".into(),
    ] {
        let text = format!("{{\n\"classname\" \"a\"\n{{\n{brush}\n}}\n\"k\" \"v\"\n}}\n");
        let level = parse(&(text + &entity("b", &[])), Format::Map);
        assert_eq!(classes(&level), ["a", "b"], "{brush}");
        assert_eq!(keys(&level.entities[0]), [("k", "v")]);
    }
}

#[test]
fn a_path_may_end_in_a_backslash() {
    let level = linked("a", &[("wad", r"C:\new\"), ("say", r#"\"hi\" \\"#)]);
    assert_eq!(keys(&level.entities[0]), [("wad", r"C:\new\"), ("say", r#""hi" \\"#)]);
}

#[test]
fn old_comments_and_end_marks_are_skipped() {
    let text = format!("; made long ago\n{}\x1a", entity("a", &[]));
    assert_eq!(classes(&parse(&text, Format::Map)), ["a"]);
}

#[test]
fn an_omitted_layer_takes_its_groups_with_it() {
    let group =
        |id, holder| entity("func_group", &[("_tb_type", "_tb_group"), ("_tb_id", id), holder]);
    let layer = |id, omit| {
        let keys =
            [("_tb_type", "_tb_layer"), ("_tb_id", id), ("_tb_layer_omit_from_export", omit)];
        entity("func_group", &keys)
    };
    let text = [
        entity("deep", &[("_tb_group", "4"), ("origin", "unreadable")]),
        entity("direct", &[("_tb_layer", "1")]),
        entity("grouped", &[("_tb_group", "5")]),
        entity("func_group", &[]),
        layer("1", "1"),
        layer("2", "0"),
        group("4", ("_tb_group", "3")),
        group("3", ("_tb_layer", "1")),
        group("5", ("_tb_layer", "2")),
        group("6", ("_tb_group", "6")),
    ];
    let level = parse(&text.concat(), Format::Map);
    assert_eq!((classes(&level), findings(&level)), (vec!["grouped", "func_group"], vec![]));
}

#[test]
fn the_default_layer_can_be_omitted_but_the_world_stays() {
    let world = entity("worldspawn", &[("_tb_layer_omit_from_export", "1")]);
    let text = [world, entity("a", &[]), entity("b", &[("_tb_layer", "1")])].concat();
    assert_eq!(classes(&parse(&text, Format::Map)), ["worldspawn", "b"]);
}

#[test]
fn outputs_and_numbered_keys_become_connections_in_order() {
    let typed =
        [("pressed#10", "c,go"), ("other#2", "b,go,x,1,2"), ("pressed", "a, go"), ("k", "a,go")];
    let button = &linked("button", &typed).entities[0];
    assert_eq!(wires(button), ["pressed|a|go||0|-1", "other|b|go|x|1|2", "pressed|c|go||0|-1"]);
    assert_eq!(keys(button), [("k", "a,go")]);
}

#[test]
fn commas_in_a_json_array_belong_to_the_parameter() {
    let level =
        linked("button", &[("pressed", r#"a,go,[[1, 2], \"],\"],3"#), ("b#1", "a,go,[x,4")]);
    assert_eq!(
        wires(&level.entities[0]),
        [r#"pressed|a|go|[[1, 2], "],"]|3|-1"#, "b|a|go|[x|4|-1"]
    );
}

#[test]
fn an_unusable_connection_is_a_finding_and_an_unset_output_is_not() {
    for value in ["door", ",open", "a,say,hello, world", "a,go,,0,1,2"] {
        let level =
            linked("button", &[("pressed", ""), ("pressed#1", value), ("pressed#2", "a,go")]);
        assert_eq!(findings(&level), [(Code::BadConnection, 4)], "{value}");
        assert_eq!(wires(&level.entities[0]), ["pressed|a|go||0|-1"]);
    }
}

#[test]
fn quake_links_work_on_classes_that_trigger() {
    let typed = [
        ("killtarget", "c"),
        ("target4", "b"),
        ("target2", ""),
        ("target", "a"),
        ("targetfunc", "open"),
        ("delay", "2"),
    ];
    let links = |class| wires(&linked(class, &typed).entities[0]);
    assert_eq!(
        links("logic_relay"),
        ["triggered|a|open||2|-1", "triggered|b|open||2|-1", "triggered|c|kill||2|-1"]
    );
    assert_eq!(links("turret"), ["triggered|b|open||0|-1", "triggered|c|kill||0|-1"]);
    assert!(links("light").is_empty());
    assert_eq!(keys(&linked("light", &typed).entities[0]), typed);
}

#[test]
fn the_older_keys_for_a_direction_give_angles() {
    for (class, key, value, angles) in [
        ("a", "angles", "1 2 3", [1.0, 2.0, 3.0]),
        ("a", "angle", "90", [0.0, 90.0, 0.0]),
        ("a", "angle", "-1", [-90.0, 0.0, 0.0]),
        ("a", "mangle", "1 2 3", [1.0, 2.0, 3.0]),
        ("light", "mangle", "1 2 3", [-2.0, 1.0, 3.0]),
    ] {
        assert_eq!(linked(class, &[(key, value)]).entities[0].angles, Vec3::from(angles));
    }
}

#[test]
fn a_blank_or_zero_vector_is_not_set() {
    let level = linked("a", &[("origin", ""), ("angles", "0"), ("angle", "90")]);
    assert_eq!((level.entities[0].angles, findings(&level)), (Vec3::Y * 90.0, vec![]));
}

#[test]
fn a_broken_structure_is_an_error_with_its_line() {
    for (text, line) in [
        ("{\n}\n}", 3),
        ("{\n\"a\" \"1\"\n{\n\"b\" \"2\"\n}", 3),
        ("{\n\"a\"\n}", 2),
        ("{\n\"a\" \"1\n}", 2),
        ("{\n{\n( 0 0", 2),
        ("", 1),
    ] {
        assert_eq!(refusal(text, Format::Map).line, line, "{text:?}");
    }
}

#[test]
fn a_plain_value_under_an_outputs_name_is_explained() {
    let help = linked("button", &[("pressed", "5")]).findings.remove(0).help;
    assert_eq!(help.unwrap(), "`pressed` is read as an output; write target,input");
}
