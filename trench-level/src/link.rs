use std::borrow::Cow;

use crate::Level;

/// What [`Level::link`] needs to know about a game's classes.
pub trait Classes {
    /// Whether `key` names an output of `class`, in any of its spellings.
    fn has_output(&self, class: &str, key: &str) -> bool;

    /// Whether `key` names a property of `class`, in any of its spellings.
    fn has_property(&self, class: &str, key: &str) -> bool;

    /// As [`has_property`](Self::has_property), but underscores count: `class_name` is not
    /// `classname`. For a key that is a vector, the property must be one too.
    fn has_exact_property(&self, _class: &str, _key: &str, _is_vector: bool) -> bool {
        false
    }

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
    /// its spelling. In any level, an entity gets back the key `classname`, `targetname`,
    /// `parentname`, `origin` or `angles` if its class has that property. A level with nothing left
    /// to do is borrowed as it is.
    pub fn link(&self, classes: &dyn Classes) -> Cow<'_, Self> {
        let mut level = match self.unlinked {
            #[cfg(feature = "read")]
            Some(format) => Cow::Owned(crate::read::link(self.clone(), format, classes)),
            _ => Cow::Borrowed(self),
        };
        for (place, key) in crate::taken::wanted(&level, classes) {
            // In front, so that a key which the level has in another spelling still wins.
            level.to_mut().entities[place].properties.insert(0, key);
        }
        level
    }
}
