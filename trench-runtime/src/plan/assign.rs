//! Gives each part of a parameter to an argument.

use super::parameter::{Item, Parameter, Placeholder};
use super::problem::Problem;
use crate::registry::Member;
use crate::table::Arg;
use crate::{Kind, Mismatch, Space, Target, Value, ValueType};

/// Where an argument's value comes from.
pub(crate) enum Source {
    /// Not from the parameter.
    Open,
    /// Already converted.
    Constant(Value),
    Placeholder(Placeholder),
    /// The first node that a target reaches from the sender.
    Lookup(Target),
    /// A list with placeholders in it.
    List(Box<[Source]>),
}

impl Source {
    /// The parameter's values as they are, for a receiver that declares no arguments.
    pub(super) fn untyped(parameter: &Parameter) -> Box<[Self]> {
        let items = match parameter {
            Parameter::Empty => &[][..],
            Parameter::Single(item) => std::slice::from_ref(item),
            Parameter::Array { items, .. } => items,
        };
        items.iter().map(|item| Self::unconverted(item, Kind::Any)).collect()
    }

    fn unconverted(item: &Item, kind: Kind) -> Self {
        match item {
            Item::Placeholder(placeholder) => Self::Placeholder(*placeholder),
            Item::Literal { typed, .. } if matches!(kind, Kind::Any) => {
                Self::Constant(typed.clone())
            }
            Item::Literal { text, .. } => Self::Constant(text.clone()),
        }
    }
}

/// Which argument gets which part of a parameter.
pub(crate) struct Assignment<'p> {
    /// One for each argument.
    pub(crate) given: Vec<Option<&'p Item>>,
    /// The parts that no argument takes.
    pub(crate) surplus: &'p [Item],
    /// An array's items, when one list argument takes them all.
    list: Option<&'p [Item]>,
}

impl<'p> Assignment<'p> {
    pub(crate) fn new(args: &[Arg], parameter: &'p Parameter) -> Self {
        let mut assignment = Self { given: vec![None; args.len()], surplus: &[], list: None };
        let mut values = args.iter().enumerate().filter(|(_, arg)| !arg.takes_node);
        let (first_value, is_only) = (values.next(), values.next().is_none());
        match (parameter, first_value) {
            (Parameter::Empty, _) => {}
            (Parameter::Single(item), _) => match single_place(args, item) {
                Some(place) => assignment.given[place] = Some(item),
                None => assignment.surplus = std::slice::from_ref(item),
            },
            (Parameter::Array { whole, .. }, Some((place, arg)))
                if whole.is_vector() && arg.ty.kind.is_vector() =>
            {
                assignment.given[place] = Some(whole);
            }
            (Parameter::Array { items, whole }, Some((place, arg)))
                if is_only && matches!(arg.ty.kind, Kind::List(_)) =>
            {
                assignment.given[place] = Some(whole);
                assignment.list = Some(items);
            }
            (Parameter::Array { items, .. }, _) => {
                assignment.given.iter_mut().zip(items).for_each(|(slot, item)| *slot = Some(item));
                assignment.surplus = items.get(args.len()..).unwrap_or_default();
            }
        }
        assignment
    }

    /// Converts what can be converted before any delivery.
    pub(super) fn sources(
        &self,
        member: &'static Member,
        space: &Space,
    ) -> Result<Box<[Source]>, Problem> {
        let sources =
            member.args.iter().zip(&self.given).enumerate().map(|(index, (arg, item))| {
                let Some(item) = item else { return Ok(Source::Open) };
                self.source(arg, item, space).map_err(|mismatch| {
                    let given = match item {
                        Item::Literal { text, .. } => text.clone(),
                        Item::Placeholder(placeholder) => Value::Text(placeholder.word().into()),
                    };
                    Problem::Mismatch { member, arg: index, given, mismatch }
                })
            });
        sources.collect()
    }

    fn source(&self, arg: &Arg, item: &Item, space: &Space) -> Result<Source, Mismatch> {
        let kind = arg.ty.kind;
        if let (Some(items), Kind::List(&of)) = (self.list, kind)
            && items.iter().any(|item| matches!(item, Item::Placeholder(_)))
        {
            return Ok(Source::List(
                items.iter().map(|item| Source::unconverted(item, of)).collect(),
            ));
        }
        Ok(match (item, Source::unconverted(item, kind)) {
            (Item::Literal { text: Value::Null, .. }, _) => Source::Open,
            (Item::Literal { text, .. }, _) if arg.takes_node => {
                Source::Lookup(Target::from_value(text)?)
            }
            (_, Source::Constant(value)) => {
                Source::Constant(space.value(kind, (arg.ty.convert)(&value)?))
            }
            (Item::Placeholder(Placeholder::ReceiverName), _) if kind.is_node() => {
                return Err(Mismatch::new("a node, such as $self"));
            }
            (_, source) => {
                if let Source::Placeholder(placeholder) = source {
                    placeholder.sample().as_ref().map(arg.ty.convert).transpose()?;
                }
                source
            }
        })
    }
}

/// The argument that a lone value goes to.
fn single_place(args: &[Arg], item: &Item) -> Option<usize> {
    let node = args.iter().position(|arg| arg.takes_node);
    let value = args.iter().position(|arg| !arg.takes_node);
    if item.is_node() {
        node.or_else(|| args.iter().position(|arg| matches!(arg.ty.kind, Kind::Any))).or(value)
    } else if node == Some(0) && item.is_string() {
        node
    } else {
        value.or(node)
    }
}
