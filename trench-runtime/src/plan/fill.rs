//! Works out the arguments that depend on the moment of delivery.

use std::any::TypeId;

use glam::Vec3;

use super::parameter::Placeholder;
use super::{Plan, Problem, Source};
use crate::registry::Member;
use crate::table::Arg;
use crate::{Kind, Mismatch, NodeId, Target, Value, ValueType, Via};

/// What filling needs to know of the world.
pub(crate) trait Facts {
    fn is_alive(&self, node: NodeId) -> bool;
    fn holds(&self, node: NodeId, entity: TypeId) -> bool;
    fn position(&self, node: NodeId) -> Vec3;
    fn label(&self, node: NodeId) -> Value;
    /// The first node that a target reaches from the sender.
    fn first(&self, target: &Target) -> Option<NodeId>;
}

/// One delivery to one receiver.
#[derive(Clone, Copy)]
pub(crate) struct Occasion<'a> {
    pub(crate) receiver: NodeId,
    pub(crate) activator: Option<NodeId>,
    pub(crate) carried: &'a [Value],
}

impl Plan {
    /// Replaces `args` with the arguments, and gives the plan that they are for.
    pub(crate) fn fill(
        &self,
        facts: &impl Facts,
        occasion: Occasion<'_>,
        args: &mut Vec<Value>,
    ) -> Result<&Self, Problem> {
        self.offer(facts, occasion, args)?;
        let Some(member) = self.member else { return Ok(self) };
        if self.via == Via::Property && args[0] == Value::Null {
            return self.otherwise.as_ref().ok_or(Problem::NoValue)?.fill(facts, occasion, args);
        }
        for (index, (value, arg)) in args.iter_mut().zip(&member.args).enumerate() {
            match (&*value, arg.ty.kind) {
                (Value::Null, _) => {
                    let fallback = self.fallbacks[index].clone();
                    *value = fallback.ok_or(Problem::Missing { member, arg: index })?;
                }
                (Value::Text(_), _) => {}
                (_, Kind::Text) => *value = convert(member, index, value)?,
                (&Value::Node(node), _) if !fits(facts, arg, node) => {
                    let mismatch = Mismatch::new("a node that holds that type");
                    return Err(Problem::Mismatch {
                        member,
                        arg: index,
                        given: value.clone(),
                        mismatch,
                    });
                }
                _ => {}
            }
        }
        Ok(self)
    }

    /// Replaces `args` with what the parameter, the output and the activator have to offer.
    /// An argument that is left unfilled is null.
    pub(crate) fn offer(
        &self,
        facts: &impl Facts,
        occasion: Occasion<'_>,
        args: &mut Vec<Value>,
    ) -> Result<(), Problem> {
        let activator = occasion.activator.filter(|&node| facts.is_alive(node));
        let occasion = Occasion { activator, ..occasion };
        args.clear();
        args.resize_with(self.sources.len(), Value::default);
        for (index, (source, arg)) in self.sources.iter().zip(&mut *args).enumerate() {
            evaluate(source, facts, occasion, arg).map_err(|target| Problem::NoMatch {
                member: self.member.expect("only a declared argument looks a node up"),
                arg: index,
                target: target.to_value(),
            })?;
        }
        let carried = if self.takes_carried { occasion.carried } else { &[] };
        let Some(member) = self.member else {
            args.extend(carried.iter().map(|value| living(facts, value)));
            return Ok(());
        };
        let declared = &*member.args;
        match carried {
            [pressed @ Value::Bool(_)] if self.from_control => {
                if let Some(place) =
                    declared.iter().position(|arg| matches!(arg.ty.kind, Kind::Bool))
                {
                    args[place] = pressed.clone();
                }
            }
            [first, ..] if self.via == Via::Property => args[0] = living(facts, first),
            [] => {}
            _ => carry(facts, Occasion { carried, ..occasion }, declared, args),
        }
        if let Some(activator) = activator.filter(|_| self.via != Via::Property)
            && let Some((arg, value)) = declared
                .iter()
                .zip(args)
                .find(|(arg, value)| arg.takes_node && **value == Value::Null)
            && fits(facts, arg, activator)
        {
            *value = Value::Node(activator);
        }
        Ok(())
    }

    /// Turns filled arguments into exactly what the input will see.
    pub(crate) fn convert(&self, args: &mut [Value]) -> Result<(), Problem> {
        let Some(member) = self.member else { return Ok(()) };
        for (index, value) in args.iter_mut().enumerate() {
            *value = convert(member, index, value)?;
        }
        Ok(())
    }
}

/// Hands the output's values, one by one, to the arguments of their kind.
fn carry(facts: &impl Facts, occasion: Occasion<'_>, declared: &[Arg], args: &mut [Value]) {
    let mut nodes = occasion.carried.iter().filter(|value| value.node().is_some());
    let mut values = occasion.carried.iter().filter(|value| value.node().is_none());
    for (arg, slot) in declared.iter().zip(args) {
        let Some(value) = (if arg.takes_node { nodes.next() } else { values.next() }) else {
            continue;
        };
        // An activator of the wrong class counts as none, however it arrives.
        let unfit = |node| occasion.activator == Some(node) && !fits(facts, arg, node);
        if !value.node().is_some_and(unfit) {
            *slot = living(facts, value);
        }
    }
}

/// Fills a null value, or fails with the target that reaches nothing.
#[inline(always)]
fn evaluate<'s>(
    source: &'s Source,
    facts: &impl Facts,
    occasion: Occasion<'_>,
    value: &mut Value,
) -> Result<(), &'s Target> {
    // Writing in each arm is much faster than moving a finished value.
    match source {
        Source::Open => {}
        Source::Constant(constant) => value.clone_from(constant),
        Source::Placeholder(Placeholder::Activator) => *value = occasion.activator.to_value(),
        Source::Placeholder(Placeholder::Receiver) => *value = Value::Node(occasion.receiver),
        Source::Placeholder(Placeholder::Position) => {
            *value = Value::Vector(facts.position(occasion.receiver));
        }
        Source::Placeholder(Placeholder::ReceiverName) => *value = facts.label(occasion.receiver),
        Source::Lookup(target) => *value = Value::Node(facts.first(target).ok_or(target)?),
        Source::List(items) => *value = list(items, facts, occasion)?,
    }
    Ok(())
}

fn list<'s>(
    items: &'s [Source],
    facts: &impl Facts,
    occasion: Occasion<'_>,
) -> Result<Value, &'s Target> {
    let mut values = vec![Value::Null; items.len()];
    items
        .iter()
        .zip(&mut values)
        .try_for_each(|(item, value)| evaluate(item, facts, occasion, value))?;
    Ok(Value::List(values.into()))
}

fn living(facts: &impl Facts, value: &Value) -> Value {
    match value {
        Value::Node(node) if !facts.is_alive(*node) => Value::Null,
        _ => value.clone(),
    }
}

fn fits(facts: &impl Facts, arg: &Arg, node: NodeId) -> bool {
    match arg.ty.kind {
        Kind::NodeOf(entity) => facts.holds(node, entity()),
        _ => true,
    }
}

fn convert(member: &'static Member, arg: usize, given: &Value) -> Result<Value, Problem> {
    (member.args[arg].ty.convert)(given).map_err(|mismatch| Problem::Mismatch {
        member,
        arg,
        given: given.clone(),
        mismatch,
    })
}
