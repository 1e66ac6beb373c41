//! `trench fgd`: the registry as an editor's entity definitions.
//!
//! Each class is written whole, with no base classes, since the editors differ in how they merge a
//! name that both a base and a class have.

mod key;
mod syntax;

use std::fmt::{self, Write};

use trench_runtime::registry::{Class, Member};
use trench_runtime::{Kind, Registry};

use self::key::Key;
use self::syntax::{Text, is_word};
use crate::args::Editor;
use crate::classes::{builtins, signature};
use crate::failure::Outcome;
use crate::text::plain;

pub(crate) fn fgd(editor: Editor, registry: &Registry) -> Outcome {
    crate::print(Definitions { editor, registry })
}

struct Definitions<'a> {
    editor: Editor,
    registry: &'a Registry,
}

impl fmt::Display for Definitions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "// Written by `trench fgd`. Change the Rust types, and write it again.")?;
        if self.registry.class("worldspawn").is_none() {
            writeln!(f, "\n@SolidClass = worldspawn : \"The world.\"\n[\n]")?;
        }
        for class in self.registry.classes() {
            let names = [class.name()].into_iter().chain(class.aliases().iter().copied());
            names
                .filter(|name| is_writable(name))
                .try_for_each(|name| self.class(f, class, name))?;
        }
        Ok(())
    }
}

impl Definitions<'_> {
    fn class(&self, f: &mut impl Write, class: &Class, name: &str) -> fmt::Result {
        let look = class.editor();
        f.write_str(if look.brush || name == "worldspawn" {
            "\n@SolidClass"
        } else {
            "\n@PointClass"
        })?;
        if !look.brush && name != "worldspawn" {
            let [x, y, z] = look.size.unwrap_or([16.0; 3]).map(|side| side / 2.0);
            write!(f, " size({} {} {}, {x} {y} {z})", -x, -y, -z)?;
        }
        if let Some([red, green, blue]) = look.color {
            write!(f, " color({red} {green} {blue})")?;
        }
        writeln!(f, " = {name} : {}\n[", Text(&self.description(class, name)))?;

        let own = class.properties().iter().filter(|property| is_writable(property.name()));
        let mut keys: Vec<_> = Key::shared(class, self.editor).collect();
        keys.extend(own.map(|property| Key::property(class, property, self.editor)));
        let outputs = class.outputs().iter().filter(|output| is_writable(output.name()));
        if self.editor == Editor::Trenchbroom {
            for output in outputs {
                Key::add_output(&mut keys, class, output);
            }
            keys.iter().try_for_each(|key| write!(f, "{key}"))?;
            return writeln!(f, "]");
        }
        keys.iter().try_for_each(|key| write!(f, "{key}"))?;
        for (name, input) in self.inputs(class).filter(|(name, _)| is_writable(name)) {
            wire(f, "input", name, input)?;
        }
        // Hammer marks a connection as broken unless its input is listed.
        let is_free = |name| self.inputs(class).all(|(input, _)| input != name);
        let settable = class.properties().iter().filter(|it| class.input(it.name()).is_none());
        for property in settable.filter(|it| is_word(it.name()) && is_free(it.name())) {
            let doc = format!("Sets the key. {}", property.doc());
            writeln!(f, "\tinput {}({}) : {}", property.name(), wire_type(property), Text(&doc))?;
        }
        for (name, ty) in [("targetname", "string"), ("position", "string"), ("visible", "bool")] {
            if class.input(name).or(class.property(name)).is_none() {
                writeln!(f, "\tinput {name}({ty}) : \"Sets the node's `{name}`.\"")?;
            }
        }
        outputs.into_iter().try_for_each(|output| wire(f, "output", output.name(), output))?;
        writeln!(f, "]")
    }

    fn inputs<'a>(&'a self, class: &'a Class) -> impl Iterator<Item = (&'a str, &'a Member)> {
        let own = class.inputs().iter().map(|input| (input.name(), input));
        own.chain(builtins(class, self.registry))
    }

    fn description(&self, class: &Class, name: &str) -> String {
        let mut text = class.doc().to_owned();
        if name != class.name() {
            text += &format!(" Another name for {}.", class.name());
        }
        // TrenchBroom has nowhere else to show them.
        if self.editor == Editor::Trenchbroom {
            let inputs =
                self.inputs(class).map(|(name, input)| name.to_owned() + &signature(input));
            text += &format!(" Inputs: {}.", inputs.collect::<Vec<_>>().join(", "));
        }
        text
    }
}

fn wire(f: &mut impl Write, keyword: &str, name: &str, member: &Member) -> fmt::Result {
    let doc = format!("{} {}", member.doc(), signature(member));
    writeln!(f, "\t{keyword} {name}({}) : {}", wire_type(member), Text(&doc))
}

/// The type of a parameter. Several values are a JSON array, and a node is its name.
fn wire_type(member: &Member) -> &'static str {
    let mut values = member.arguments().filter(|argument| !argument.takes_node());
    let is_node_first = member.arguments().next().is_some_and(|first| first.takes_node());
    match (values.next().map(|value| value.kind()), values.next()) {
        _ if is_node_first => "string",
        (None, _) => "void",
        (Some(Kind::Integer), None) => "integer",
        (Some(Kind::Float), None) => "float",
        (Some(Kind::Bool), None) => "bool",
        _ => "string",
    }
}

/// Warns of a name that the format cannot hold.
fn is_writable(name: &str) -> bool {
    if !is_word(name) {
        let warning = crate::text::styled(trench_runtime::Severity::Warning);
        crate::tell(format_args!("{warning}: an FGD cannot hold the name '{}'", plain(name)));
    }
    is_word(name)
}
