use serde_json::json;

use crate::{entity, folder};

#[test]
fn the_timeline_has_names_as_the_designer_wrote_them() {
    let ran = folder().run("run hall.toml --emit button~pressed --emit button~pressed");
    let timeline = "   0.000  button.pressed -> count.Add(1)
   0.000  button.pressed -> count.Add(1)
   0.500  count.OnHitMax -> door_a.open  (stand-in)
   0.500  count.OnHitMax -> door_b.open  (stand-in)
";
    assert_eq!(ran.out, timeline);
    ran.says(0, "warning[unknown_class]: stand-ins play func_button, func_door, info_player");
}

#[test]
fn json_has_what_each_input_was_given() {
    let script = "0.5 fire door_a say [25, [0, 64, 0], \"$activator\", null, 0.1]\n\
                  1 fire count max 7\n1 fire count add\n1 fire door_b hide";
    let ran = folder().with("s", script).run("run hall.toml --script s --format json");
    let mut inputs = ran.objects();
    inputs.retain(|object| object["event"] == "input");
    let args = json!([25, [0, 64, 0], { "node": "hero" }, null, 0.1]);
    let first = json!({ "event": "input", "time": 0.5, "from": null, "output": null,
        "to": "door_a", "input": "say", "via": "stand_in", "args": args });
    assert_eq!(inputs[0], first);
    let rest = inputs[1..].iter().map(|input| json!([input["via"], input["args"]]));
    assert_eq!(
        json!(rest.collect::<Vec<_>>()),
        json!([["property", [7]], ["method", [1]], ["builtin", []]])
    );
}

#[test]
fn a_sequence_shows_its_steps_and_not_its_own_waits_at_any_rate() {
    let steps = [["step_1", "!self", "hide", ""], ["step_2", "!self", "show", ""]];
    let level = entity("logic_sequence", "scene", &steps) + "properties.interval = 1.5";
    let folder = folder().with("scene.toml", level);
    let timeline = "   0.000  script -> scene.start
   1.500  scene.step_1 -> scene.hide
   3.000  scene.step_2 -> scene.show
";
    for hz in [1, 7, 144] {
        assert_eq!(
            folder.run(&format!("run scene.toml --fire scene~start --hz {hz}")).out,
            timeline
        );
    }
}

#[test]
fn a_run_ends_at_its_length_or_after_a_minute() {
    let level = entity("logic_timer", "clock", &[["timer", "!self", "show", ""]]);
    let folder = folder().with("clock.toml", level);
    assert_eq!(folder.run("run clock.toml --for 2.5").out.lines().count(), 2);
    assert_eq!(folder.run("run clock.toml --for 100").out.lines().count(), 100);
    let endless = folder.run("run clock.toml");
    assert_eq!(endless.says(0, "stopped after 60 seconds").out.lines().count(), 60);
}

#[test]
fn the_seed_decides_the_run() {
    let level = entity("logic_timer", "clock", &[["timer", "!self", "show", ""]]);
    let folder = folder().with("clock.toml", level + "properties.random_max = 5");
    let [a, again, b] =
        [1, 1, 2].map(|seed| folder.run(&format!("run clock.toml --seed {seed}")).out);
    assert_eq!(a, again);
    assert_ne!(a, b);
}

#[test]
fn each_level_is_a_map_at_its_stem() {
    let level = entity("logic_auto", "a", &[["map_spawn", "/root/hall/door_b", "open", ""]]);
    folder().with("other.toml", level).run("run hall.toml other.toml").says(0, "-> door_b.open");
}

#[test]
fn an_error_in_play_fails_the_run_and_has_its_place() {
    let folder = folder().with("s", "\n1 fire count ad\n2 emit count hit_mx");
    let ran = folder.run("run hall.toml --script s");
    ran.says(1, "s:2: error[unknown_input]: [TD I/O] count has no input 'ad'; did you mean 'add'?");
    ran.says(1, "s:3: error[unknown_output]");
    let mistake = &folder.run("run hall.toml --script s --format json").objects()[3];
    let message = "[TD I/O] count has no input 'ad'; did you mean 'add'?";
    let expected = json!({ "event": "diagnostic", "severity": "error", "code": "unknown_input",
        "message": message, "file": "s", "line": 2 });
    assert_eq!(*mistake, expected);
}

#[test]
fn a_misspelt_emit_does_not_pass_in_silence() {
    let folder = folder();
    folder.run("run hall.toml --emit buton~pressed").says(0, "did you mean 'button'?");
    folder.run("run hall.toml --emit button~presed").says(0, "did you mean 'pressed'?");
    folder.run("run hall.toml --deny-warnings").says(1, "warning");
}

#[test]
fn advice_never_repeats_what_was_typed() {
    let folder = folder().with("l.toml", entity("logic_case", "case", &[]));
    folder
        .run("run l.toml --fire case~in_value~$activator")
        .says(1, "'$activator': expected text\n");
}

#[test]
fn a_fire_at_nobody_is_noted_and_is_no_mistake() {
    let folder = folder().with("l.toml", entity("logic_relay", "relay", &[]));
    for target in ["@enemies", "!player", "!activator", "!self"] {
        let ran = folder.run(&format!("run l.toml --deny-warnings --fire {target}~kill"));
        ran.says(0, &format!("note: {target} is nobody, so nothing gets kill"));
    }
    assert!(!folder.run("run hall.toml --fire !activator~hide").err.contains("note"));
}

#[test]
fn expect_reads_the_value_as_the_propertys_type() {
    let level = entity("logic_gate", "gate", &[]) + &entity("logic_sequence", "scene", &[]);
    let script =
        "0 fire scene times 0.1 2\n0 fire scene position 1 2 3\n0 expect scene times [0.1, 2]
        0 expect scene position 1 2 3\n0 expect scene steps 3.0\n0 expect scene Loop no
        0 expect gate gate AND\n0 expect gate targetname gate\n0 expect count max 2";
    let ran =
        folder().with("l.toml", level).with("s", script).run("run l.toml hall.toml --script s");
    assert_eq!(ran.says(0, "").out.matches("(ok)").count(), 7);
}

#[test]
fn expect_reads_what_an_entity_holds_now() {
    let level = entity("logic_branch", "flag", &[]) + &entity("logic_timer", "clock", &[]);
    let script = "0 expect count value 0\n0 fire count add 1.5\n0 expect count Value 1.5
        0 fire flag toggle\n0 expect flag value true
        0 fire flag disable\n0 expect flag disabled yes\n0 expect clock due 1";
    let folder = folder().with("l.toml", level).with("s", script);
    let ran = folder.run("run l.toml hall.toml --script s --for 0");
    assert_eq!(ran.says(0, "").out.matches("(ok)").count(), 5);
}

#[test]
fn a_failed_expect_says_what_is_so() {
    for (claim, message) in [
        ("count max 3", "s:1: error[expect_failed]: count.max is 2, and not '3'"),
        ("count value 1", "count.value is 0, and not '1'"),
        ("count valu 1", "did you mean 'value'?"),
        ("count max two", "count.max is 2"),
        ("count mx 2", "count has no property 'mx'; did you mean 'max'?"),
        ("cont max 2", "'cont' matches no node; did you mean 'count'?"),
        ("door_* targetname door_a", "door_b.targetname is \"door_b\""),
    ] {
        folder()
            .with("s", format!("1 expect {claim}"))
            .run("run hall.toml --script s")
            .says(1, message);
    }
}

#[test]
fn the_example_level_plays_the_same_in_every_editors_format() {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/levels");
    let read = |name| std::fs::read(examples.join(name)).unwrap();
    for name in ["gate.map", "gate.vmf", "gate.tdm"] {
        let folder = folder().with(name, read(name)).with("s", read("gate.script"));
        let ran = folder.run(&format!("run {name} --script s"));
        ran.says(0, "1.500  presses.hit_max -> door_east.open").says(0, "(ok)");
        folder
            .run(&format!("check {name} --deny-warnings --allow unknown_class"))
            .says(0, "0 errors");
    }
}
