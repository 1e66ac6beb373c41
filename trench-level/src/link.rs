use std::borrow::Cow;

use crate::Level;

/// What [`Level::link`] needs to know about a game's classes.
pub trait Classes {
    /// Whether `key` names an output of `class`, in any of its spellings.
    fn has_output(&self, class: &str, key: &str) -> bool;

    /// Whether `key` names a property of `class`, in any of its spellings.
    fn has_property(&self, class: &str, key: &str) -> bool;

    /// Whether `key` is a property of `class` that holds a target or a node.
    fn is_target_key(&self, _class: &str, _key: &str) -> bool {
        false
    }

    /// Whether the parameter of an input of this name is a target or a node.
    fn takes_target(&self, _input: &str) -> bool {
        false
    }
}

impl Level {
    /// Finishes a level for running, after which nothing depends on its format.
    ///
    /// In a `.map`, keys become connections. In a `.vmf`, a target that matches names in several
    /// letter cases becomes one connection for each, and keys and parameters that name a node take
    /// its spelling. A level with nothing left to do is borrowed as it is.
    pub fn link(&self, classes: &dyn Classes) -> Cow<'_, Self> {
        match (self.unlinked, classes) {
            #[cfg(feature = "read")]
            (Some(format), classes) => Cow::Owned(crate::read::link(self.clone(), format, classes)),
            _ => Cow::Borrowed(self),
        }
    }
}
