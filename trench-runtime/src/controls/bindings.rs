use std::fmt;
use std::sync::Arc;

use super::{Control, Mapping, UnknownName};

/// Every context of a game.
///
/// ```
/// use trench_runtime::controls::{Bindings, Button, Context, Mapping, Source};
///
/// let mut bindings = Bindings::new([
///     Context::new("gameplay")
///         .mapping(Mapping::new("move", Source::WASD))
///         .mapping(Mapping::new("jump", Button::Space)),
///     Context::new("menu").exclusive().mapping(Mapping::new("close", Button::Escape)),
/// ]);
/// bindings.rebind("gameplay", "jump", Button::Space, Button::KeyW)?;
/// assert_eq!(bindings.conflicts()[0].actions, ["move", "jump"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    pub(super) contexts: Vec<Context>,
    pub(crate) file: Option<Arc<str>>,
    /// Those after the last table of the file.
    #[cfg_attr(not(feature = "bindings"), expect(dead_code))]
    pub(super) comments: Vec<String>,
}

/// A named list of mappings, which are in force while it is on a player's stack.
#[derive(Clone, Debug)]
pub struct Context {
    name: Arc<str>,
    /// Whether it hides every context beneath it.
    pub exclusive: bool,
    /// Its mappings, which see an event in this order.
    pub mappings: Vec<Mapping>,
    #[cfg_attr(not(feature = "bindings"), expect(dead_code))]
    pub(super) comments: Vec<String>,
}

impl Bindings {
    /// Bindings of these contexts. Of two with one name, the later stays.
    pub fn new(contexts: impl IntoIterator<Item = Context>) -> Self {
        let mut bindings = Self::default();
        for context in contexts {
            bindings.insert(context);
        }
        bindings
    }

    /// Adds a context, or replaces and returns the one with its name.
    pub fn insert(&mut self, context: Context) -> Option<Context> {
        if let Some(old) = self.contexts.iter_mut().find(|old| old.name == context.name) {
            return Some(std::mem::replace(old, context));
        }
        self.contexts.push(context);
        None
    }

    /// The contexts, in the order they were written.
    pub fn contexts(&self) -> &[Context] {
        &self.contexts
    }

    /// One context.
    ///
    /// # Errors
    ///
    /// If none has that name.
    pub fn context(&self, name: &str) -> Result<&Context, UnknownName> {
        self.position(name).map(|index| &self.contexts[index])
    }

    /// One context, to change its mappings.
    ///
    /// # Errors
    ///
    /// If none has that name.
    pub fn context_mut(&mut self, name: &str) -> Result<&mut Context, UnknownName> {
        self.position(name).map(|index| &mut self.contexts[index])
    }

    /// Makes an action read `to` wherever it reads `from` in a context.
    ///
    /// # Errors
    ///
    /// If the action does not read `from` there, or the two controls are of different kinds.
    /// Nothing is changed.
    pub fn rebind(
        &mut self,
        context: &str,
        action: &str,
        from: impl Into<Control>,
        to: impl Into<Control>,
    ) -> Result<(), RebindError> {
        let (from, to) = (from.into(), to.into());
        let mappings = &mut self.context_mut(context)?.mappings;
        if mappings.iter().all(|mapping| mapping.action != action) {
            let known = mappings.iter().map(|mapping| mapping.action.as_str());
            return Err(UnknownName::new("action", action, known).into());
        }
        let mut outcome = Err(RebindError::NotBound(from));
        for Mapping { source, .. } in mappings.iter_mut().filter(|mapping| mapping.action == action)
        {
            if source.controls().any(|control| control == from) {
                // The kinds of the two controls alone decide, so only the first can fail.
                *source = source.replaced(from, to).ok_or(RebindError::WrongKind { from, to })?;
                outcome = Ok(());
            }
        }
        outcome
    }

    pub(super) fn position(&self, name: &str) -> Result<usize, UnknownName> {
        let names = self.contexts.iter().map(Context::name);
        let found = names.clone().position(|known| known == name);
        found.ok_or_else(|| UnknownName::new("context", name, names))
    }
}

impl Context {
    /// A context with no mappings.
    pub fn new(name: impl Into<Arc<str>>) -> Self {
        Self { name: name.into(), exclusive: false, mappings: Vec::new(), comments: Vec::new() }
    }

    /// Adds a mapping after the others.
    #[must_use]
    pub fn mapping(mut self, mapping: Mapping) -> Self {
        self.mappings.push(mapping);
        self
    }

    /// Makes it hide every context beneath it.
    #[must_use]
    pub fn exclusive(mut self) -> Self {
        self.exclusive = true;
        self
    }

    /// The name that it is pushed by.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Why a control could not be rebound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RebindError {
    /// There is no such context, or no such action in it.
    Unknown(UnknownName),
    /// The action does not read this control.
    NotBound(Control),
    /// One control cannot stand for the other, as an axis cannot for a button.
    WrongKind {
        /// The control in use.
        from: Control,
        /// The one that was offered.
        to: Control,
    },
}

impl From<UnknownName> for RebindError {
    fn from(unknown: UnknownName) -> Self {
        Self::Unknown(unknown)
    }
}

impl fmt::Display for RebindError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(unknown) => unknown.fmt(f),
            Self::NotBound(control) => write!(f, "the action does not read `{control}`"),
            Self::WrongKind { from, to } => {
                write!(f, "`{to}` is not the same kind of control as `{from}`")
            }
        }
    }
}

impl std::error::Error for RebindError {}
