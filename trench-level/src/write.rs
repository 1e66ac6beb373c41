//! Writes a level in trench's own format.

use std::fmt;

use foldhash::HashSet;
use glam::Vec3;

use crate::{Connection, Entity, Format, Level, Property, Up};

impl Level {
    /// The level as TOML, which reads back equal but for `file`, lines, indices and findings.
    ///
    /// A level made in code may hold what no reader keeps, such as spaces round a name or a
    /// connection that is not sound. Those are treated as in any other file.
    ///
    /// ```
    /// use trench_level::{Entity, Level};
    ///
    /// let level = Level::new([Entity::new("light").position([0.0, 64.0, 0.0])]);
    /// assert_eq!(level.to_toml(), "[[entity]]\nclass = \"light\"\nposition = [0.0, 64.0, 0.0]\n");
    /// ```
    pub fn to_toml(&self) -> String {
        Toml(self).to_string()
    }
}

/// Displays a value as TOML 1.0.
pub struct Toml<T>(pub T);

/// A connection without its output.
pub struct Delivery<'a>(pub &'a Connection);

impl fmt::Display for Toml<&Level> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let up = if self.0.up == Up::Z { "up = \"z\"\n" } else { "" };
        let unlinked = match self.0.unlinked {
            Some(Format::Vmf) => "unlinked = \"vmf\"\n",
            Some(Format::Map) => "unlinked = \"map\"\n",
            _ => "",
        };
        write!(f, "{up}{unlinked}")?;
        for (number, entity) in self.0.entities.iter().enumerate() {
            let first = number == 0 && up.is_empty() && unlinked.is_empty();
            write!(f, "{}{}", if first { "" } else { "\n" }, Toml(entity))?;
        }
        Ok(())
    }
}

impl fmt::Display for Toml<&Entity> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entity = self.0;
        writeln!(f, "[[entity]]\nclass = {}", Toml(&entity.class))?;
        for (key, name) in [("targetname", &entity.targetname), ("parent", &entity.parent)] {
            if let Some(name) = name {
                writeln!(f, "{key} = {}", Toml(name))?;
            }
        }
        if !entity.groups.is_empty() {
            let groups: Vec<_> = entity.groups.iter().map(|name| Toml(name).to_string()).collect();
            writeln!(f, "groups = [{}]", groups.join(", "))?;
        }
        for (key, vector) in [("position", entity.position), ("angles", entity.angles)] {
            if vector != Vec3::ZERO {
                writeln!(f, "{key} = {}", Toml(vector))?;
            }
        }
        if let Some(bounds) = entity.bounds {
            writeln!(f, "bounds = {{ min = {}, max = {} }}", Toml(bounds.min), Toml(bounds.max))?;
        }

        let mut seen = HashSet::default();
        if entity.properties.iter().all(|property| seen.insert(&property.key)) {
            for property in &entity.properties {
                writeln!(f, "properties.{}", Toml(property))?;
            }
        } else {
            tables(f, "properties", entity.properties.iter().map(Toml))?;
        }
        if !entity.connections.is_empty() {
            tables(f, "connections", entity.connections.iter().map(Toml))?;
        }
        Ok(())
    }
}

/// An array of inline tables, one to a line.
fn tables(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    mut insides: impl Iterator<Item = impl fmt::Display>,
) -> fmt::Result {
    writeln!(f, "{key} = [")?;
    insides.try_for_each(|inside| writeln!(f, "  {{ {inside} }},"))?;
    writeln!(f, "]")
}

impl fmt::Display for Toml<&Property> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Property { key, value, .. } = self.0;
        let bare = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        if !key.is_empty() && key.bytes().all(bare) {
            write!(f, "{key} = {}", Toml(value))
        } else {
            write!(f, "{} = {}", Toml(key), Toml(value))
        }
    }
}

impl fmt::Display for Toml<&Connection> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "output = {}, {}", Toml(&self.0.output), Delivery(self.0))
    }
}

impl fmt::Display for Delivery<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wire = self.0;
        write!(f, "target = {}, input = {}", Toml(&wire.target), Toml(&wire.input))?;
        if !wire.parameter.is_empty() {
            write!(f, ", parameter = {}", Toml(&wire.parameter))?;
        }
        if wire.delay != 0.0 {
            write!(f, ", delay = {}", float(wire.delay))?;
        }
        if wire.times != -1 {
            write!(f, ", times = {}", wire.times)?;
        }
        Ok(())
    }
}

impl fmt::Display for Toml<Vec3> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.0.to_array().map(float).join(", "))
    }
}

/// The shortest text that reads back exactly. TOML spells `NaN` in lower case.
fn float(number: impl fmt::Debug) -> String {
    format!("{number:?}").to_lowercase()
}

/// Always on one line, and with every control code escaped, so that a dump is safe to print.
impl fmt::Display for Toml<&String> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        let mut done = 0;
        let reorders = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let is_escaped = |c: char| c.is_control() || reorders(c) || c == '"' || c == '\\';
        for (at, c) in self.0.char_indices().filter(|&(_, c)| is_escaped(c)) {
            f.write_str(&self.0[done..at])?;
            done = at + c.len_utf8();
            match c {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", c.escape_default()),
                _ => write!(f, "\\u{:04X}", u32::from(c)),
            }?;
        }
        write!(f, "{}\"", &self.0[done..])
    }
}
