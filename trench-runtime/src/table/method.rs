//! The methods of an impl block.

use std::any::TypeId;

use super::{Call, Failure, Names, Object, OutputDef};
use crate::{Kind, Mismatch, Value};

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
}

pub struct Method {
    pub(crate) names: Names,
    pub(crate) role: Role,
    /// In the order written, with `None` in the place of `ctx`.
    pub(crate) params: &'static [Option<Arg>],
    pub(crate) takes_ctx: bool,
    pub(crate) call: fn(&mut Object, Call<'_, '_>) -> Result<(), Failure>,
}

impl Method {
    /// # Panics
    ///
    /// At compile time, if the parameters do not suit the role.
    #[track_caller]
    pub const fn new(
        names: Names,
        role: Role,
        params: &'static [Option<Arg>],
        call: fn(&mut Object, Call<'_, '_>) -> Result<(), Failure>,
    ) -> Self {
        let (mut contexts, mut floats) = (0, 0);
        let mut rest = params;
        while let [param, tail @ ..] = rest {
            match param {
                None => contexts += 1,
                Some(Arg { ty: Type { kind: Kind::Float, .. }, .. }) => floats += 1,
                Some(_) => {}
            }
            rest = tail;
        }
        let args = params.len() - contexts;
        assert!(contexts <= 1, "a method takes one `&mut Ctx` at most: remove the other");
        match role {
            Role::Input | Role::Private => {}
            Role::Spawn | Role::Despawn => assert!(
                args == 0,
                "`#[spawn]` and `#[despawn]` methods take only `&mut self` and `&mut Ctx`"
            ),
            Role::Process => assert!(
                args == floats && args <= 1,
                "a `#[process]` method's one argument is the time step: an `f32`, `f64` or `Duration`"
            ),
        }
        Self { names, role, params, takes_ctx: contexts == 1, call }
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
