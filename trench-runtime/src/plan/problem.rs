//! Why an input was not called, or failed, and how that is put to a designer.

use trench_level::{Code, Finding};

use super::parameter::Placeholder;
use crate::diagnostic::{did_you_mean, quoted};
use crate::registry::{Class, Member, Op, Registry};
use crate::table::{Arg, Cause, Failure};
use crate::value::text;
use crate::{Kind, Mismatch, Value};

/// A longer list of names would swamp its message.
const MAX_LISTED: usize = 16;

#[derive(Clone)]
pub(crate) enum Problem {
    NoInput {
        help: Option<String>,
    },
    /// A property was given no value, and no built-in has its name.
    NoValue,
    Mismatch {
        member: &'static Member,
        arg: usize,
        given: Value,
        mismatch: Mismatch,
    },
    /// The checker has found that no value of a carried type fits.
    Carried {
        member: &'static Member,
        arg: usize,
        what: String,
        mismatch: Mismatch,
    },
    Missing {
        member: &'static Member,
        arg: usize,
    },
    NoMatch {
        member: &'static Member,
        arg: usize,
        target: Value,
    },
    Failed {
        member: &'static Member,
        error: String,
    },
}

impl Problem {
    pub(crate) fn of_call(member: &'static Member, args: &[Value], failure: Failure) -> Self {
        match *failure.0 {
            Cause::Returned(error) => Self::Failed { member, error },
            Cause::Argument(arg, mismatch) => {
                Self::Mismatch { member, arg, given: args[arg].clone(), mismatch }
            }
        }
    }

    pub(crate) fn code(&self) -> Code {
        match self {
            Self::NoInput { .. } | Self::NoValue => Code::UnknownInput,
            Self::Mismatch { member, .. } | Self::Carried { member, .. } if is_property(member) => {
                Code::BadProperty
            }
            Self::Mismatch { .. } | Self::Carried { .. } | Self::Missing { .. } => {
                Code::BadArgument
            }
            Self::NoMatch { .. } => Code::NoTarget,
            Self::Failed { .. } => Code::InputFailed,
        }
    }

    /// What makes two problems of one connection the same, beside their code.
    pub(crate) fn cause(&self) -> (usize, &str) {
        match self {
            Self::NoInput { .. } | Self::NoValue => (0, ""),
            Self::Mismatch { arg, .. }
            | Self::Carried { arg, .. }
            | Self::Missing { arg, .. }
            | Self::NoMatch { arg, .. } => (*arg, ""),
            Self::Failed { error, .. } => (0, error),
        }
    }

    pub(crate) fn describe(&self, receiver: &str, input: &str) -> Finding {
        let no_input = || format!("[TD I/O] {receiver} has no input {}", quoted(input.trim()));
        let (message, help) = match self {
            Self::NoInput { help } => (no_input(), help.clone()),
            Self::NoValue => (no_input(), Some("it is a property, so give it a value".into())),
            Self::Mismatch { member, arg, given, mismatch } => {
                let place = place(receiver, member, *arg);
                let shown =
                    given.node().map_or_else(|| quoted(&given.to_string()), |_| "this node".into());
                let arg = &member.args[*arg];
                (
                    format!("{place} cannot take {shown}: {mismatch}"),
                    holders(arg).or_else(|| advice(arg, given)).or_else(|| spread(member, given)),
                )
            }
            Self::Carried { member, arg, what, mismatch } => (
                format!("{} cannot take {what}: {mismatch}", place(receiver, member, *arg)),
                Some("give it a value in the parameter".into()),
            ),
            Self::Missing { member, arg } => {
                let help = if member.args[*arg].takes_node {
                    "name a node in the parameter, or start the chain with an activator that fits"
                } else {
                    "give it one in the parameter"
                };
                (format!("{} has no value", place(receiver, member, *arg)), Some(help.into()))
            }
            Self::NoMatch { member, arg, target } => {
                let (place, target) = (place(receiver, member, *arg), quoted(&target.to_string()));
                (format!("{place} needs a node, and {target} reaches none"), None)
            }
            Self::Failed { member, error } => {
                (format!("{receiver}.{} failed: {error}", member.name()), None)
            }
        };
        let mut finding = Finding::new(self.code(), 0, message);
        finding.help = help;
        finding
    }
}

fn is_property(member: &Member) -> bool {
    matches!(member.op, Op::Property(..))
}

/// Names an argument and its type.
pub(crate) fn place(receiver: &str, member: &Member, arg: usize) -> String {
    let Arg { name, ty, .. } = member.args[arg];
    if is_property(member) {
        format!("property `{}: {}` of {receiver}", member.name(), ty.spelled)
    } else {
        format!("argument `{name}: {}` of {receiver}.{}", ty.spelled, member.name())
    }
}

/// Some names after a lead, unless there are none or too many.
pub(crate) fn listed<'a>(lead: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let names: Vec<_> = names.collect();
    (1..=MAX_LISTED).contains(&names.len()).then(|| format!("{lead}: {}", names.join(", ")))
}

/// The type that a `NodeOf` wants, and the classes that would do.
fn holders(arg: &Arg) -> Option<String> {
    let (Kind::NodeOf(entity) | Kind::List(&Kind::NodeOf(entity))) = arg.ty.kind else {
        return None;
    };
    let registry = Registry::expect();
    let mut parts = registry.all().iter().flat_map(|class| &class.parts);
    let name = parts.find(|part| part.type_id == entity())?.definition.path.rsplit("::").next()?;
    let lead = format!("give it a node that holds a `{name}`");
    let classes = registry.classes().filter(|class| class.part(entity()).is_some());
    listed(&format!("{lead}, as these classes do"), classes.map(Class::name)).or(Some(lead))
}

/// A spelling of the text that would have fitted.
fn advice(arg: &Arg, given: &Value) -> Option<String> {
    let Value::Text(text) = given else { return None };
    if let Kind::Choice(choices) = arg.ty.kind {
        return did_you_mean(text, choices.iter().map(|choice| choice.name));
    }
    if matches!(arg.ty.kind, Kind::Text | Kind::Target)
        && Placeholder::parse(text) == Some(Placeholder::Receiver)
    {
        return Some("write $caller_name for the receiver's name".into());
    }
    let fits = |fix: &String| {
        fix != text.trim() && (arg.ty.convert)(&Value::Text(fix.as_str().into())).is_ok()
    };
    let spaced = text.replace(',', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    [text.trim().replace(',', "."), spaced].into_iter().find(fits).map(|fix| format!("write {fix}"))
}

/// Text such as `3 fire` or `[3, fire]` was probably meant for several arguments.
fn spread(member: &Member, given: &Value) -> Option<String> {
    let Value::Text(text) = given else { return None };
    let takes_several = member.args.iter().filter(|arg| !arg.takes_node).count() > 1;
    let help = if text.trim_start().starts_with('[') && text::array(text).is_none() {
        r#"in a JSON array, text goes in double quotes, as in [1, "text"]"#
    } else {
        r#"to give several arguments, write a JSON array such as [1, "text"]"#
    };
    (takes_several && text.trim().contains([' ', ','])).then(|| help.into())
}
