//! What `fire` and `emit` accept.

use crate::name::OutputKey;
use crate::stage::Stage;
use crate::table::{OutputName, Plain};
use crate::{NodeId, NodeOf, Output, Target, Value, ValueType};

/// Whom a call is for: a target's text, a [`Target`] or a node.
pub trait Recipient {
    #[doc(hidden)]
    fn address(&self) -> Address<'_>;
}

#[derive(Clone, Copy)]
pub enum Address<'a> {
    Text(&'a str),
    Node(NodeId),
}

impl Recipient for str {
    #[inline]
    fn address(&self) -> Address<'_> {
        Address::Text(self)
    }
}

impl Recipient for String {
    #[inline]
    fn address(&self) -> Address<'_> {
        Address::Text(self)
    }
}

impl Recipient for Target {
    #[inline]
    fn address(&self) -> Address<'_> {
        Address::Text(self.as_str())
    }
}

impl Recipient for NodeId {
    #[inline]
    fn address(&self) -> Address<'_> {
        Address::Node(*self)
    }
}

impl<T> Recipient for NodeOf<T> {
    #[inline]
    fn address(&self) -> Address<'_> {
        Address::Node(self.id())
    }
}

impl<T: Recipient + ?Sized> Recipient for &T {
    #[inline]
    fn address(&self) -> Address<'_> {
        T::address(self)
    }
}

/// What a call hands its input.
///
/// | Given | Treated as |
/// | --- | --- |
/// | `""` or `()` | No parameter |
/// | Other text | A level's parameter, with arrays and placeholders |
/// | Any other [`ValueType`] | A value that an output carries |
/// | A tuple of up to four | Several such values. Text among them is only text |
pub trait Parameter {
    /// Passes on the parameter's text and the carried values.
    #[doc(hidden)]
    fn give(self, take: impl FnOnce(&str, &[Value]));
}

impl Parameter for &str {
    #[inline]
    fn give(self, take: impl FnOnce(&str, &[Value])) {
        take(self, &[]);
    }
}

impl Parameter for &String {
    #[inline]
    fn give(self, take: impl FnOnce(&str, &[Value])) {
        take(self, &[]);
    }
}

impl<T: ValueType> Parameter for T {
    #[inline]
    fn give(self, take: impl FnOnce(&str, &[Value])) {
        match self.carry() {
            Value::Text(text) => take(&text, &[]),
            value => take("", &[value]),
        }
    }
}

macro_rules! tuples {
    ($(($($ty:ident $value:ident),*))*) => {$(
        #[allow(clippy::extra_unused_lifetimes)]
        impl<'a, $($ty: Plain<'a>),*> Parameter for ($($ty,)*) {
            #[inline]
            fn give(self, take: impl FnOnce(&str, &[Value])) {
                let ($($value,)*) = self;
                take("", &[$($value.carry()),*]);
            }
        }
    )*};
}

tuples!(() (A a) (A a, B b) (A a, B b, C c) (A a, B b, C c, D d));

/// An output to emit: what an `#[output]` function returns, or a name, which carries nothing.
///
/// A name that the node's class lacks is a diagnostic. In a debug build, so is another class's output.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an output",
    note = "call an `#[output]` function, as in `Self::opened()`, or give an output's name"
)]
pub trait Emit: Sized {
    /// The key that the node's wires have for it.
    #[doc(hidden)]
    fn key(&self, stage: &Stage, node: NodeId) -> Result<OutputKey, trench_level::Finding>;

    #[doc(hidden)]
    fn send(
        self,
        stage: &mut Stage,
        sender: NodeId,
        activator: impl FnOnce(Option<NodeId>) -> Option<NodeId>,
    );
}

impl<const N: usize> Emit for Output<N> {
    #[inline]
    fn key(&self, _: &Stage, _: NodeId) -> Result<OutputKey, trench_level::Finding> {
        Ok(self.name.key)
    }

    #[inline(always)]
    fn send(
        self,
        stage: &mut Stage,
        sender: NodeId,
        activator: impl FnOnce(Option<NodeId>) -> Option<NodeId>,
    ) {
        let Self { name: OutputName { name, number, key }, values } = self;
        // No connection can have an output that the class lacks, so nothing else would show the slip.
        if cfg!(debug_assertions)
            && number.is_none()
            && let Err(finding) = stage.output_key(sender, name)
        {
            return stage.report_call(finding, Some(sender));
        }
        stage.emit(sender, key, (name, number), &values, activator);
    }
}

/// The types that can name an output.
trait Name: AsRef<str> {}

impl Name for &str {}
impl Name for &String {}
impl Name for String {}

impl<T: Name> Emit for T {
    fn key(&self, stage: &Stage, node: NodeId) -> Result<OutputKey, trench_level::Finding> {
        stage.output_key(node, self.as_ref())
    }

    fn send(
        self,
        stage: &mut Stage,
        sender: NodeId,
        activator: impl FnOnce(Option<NodeId>) -> Option<NodeId>,
    ) {
        match self.key(stage, sender) {
            Ok(key) => stage.emit(sender, key, (self.as_ref(), None), &[], activator),
            Err(finding) => stage.report_call(finding, Some(sender)),
        }
    }
}
