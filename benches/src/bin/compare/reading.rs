//! Reading a 20 MB level. The peers also build its geometry, which trench skips.

use trench_runtime::level::{Format, Level};
use vmf_parser_nom::error::SimpleError;

use crate::levels::{self, File};
use crate::race::{Contender, Outcome, Race};

pub fn read_vmf() -> Vec<Outcome> {
    race(&levels::vmf(), Format::Vmf, "vmf_parser_nom (also builds geometry)", |text| {
        let vmf = vmf_parser_nom::parse::<&str, SimpleError<_>>(text).unwrap();
        let keys = vmf.inner.blocks.iter().flat_map(|entity| &entity.props);
        keys.filter(|key| key.key == "targetname").map(|key| key.value.len()).sum()
    })
}

pub fn read_map() -> Vec<Outcome> {
    race(&levels::map(), Format::Map, "quake-map (also builds geometry)", |text| {
        let map = quake_map::parse(&mut text.as_bytes()).unwrap();
        let keys = map.entities.iter().flat_map(|entity| &entity.edict);
        keys.filter(|(key, _)| key == c"targetname").map(|(_, name)| name.count_bytes()).sum()
    })
}

/// Each contender parses the text, sums the lengths of its targetnames, and frees what it built.
fn race(file: &File, format: Format, name: &'static str, peer: fn(&str) -> usize) -> Vec<Outcome> {
    let ours = |text: &str| {
        let level = Level::parse(text, format).unwrap();
        assert_eq!((level.entities.len(), &level.findings[..]), (file.entities, &[][..]));
        level.entities.iter().flat_map(|entity| &entity.targetname).map(String::len).sum::<usize>()
    };
    let [ours, peer] = Race { rounds: 11, items: 1, tally: levels::tally(file) }.run([
        Contender::new("trench", 0, |sum| *sum += ours(&file.text), |sum| *sum as i64),
        Contender::new(name, 0, |sum| *sum += peer(&file.text), |sum| *sum as i64),
    ]);
    vec![Outcome::new(ours, peer)]
}
