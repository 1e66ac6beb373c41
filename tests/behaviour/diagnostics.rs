use std::sync::mpsc;

use trench_runtime::prelude::*;
use trench_runtime::{Code, Via};

use super::rig::{Rig, probe, wire};

#[test]
fn a_bad_connection_is_reported_once_and_stops_no_other() {
    let mut rig = Rig::new();
    let sender = rig.probe("sender");
    rig.probe("door");
    rig.probe("door");
    for connection in [wire("door", "opn"), wire("dor", "note"), wire("!self", "note")] {
        rig.connect(sender, connection);
    }
    rig.emit(sender, "out");
    rig.emit(sender, "out");
    assert_eq!(rig.run(0.0), ["sender", "sender"]);
    let [input, target] = rig.diagnostics().try_into().unwrap();
    assert_eq!((input.code, input.sender), (Code::UnknownInput, Some(sender)));
    assert_eq!(
        (target.code, target.help.as_deref()),
        (Code::NoTarget, Some("did you mean 'door'?"))
    );
}

#[test]
fn an_unknown_output_is_reported_when_connecting_and_when_emitting() {
    let mut rig = Rig::new();
    let sender = rig.spawn(probe("sender").connect(Connection::new("fuond", "x", "y")));
    assert_eq!(rig.only_diagnostic().text(), "sender has no output 'fuond'; did you mean 'found'?");
    rig.emit(sender, "relay");
    assert_eq!(rig.only_diagnostic().help.unwrap(), "that is one of its inputs");
}

#[test]
fn a_diagnostic_prints_escape_codes_as_text() {
    let mut rig = Rig::new();
    rig.reached("a\u{1b}[2J\nb");
    assert!(rig.only_diagnostic().to_string().contains(r"'a\u{1b}[2J\nb'"));
}

#[test]
fn an_observer_sees_each_delivery_with_its_converted_arguments() {
    let mut rig = Rig::new();
    let (record, seen) = mpsc::channel();
    rig.on_delivery(move |delivery| {
        let line = format!("{:?} {:?} {delivery:?}", delivery.from, delivery.output);
        record.send((line, delivery.via)).unwrap();
    });
    rig.probe("door");
    let sender =
        rig.spawn(probe("sender").connect(wire("door", "Add").parameter("2.9").delay(1.0)));
    rig.emit(sender, "out");
    rig.kill(sender);
    rig.fire("door", "count", true);
    rig.fire("door", "hide", "");
    rig.run(1.0);
    let expected = [
        ("None None 0ns door.count[Int(1)]".to_owned(), Via::Property),
        ("None None 0ns door.hide[]".to_owned(), Via::Builtin),
        ("Some(\"sender\") Some(\"out\") 1s door.Add[Int(2)]".to_owned(), Via::Method),
    ];
    assert_eq!(Vec::from_iter(seen.try_iter()), expected);
}

#[test]
#[cfg(debug_assertions)]
fn emitting_another_classs_output_is_reported() {
    let mut rig = Rig::new();
    let probe = rig.probe("a");
    rig.emit(probe, trench_runtime::logic::Relay::triggered());
    assert_eq!(rig.codes(), [Code::UnknownOutput]);
}

#[test]
fn a_base_as_a_class_and_a_star_in_the_middle_are_explained() {
    let mut rig = Rig::new();
    rig.spawn(NewNode::of_class("memory"));
    assert!(rig.only_diagnostic().help.unwrap().contains("is a base"));
    rig.reached("*_ice");
    assert!(rig.only_diagnostic().help.unwrap().contains("only at the end"));
}
