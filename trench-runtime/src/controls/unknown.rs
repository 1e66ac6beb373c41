use std::fmt;

/// A name that nothing of its kind has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    noun: &'static str,
    name: String,
    nearest: Option<String>,
}

impl UnknownName {
    /// How many characters of the name a message quotes.
    const QUOTED: usize = 60;

    #[cold]
    pub(super) fn new<'a>(
        noun: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::meaning(noun, name, trench_level::nearest(name, known))
    }

    pub(super) fn meaning(noun: &'static str, name: &str, nearest: Option<&str>) -> Self {
        let name = name.chars().take(Self::QUOTED).collect();
        Self { noun, name, nearest: nearest.map(str::to_owned) }
    }

    /// The known name that was most likely meant, if one is close.
    pub fn nearest(&self) -> Option<&str> {
        self.nearest.as_deref()
    }

    pub(super) fn message(&self) -> String {
        format!("there is no {} `{}`", self.noun, self.name.escape_debug())
    }

    pub(super) fn help(&self) -> Option<String> {
        self.nearest().map(|nearest| format!("did you mean `{}`?", nearest.escape_debug()))
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

impl std::error::Error for UnknownName {}
