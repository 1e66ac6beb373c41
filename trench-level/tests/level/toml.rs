use glam::Vec3;
use trench_level::{Code, Format};

use crate::{HALLS, classes, findings, keys, parse, refusal, wires};

const TWO: &str = "[[entity]]\nclass = 'a'\n[[entity]]\nclass = 'b'\n";

#[test]
fn reads_every_field() {
    let level = parse(HALLS[0].2, Format::Toml);
    let [button, door] = &level.entities[..] else { panic!("{level:?}") };
    assert_eq!((button.targetname.as_deref(), &button.parent), (Some("button"), &door.targetname));
    assert_eq!(button.groups, ["buttons"]);
    assert_eq!((button.position, button.angles), (Vec3::Y * 64.0, Vec3::Y * 90.0));
    assert_eq!(keys(button), [("wait", "2"), ("label", "Café")]);
    assert_eq!(wires(button), ["pressed|door_*|open||0.5|1"]);
    let lines = [button.line, button.connections[0].line, door.line, door.properties[0].line];
    assert_eq!(lines, [2, 11, 14, 17]);
}

#[test]
fn a_parameter_may_be_a_number_a_bool_or_an_array() {
    for (typed, text) in [
        ("25", "25"),
        ("1_000.5", "1000.5"),
        ("0xff", "255"),
        ("true", "true"),
        (r#"[+1, 'a "b"', [0.5, false]]"#, r#"[1, "a \"b\"", [0.5, false]]"#),
    ] {
        let wire = format!("output = 'o'\ntarget = 't'\ninput = 'i'\nparameter = {typed}");
        let level = parse(&format!("{TWO}[[entity.connections]]\n{wire}"), Format::Toml);
        assert_eq!(level.entities[1].connections[0].parameter, text);
    }
}

#[test]
fn a_misspelt_field_is_an_error_with_the_nearest_name() {
    let error = refusal(&format!("{TWO}targetnme = 'x'"), Format::Toml);
    assert_eq!(
        error.to_string(),
        "line 5: an entity has no field `targetnme`; did you mean `targetname`?"
    );
    let error = refusal("[[Entity]]\nclass = 'a'", Format::Toml);
    assert_eq!(error.help.as_deref(), Some("did you mean `entity`?"));
}

#[test]
fn a_key_beside_the_fields_is_pointed_to_properties() {
    let error = refusal(&format!("{TWO}interval = 1"), Format::Toml);
    assert!(error.to_string().ends_with("a key of its class goes in `properties`"), "{error}");
}

#[test]
fn an_unusable_connection_is_a_finding_and_the_next_one_loads() {
    let sound = "output = 'o', target = 't', input = 'i'";
    for wire in [
        "'t,i'".into(),
        "{ output = 'o', target = 't' }".into(),
        format!("{{ {sound}, dealy = 1 }}"),
        format!("{{ {sound}, delay = 'soon' }}"),
        format!("{{ {sound}, parameter = {{ a = 1 }} }}"),
    ] {
        let level = parse(&format!("{TWO}connections = [\n{wire},\n{{ {sound} }}]"), Format::Toml);
        assert_eq!(findings(&level), [(Code::BadConnection, 6)], "{wire}");
        assert_eq!(wires(&level.entities[1]), ["o|t|i||0|-1"]);
    }
}

#[test]
fn a_broken_entity_is_an_error_with_its_line() {
    for rest in [
        "[[entity]]",
        "class = 'again'",
        "position = [1, 2]",
        "angles = [0, nan, 0]",
        "parent = 7",
        "properties = { a = { b = 1 } }",
        "targetname = 'open",
    ] {
        assert_eq!(refusal(&format!("{TWO}{rest}\n{TWO}"), Format::Toml).line, 5, "{rest}");
    }
}

#[test]
fn entities_may_be_written_in_any_form_of_toml() {
    for text in [
        "entity = [{ class = 'a' }, { class = 'b' }]",
        "  [[ entity ]]\nclass = 'a'\n[[\"entity\"]]\nclass = 'b'",
        "[[entity]]\nclass = 'a'\nproperties.k = '''\n[[entity]]\n'''\n[[entity]]\nclass = 'b'",
        "[[entity]]\nclass = 'a'\n# [[entity]]\n[entity.properties]\n[[entity]]\nclass = 'b'",
    ] {
        assert_eq!(classes(&parse(text, Format::Toml)), ["a", "b"], "{text}");
    }
}
