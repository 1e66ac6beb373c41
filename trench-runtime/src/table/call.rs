//! Hands a method its arguments and takes its result.

use std::fmt::Display;
use std::sync::Arc;

use super::Type;
use crate::{Ctx, Mismatch, Value, ValueType};

/// What one call has to give out. The generated code asks for each parameter in turn.
pub struct Call<'a, 'w> {
    ctx: Option<&'a mut Ctx<'w>>,
    args: &'a [Value],
    taken: usize,
    failure: Option<Failure>,
}

impl<'a, 'w> Call<'a, 'w> {
    #[inline]
    pub fn new(ctx: Option<&'a mut Ctx<'w>>, args: &'a [Value]) -> Self {
        Self { ctx, args, taken: 0, failure: None }
    }

    #[inline]
    fn next<T: Plain<'a>>(&mut self) -> Option<T> {
        let index = self.taken;
        self.taken += 1;
        match T::read(&self.args[index]) {
            Ok(value) => return Some(value),
            // Assigning would add code to drop an earlier failure, and there is never one.
            Err(mismatch) => {
                std::mem::forget(self.failure.replace(Failure::argument(index, mismatch)));
            }
        }
        None
    }

    /// The failure is kept here because a `?` for each argument makes generated code slow to check.
    #[inline]
    pub fn finish(self) -> Result<(), Failure> {
        self.failure.map_or(Ok(()), Err)
    }
}

/// Why a call did not happen or did not succeed. It is boxed so that success fits a register.
pub struct Failure(pub(crate) Box<Cause>);

pub(crate) enum Cause {
    Argument(usize, Mismatch),
    Returned(String),
}

impl Failure {
    #[cold]
    pub(crate) fn argument(index: usize, mismatch: Mismatch) -> Self {
        Self(Box::new(Cause::Argument(index, mismatch)))
    }
}

/// A [`ValueType`], or text borrowed for the call.
#[diagnostic::on_unimplemented(
    message = "an output cannot carry `{Self}`",
    label = "unsupported type",
    note = "use a number, `bool`, `&str`, `String`, `Vec3`, `Duration`, `Target`, `NodeId`, `Value`, or an `Option` or `Vec` of one",
    note = "for a type of your own, derive `Choices` on an enum or implement `ValueType`"
)]
pub trait Plain<'a>: Sized {
    const TYPE: Type;

    fn read(value: &'a Value) -> Result<Self, Mismatch>;

    fn write(self) -> Value;

    /// The value as an output carries it. An absent node stays a node, so that the values after
    /// it still go to their own arguments.
    #[inline]
    fn carry(self) -> Value {
        match self.write() {
            Value::Null if Self::TYPE.kind.is_node() => Value::Node(crate::NodeId::DEAD),
            value => value,
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: ValueType> Plain<'_> for T {
    const TYPE: Type = Type::of::<T>("");

    #[inline]
    fn read(value: &Value) -> Result<Self, Mismatch> {
        T::from_value(value)
    }

    #[inline]
    fn write(self) -> Value {
        self.to_value()
    }
}

/// Whatever else was carried has been turned into text before the call.
#[diagnostic::do_not_recommend]
impl<'a> Plain<'a> for &'a str {
    const TYPE: Type = Type::of::<Arc<str>>("");

    #[inline]
    fn read(value: &'a Value) -> Result<Self, Mismatch> {
        match value {
            Value::Text(text) => Ok(text),
            _ => Err(Mismatch::new("text")),
        }
    }

    fn write(self) -> Value {
        Value::Text(self.into())
    }
}

#[diagnostic::do_not_recommend]
impl<'a> Plain<'a> for Option<&'a str> {
    const TYPE: Type = Type::of::<Option<Arc<str>>>("");

    fn read(value: &'a Value) -> Result<Self, Mismatch> {
        match value {
            Value::Null => Ok(None),
            _ => <&str>::read(value).map(Some),
        }
    }

    fn write(self) -> Value {
        self.map_or(Value::Null, Plain::write)
    }
}

/// Anything that a method can take after `self`.
#[diagnostic::on_unimplemented(
    message = "an input cannot take `{Self}`",
    label = "unsupported type",
    note = "use `&mut Ctx`, a number, `bool`, `&str`, `String`, `Vec3`, `Duration`, `Target`, `NodeId`, `NodeOf<T>`, `Value`, or an `Option` or `Vec` of one",
    note = "for a type of your own, derive `Choices` on an enum or implement `ValueType`"
)]
pub trait Param<'a, 'w>: Sized {
    /// `None` for the context.
    const TYPE: Option<Type>;

    fn take(call: &mut Call<'a, 'w>) -> Option<Self>;

    fn into_default(self) -> Value;
}

#[diagnostic::do_not_recommend]
impl<'a, 'w, T: Plain<'a>> Param<'a, 'w> for T {
    const TYPE: Option<Type> = Some(<T as Plain<'a>>::TYPE);

    #[inline]
    fn take(call: &mut Call<'a, 'w>) -> Option<Self> {
        call.next()
    }

    fn into_default(self) -> Value {
        self.write()
    }
}

#[diagnostic::do_not_recommend]
impl<'a, 'w> Param<'a, 'w> for &'a mut Ctx<'w> {
    const TYPE: Option<Type> = None;

    #[inline]
    fn take(call: &mut Call<'a, 'w>) -> Option<Self> {
        Some(call.ctx.take().expect("a method that takes a context is given one"))
    }

    fn into_default(self) -> Value {
        Value::Null
    }
}

/// What a method can return.
#[diagnostic::on_unimplemented(
    message = "an input cannot return `{Self}`",
    label = "unsupported return type",
    note = "return nothing, or `Result<(), E>` where `E: Display`; to hand a value on, emit an output"
)]
pub trait Outcome {
    fn outcome(self) -> Result<(), Failure>;
}

#[diagnostic::do_not_recommend]
impl Outcome for () {
    #[inline]
    fn outcome(self) -> Result<(), Failure> {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<E: Display> Outcome for Result<(), E> {
    #[inline]
    fn outcome(self) -> Result<(), Failure> {
        self.map_err(|error| Failure(Box::new(Cause::Returned(error.to_string()))))
    }
}
