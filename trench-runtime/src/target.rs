use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::Mismatch;

/// Text that says which nodes are meant.
///
/// | Text | Reaches |
/// | --- | --- |
/// | `main_door` | Each node with that targetname in the sender's map |
/// | `door_*` | Each targetname with that prefix in the sender's map |
/// | `@enemies` | Each node in the group |
/// | `!player` | The earliest living member of the group `player` |
/// | `!activator`, `!caller` | The node that began the chain |
/// | `!self` | The sender |
/// | `/root/Game` | The node at that path |
///
/// The default is empty, and reaches nobody.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(transparent))]
pub struct Target(Arc<str>);

impl Target {
    /// The target as written, less the spaces around it.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn from_shared(text: &Arc<str>) -> Result<Self, Mismatch> {
        Form::parse(text)?;
        let trimmed = text.trim();
        Ok(Self(if trimmed.len() == text.len() { Arc::clone(text) } else { trimmed.into() }))
    }

    pub(crate) fn shared(&self) -> Arc<str> {
        Arc::clone(&self.0)
    }
}

impl FromStr for Target {
    type Err = Mismatch;

    fn from_str(text: &str) -> Result<Self, Mismatch> {
        Self::from_shared(&text.into())
    }
}

impl AsRef<str> for Target {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A target's text, taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form<'a> {
    Nobody,
    /// A targetname or a wildcard.
    Name(&'a str),
    /// With its `@`.
    Group(&'a str),
    Path(&'a str),
    Player,
    Activator,
    Sender,
}

impl<'a> Form<'a> {
    pub(crate) const WORDS: [(&'static str, Form<'static>); 4] = [
        ("!activator", Form::Activator),
        ("!caller", Form::Activator),
        ("!player", Form::Player),
        ("!self", Form::Sender),
    ];

    #[inline(always)]
    pub(crate) fn parse(text: &'a str) -> Result<Self, Mismatch> {
        let ends = [text.as_bytes().first(), text.as_bytes().last()];
        // Every call by text comes here, and `trim` decodes even where there is nothing to cut.
        let is_trim = ends.iter().all(|end| end.is_some_and(u8::is_ascii_graphic));
        let text = if is_trim { text } else { text.trim() };
        Ok(match text.as_bytes().first() {
            None => Self::Nobody,
            Some(b'@') => Self::Group(text),
            Some(b'/') => Self::Path(text),
            Some(b'!') => {
                let known = Self::WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
                known.ok_or_else(|| Mismatch::new("one of !activator, !caller, !player, !self"))?.1
            }
            Some(_) => Self::Name(text),
        })
    }
}

/// Advice for a target that matches nothing, if it has a `*` that is taken as a letter.
pub(crate) fn stray_star(target: &str) -> Option<String> {
    let target = target.trim();
    let stem = target.strip_suffix('*').filter(|_| !target.starts_with('/')).unwrap_or(target);
    stem.contains('*').then(|| "a `*` works only at the end of a name".into())
}
