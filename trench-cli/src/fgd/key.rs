//! One key of a class's definition.

use std::fmt;

use trench_runtime::registry::{Class, Member};
use trench_runtime::{Kind, Value};

use super::syntax::{Text, is_quotable};
use crate::args::Editor;
use crate::classes::signature;

const TARGET: &str = "target_destination";

/// The name, type and description of the keys that every class has.
const COMMON: [(&str, &str, &str); 3] = [
    ("targetname", "target_source", "The name that connections reach it by."),
    ("parentname", TARGET, "The name of the entity that it moves with."),
    ("groups", "string", "Its groups, with spaces between. The target @name reaches a group."),
];

/// Quake's links, which work on a class with the output `triggered`. TrenchBroom draws them.
const LINKS: [(&str, &str, &str); 7] = [
    ("target", TARGET, "Gets `trigger` when `triggered` fires."),
    ("target2", TARGET, "As `target`."),
    ("target3", TARGET, "As `target`."),
    ("target4", TARGET, "As `target`."),
    ("targetfunc", "string", "The input to send in place of `trigger`."),
    ("killtarget", TARGET, "Gets `kill` when `triggered` fires."),
    ("delay", "float", "Seconds before the targets get their inputs."),
];

#[derive(Default)]
pub(super) struct Key<'a> {
    name: &'a str,
    ty: &'static str,
    /// As it is written: in quotes, unless it is an integer.
    default: String,
    description: String,
    /// Each value as it is written, and its caption.
    choices: Vec<(String, String)>,
}

impl<'a> Key<'a> {
    /// The keys that the level readers give a meaning to.
    pub(super) fn shared(class: &Class, editor: Editor) -> impl Iterator<Item = Self> {
        let is_hammer = editor == Editor::Hammer;
        let angles = ("angles", if is_hammer { "angle" } else { "string" }, "Pitch, yaw and roll.");
        let links =
            if !is_hammer && class.output("triggered").is_some() { &LINKS[..] } else { &[] };
        let keys = COMMON.into_iter().chain((!class.editor().brush).then_some(angles));
        keys.chain(links.iter().copied())
            .filter(|(name, ..)| class.property(name).is_none())
            .map(|(name, ty, doc)| Self { name, ty, description: doc.into(), ..Self::default() })
    }

    pub(super) fn property(class: &Class, property: &'a Member, editor: Editor) -> Self {
        let (name, description) = (property.name(), property.doc().to_owned());
        let mut key = Self { name, ty: "string", description, ..Self::default() };
        let default = class.default_of(name).unwrap_or_default();
        match default.to_string() {
            _ if matches!(default, Value::Null | Value::Node(_)) => {}
            text if is_quotable(&text) => key.default = format!("\"{text}\""),
            // An editor saves the default that it is shown, so one that is not exact will not do.
            text => key.description += &format!(" Leave it out for the default, {text}"),
        }
        match property.arguments().next().map_or(Kind::Text, |argument| argument.kind()) {
            Kind::Integer => match default {
                Value::Int(whole) if i32::try_from(whole).is_ok() => {
                    (key.ty, key.default) = ("integer", whole.to_string());
                }
                Value::Null => key.ty = "integer",
                _ => {}
            },
            Kind::Float => key.ty = "float",
            Kind::Bool => {
                key.choices = vec![("0".into(), "No".into()), ("1".into(), "Yes".into())];
                match default {
                    Value::Bool(flag) => key.default = u8::from(flag).to_string(),
                    _ => key.choices.insert(0, ("\"\"".into(), "Not set".into())),
                }
            }
            Kind::Choice(choices) => {
                let choices = choices.iter().filter(|choice| is_quotable(choice.name));
                key.choices.extend(choices.map(|choice| {
                    let doc = if choice.doc.is_empty() { "" } else { ": " };
                    (format!("\"{}\"", choice.name), [choice.name, doc, choice.doc].concat())
                }));
            }
            Kind::Vector | Kind::Point if editor == Editor::Hammer => key.ty = "vector",
            Kind::Target | Kind::Node | Kind::NodeOf(_) => key.ty = TARGET,
            _ => {}
        }
        key
    }

    /// In a `.map` a connection is a key. One that shares a key's name needs a number after it.
    pub(super) fn add_output(keys: &mut Vec<Self>, class: &Class, output: &'a Member) {
        let name = output.name();
        let taken = class.property(name).map_or(name, Member::name);
        if let Some(key) = keys.iter_mut().find(|key| key.name == taken) {
            key.description +=
                &format!(" To connect the output of this name, add the key {name}#1.");
            return;
        }
        let description = format!(
            "Output{}. {} Write target,input[,parameter[,delay[,times]]], and more in {name}#2 and on.",
            signature(output),
            output.doc(),
        );
        keys.push(Self { name, ty: "string", description, ..Self::default() });
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, default, choices, .. } = self;
        let ty = if choices.is_empty() { self.ty } else { "choices" };
        let space = if default.is_empty() { "" } else { " " };
        let (caption, description) = (name.replace('_', " "), Text(&self.description));
        write!(f, "\t{name}({ty}) : {} : {default}{space}: {description}", Text(&caption))?;
        if !choices.is_empty() {
            writeln!(f, " =\n\t[")?;
            choices
                .iter()
                .try_for_each(|(value, doc)| writeln!(f, "\t\t{value} : {}", Text(doc)))?;
            write!(f, "\t]")?;
        }
        writeln!(f)
    }
}
