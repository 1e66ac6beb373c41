//! Levels by other people, which are kept outside the repository.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use trench_level::{Code, Format, Level, Reader};

use crate::{content, parse};

/// The rows of a table of tab-separated values, by the names in its header.
fn table(path: &Path) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let mut rows = text.lines().map(|line| line.split('\t').map(String::from));
    let header = rows.next().expect("a header");
    rows.map(|row| header.clone().zip(row).collect()).collect()
}

/// The table has targets as they were typed, and the level has them as they are meant.
fn check_connections(level: &Level, path: &Path) {
    let rows = table(path);
    let wires = level.entities.iter().flat_map(|e| e.connections.iter().map(move |wire| (e, wire)));
    assert_eq!(wires.clone().count(), rows.len(), "{}", path.display());
    for ((entity, wire), row) in wires.zip(rows) {
        let name = entity.targetname.clone().unwrap_or_default();
        let texts = [&entity.class, &name, &wire.output, &wire.input, &wire.parameter];
        let columns = ["class", "targetname", "output", "input", "parameter"];
        assert_eq!(texts, columns.map(|column| &row[column]));
        let target = row["target"].to_lowercase().replace("!caller", "!self");
        let times = row["times"].parse().map(|times| if times == 0 { -1 } else { times });
        let read = (wire.target.to_lowercase(), Ok(wire.delay), Ok(wire.times));
        assert_eq!(read, (target, row["delay"].parse(), times), "{row:?}");
    }
}

#[test]
#[ignore = "needs a folder of levels and their SOURCES.tsv in TRENCH_REAL_LEVELS"]
fn real_levels() {
    let folder = PathBuf::from(std::env::var_os("TRENCH_REAL_LEVELS").expect("TRENCH_REAL_LEVELS"));
    let sources = table(&folder.join("SOURCES.tsv"));
    assert!(!sources.is_empty());
    for row in sources {
        let path = folder.join(&row["file"]);
        let level = Reader::new().bounds(true).read(&path).unwrap();
        let unusable = level.findings.iter().filter(|finding| finding.code == Code::BadConnection);
        let counts = [
            ("entities", level.entities.len()),
            ("connections", level.entities.iter().map(|entity| entity.connections.len()).sum()),
            ("unusable_connections", unusable.count()),
        ];
        for (column, count) in counts.into_iter().filter(|(column, _)| !row[*column].is_empty()) {
            assert_eq!(count.to_string(), row[column], "{column} in {}", path.display());
        }
        if Format::of(&path) == Some(Format::Vmf) {
            check_connections(&level, &path.with_extension("connections.tsv"));
        }
        let reread = parse(&level.to_toml(), Format::Toml);
        assert!(content(reread) == content(level), "the dump of {} differs", path.display());
    }
}
