//! The methods of an impl block.

use std::any::TypeId;

use super::{Failure, Names, Object, OutputDef};
use crate::{Ctx, Kind, Mismatch, Value};

/// What an `#[entity]` impl block submits.
pub struct Block {
    pub(crate) type_id: fn() -> TypeId,
    pub(crate) methods: &'static [Method],
    pub(crate) outputs: &'static [OutputDef],
}

inventory::collect!(Block);

impl Block {
    pub const fn new(
        type_id: fn() -> TypeId,
        methods: &'static [Method],
        outputs: &'static [OutputDef],
    ) -> Self {
        Self { type_id, methods, outputs }
    }
}

/// Why the runtime calls a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    /// `#[input(private)]`: only the entity itself can schedule it.
    Private,
    Spawn,
    Process,
    Despawn,
    Restore,
}

pub struct Method {
    pub(crate) names: Names,
    pub(crate) role: Role,
    /// In the order written, with `None` in the place of `ctx`.
    pub(crate) params: Params,
    pub(crate) takes_ctx: bool,
    /// The only outputs that it emits, if it says.
    pub(crate) emits: Option<&'static [Names]>,
    pub(crate) call: Invoke,
}

/// Calls a method on an entity.
type Invoke = fn(&mut Object, Option<&mut Ctx<'_>>, &[Value]) -> Result<(), Failure>;

type Params = &'static [Option<Arg>];

/// Describes an `#[input]`.
///
/// # Panics
///
/// At compile time, if it takes two contexts.
#[track_caller]
pub const fn input(name: &'static str, doc: &'static str, params: Params, call: Invoke) -> Method {
    let mut takes_ctx = false;
    let mut rest = params;
    while let [param, tail @ ..] = rest {
        if param.is_none() {
            assert!(!takes_ctx, "a method takes one `&mut Ctx` at most: remove the other");
            takes_ctx = true;
        }
        rest = tail;
    }
    let names = Names { name, aliases: &[], doc, numbered: 0 };
    Method { names, role: Role::Input, params, takes_ctx, emits: None, call }
}

impl Method {
    pub const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { names: self.names.with_aliases(aliases), ..self }
    }

    pub const fn emitting(self, outputs: &'static [Names]) -> Self {
        Self { emits: Some(outputs), ..self }
    }

    /// # Panics
    ///
    /// At compile time, if the parameters do not suit the role.
    #[track_caller]
    pub const fn with_role(self, role: Role) -> Self {
        match (role, self.params) {
            (Role::Input | Role::Private, _) | (_, [] | [None]) => {}
            (Role::Process, [Some(step)] | [None, Some(step)] | [Some(step), None])
                if matches!(step.ty.kind, Kind::Float) => {}
            (Role::Process, _) => panic!(
                "a `#[process]` method's one argument is the time step: an `f32`, `f64` or `Duration`"
            ),
            (Role::Spawn | Role::Despawn | Role::Restore, _) => {
                panic!(
                    "`#[spawn]`, `#[despawn]` and `#[restore]` methods take only `&mut self` and `&mut Ctx`"
                )
            }
        }
        Self { role, ..self }
    }
}

/// An argument of an input, or a value of an output.
#[derive(Clone, Copy)]
pub struct Arg {
    pub(crate) name: &'static str,
    pub(crate) ty: Type,
    pub(crate) default: Option<fn() -> Value>,
    /// Whether nodes and the activator go here.
    pub(crate) takes_node: bool,
}

/// Describes a parameter, unless it is `ctx`. `name` has no leading underscore.
pub const fn arg(name: &'static str, spelled: &'static str, ty: Option<Type>) -> Option<Arg> {
    match ty {
        Some(ty) => Some(Arg::new(name, Type { spelled, ..ty }, None)),
        None => None,
    }
}

/// Gives a parameter its `#[default]`.
pub const fn with_default(arg: Option<Arg>, default: fn() -> Value) -> Option<Arg> {
    match arg {
        Some(arg) => Some(Arg { default: Some(default), ..arg }),
        None => None,
    }
}

impl Arg {
    /// Describes a value that has no default.
    pub const fn carried(name: &'static str, spelled: &'static str, ty: Type) -> Self {
        Self::new(name, Type { spelled, ..ty }, None)
    }

    pub const fn new(name: &'static str, ty: Type, default: Option<fn() -> Value>) -> Self {
        let activator = matches!(ty.kind, Kind::Any) && matches!(name.as_bytes(), b"activator");
        Self { name, ty, default, takes_node: ty.kind.is_node() || activator }
    }
}

/// A declared type.
#[derive(Clone, Copy)]
pub struct Type {
    /// As the programmer wrote it.
    pub(crate) spelled: &'static str,
    pub(crate) kind: Kind,
    pub(crate) optional: bool,
    /// Converts a value to the type and back, which checks it and leaves nothing to parse.
    pub(crate) convert: fn(&Value) -> Result<Value, Mismatch>,
}

impl Type {
    pub const fn of<T: crate::ValueType>(spelled: &'static str) -> Self {
        Self {
            spelled,
            kind: T::KIND,
            optional: T::OPTIONAL,
            convert: |value| T::from_value(value).map(|typed| typed.to_value()),
        }
    }
}
