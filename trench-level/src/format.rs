use std::path::Path;

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// trench's own, for writing by hand.
    Toml,
    /// TrenchDot's JSON.
    TrenchDot,
    /// Hammer's.
    Vmf,
    /// TrenchBroom's, and that of the other Quake editors.
    Map,
}

impl Format {
    /// Each file extension, in lower case, and its format.
    pub const EXTENSIONS: [(&str, Self); 5] = [
        ("toml", Self::Toml),
        ("tdm", Self::TrenchDot),
        ("json", Self::TrenchDot),
        ("vmf", Self::Vmf),
        ("map", Self::Map),
    ];

    /// The format that a path's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?;
        let known = Self::EXTENSIONS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
        known.map(|&(_, format)| format)
    }
}
