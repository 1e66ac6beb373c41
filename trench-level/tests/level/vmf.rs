use trench_level::{Code, Format, Level, Up, limits};

use crate::{Game, HALLS, classes, findings, keys, parse, refusal, wires};

/// A relay whose connections start on line 2, followed by entities with these names.
fn wired(values: &[&str], names: &[&str]) -> Level {
    let mut text = String::from("entity { \"classname\" \"logic_relay\" connections {\n");
    text.extend(values.iter().map(|value| format!("\"On\" \"{value}\"\n")));
    text += "} }\n";
    let named = |name| format!("entity {{ \"classname\" \"door\" \"targetname\" \"{name}\" }}\n");
    text.extend(names.iter().map(named));
    parse(&text, Format::Vmf)
}

fn targets(level: &Level) -> Vec<&str> {
    level.entities[0].connections.iter().map(|wire| wire.target.as_str()).collect()
}

#[test]
fn reads_entities_with_their_lines_and_places() {
    let level = parse(HALLS[2].2, Format::Vmf);
    assert_eq!(classes(&level), ["worldspawn", "func_button", "func_door"]);
    let places: Vec<_> = level.entities.iter().map(|entity| (entity.index, entity.line)).collect();
    assert_eq!(places, [(0, 5), (1, 19), (3, 43)]);
    let button = &level.entities[1];
    assert_eq!(
        wires(button),
        ["OnPressed|Door_*|Open||0.5|1", "OnPressed|!self|Say|well, well|0|-1"]
    );
    assert_eq!(button.connections[1].line, 29);
    assert_eq!(keys(button), []);
    assert_eq!((level.up, findings(&level)), (Up::Z, vec![]));
}

#[test]
fn commas_are_text_in_a_value_with_an_escape() {
    let level = wired(&["a\x1bSay\x1b,b,c,,0,-1\x1b2\x1b3", "a,Say,Aim(1,2),0,-1"], &[]);
    assert_eq!(wires(&level.entities[0]), ["On|a|Say|,b,c,,0,-1|2|3", "On|a|Say|Aim(1,2)|0|-1"]);
}

#[test]
fn zero_times_and_blank_numbers_mean_always_and_at_once() {
    let level = wired(&["a,Go,,0,0", " a , Go ,, , ", "a,Go,,0.00,-1.0"], &[]);
    assert_eq!(wires(&level.entities[0]), ["On|a|Go||0|-1"; 3]);
}

#[test]
fn an_unusable_connection_is_a_finding_and_the_next_one_loads() {
    for value in [
        ",,,0,-1",
        "a,,,0,-1",
        "",
        "a,Go",
        "a\x1bGo,,0,-1",
        "a,Go,,soon,-1",
        "a,Go,,0,5,-1",
        "a,Go,,-1,-1",
        "a,Go,,nan,-1",
        "a,Go,,0,1.5",
        "a,Go,,0,-2",
    ] {
        let level = wired(&[value, "b,Go,,0,-1"], &[]);
        assert_eq!(findings(&level), [(Code::BadConnection, 2)], "{value:?}");
        assert_eq!(targets(&level), ["b"]);
    }
}

#[test]
fn an_empty_output_name_is_a_finding() {
    let level = parse(r#"world { connections { "" "a,Go,,0,-1" } }"#, Format::Vmf);
    assert_eq!(level.findings[0].message, "this connection has no output");
}

#[test]
fn values_keep_their_order_backslashes_braces_and_line_breaks() {
    let text = "world\n{\n\"k\"\t\"a\\\"\n\"j\" \"one\r\n} // two\"\n\"k\" \"\\n\"\n}";
    let world = &parse(text, Format::Vmf).entities[0];
    assert_eq!(keys(world), [("k", "a\\"), ("j", "one\n} // two"), ("k", "\\n")]);
    assert_eq!((world.get("K"), world.properties[2].line), (Some("\\n"), 6));
}

#[test]
fn braces_in_skipped_values_and_comments_do_not_count() {
    let text = "world { solid { \"material\" \"{fence//}}\" // \" }\n side { } } \"after\" \"1\" }";
    assert_eq!(keys(&parse(text, Format::Vmf).entities[0]), [("after", "1")]);
}

#[test]
fn hidden_entities_are_left_out_but_counted() {
    let hidden = r#"hidden { entity { "classname" "x" connections { "On" ",,,0,-1" } } }"#;
    let text = format!(r#"world {{ }} {} entity {{ "classname" "y" }}"#, hidden.repeat(1295));
    let level = parse(&text, Format::Vmf);
    assert_eq!(classes(&level), ["worldspawn", "y"]);
    assert_eq!((level.entities[1].index, findings(&level)), (1296, vec![]));
}

#[test]
fn blocks_and_keys_ignore_letter_case() {
    let text = r#"ENTITY { "ClassName" "x" "TargetName" "Lift" "ParentName" "LIFT,seat"
        Connections { "On" "lift,Go,,0,-1" } }"#;
    let level = parse(text, Format::Vmf);
    assert_eq!(level.entities[0].targetname.as_deref(), Some("Lift"));
    assert_eq!(level.entities[0].parent.as_deref(), Some("Lift"));
    assert_eq!(targets(&level), ["Lift"]);
}

#[test]
fn targets_take_the_spelling_of_the_names() {
    let typed = ["TÜR", "tÜ*", "@exit", "*", "Nobody", "!Caller", "!ACTIVATOR"];
    let values = typed.map(|target| format!("{target},Go,,0,-1"));
    let level = wired(&values.each_ref().map(String::as_str), &["Tür", "@Exit"]);
    assert_eq!(targets(&level), ["Tür", "Tü*", "@Exit", "*", "Nobody", "!self", "!activator"]);
}

#[test]
fn linking_reaches_every_spelling_once() {
    let level = wired(&["door,Go,,0,1", "do*,Go,,0,1"], &["Door", "DOOR", "Door", "Dock"]);
    assert_eq!(targets(&level), ["door", "do*"]);
    let linked = level.link(&Game);
    assert_eq!(targets(&linked), ["Door", "DOOR", "Do*", "DO*"]);
    assert_eq!(linked.link(&Game), linked);
}

#[test]
fn a_target_with_too_many_spellings_is_a_finding() {
    let spell = |bits: usize| {
        let letters = (0..5).map(|place| if bits >> place & 1 == 1 { 'A' } else { 'a' });
        letters.collect::<String>()
    };
    let names: Vec<_> = (0..=limits::MAX_SPELLINGS).map(spell).collect();
    let level = wired(&["aaaaa,Go,,0,-1"], &names.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(findings(&level.link(&Game)), [(Code::BadConnection, 2)]);
}

#[test]
fn linking_respells_only_the_keys_and_parameters_that_name_nodes() {
    let text = r#"entity { "classname" "turret" "targetname" "Gun" "target" "GUN" "label" "GUN"
        connections { "On" "a,Follow,gun,0,1" "On" "a,Follow,!caller,0,1" "On" "a,Say,gun,0,1" } }"#;
    let level = parse(text, Format::Vmf);
    let turret = &level.link(&Game).entities[0];
    assert_eq!(keys(turret), [("target", "Gun"), ("label", "GUN")]);
    assert_eq!(wires(turret), ["On|a|Follow|Gun|0|1", "On|a|Follow|!self|0|1", "On|a|Say|gun|0|1"]);
}

#[test]
fn what_is_not_carried_out_is_reported_by_name() {
    let level = wired(&["a,addoutput,x 1,0,-1", "a,FireUser4,,0,-1"], &[]);
    assert_eq!(findings(&level), [(Code::Unsupported, 2), (Code::Unsupported, 3)]);
    assert!(level.findings[0].message.contains("`AddOutput`"));
    let level = parse(r#"entity { "classname" "func_instance" "file" "a.vmf" }"#, Format::Vmf);
    assert!(level.findings[0].message.contains("`func_instance`"));
}

#[test]
fn a_missing_class_or_a_bad_origin_is_a_finding() {
    let level = parse("entity { }\nworld {\n\"origin\" \"1,5 2 3\" }", Format::Vmf);
    assert_eq!(findings(&level), [(Code::BadProperty, 1), (Code::BadProperty, 3)]);
    assert_eq!(keys(&level.entities[0]), [("origin", "1,5 2 3")]);
}

#[test]
fn a_broken_structure_is_an_error_with_its_line() {
    for (text, line) in [
        ("world\n{\n}\n}", 4),
        ("world\n{\n\"a\" \"1\"\nentity\n{\n}", 4),
        ("world\n{\n\"a\"\n\"b\" \"2\"\n}", 3),
        ("world\n{\n\"a\" \"1\n\"b\" \"2\"\n}", 4),
        ("world\n{\nsolid\n{\n", 3),
        ("\n\"a\" \"1\"", 2),
        ("// nothing", 1),
    ] {
        assert_eq!(refusal(text, Format::Vmf).line, line, "{text:?}");
    }
}
