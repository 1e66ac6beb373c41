//! The entities together, under the names and with the keys that Hammer writes.

use trench_runtime::level::Format;
use trench_runtime::logic::Counter;
use trench_runtime::prelude::*;

use crate::rig::{Rig, strict_world};

/// A timer drives a counter. On its second count a case arms a branch, and on its third a compare
/// tests that branch, which stops the timer and pays out through a relay that fires once.
const MAP: &str = r#"
entity { "classname" "logic_auto" "spawnflags" "1"
  connections { "OnMapSpawn" "Clock,Enable,,0,-1" } }
entity { "classname" "logic_timer" "targetname" "clock" "StartDisabled" "1" "spawnflags" "0"
  "RefireTime" ".5" "UseRandomTime" "0" "LowerRandomBound" "" "UpperRandomBound" ""
  connections { "OnTimer" "laps,Add,1,0,-1" } }
entity { "classname" "math_counter" "targetname" "laps" "startvalue" "0" "min" "0" "max" "0"
  connections { "OutValue" "which,InValue,,0,-1" "OutValue" "third,SetValueCompare,,0,-1" } }
entity { "classname" "logic_case" "targetname" "which" "Case01" "" "Case02" "2"
  connections { "OnCase02" "armed,SetValue,1,0,-1" } }
entity { "classname" "logic_compare" "targetname" "third" "InitialValue" "0" "CompareValue" "3"
  connections { "OnEqualTo" "armed,Test,,0,-1" } }
entity { "classname" "logic_branch" "targetname" "armed" "InitialValue" "0"
  connections {
    "OnTrue" "clock,Disable,,0,-1" "OnTrue" "pay,Trigger,,0,-1" "OnTrue" "pay,Trigger,,1,-1" } }
entity { "classname" "logic_relay" "targetname" "pay" "StartDisabled" "0" "spawnflags" "1"
  connections { "OnTrigger" "purse,Add,50,0,-1" } }
entity { "classname" "math_counter" "targetname" "purse" "startvalue" "7" }
"#;

#[test]
fn a_hammer_map_plays_through() {
    let mut world = strict_world();
    world.load(&Level::parse(MAP, Format::Vmf).unwrap());
    world.tick(Duration::from_secs(10));
    let values: Vec<_> = world.iter::<Counter>().map(|(_, counter)| counter.value).collect();
    assert_eq!(values, [3.0, 57.0]);
    assert_eq!(world.pending(), 0);
}

#[test]
fn the_activator_crosses_entities_that_wait() {
    let mut world = strict_world();
    let start = Connection::new("step_2", "fuse", "start");
    let kill = Connection::new("timer", "!activator", "kill");
    let sequence = world.spawn(NewNode::of_class("logic_sequence").connect(start));
    let fuse = NewNode::of_class("logic_timer").key("start_disabled", 1).key("once", 1);
    world.spawn(fuse.targetname("fuse").connect(kill));
    let victim = world.spawn(NewNode::new());

    world.fire_as(victim, sequence, "start", ());
    world.tick(Duration::from_millis(2999));
    assert!(world.is_alive(victim));
    world.tick(Duration::from_millis(1));
    assert!(!world.is_alive(victim));
}

#[test]
fn outputs_answer_to_their_names_in_source() {
    for (class, keys, inputs, outputs) in [
        ("logic_auto", "", "enable", "OnMapSpawn OnNewGame OnMultiNewMap"),
        ("trigger_relay", "", "Trigger", "OnSpawn OnTrigger"),
        (
            "math_counter",
            "max=1",
            "Add 1, GetValue",
            "OutValue OnChangedFromMin OnHitMax OnGetValue",
        ),
        ("math_counter", "max=1, startvalue=1", "Subtract 1", "OnChangedFromMax OnHitMin"),
        ("logic_timer", "spawnflags=1", "FireTimer, FireTimer", "OnTimerLow OnTimerHigh"),
        ("logic_branch", "", "Test, ToggleTest", "OnFalse OnTrue"),
        ("logic_case", "Case09=a, Case10=b", "InValue a, InValue b", "OnCase09 OnCase10"),
        ("logic_compare", "CompareValue=1", "Compare", "OnNotEqualTo OnLessThan"),
        ("logic_compare", "InitialValue=1", "Compare", "OnGreaterThan"),
    ] {
        for output in outputs.split(' ') {
            let mut rig = Rig::wired(class, keys, &[Connection::new(output, "echo", "trigger")]);
            assert_eq!(rig.send(inputs).matches("echo.triggered").count(), 1, "{class} {output}");
        }
    }
}
