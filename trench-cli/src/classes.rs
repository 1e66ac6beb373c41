//! `trench classes`: the registry, for people to read.

use std::fmt;

use trench_runtime::registry::{Argument, Class, Member};
use trench_runtime::{Kind, Registry, Value};

use crate::failure::{Failure, Outcome};
use crate::text::{BOLD, DIM, cut, plain, sentence, show, suggestion};

pub(crate) fn classes(name: Option<&str>, registry: &Registry) -> Outcome {
    let Some(name) = name else { return crate::print(List(registry)) };
    let class = registry.class(name.trim()).ok_or_else(|| {
        let help = suggestion(name, registry.classes().map(Class::name));
        Failure::usage(format!("there is no class '{}'{help}", cut(name, 60)))
    })?;
    crate::print(Page(class, registry))
}

struct List<'a>(&'a Registry);

impl fmt::Display for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.classes().map(|class| class.name().len()).max().unwrap_or_default();
        self.0.classes().try_for_each(|class| {
            let summary = sentence(class.doc().split("\n\n").next().unwrap_or_default());
            writeln!(f, "{BOLD}{:width$}{BOLD:#}  {}", plain(class.name()), plain(&summary))
        })
    }
}

struct Page<'a>(&'a Class, &'a Registry);

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(class, registry) = *self;
        writeln!(
            f,
            "{BOLD}{}{BOLD:#}{}",
            plain(class.name()),
            also(class.aliases().iter().copied())
        )?;
        class.doc().lines().try_for_each(|line| writeln!(f, "{}", plain(line.trim())))?;
        section(f, "Keys", class.properties(), |property| {
            let default = class.default_of(property.name());
            property.arguments().map(|it| format!(": {}", typed(it, default.clone()))).collect()
        })?;
        section(f, "Inputs", class.inputs(), signature)?;
        section(f, "Outputs", class.outputs(), signature)?;
        let inherited: Vec<_> = builtins(class, registry).map(|(name, _)| name).collect();
        writeln!(
            f,
            "\nBuilt-in inputs: {}. A key's name is an input that sets it.",
            inherited.join(", ")
        )
    }
}

/// The built-in inputs that a class leaves in place, under each of their names.
pub(crate) fn builtins<'a>(
    class: &'a Class,
    registry: &'a Registry,
) -> impl Iterator<Item = (&'a str, &'a Member)> {
    let named = registry.builtins().iter().flat_map(|builtin| {
        let aliases = builtin.aliases().iter().map(String::as_str);
        [builtin.name()].into_iter().chain(aliases).map(move |name| (name, builtin))
    });
    named.filter(|(name, _)| class.input(name).is_none())
}

fn section(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    members: &[Member],
    detail: impl Fn(&Member) -> String,
) -> fmt::Result {
    if !members.is_empty() {
        writeln!(f, "\n{BOLD}{title}{BOLD:#}")?;
    }
    // Numbered members are declared once, and so share everything but their numbers.
    let family = |member: &Member| {
        let (stem, number) = member.name().rsplit_once('_')?;
        number.parse::<usize>().ok().map(|_| (stem.to_owned(), member.doc(), detail(member)))
    };
    for run in members.chunk_by(|a, b| family(a).is_some() && family(a) == family(b)) {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let (name, aliases) = match run.len() {
            1 => (first.name().to_owned(), also(first.aliases().iter().map(String::as_str))),
            _ => (format!("{} to {}", first.name(), last.name()), String::new()),
        };
        writeln!(f, "  {BOLD}{}{BOLD:#}{}{aliases}", plain(&name), plain(&detail(first)))?;
        if !first.doc().trim().is_empty() {
            writeln!(f, "      {}", plain(&sentence(first.doc())))?;
        }
    }
    Ok(())
}

/// A member's arguments in brackets, if it has any.
pub(crate) fn signature(member: &Member) -> String {
    let arguments =
        member.arguments().map(|it| format!("{}: {}", it.name(), typed(it, it.default())));
    let arguments = arguments.collect::<Vec<_>>().join(", ");
    if arguments.is_empty() { arguments } else { format!("({arguments})") }
}

fn typed(argument: Argument<'_>, default: Option<Value>) -> String {
    let ty = match argument.kind() {
        Kind::Choice(choices) => choices.iter().map(|it| it.name).collect::<Vec<_>>().join(" | "),
        _ => argument.type_name().to_owned(),
    };
    match default.filter(|default| !matches!(default, Value::Null | Value::Node(_))) {
        Some(default) => format!("{ty} = {}", show(&default, &|_| None)),
        None => ty,
    }
}

fn also<'a>(aliases: impl Iterator<Item = &'a str>) -> String {
    let aliases = aliases.collect::<Vec<_>>().join(", ");
    if aliases.is_empty() { aliases } else { format!("  {DIM}also {}{DIM:#}", plain(&aliases)) }
}
