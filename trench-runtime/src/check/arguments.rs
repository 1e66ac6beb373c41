//! Fills an input's arguments as a delivery would, with tokens for what is known only in play.

use std::any::TypeId;

use glam::Vec3;
use trench_level::{Code, Finding};

use super::reach::{is_control, meaning, must_match};
use crate::diagnostic::quoted;
use crate::plan::{Assignment, Facts, Item, Occasion, Plan, Problem, place};
use crate::registry::{Class, Member};
use crate::stage::{Stage, Viewpoint};
use crate::table::Arg;
use crate::{Kind, Mismatch, NodeId, Target, Value, Via};

/// Stands for the activator, the player, or any other node that the level does not hold.
const SOMEONE: NodeId = NodeId::DEAD;

/// The output or the action that sets a connection off.
#[derive(Clone, Copy)]
pub(super) struct Signal<'a> {
    pub(super) name: &'a str,
    pub(super) values: &'static [Arg],
}

/// One connection's delivery to one class.
pub(super) struct Rehearsal<'a> {
    pub(super) stage: &'a Stage,
    pub(super) wire: u32,
    /// There is none if the sender's class is unknown.
    pub(super) signal: Option<Signal<'a>>,
    pub(super) receiver: Option<NodeId>,
    /// What messages call the receiver.
    pub(super) name: &'a str,
}

impl Rehearsal<'_> {
    /// Gives the warnings, unless the delivery would fail.
    pub(super) fn run(&self, plan: &Plan) -> Result<Vec<Finding>, Problem> {
        let Some(member) = plan.member else { return Ok(Vec::new()) };
        if plan.takes_carried && self.signal.is_none() {
            return Ok(Vec::new());
        }
        let is_control = is_control(self.stage, self.wire);
        // A carried value's token is its place, which shows the argument that it ends up in.
        let token = |(place, value): (i64, &Arg)| match value.ty.kind {
            kind if kind.is_node() => Value::Node(SOMEONE),
            // A button's state has a rule of its own.
            Kind::Bool if is_control => Value::Bool(true),
            _ => Value::Int(place),
        };
        let carried: Vec<_> = (0..).zip(self.carried()).map(token).collect();
        let receiver = self.receiver.unwrap_or(SOMEONE);
        let occasion = Occasion { receiver, activator: self.find("!activator"), carried: &carried };

        let (mut args, mut doubts) = (Vec::new(), Vec::new());
        plan.offer(self, occasion, &mut args)?;
        for (index, (value, arg)) in args.iter().zip(&member.args).enumerate() {
            match value {
                Value::Null if plan.via == Via::Method => doubts.extend(self.empty(member, index)),
                Value::Node(_) if plan.takes_carried && !arg.takes_node => {
                    doubts.extend(self.carry(member, index, &self.carried()[0])?);
                }
                &Value::Int(place) if plan.takes_carried => {
                    doubts.extend(self.carry(member, index, &self.carried()[place as usize])?);
                }
                _ => {}
            }
        }
        if plan.takes_carried {
            self.carry_nodes(member)?;
        }
        plan.fill(self, occasion, &mut args)?;
        if !plan.takes_carried {
            if self.receiver.is_some() {
                plan.convert(&mut args)?;
            }
            doubts.extend(self.typed(member));
        }
        Ok(doubts)
    }

    fn carried(&self) -> &'static [Arg] {
        self.signal.map_or(&[], |signal| signal.values)
    }

    fn find(&self, target: &str) -> Option<NodeId> {
        let target = meaning(self.stage, self.wire, target);
        let from = Viewpoint { sender: self.stage.wires.ends(self.wire).sender, activator: None };
        self.stage.find(target, from).or((!must_match(target)).then_some(SOMEONE))
    }

    /// An argument that nothing fills.
    fn empty(&self, member: &Member, index: usize) -> Option<Finding> {
        let arg = &member.args[index];
        let empty = arg.ty.kind.empty().filter(|_| arg.default.is_none() && !arg.ty.optional)?;
        // Quotes are for what the level says, which is how a tool knows where to point.
        let empty = Some(empty.to_string()).filter(|text| !text.is_empty());
        let (place, empty) =
            (place(self.name, member, index), empty.unwrap_or("empty text".into()));
        let doubt = doubt(format!("{place} is given nothing, so it gets {empty}"));
        Some(doubt.help("give it a value in the parameter"))
    }

    /// Judges by types alone, so a number that may be out of range passes.
    fn carry(
        &self,
        member: &'static Member,
        index: usize,
        carried: &Arg,
    ) -> Result<Option<Finding>, Problem> {
        let wanted = member.args[index].ty;
        let what = self.describe(carried);
        let samples = match (carried.ty.kind, wanted.kind) {
            (_, Kind::Custom | Kind::Any) => return Ok(None),
            (Kind::Text, Kind::Integer | Kind::Float | Kind::Bool | Kind::Vector | Kind::Point) => {
                let place = place(self.name, member, index);
                return Ok(Some(doubt(format!("{place} takes {what} only if that text fits"))));
            }
            (Kind::Integer | Kind::Float, kind) if kind.is_vector() || kind.is_node() => {
                vec![Value::Int(0)]
            }
            (Kind::Bool, _) => vec![Value::Bool(false), Value::Bool(true)],
            (Kind::Vector | Kind::Point, _) => vec![Value::Vector(Vec3::ZERO)],
            (Kind::Node | Kind::NodeOf(_), _) => vec![Value::Node(SOMEONE)],
            (Kind::Choice(all), _) => all.iter().map(|it| Value::Text(it.name.into())).collect(),
            _ => return Ok(None),
        };
        let failures: Option<Vec<Mismatch>> =
            samples.iter().map(|sample| (wanted.convert)(sample).err()).collect();
        match failures.and_then(|mut failures| failures.pop()) {
            Some(mismatch) => Err(Problem::Carried { member, arg: index, what, mismatch }),
            None => Ok(None),
        }
    }

    /// Carried nodes go to the node arguments in order, and no class may be of both types.
    fn carry_nodes(&self, member: &'static Member) -> Result<(), Problem> {
        let wanted = member.args.iter().enumerate().filter(|(_, arg)| arg.takes_node);
        let carried = self.carried().iter().filter(|value| value.ty.kind.is_node());
        for ((arg, wanted), carried) in wanted.zip(carried) {
            let (Kind::NodeOf(a), Kind::NodeOf(b)) = (wanted.ty.kind, carried.ty.kind) else {
                continue;
            };
            let is_both = |class: &Class| class.part(a()).is_some() && class.part(b()).is_some();
            if !wanted.ty.optional && !self.stage.registry.all().iter().any(is_both) {
                let mismatch = Mismatch::new("a node that holds that type");
                return Err(Problem::Carried {
                    member,
                    arg,
                    what: self.describe(carried),
                    mismatch,
                });
            }
        }
        Ok(())
    }

    fn describe(&self, carried: &Arg) -> String {
        let output = self.signal.map_or("", |signal| signal.name);
        format!("the `{}: {}` that {output} carries", carried.name, carried.ty.spelled)
    }

    /// What is lost of the parameter as it was typed.
    fn typed(&self, member: &Member) -> Vec<Finding> {
        let assignment = Assignment::new(&member.args, &self.stage.action_of(self.wire).parameter);
        let mut doubts = Vec::new();
        for (index, (item, arg)) in assignment.given.iter().zip(&member.args).enumerate() {
            if let (Some(Item::Literal { text, typed: Value::Float(number) }), Kind::Integer) =
                (item, arg.ty.kind)
            {
                doubts.extend(cut(&place(self.name, member, index), &text.to_string(), *number));
            }
        }
        let mut surplus = assignment.surplus.iter().filter_map(|item| match item {
            Item::Literal { text: Value::Null, .. } => None,
            Item::Literal { text, .. } => Some(quoted(&text.to_string())),
            Item::Placeholder(placeholder) => Some(quoted(placeholder.word())),
        });
        doubts.extend(surplus.next().map(|text| {
            doubt(format!("{}.{} has no argument for {text}", self.name, member.name()))
                .help("it is ignored, so leave it out")
        }));
        doubts
    }
}

/// A number that loses its fraction on the way into an integer.
pub(super) fn cut(place: &str, text: &str, number: f64) -> Option<Finding> {
    (number.fract() != 0.0)
        .then(|| doubt(format!("{place} cuts {} to {}", quoted(text), number as i128)))
}

pub(super) fn doubt(message: String) -> Finding {
    Finding::new(Code::SuspectArgument, 0, message)
}

impl Facts for Rehearsal<'_> {
    fn is_alive(&self, _: NodeId) -> bool {
        true
    }

    fn holds(&self, node: NodeId, entity: TypeId) -> bool {
        let Some(class) = self.stage.class_of(node) else { return node == SOMEONE };
        class.part(entity).is_some()
    }

    fn position(&self, _: NodeId) -> Vec3 {
        Vec3::ZERO
    }

    fn label(&self, _: NodeId) -> Value {
        Value::Text(self.name.into())
    }

    fn first(&self, target: &Target) -> Option<NodeId> {
        self.find(target.as_str())
    }
}
