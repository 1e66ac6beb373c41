use std::borrow::Cow;

use crate::Level;

/// What [`Level::link`] needs to know about a game's classes.
pub trait Classes {
    /// Whether `key` names an output of `class`, in any of its spellings.
    fn has_output(&self, class: &str, key: &str) -> bool;

    /// Whether `key` names a property of `class`, in any of its spellings.
    fn has_property(&self, class: &str, key: &str) -> bool;
}

impl Level {
    /// Finishes a level for running, after which nothing depends on its format.
    ///
    /// In a `.map`, keys become connections. In a `.vmf`, a target that matches names in several
    /// letter cases becomes one connection for each. Any other level is borrowed as it is, and so
    /// is one that is already linked.
    pub fn link(&self, classes: &dyn Classes) -> Cow<'_, Self> {
        match (self.unlinked, classes) {
            #[cfg(feature = "read")]
            (Some(format), classes) => Cow::Owned(crate::read::link(self.clone(), format, classes)),
            _ => Cow::Borrowed(self),
        }
    }
}
