use std::fmt;

use super::Save;
use super::envelope::VERSION;
use crate::diagnostic::quoted;

/// Why nothing was saved or restored. The world is as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The node to be saved is dead, or is no map.
    NotAMap,
    /// A class has fields with neither `#[save]` nor `#[save(skip)]`.
    Unmarked {
        /// The class.
        class: String,
        /// Its unmarked fields.
        fields: Vec<String>,
    },
    /// A field's value cannot be written, or cannot be read back as the field's type.
    Field {
        /// The targetname, else the node name, of the entity.
        node: String,
        /// Its class.
        class: String,
        /// The field.
        field: String,
        /// What went wrong.
        reason: String,
    },
    /// A pending delivery's values, or the game's own data, cannot be written and read back.
    Data {
        /// What went wrong.
        reason: String,
    },
    /// The save has a class that the game does not.
    UnknownClass {
        /// The class.
        class: String,
    },
    /// The save has a field that its class no longer does.
    UnknownField {
        /// The class.
        class: String,
        /// The field.
        field: String,
    },
    /// The bytes are not a save.
    NotASave,
    /// The bytes were changed or cut short.
    Damaged {
        /// What gave it away.
        reason: String,
    },
    /// A later version of trench wrote it.
    Newer {
        /// The version of its format.
        version: u32,
    },
    /// It is larger than [`Save::MAX_SIZE`].
    TooLarge,
}

impl SaveError {
    pub(crate) fn damaged(reason: impl Into<String>) -> Self {
        Self::Damaged { reason: reason.into() }
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAMap => f.write_str("the node to be saved is not a living map"),
            Self::Unmarked { class, fields } => write!(
                f,
                "the class {} cannot be saved: write `#[save]` or `#[save(skip)]` on `{}`",
                quoted(class),
                fields.join("`, `")
            ),
            Self::Field { node, class, field, reason } => {
                let [node, class, field] = [node, class, field].map(|name| quoted(name));
                let reason = reason.escape_debug();
                write!(f, "the field {field} of the {class} {node} does not fit a save: {reason}")
            }
            Self::Data { reason } => write!(f, "a value does not fit a save: {reason}"),
            Self::UnknownClass { class } => write!(
                f,
                "the save has the class {}, and the game does not; if it was renamed, make its \
                 old name an alias",
                quoted(class)
            ),
            Self::UnknownField { class, field } => write!(
                f,
                "the save has the field {}, and the class {} does not; see `Save::rename_field` \
                 and `Save::drop_field`",
                quoted(field),
                quoted(class)
            ),
            Self::NotASave => f.write_str("this is not a trench save"),
            Self::Damaged { reason } => write!(f, "the save is damaged: {}", reason.escape_debug()),
            Self::Newer { version } => write!(
                f,
                "the save is in format {version}, and this version of the game reads up to {VERSION}"
            ),
            Self::TooLarge => write!(f, "a save cannot be larger than {} bytes", Save::MAX_SIZE),
        }
    }
}

impl std::error::Error for SaveError {}
