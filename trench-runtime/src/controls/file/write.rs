//! Writes bindings as TOML.

use std::fmt::{self, Display, Formatter};

use trench_level::shared::{Delivery, Toml};

use crate::controls::setup::Part;
use crate::controls::{Bindings, Context, Mapping, Setup, Source};
use crate::{Mismatch, Value};

impl Bindings {
    /// The bindings as TOML, which reads back the same.
    ///
    /// The comments of the file that they came from are kept, each above its context or mapping.
    pub fn to_toml(&self) -> String {
        let contexts = self.contexts.iter().flat_map(|context| {
            let mappings = context.mappings.iter().map(|mapping| Table(mapping).to_string());
            [Table(context).to_string()].into_iter().chain(mappings)
        });
        let mut sections: Vec<_> = contexts.collect();
        if sections.is_empty() {
            sections.push("context = []\n".to_owned());
        }
        sections.extend(Some(comments(&self.comments)).filter(|last| !last.is_empty()));
        sections.join("\n")
    }
}

struct Table<'a, T>(&'a T);

impl Display for Table<'_, Context> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let context = self.0;
        writeln!(
            f,
            "{}[[context]]\nname = {}",
            comments(&context.comments),
            quoted(context.name())
        )?;
        if context.exclusive {
            writeln!(f, "exclusive = true")?;
        }
        Ok(())
    }
}

impl Display for Table<'_, Mapping> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mapping = self.0;
        writeln!(f, "{}[[context.mapping]]", comments(&mapping.comments))?;
        writeln!(f, "action = {}\n{}", quoted(&mapping.action), source(mapping.source))?;
        list(f, "modifiers", &mapping.modifiers, setup)?;
        list(f, "triggers", &mapping.triggers, setup)?;
        list(f, "requires", &mapping.requires, quoted)?;
        list(f, "unless", &mapping.unless, quoted)?;
        if !mapping.cooldown.is_zero() {
            writeln!(f, "cooldown = {:?}", mapping.cooldown.as_secs_f64())?;
        }
        if mapping.passthrough {
            writeln!(f, "passthrough = true")?;
        }
        list(f, "connections", &mapping.connections, |one| format!("{{ {} }}", Delivery(one)))
    }
}

fn source(source: Source) -> String {
    match source {
        Source::Boolean(button) => format!("button = {}", quoted(button)),
        Source::Digital { x, y } => {
            let y = y.map(|y| format!(", y = {}", array(y.map(quoted)))).unwrap_or_default();
            format!("digital = {{ x = {}{y} }}", array(x.map(quoted)))
        }
        Source::Analog { .. } => format!("analog = {}", array(source.controls().map(quoted))),
        Source::Motion => r#"delta = "mouse""#.to_owned(),
        Source::Wheel => r#"delta = "wheel""#.to_owned(),
        Source::Pointer => r#"pointer = "mouse""#.to_owned(),
    }
}

fn setup<T: Part + ?Sized>(setup: &Setup<T>) -> String {
    let name = quoted(setup.name());
    let properties = setup.settings().iter().map(|(field, value)| {
        let key = Some(field.name()).filter(|name| name.is_ascii());
        let value = literal(&shortest(value, field.property.ty.convert));
        format!(", {} = {value}", key.unwrap_or_else(|| quoted(field.name())))
    });
    match properties.collect::<String>() {
        none if none.is_empty() => name,
        properties => format!("{{ type = {name}{properties} }}"),
    }
}

/// An `f32` of 0.1 is written as 0.1, and not with the digits that widening it adds.
fn shortest(value: &Value, convert: fn(&Value) -> Result<Value, Mismatch>) -> Value {
    fn narrow(value: &Value) -> Value {
        match value {
            Value::Float(_) => value.to_string().parse().map_or(value.clone(), Value::Float),
            Value::List(items) => Value::List(items.iter().map(narrow).collect()),
            other => other.clone(),
        }
    }
    let narrowed = narrow(value);
    if convert(&narrowed).as_ref() == Ok(value) { narrowed } else { value.clone() }
}

fn literal(value: &Value) -> String {
    match value {
        // A node does not outlast the run.
        Value::Null | Value::Node(_) => "{}".to_owned(),
        Value::Bool(_) | Value::Int(_) => value.to_string(),
        Value::Float(number) => format!("{number:?}").to_lowercase(),
        Value::Vector(vector) => Toml(*vector).to_string(),
        Value::Text(text) => quoted(text),
        Value::List(items) => array(items.iter().map(literal)),
    }
}

fn list<'a, T>(
    f: &mut Formatter<'_>,
    key: &str,
    items: &'a [T],
    write: fn(&'a T) -> String,
) -> fmt::Result {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(f, "{key} = {}", array(items.iter().map(write)))
}

fn array(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

fn quoted(text: impl Display) -> String {
    Toml(&text.to_string()).to_string()
}

fn comments(comments: &[String]) -> String {
    comments.iter().flat_map(|comment| [comment, "\n"]).collect()
}
