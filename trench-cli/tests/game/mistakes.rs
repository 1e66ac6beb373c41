use trench_runtime::check::Wiring;
use trench_runtime::controls::{Bindings, Button, Context, Mapping, Source};
use trench_runtime::level::{Entity, Format};
use trench_runtime::prelude::*;
use trench_runtime::{Code, Registry, World, check};

use crate::classes::Door;

fn level(connection: Connection) -> Level {
    let count = Entity::new("logic_counter").targetname("count");
    Level::new([Entity::new("door").targetname("door").connect(connection), count])
}

fn codes(level: &Level) -> Vec<Code> {
    check(level).iter().map(|diagnostic| diagnostic.code).collect()
}

pub(crate) fn values_are_judged_by_the_argument_that_they_reach() {
    for (output, input, parameter, expected) in [
        ("damaged", "damage", "", None),
        ("moved", "push", "", None),
        ("used", "link", "", None),
        ("moved", "greeting", "", None),
        ("moved", "damage", "3", None),
        ("locked", "link", "!self", None),
        ("locked", "link", "!activator", None),
        ("moved", "damage", "", Some(Code::BadArgument)),
        ("damaged", "push", "", Some(Code::BadArgument)),
        ("dropped", "link", "", Some(Code::BadArgument)),
        ("locked", "plate", "", Some(Code::BadArgument)),
        ("locked", "damage", "256", Some(Code::BadArgument)),
        ("locked", "link", "count", Some(Code::BadArgument)),
        ("used", "health", "", Some(Code::BadProperty)),
        ("locked", "link", "dor", Some(Code::NoTarget)),
        ("spoke", "damage", "", Some(Code::SuspectArgument)),
        ("locked", "damage", "2.5", Some(Code::SuspectArgument)),
        ("locked", "damage", "[1, 2]", Some(Code::SuspectArgument)),
        ("locked", "push", "", Some(Code::SuspectArgument)),
    ] {
        let found = codes(&level(Connection::new(output, "door", input).parameter(parameter)));
        assert_eq!(found, expected.as_slice(), "{output} -> {input}({parameter})");
    }
}

pub(crate) fn a_receiver_known_only_in_play_must_be_possible() {
    for target in ["!activator", "!player", "@doors"] {
        let wire =
            |input, parameter| level(Connection::new("locked", target, input).parameter(parameter));
        assert_eq!(codes(&wire("open", "")), []);
        assert_eq!(codes(&wire("kill", "")), []);
        assert_eq!(codes(&wire("damage", "lots")), [Code::BadArgument]);
        assert_eq!(
            check(&wire("opne", ""))[0].text(),
            "no class has the input 'opne'; did you mean 'open'?"
        );
    }
}

pub(crate) fn a_target_key_must_match() {
    let door = |next| Level::new([Entity::new("door").targetname("a").property("next", next)]);
    assert_eq!(codes(&door("b")), [Code::NoTarget]);
    assert_eq!(["a", "", "@later"].map(|next| codes(&door(next))), [[]; 3]);
}

pub(crate) fn a_key_that_loses_its_fraction_is_suspect() {
    let door = |key, value| Level::new([Entity::new("door").property(key, value)]);
    let found = check(&door("health", "1.5"));
    assert_eq!(found[0].text(), "property `health: i32` of door_0 cuts '1.5' to 1");
    assert_eq!([door("health", "2.0"), door("speed", "1.5")].map(|it| codes(&it)), [[]; 2]);
}

pub(crate) fn a_group_written_as_a_target_is_suspect() {
    let door = |group| Level::new([Entity::new("door").group(group)]);
    assert_eq!(codes(&door("@doors")), [Code::SuspectArgument]);
    assert_eq!(codes(&door("doors")), []);
}

pub(crate) fn an_input_that_is_near_to_none_gets_the_list() {
    let found = check(&level(Connection::new("locked", "door", "detonate")));
    assert_eq!(
        found[0].help.as_deref(),
        Some("its own inputs are: damage, link, open, plate, push")
    );
}

pub(crate) fn several_values_with_no_array_are_shown_one() {
    let help = |parameter| {
        let wire = Connection::new("locked", "bomb", "pack").parameter(parameter);
        let bomb = Entity::new("bomb").targetname("bomb");
        check(&Level::new([Entity::new("door").connect(wire), bomb])).remove(0).help
    };
    for parameter in ["3 gold", "3,gold"] {
        assert!(help(parameter).unwrap().contains("write a JSON array"), "{parameter}");
    }
    assert!(help("[3, gold]").unwrap().contains("double quotes"));
    assert_eq!(help("lots"), None);
}

pub(crate) fn the_help_names_the_cause() {
    for (target, input, parameter, help) in [
        ("door", "settle", "", "is private"),
        ("door", "link", "count", "holds a `Door`, as these classes do: door"),
        ("door", "greeting", "$self", "$caller_name"),
        ("*oor", "open", "", "only at the end"),
    ] {
        let found = check(&level(Connection::new("locked", target, input).parameter(parameter)));
        assert!(found[0].text().contains(help), "{found:?}");
    }
}

pub(crate) fn a_key_is_reported_if_it_was_meant_to_do_something() {
    let found =
        |key, value| check(&Level::new([Entity::new("door").targetname("a").property(key, value)]));
    for (key, value, help) in [
        ("uses", "3", "not a `#[property]`"),
        ("position", "[1, 2, 3]", "`origin` in an editor"),
        ("origin", "1 2 3", "`position` outside"),
        ("parent", "a", "`parentname`"),
        ("group", "x", "`groups`"),
        ("groups", "x", "`groups`"),
        ("moved", "a", "one of its outputs"),
        ("killed", "a,open", "its outputs are: damaged,"),
        ("killed", "!activator,kill,,1", "its outputs are"),
    ] {
        let found = found(key, value);
        assert_eq!((found.len(), found[0].code), (1, Code::UnknownProperty));
        assert!(found[0].text().contains(help), "{found:?}");
    }
    for (key, value) in [("uses", ""), ("position", "1"), ("list", "a,a"), ("killed", "b,open")] {
        assert_eq!(found(key, value), []);
    }
    let map = r#"{ "classname" "door" "groups" "x" "origin" "1 2 3" }"#;
    assert_eq!(check(&Level::parse(map, Format::Map).unwrap()), []);
}

pub(crate) fn an_empty_group_is_reported_if_another_is_near() {
    let found = |target| {
        let door = Entity::new("door").group("player").group("wave_1").property("next", target);
        check(&Level::new([door.connect(Connection::new("locked", target, "open"))]))
    };
    let helps: Vec<_> = found("@playr").into_iter().map(|it| it.help.unwrap()).collect();
    assert_eq!(helps, ["did you mean '@player'?"; 2]);
    assert_eq!(["@player", "@enemies", "@wave_2"].map(found), [[], [], []]);
}

pub(crate) fn bindings_are_checked_as_the_game_plays_them() {
    let found = |group, source: Source, target, input| {
        let mapping = Mapping::new("act", source).connect(target, input);
        let bindings = Bindings::new([Context::new("game").mapping(mapping)]);
        let level = Level::new([Entity::new("door").targetname("door").group(group)]);
        let found = Wiring::with_bindings(World::new(), &level, &bindings).diagnostics;
        found.iter().map(|diagnostic| diagnostic.code).collect::<Vec<_>>()
    };
    let (button, stick) = (Button::Space.into(), Source::WASD);
    for (group, source, target, input, expected) in [
        ("player", button, "!self", "damage", None),
        ("player", button, "!activator", "link", None),
        ("player", button, "door", "locked", None),
        ("player", stick, "!self", "push", None),
        ("player", stick, "!self", "damage", Some(Code::BadArgument)),
        ("player", button, "!self", "push", Some(Code::SuspectArgument)),
        ("player", button, "!activator", "pack", Some(Code::UnknownInput)),
        ("player", button, "dor", "open", Some(Code::NoTarget)),
        ("other", button, "!self", "open", None),
        ("other", button, "door", "link", None),
        ("other", button, "!self", "opne", Some(Code::UnknownInput)),
    ] {
        assert_eq!(found(group, source, target, input), expected.as_slice(), "{target}.{input}");
    }
}

pub(crate) fn no_code_of_the_game_runs() {
    assert_eq!(check(&Level::new([Entity::new("bomb")])), []);
}

/// Tries every input and property with each of several outputs and parameters, both ways.
pub(crate) fn what_the_check_passes_the_game_delivers() {
    let registry = Registry::get().unwrap();
    let class = registry.class("door").unwrap();
    let parameters = [
        "",
        "1",
        "-1",
        "x",
        "gold",
        "1 2 3",
        "door",
        "[1]",
        "[null]",
        "$self",
        "$position",
        "$caller_name",
        "$activator",
    ];
    let mut passed = 0;
    for member in class.inputs().iter().chain(class.properties()).chain(registry.builtins()) {
        for (output, parameter) in
            ["locked", "moved", "used", "damaged"].iter().flat_map(|o| parameters.map(|p| (*o, p)))
        {
            let level = level(Connection::new(output, "door", member.name()).parameter(parameter));
            let mut world = World::new();
            let reported = world.watch_diagnostics();
            let door = world.load(&level).entities[0];
            match output {
                "moved" => world.emit_as(door, door, Door::moved(Vec3::X)),
                "damaged" => world.emit_as(door, door, Door::damaged(1)),
                "used" => world.emit(door, Door::used(door)),
                _ => world.emit_as(door, door, Door::locked()),
            }
            world.tick(Duration::ZERO);
            let played: Vec<_> = reported.try_iter().map(|diagnostic| diagnostic.code).collect();
            let mut found = codes(&level);
            found.retain(|&code| code != Code::SuspectArgument);
            assert_eq!(found, played, "{output} -> {}({parameter})", member.name());
            passed += usize::from(found.is_empty());
        }
    }
    assert!(passed > 200, "{passed}");
}
