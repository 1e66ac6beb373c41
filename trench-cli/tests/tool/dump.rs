use serde_json::json;

use crate::folder;

const MAP: &str = r#"{
"classname" "logic_relay"
"targetname" "relay"
"origin" "8 0.1 0"
"triggered" "relay,hide,,0.5,1"
"note" "a \"b\""
}
"#;

#[test]
fn a_dump_reads_back_equal_and_plays_the_same() {
    let folder = folder().with("l.map", MAP);
    let dump = folder.run("dump l.map").out;
    let folder = folder.with("l.toml", &dump);
    assert_eq!(folder.run("dump l.toml").out, dump);
    for file in ["l.map", "l.toml"] {
        let ran = folder.run(&format!("run {file} --fire relay~trigger"));
        ran.says(0, "0.500  relay.triggered -> relay.hide");
    }
}

#[test]
fn json_is_one_object_with_the_connections_that_keys_stand_for() {
    let objects = folder().with("l.map", MAP).run("dump l.map --format json").objects();
    let [level] = &objects[..] else { panic!("{objects:?}") };
    let wire = json!({ "output": "triggered", "target": "relay", "input": "hide",
        "parameter": "", "delay": 0.5, "times": 1 });
    let relay = &level["entities"][0];
    assert_eq!(relay["connections"], json!([wire]));
    assert_eq!(relay["properties"], json!({ "note": "a \"b\"" }));
    assert_eq!(
        json!([relay["line"], relay["position"], level["findings"]]),
        json!([1, [8, 0.1, 0], []])
    );
}

#[test]
fn a_connection_that_is_left_out_is_reported() {
    let level = "[[entity]]\nclass = 'a'\nconnections = [{ output = 'x', target = 'y' }]";
    let folder = folder().with("l.toml", level);
    let ran = folder.run("dump l.toml");
    assert_eq!(ran.says(1, "l.toml:3: error[bad_connection]").out, "[[entity]]\nclass = \"a\"\n");
    assert_eq!(folder.run("dump l.toml --format json").objects()[0]["findings"][0]["line"], 3);
}
