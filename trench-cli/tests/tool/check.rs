use crate::{entity, folder};

/// The code and line of each finding.
fn findings(level: &str) -> Vec<String> {
    let ran = folder().with("l.toml", level).run("check l.toml --format json");
    ran.objects()
        .iter()
        .map(|it| format!("{} {}", it["code"].as_str().unwrap(), it["line"]))
        .collect()
}

#[test]
fn a_finding_has_its_line_a_caret_and_a_suggestion() {
    let level = entity("logic_relay", "relay", &[["triggered", "relay", "togle", ""]]);
    let expected = "\
error[unknown_input]: [TD I/O] relay has no input 'togle'
 --> l.toml:5:52
  |
5 | { output = 'triggered', target = 'relay', input = 'togle' },
  |                                                    ^^^^^
  |
  = help: did you mean 'toggle'?

1 level checked: 1 error, 0 warnings
";
    assert_eq!(folder().with("l.toml", level).run("check l.toml").says(1, "").out, expected);
}

#[test]
fn each_kind_of_mistake_is_found_at_its_line() {
    let wires = [
        ["changed", "nobody", "kill", ""],
        ["chnged", "count", "add", ""],
        ["hit_max", "count", "add", ", parameter = '0,5', delay = 1"],
        ["hit_max", "!playr", "kill", ""],
        ["changed", "count", "position", ""],
        ["hit_max", "count", "kill", ", parameter = 3"],
        ["hit_max", "count", "multiply", ", delay = 1"],
        ["hit_max", "count", "max", ""],
        ["changed", "!self", "add", ""],
    ];
    let level = entity("logic_counter", "count", &wires) + "properties = { min = 'low', mx = 3 }";
    let expected = [
        "no_target 5",
        "unknown_output 6",
        "bad_argument 7",
        "bad_connection 8",
        "bad_argument 9",
        "suspect_argument 10",
        "suspect_argument 11",
        "unknown_input 12",
        "possible_loop 13",
        "bad_property 15",
        "unknown_property 15",
    ];
    assert_eq!(findings(&level), expected);
}

#[test]
fn a_logic_calls_keys_are_checked_as_its_call() {
    let call = entity("logic_call", "call", &[]) + "properties.call_target = 'call'\n";
    assert_eq!(findings(&format!("{call}properties.method = 'kil'")), ["unknown_input 7"]);
    assert_eq!(findings(&format!("{call}properties.method = 'trigger'")), ["possible_loop 7"]);
    assert_eq!(findings(&format!("{call}properties.method = 'kill'")), [""; 0]);
}

#[test]
fn only_a_loop_that_can_go_on_is_reported() {
    let pair = |rest| {
        entity("logic_relay", "a", &[["triggered", "b*", "trigger", rest]])
            + &entity("logic_relay", "b", &[["triggered", "a", "trigger", ""]])
    };
    assert_eq!(findings(&pair("")), ["possible_loop 5"]);
    let flip = [
        ["hit_max", "!self", "set_value", ", parameter = 0"],
        ["hit_min", "c", "set_value", ", parameter = 9"],
    ];
    assert_eq!(findings(&entity("logic_counter", "c", &flip)), ["possible_loop 5"]);
    for level in [
        pair(", delay = 0.1"),
        pair(", times = 3"),
        entity("logic_counter", "c", &flip[..1]),
        entity("logic_counter", "c", &[["hit_max", "c", "reset", ""]]),
        entity("logic_relay", "a", &[["triggered", "a", "cancel_pending", ""]]),
        entity("logic_relay", "a", &[["triggered", "a", "kill", ""]]),
        entity("logic_timer", "t", &[["timer", "t", "Disable", ""]]),
        entity("logic_sequence", "s", &[["finished", "s", "start", ""]]),
    ] {
        assert_eq!(findings(&level), [""; 0], "{level}");
    }
}

#[test]
fn what_only_the_game_knows_is_taken_on_trust() {
    let wires =
        ["!activator", "!player", "@enemies"].map(|target| ["triggered", target, "heal", ""]);
    assert_eq!(findings(&entity("logic_relay", "a", &wires)), [""; 0]);
    assert_eq!(findings(crate::HALL), ["unknown_class 1", "unknown_class 12", "unknown_class 20"]);
}

#[test]
fn a_wildcard_is_judged_once_for_each_class_that_it_reaches() {
    let relay = |n| entity("logic_relay", &format!("r{n}"), &[["spawned", "r*", "add", ""]]);
    let level = (0..300).map(relay).collect::<String>() + &entity("logic_counter", "rc", &[]);
    assert_eq!(findings(&level).len(), 300);
    let ran = folder().with("l.toml", level).run("check l.toml");
    assert!(ran.says(1, "299 more like this, on lines 11, 17,").out.lines().count() < 15);
}

#[test]
fn warnings_fail_only_when_denied_and_not_allowed() {
    let folder = folder();
    folder.run("check hall.toml").says(0, "0 errors, 3 warnings").says(0, "func_door, info_player");
    folder.run("check hall.toml --deny-warnings").says(1, "3 warnings");
    folder.run("check hall.toml --deny-warnings --allow unknown_class").says(0, "0 warnings");
    folder.run("check hall.toml --allow unknown_input").says(2, "possible values");
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let folder = folder().with("cut.vmf", "entity\n{\n");
    folder.run("check cut.vmf hall.toml").says(1, "error: cut.vmf:").says(1, "3 warnings");
    folder.run("check gone.map hall.toml").says(2, "cannot read").says(2, "3 warnings");
    assert_eq!(
        folder.run("check cut.vmf --format json").says(1, "").objects()[0]["code"],
        "broken_file"
    );
}

#[test]
fn a_misspelt_output_in_a_map_is_not_taken_for_plain_data() {
    let map = "{\n\"classname\" \"logic_relay\"\n\"trigered\" \"door,open\"\n\"spawner\" \"3\"\n}";
    let ran = folder().with("l.map", map).run("check l.map");
    ran.says(0, "l.map:3:2").says(0, "did you mean 'triggered'?").says(0, " 1 warning");
}

#[test]
fn in_a_vmf_a_key_or_a_parameter_names_an_entity_in_any_letter_case() {
    let level = r#"entity { "classname" "logic_call" "targetname" "Call"
        "call_target" "CALL" "method" "hide"
        connections { "called" "!self,call_target,call,0,-1" } }"#;
    let folder = folder().with("l.vmf", level);
    folder.run("check l.vmf").says(0, "0 errors, 0 warnings");
    folder
        .run("run l.vmf --fire Call~trigger")
        .says(0, "Call.hide")
        .says(0, "call_target = \"Call\"");
}

#[test]
fn a_caret_stays_within_what_the_finding_is_about() {
    let shown = |level: String| folder().with("l.toml", level).run("check l.toml");
    let count = entity("logic_counter", "count", &[]) + "position = [8, 0, 2]\n";
    let relay = |wire| entity("logic_relay", "a", &[wire]);
    shown(relay(["triggered", "count", "multiply", ", delay = 0"]) + &count)
        .says(0, "l.toml:5:1\n");
    shown(relay(["triggered", "a", "a", ""])).says(1, "l.toml:5:1\n");
    // The word is escaped here, and plain in the next connection.
    let escaped = r#"[[entity]]
        class = "logic_relay"
        [[entity.connections]]
        output = "triggered"
        target = "\u0078"
        input = "\u0079"
        [[entity.connections]]
        output = "triggered"
        target = "x"
        input = "z"
    "#;
    shown(escaped.into()).says(0, "l.toml:3:");
    shown(escaped.replace(r"\u0078", "w")).says(0, "l.toml:5:");
}

#[test]
fn a_connection_that_never_fires_is_suspect() {
    let level = entity("logic_relay", "a", &[["triggered", "a", "kill", ", times = 0"]]);
    assert_eq!(findings(&level), ["suspect_argument 5"]);
}

#[test]
fn arguments_that_spill_into_a_maps_delay_are_shown_an_array() {
    let map = |value| format!(r#"{{ "classname" "logic_relay" "triggered" "{value}" }}"#);
    folder().with("l.map", map("a,hit,2,fire")).run("check l.map").says(1, "JSON array");
    folder().with("l.map", map("a,hit,2,1s")).run("check l.map").says(1, "with a point");
}

#[test]
fn bindings_are_checked_against_the_level() {
    let bindings = "[[context]]\nname = 'game'\n[[context.mapping]]\naction = 'use'\n\
        button = 'KeyE'\nconnections = [{ target = 'count', input = 'ad' }]";
    let folder = folder().with("c.toml", bindings).with("bad.toml", bindings.replace("KeyE", "?"));
    let ran = folder.run("check hall.toml --bindings c.toml");
    ran.says(1, "c.toml:6:45").says(1, "did you mean 'add'?").says(1, "1 error, 3 warnings");
    folder.run("check hall.toml --bindings bad.toml").says(1, "bad.toml:5").says(1, "3 warnings");
    folder.run("check c.toml").says(1, "looks like bindings").says(1, "--bindings");
}

#[test]
fn a_key_that_is_both_a_field_and_an_output_is_taken_for_the_field() {
    let level = entity("logic_counter", "count", &[]) + "properties.value = 3";
    folder().with("l.toml", level).run("check l.toml").says(0, "not a `#[property]`");
}
