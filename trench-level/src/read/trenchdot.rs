//! TrenchDot's JSON.

use glam::Vec3;
use serde_json::value::RawValue;

use super::draft::{self, Draft};
use super::json::{self, Number, Object};
use super::limits::{MAX_ENTITY_BYTES, entity_too_large, too_deep};
use super::text::{excerpt, name};
use super::{Error, keys, wire};
use crate::{Bounds, Connection, Entity, Finding, Level, Up};

pub(super) fn read(text: &str, bounds: bool) -> Result<Level, Error> {
    let document = Object::parse(text).map_err(|error| syntax(text, &error))?;
    let mut reader = Reader { text, bounds, draft: Draft::new(text, Up::Y) };
    reader.check_header(&document)?;

    let mut world = reader.draft.entity(reader.start(&document))?;
    reader.properties(&mut world, &document)?;
    reader.draft.keep(Entity { class: "worldspawn".into(), ..world })?;
    reader.nodes(&document.children, true)?;
    keys::make_relative(&mut reader.draft.level);
    Ok(reader.draft.level)
}

fn syntax(text: &str, error: &serde_json::Error) -> Error {
    let line = u32::try_from(error.line()).unwrap_or_default();
    match error.to_string() {
        message if message.starts_with("recursion limit") => Error::broken(line, too_deep()),
        message if error.is_eof() => Error::broken(line, message).help("the file is cut short"),
        message if error.is_syntax() => Error::syntax(text, line, &message),
        message => Error::broken(line, message),
    }
}

struct Reader<'a> {
    text: &'a str,
    bounds: bool,
    draft: Draft<'a>,
}

impl Reader<'_> {
    fn check_header(&self, document: &Object) -> Result<(), Error> {
        let line = |key| document.get(key).map_or(1, |value| self.line(value));
        if !document.text("format").trim().eq_ignore_ascii_case("trenchdot-map") {
            return Err(Error::broken(line("format"), "this is not a TrenchDot map")
                .help(r#"a map has "format": "trenchdot-map""#));
        }
        let version = document.text("version");
        if !matches!(version.trim().parse(), Ok(1.0 | 2.0_f64)) {
            let message = format!("the map's version is `{}`, not 1 or 2", excerpt(&version));
            return Err(Error::broken(line("version"), message));
        }
        Ok(())
    }

    /// Walks a tree whose depth the JSON parser has bounded.
    fn nodes(&mut self, nodes: &[Object], exported: bool) -> Result<(), Error> {
        for node in nodes {
            let exported = exported && node.text("omit_from_export") != "true";
            match node.text("type").trim().to_ascii_lowercase().as_str() {
                "entity" => {
                    let entity = self.draft.entity(self.start(node))?;
                    if exported {
                        self.entity(entity, node)?;
                    }
                }
                "instance" if exported => {
                    let line = self.draft.lines.at(self.start(node));
                    let finding = draft::instance("instance", &node.text("path"), line);
                    self.draft.level.findings.push(finding);
                }
                _ => {}
            }
            self.nodes(&node.children, exported)?;
        }
        Ok(())
    }

    fn entity(&mut self, mut entity: Entity, node: &Object) -> Result<(), Error> {
        self.properties(&mut entity, node)?;
        if let Some(class) = name(&node.text("classname")) {
            entity.class = class;
        }
        entity.position = self.vector(node, "origin");
        entity.angles = self.vector(node, "angles");
        if let Some(brushes) = enclosing(&node.children) {
            // The editor always saves an origin, and leaves a brush entity's at zero.
            let origin = Some(entity.position).filter(|&origin| origin != Vec3::ZERO);
            keys::enclose(&mut entity, brushes, origin, self.bounds);
        }
        if let Some(outputs) = self.part(node, "outputs")? {
            let list: Option<Vec<&RawValue>> = json::parse(outputs);
            for output in list.unwrap_or_else(|| vec![outputs]) {
                let offset = self.offset(output);
                self.draft.connection(&mut entity, offset, |line| connection(output, line))?;
            }
        }
        self.draft.keep(entity)
    }

    fn properties(&mut self, entity: &mut Entity, node: &Object) -> Result<(), Error> {
        let Some(properties) = self.part(node, "properties")? else { return Ok(()) };
        let members = json::members(properties)
            .ok_or_else(|| Error::broken(self.line(properties), "expected an object"))?;
        for (key, value) in members {
            let (name, text) = json::text(key)
                .zip(json::text(value))
                .ok_or_else(|| Error::broken(self.line(key), "expected a string"))?;
            self.draft.property(entity, (&name, text.into_owned()), self.offset(key))?;
        }
        keys::identify(entity);
        Ok(())
    }

    /// A member of an entity that is small enough to take apart.
    fn part<'v>(&self, node: &Object<'v>, key: &str) -> Result<Option<&'v RawValue>, Error> {
        match node.get(key) {
            Some(part) if part.get().len() > MAX_ENTITY_BYTES => {
                Err(Error::broken(self.line(part), entity_too_large()))
            }
            part => Ok(part),
        }
    }

    fn vector(&mut self, node: &Object, key: &str) -> Vec3 {
        let Some(value) = node.get(key) else { return Vec3::ZERO };
        json::parse(value).and_then(point).unwrap_or_else(|| {
            let finding = keys::not_a_vector(key, value.get(), self.line(value));
            self.draft.level.findings.push(finding);
            Vec3::ZERO
        })
    }

    /// The offset of an object's opening brace.
    fn start(&self, object: &Object) -> usize {
        let first = object.members.first().map_or(0, |(key, _)| self.offset(key));
        self.text[..first].rfind('{').unwrap_or_default()
    }

    /// A raw value is a slice of the text, so its address says where it stands.
    fn offset(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn line(&self, value: &RawValue) -> u32 {
        self.draft.lines.at(self.offset(value))
    }
}

fn connection(output: &RawValue, line: u32) -> Result<Connection, Finding> {
    let members = json::members(output).ok_or_else(|| wire::bad(line, "an output is an object"))?;
    let fields = members.into_iter().map(|(key, value)| {
        let key = json::text(key).unwrap_or_default();
        let fits = key == "parameter" || !value.get().starts_with('[');
        (key, json::text(value).filter(|_| fits))
    });
    wire::named(fields, line)
}

fn point(numbers: [Number; 3]) -> Option<Vec3> {
    keys::usable(numbers.map(|Number(number)| number))
}

/// The box round the vertices of some brushes and meshes.
fn enclosing(shapes: &[Object]) -> Option<Bounds> {
    let lists = shapes.iter().filter_map(|shape| json::parse::<Vec<_>>(shape.get("vertices")?));
    Bounds::around(lists.flatten().filter_map(point))
}
