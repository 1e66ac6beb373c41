use serde_json::{Value, json};

use crate::rig::Ran;
use crate::{entity, folder};

const BINDINGS: &str = r#"
[[context]]
name = "gameplay"
mapping = [
  { action = "use", button = "KeyE", connections = [{ target = "count", input = "add" }] },
  { action = "move", analog = ["LeftStickX", "LeftStickY"] },
  { action = "look", delta = "mouse" },
  { action = "point", pointer = "mouse" },
  { action = "charge", button = "KeyC", triggers = [{ type = "hold", seconds = 0.5 }] },
]

[[context]]
name = "menu"
exclusive = true
"#;

fn play(level: &str, script: &str) -> Ran {
    let folder = folder().with("b.toml", BINDINGS).with("s", script);
    let folder = folder.with("empty.toml", entity("logic_counter", "count", &[]));
    folder.run(&format!("run {level} --script s --bindings b.toml --format json"))
}

fn actions(script: &str) -> Value {
    let objects = play("hall.toml", script).says(0, "").objects().into_iter();
    let actions = objects.filter(|object| object["event"] == "action");
    actions.map(|action| json!([action["time"], action["action"], action["value"]])).collect()
}

#[test]
fn a_key_fires_its_action_and_then_its_connections() {
    let objects = play("hall.toml", "1 push gameplay\n1.5 press KeyE\n1.7 release KeyE").objects();
    let [.., action, input] = &objects[..] else { panic!("{objects:?}") };
    let expected = json!({ "event": "action", "time": 1.5, "context": "gameplay",
        "action": "use", "value": [1, 0, 0] });
    assert_eq!(*action, expected);
    assert_eq!(json!([input["time"], input["from"], input["to"]]), json!([1.5, "hero", "count"]));
}

#[test]
fn blur_and_a_menu_each_end_a_held_stick() {
    let stopped = json!([[1.0, "move", [0.9, 0, 0]], [2.0, "move", [0, 0, 0]]]);
    for end in ["blur", "push menu", "pop gameplay", "pop"] {
        assert_eq!(actions(&format!("0 push gameplay\n1 axis LeftStickX 0.9\n2 {end}")), stopped);
    }
}

#[test]
fn motion_comes_to_rest_and_the_cursor_stays() {
    let actions = actions("0 push gameplay\n1 motion 3 -1\n1 cursor 640 360");
    assert_eq!(actions[0], json!([1.0, "look", [3, -1, 0]]));
    assert_eq!(actions[1], json!([1.0, "point", [640, 360, 0]]));
    assert_eq!(json!([actions[2][1], actions[2][2], actions[3]]), json!(["look", [0, 0, 0], null]));
}

#[test]
fn time_passes_between_commands() {
    let script = "0 push gameplay\n1 press KeyC\n2 release KeyC";
    assert_eq!(actions(script)[0], json!([1.5, "charge", [1, 0, 0]]));
}

#[test]
fn the_run_waits_for_a_hold_that_the_script_began() {
    assert_eq!(actions("0 push gameplay\n1 press KeyC"), json!([[1.5, "charge", [1, 0, 0]]]));
}

#[test]
fn keys_that_can_do_nothing_are_explained() {
    play("hall.toml", "1 press KeyE").says(0, "pushes no context");
    play("empty.toml", "0 push gameplay").says(0, "only while a node is in the group `player`");
    play("hall.toml", "0 push gamplay").says(2, "did you mean `gameplay`?");
}
