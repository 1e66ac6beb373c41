//! Outputs, as declared and as emitted.

use super::{Arg, Names};
use crate::Value;
use crate::name::OutputKey;

/// An `#[output]` declaration.
pub struct OutputDef {
    pub names: Names,
    pub values: &'static [Arg],
}

/// The name in an [`Output`]. Generated code makes it in a `const` block.
#[derive(Clone, Copy, Debug)]
pub struct OutputName {
    pub(crate) name: &'static str,
    pub(crate) number: Option<usize>,
    pub(crate) key: OutputKey,
}

impl OutputName {
    pub const fn new(name: &'static str) -> Self {
        Self { name, number: None, key: OutputKey::new(name) }
    }

    /// The name of one of a numbered output's instances, counted from 1.
    pub const fn numbered(self, number: usize) -> Self {
        Self { number: Some(number), key: self.key.numbered(number), ..self }
    }
}

/// An output with the `N` values that it carries. An `#[output]` function returns one.
#[derive(Clone, Debug)]
#[must_use = "an output does nothing until it is passed to `emit`"]
pub struct Output<const N: usize> {
    pub(crate) name: OutputName,
    pub(crate) values: [Value; N],
}

impl<const N: usize> Output<N> {
    #[doc(hidden)]
    #[inline]
    pub fn new(name: OutputName, values: [Value; N]) -> Self {
        Self { name, values }
    }
}
