//! Works out, once for each receiving class, what an input's name and parameter mean.
//!
//! The level checker calls this too, so it cannot disagree with the game.

mod assign;
mod fill;
mod parameter;
mod problem;

pub(crate) use self::assign::{Assignment, Source};
pub(crate) use self::fill::{Facts, Occasion};
pub(crate) use self::parameter::{Item, Parameter};
pub(crate) use self::problem::{Problem, listed, place};
use crate::diagnostic::did_you_mean;
use crate::registry::{Class, ClassId, Member, Registry};
use crate::stage::Mode;
use crate::{Kind, Space, Value, Via};

/// What is asked of a receiver.
pub(crate) struct Request<'a> {
    pub(crate) input: &'a str,
    pub(crate) parameter: &'a Parameter,
    pub(crate) space: &'a Space,
    pub(crate) mode: Mode,
    /// Whether an entity of an unknown class accepts any input.
    pub(crate) stand_ins: bool,
}

/// How one class carries out a request.
pub(crate) struct Plan {
    /// A stand-in has none.
    pub(crate) member: Option<&'static Member>,
    /// The member again, if it is the entity's and needs nothing but its arguments.
    pub(crate) direct: Option<&'static Member>,
    pub(crate) via: Via,
    /// Whether the member belongs to the node, and not to its entity.
    pub(crate) on_node: bool,
    /// Where each argument comes from.
    pub(crate) sources: Box<[Source]>,
    /// What each argument gets if it is left unfilled.
    fallbacks: Box<[Option<Value>]>,
    pub(crate) takes_carried: bool,
    /// Whether a carried bool is a button's state, which must not pass for the number 1.
    from_control: bool,
    /// Whether any source is a target.
    pub(crate) looks_up: bool,
    ready: Ready,
    /// For a property: what to do if it turns out to have no value.
    pub(crate) otherwise: Option<Box<Plan>>,
}

/// Arguments that need no work at delivery.
enum Ready {
    Never,
    Constants(Box<[Value]>),
    /// The carried values are the arguments, if there are this many and all are plain.
    Carried(usize),
}

impl Plan {
    /// Tries the class's methods, then properties, then the built-ins.
    pub(crate) fn new(
        registry: &'static Registry,
        class_id: ClassId,
        request: &Request<'_>,
    ) -> Result<Self, Problem> {
        let (class, name) = (registry.by_id(class_id), request.input);
        let private = class
            .filter(|_| request.mode == Mode::Scheduled)
            .and_then(|c| c.private_inputs.get(name));
        if let Some(method) = private.or_else(|| class?.input(name)) {
            return Self::of(Some(method), Via::Method, false, request);
        }
        let builtin = registry.builtins.input(name);
        let builtin = builtin.map(|member| Self::of(Some(member), Via::Builtin, true, request));
        let own = class.and_then(|class| class.property(name));
        if let Some(property) = own.or_else(|| registry.node_properties.input(name)) {
            let plan = Self::of(Some(property), Via::Property, own.is_none(), request)?;
            return Ok(Self { otherwise: builtin.transpose()?.map(Box::new), ..plan });
        }
        builtin.unwrap_or_else(|| {
            if class_id == ClassId::UNKNOWN && request.stand_ins {
                Self::of(None, Via::StandIn, true, request)
            } else {
                Err(Problem::NoInput { help: suggest(registry, class, name) })
            }
        })
    }

    fn of(
        member: Option<&'static Member>,
        via: Via,
        on_node: bool,
        request: &Request<'_>,
    ) -> Result<Self, Problem> {
        let sources = match member {
            Some(member) => {
                Assignment::new(&member.args, request.parameter).sources(member, request.space)?
            }
            None => Source::untyped(request.parameter),
        };
        let args = member.map_or(&[][..], |member| &member.args);
        let fallbacks = args.iter().map(|arg| match arg.default {
            _ if via == Via::Property => None,
            Some(default) => Some(default()),
            None if arg.ty.optional => Some(Value::Null),
            None => arg.ty.kind.empty(),
        });
        let mut plan = Self {
            member,
            direct: member.filter(|member| !on_node && !member.takes_ctx()),
            via,
            on_node,
            from_control: request.mode == Mode::Control,
            looks_up: sources.iter().any(|source| matches!(source, Source::Lookup(_))),
            sources,
            fallbacks: fallbacks.collect(),
            takes_carried: matches!(request.parameter, Parameter::Empty),
            ready: Ready::Never,
            otherwise: None,
        };
        plan.ready = plan.readiness().unwrap_or(Ready::Never);
        Ok(plan)
    }

    fn readiness(&self) -> Option<Ready> {
        let args = &self.member?.args;
        if args.iter().any(|arg| arg.takes_node) {
            return None;
        }
        if self.takes_carried && !args.is_empty() {
            // A `&str` borrows its text, so any other value must first be turned into some.
            let borrows = args.iter().any(|arg| matches!(arg.ty.kind, Kind::Text));
            return (!borrows && !self.from_control).then_some(Ready::Carried(args.len()));
        }
        let constants = self.sources.iter().zip(&self.fallbacks).map(|pair| match pair {
            (Source::Constant(value), _) => Some(value.clone()),
            (Source::Open, fallback) => fallback.clone(),
            _ => None,
        });
        constants.collect::<Option<_>>().map(Ready::Constants)
    }

    /// The arguments, when they are at hand and [`fill`](Self::fill) has nothing to work out.
    #[inline]
    pub(crate) fn ready<'a>(
        &'a self,
        carried: impl FnOnce() -> &'a [Value],
    ) -> Option<&'a [Value]> {
        let plain = |value: &Value| !matches!(value, Value::Null | Value::Node(_));
        match &self.ready {
            Ready::Carried(1) => {
                carried().first().filter(|value| plain(value)).map(std::slice::from_ref)
            }
            Ready::Carried(count) => {
                carried().get(..*count).filter(|values| values.iter().all(plain))
            }
            Ready::Constants(values) => Some(values),
            Ready::Never => None,
        }
    }
}

fn suggest(registry: &Registry, class: Option<&Class>, name: &str) -> Option<String> {
    if class.is_some_and(|class| class.output(name).is_some()) {
        return Some("that is one of its outputs".into());
    }
    if class.is_some_and(|class| class.private_inputs.get(name).is_some()) {
        return Some("that input is private, so only the entity itself can schedule it".into());
    }
    let own = class.into_iter().flat_map(|c| c.inputs.names().chain(c.properties.names()));
    let shared = registry.builtins.inputs.names().chain(registry.node_properties.inputs.names());
    did_you_mean(name, own.chain(shared))
        .or_else(|| listed("its own inputs are", class?.inputs().iter().map(Member::name)))
}
