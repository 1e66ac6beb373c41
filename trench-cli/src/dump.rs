//! `trench dump`: prints a level as it is read.

use std::io::Write;

use serde::Serialize;
use serde_json::Value;
use trench_runtime::level::{Entity, Up};
use trench_runtime::{Connection, Level, Registry, Vec3};

use crate::args::{Dump, Format};
use crate::failure::{Failure, Outcome, Tally, after_printing};
use crate::json;
use crate::mistake::Mistake;

pub(crate) fn dump(args: &Dump, registry: &Registry) -> Outcome {
    let mut out = crate::stdout();
    let level = match Level::read(&args.level) {
        Err(error) if args.format == Format::Json => {
            let (up, findings) = (None, vec![Mistake::from(&error)]);
            let printed = json::line(&mut out, &JsonLevel { up, entities: Vec::new(), findings });
            let status = Failure::File(error).status();
            return Ok(after_printing(status, printed.and_then(|()| out.flush())));
        }
        read => read?,
    };
    let linked = level.link(registry);
    let findings = linked.findings.iter().cloned().chain(linked.parents().1);
    let findings: Vec<_> = findings.map(|it| Mistake::found(&it, level.file.as_ref())).collect();
    let mut tally = Tally::default();
    findings.iter().for_each(|finding| tally.add(finding.severity));

    let printed = match args.format {
        // As read and not as linked, since the game that loads the dump may know more classes.
        Format::Text => {
            findings.iter().for_each(crate::tell);
            out.write_all(level.to_toml().as_bytes())
        }
        Format::Json => {
            let up = Some(if level.up == Up::Z { "z" } else { "y" });
            let entities = linked.entities.iter().map(JsonEntity::new).collect();
            json::line(&mut out, &JsonLevel { up, entities, findings })
        }
    };
    Ok(after_printing(tally.status(false), printed.and_then(|()| out.flush())))
}

#[derive(Serialize)]
struct JsonLevel<'a> {
    entities: Vec<JsonEntity<'a>>,
    findings: Vec<Mistake>,
    up: Option<&'static str>,
}

#[derive(Serialize)]
struct JsonEntity<'a> {
    class: &'a str,
    targetname: Option<&'a str>,
    line: u32,
    index: usize,
    parent: Option<&'a str>,
    groups: &'a [String],
    position: [Value; 3],
    angles: [Value; 3],
    /// Of repeated keys, the last counts.
    properties: std::collections::BTreeMap<&'a str, &'a str>,
    connections: Vec<JsonConnection<'a>>,
}

#[derive(Serialize)]
struct JsonConnection<'a> {
    output: &'a str,
    target: &'a str,
    input: &'a str,
    parameter: &'a str,
    delay: f64,
    times: i32,
}

impl<'a> JsonEntity<'a> {
    fn new(entity: &'a Entity) -> Self {
        let vector = |vector: Vec3| vector.to_array().map(|x| json::number(x.into()));
        let connection = |wire: &'a Connection| {
            let Connection { output, target, input, parameter, delay, times, .. } = wire;
            JsonConnection { output, target, input, parameter, delay: *delay, times: *times }
        };
        Self {
            class: &entity.class,
            targetname: entity.targetname.as_deref(),
            line: entity.line,
            index: entity.index,
            parent: entity.parent.as_deref(),
            groups: &entity.groups,
            position: vector(entity.position),
            angles: vector(entity.angles),
            properties: entity.properties.iter().map(|it| (&*it.key, &*it.value)).collect(),
            connections: entity.connections.iter().map(connection).collect(),
        }
    }
}
