//! The level readers.

use trench_level::{Classes, Format, Level, Reader};

/// Gives every class the same few members, with names that the seed levels use.
struct Relays;

impl Classes for Relays {
    fn has_output(&self, _: &str, key: &str) -> bool {
        key == "triggered"
    }

    fn has_property(&self, _: &str, key: &str) -> bool {
        key == "wait"
    }

    fn is_target_key(&self, _: &str, key: &str) -> bool {
        key == "speed"
    }

    fn takes_target(&self, input: &str) -> bool {
        input == "Open"
    }
}

/// A file is refused with a printable message, or gives a level that links and dumps soundly.
pub fn level(bytes: &[u8], name: &str) {
    let level = match Reader::new().bounds(true).read_bytes(bytes, name) {
        Ok(level) => level,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let linked = level.link(&Relays);
    for wire in linked.entities.iter().flat_map(|entity| &entity.connections) {
        wire.validate().expect("a reader keeps only sound connections");
    }

    let dump = level.to_toml();
    let reread = Level::parse(&dump, Format::Toml).expect("a dump reads back");
    assert_eq!(reread.to_toml(), dump);
    assert_eq!(reread.link(&Relays).to_toml(), linked.to_toml());
}
