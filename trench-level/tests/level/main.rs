//! The readers, through the public API.

mod bounds;
mod dump;
mod files;
mod limits;
mod map;
mod parents;
mod real;
mod toml;
mod trenchdot;
mod vmf;

use trench_level::{Classes, Code, Connection, Entity, Error, Format, Level};

/// One small level in each format.
const HALLS: [(Format, &str, &str); 4] = [
    (Format::Toml, "hall.toml", include_str!("samples/hall.toml")),
    (Format::TrenchDot, "hall.tdm", include_str!("samples/hall.tdm")),
    (Format::Vmf, "hall.vmf", include_str!("samples/hall.vmf")),
    (Format::Map, "hall.map", include_str!("samples/hall.map")),
];

struct Game;

impl Classes for Game {
    fn has_output(&self, class: &str, key: &str) -> bool {
        matches!((class, key), ("logic_relay" | "turret", "triggered") | ("button", "pressed"))
    }

    fn has_property(&self, class: &str, key: &str) -> bool {
        matches!((class, key), ("turret", "target" | "delay"))
    }

    fn is_target_key(&self, class: &str, key: &str) -> bool {
        (class, key) == ("turret", "target")
    }

    fn takes_target(&self, input: &str) -> bool {
        input == "Follow"
    }
}

#[track_caller]
fn parse(text: &str, format: Format) -> Level {
    Level::parse(text, format).unwrap()
}

#[track_caller]
fn refusal(text: &str, format: Format) -> Error {
    Level::parse(text, format).unwrap_err()
}

fn classes(level: &Level) -> Vec<&str> {
    level.entities.iter().map(|entity| entity.class.as_str()).collect()
}

fn keys(entity: &Entity) -> Vec<(&str, &str)> {
    entity.properties.iter().map(|property| (&*property.key, &*property.value)).collect()
}

/// Each connection as `output|target|input|parameter|delay|times`.
fn wires(entity: &Entity) -> Vec<String> {
    let show = |Connection { output, target, input, parameter, delay, times, .. }: &Connection| {
        format!("{output}|{target}|{input}|{parameter}|{delay}|{times}")
    };
    entity.connections.iter().map(show).collect()
}

fn findings(level: &Level) -> Vec<(Code, u32)> {
    level.findings.iter().map(|finding| (finding.code, finding.line)).collect()
}

/// A level without what says where things stood in its file.
fn content(mut level: Level) -> Level {
    (level.file, level.findings) = (None, Vec::new());
    for entity in &mut level.entities {
        (entity.index, entity.line) = (0, 0);
        entity.properties.iter_mut().for_each(|property| property.line = 0);
        entity.connections.iter_mut().for_each(|wire| wire.line = 0);
    }
    level
}
