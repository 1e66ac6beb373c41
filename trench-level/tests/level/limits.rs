use trench_level::limits::{MAX_BYTES, MAX_DEPTH, MAX_ENTITIES, MAX_ENTITY_BYTES, MAX_ITEMS};
use trench_level::{Code, Connection, Format, Reader};

use crate::{findings, parse, refusal};

#[test]
fn a_million_nested_blocks_are_refused() {
    for (format, block) in [
        (Format::Vmf, "a {"),
        (Format::Vmf, "hidden {"),
        (Format::Map, "{\n"),
        (Format::TrenchDot, r#"{"children":["#),
    ] {
        let error = refusal(&block.repeat(1_000_000), format);
        assert!(error.message.contains("nested"), "{block}: {error}");
    }
    let array = format!("a = {}{}", "[".repeat(1000), "]".repeat(1000));
    assert!(refusal(&array, Format::Toml).message.contains("nested"));
}

#[test]
fn nesting_up_to_the_limit_is_read() {
    let text = format!("{}{}", "world {".repeat(MAX_DEPTH), "}".repeat(MAX_DEPTH));
    assert_eq!(parse(&text, Format::Vmf).entities.len(), 1);
    assert!(refusal(&format!("a {{ {text} }}"), Format::Vmf).message.contains("nested"));
}

#[test]
fn too_large_a_file_is_refused() {
    let error = Reader::new().read_bytes(&vec![0; MAX_BYTES + 1], "a.map").unwrap_err();
    assert_eq!(error.message, "the file is over 256 MiB");
}

#[test]
fn too_many_entities_are_refused() {
    let text = format!("hidden{{{}}}", "entity{}".repeat(MAX_ENTITIES + 1));
    assert_eq!(refusal(&text, Format::Vmf).message, "the file has over 2000000 entities");
}

#[test]
fn too_many_items_are_refused() {
    let text = format!("{{{}}}", "{}".repeat(MAX_ITEMS));
    assert!(refusal(&text, Format::Map).message.contains("over 10000000 keys and other items"));
}

#[test]
fn too_large_an_entity_is_refused() {
    let long = "a".repeat(MAX_ENTITY_BYTES);
    let error = refusal(&format!("\n[[entity]]\nclass = '{long}'"), Format::Toml);
    assert_eq!((error.line, error.message.as_str()), (2, "this entity is over 8 MiB"));
    let json = format!(r#"{{"format":"trenchdot-map","version":1,"properties":{{"k":"{long}"}}}}"#);
    assert_eq!(refusal(&json, Format::TrenchDot).message, error.message);
    let error = refusal(&"a.".repeat(1_000_001), Format::Toml);
    assert_eq!(error.message, "this entity has over 1000000 keys and values");
}

#[test]
fn too_long_a_parameter_is_a_finding() {
    let read = |length| {
        let text = format!(r#"world {{ connections {{ "o" "t,i,{},0,1" }} }}"#, "a".repeat(length));
        findings(&parse(&text, Format::Vmf))
    };
    assert_eq!(read(Connection::MAX_PARAMETER), []);
    assert_eq!(read(Connection::MAX_PARAMETER + 1), [(Code::BadConnection, 1)]);
}
