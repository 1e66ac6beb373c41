//! The readers. Each fills a `Draft`, which holds the rules that they share.

mod brush;
mod draft;
mod error;
mod hammer;
mod json;
mod keys;
mod layers;
pub mod limits;
mod map;
mod quake;
mod scan;
mod sections;
pub(crate) mod text;
pub(crate) mod toml;
mod trenchdot;
mod vmf;
mod wire;

use std::fs::File;
use std::io::Read as _;
use std::path::Path;

pub use error::{Error, ErrorKind};
pub use text::decode;

use self::limits::{MAX_BYTES, SPLIT};
use crate::{Classes, Format, Level};

impl Level {
    /// Reads a level from text.
    ///
    /// ```
    /// use trench_level::{Format, Level};
    ///
    /// let level = Level::parse("[[entity]]\nclass = 'light'", Format::Toml)?;
    /// assert_eq!(level.entities[0].class, "light");
    /// # Ok::<(), trench_level::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text's structure is broken, or it is past a limit.
    pub fn parse(text: &str, format: Format) -> Result<Self, Error> {
        Reader::new().parse(text, format)
    }

    /// Reads a file in the format that its extension names.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, its structure is broken, or it is past a limit.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Reader::new().read(path)
    }
}

/// Reads levels with options, or from bytes.
///
/// ```
/// let bytes = b"[[entity]]\nclass = 'light'";
/// let level = trench_level::Reader::new().bounds(true).read_bytes(bytes, "hall.toml")?;
/// assert_eq!(level.file.as_deref(), Some("hall.toml"));
/// # Ok::<(), trench_level::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    bounds: bool,
}

impl Reader {
    /// The options of [`Level::read`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether brush entities get their [bounds](crate::Entity::bounds).
    #[must_use]
    pub fn bounds(mut self, bounds: bool) -> Self {
        self.bounds = bounds;
        self
    }

    /// Reads a level from text.
    ///
    /// # Errors
    ///
    /// As [`Level::parse`].
    pub fn parse(self, text: &str, format: Format) -> Result<Level, Error> {
        check_size(text.len() as u64)?;
        if text.bytes().take(2).any(|byte| byte == 0) {
            let message = "the file is binary, or UTF-16 with no byte-order mark";
            return Err(Error::unreadable(message).help("save it as UTF-8"));
        }
        let text = text.trim_start_matches('\u{feff}');
        let mut level = match format {
            Format::Toml => toml::read(text),
            Format::TrenchDot => trenchdot::read(text, self.bounds),
            Format::Vmf => vmf::read(text, self.bounds),
            Format::Map => map::read(text, self.bounds),
        }?;
        level.findings.sort_by_key(|finding| finding.line);
        Ok(level)
    }

    /// Reads a file in the format that its extension names.
    ///
    /// # Errors
    ///
    /// As [`Level::read`].
    pub fn read(self, path: impl AsRef<Path>) -> Result<Level, Error> {
        from_file(path.as_ref(), |format| self.decode(&load(path.as_ref())?, format))
    }

    /// Reads a file's bytes. `path` gives the format and the level's `file`, and is not opened.
    ///
    /// # Errors
    ///
    /// As [`Level::read`].
    pub fn read_bytes(self, bytes: &[u8], path: impl AsRef<Path>) -> Result<Level, Error> {
        from_file(path.as_ref(), |format| self.decode(bytes, format))
    }

    fn decode(self, bytes: &[u8], format: Format) -> Result<Level, Error> {
        if bytes.starts_with(b"\x89GTM") {
            return Err(Error::unreadable("this is TrenchDot's binary format")
                .help("`trenchdot --to-json` converts it"));
        }
        check_size(bytes.len() as u64)?;
        let (text, finding) = decode(bytes);
        let mut level = self.parse(&text, format)?;
        level.findings.splice(..0, finding);
        Ok(level)
    }
}

/// The second pass over a level that was read from `format`.
pub(crate) fn link(mut level: Level, format: Format, classes: &dyn Classes) -> Level {
    match format {
        Format::Vmf => hammer::link(&mut level, classes),
        Format::Map => quake::link(&mut level, classes),
        Format::Toml | Format::TrenchDot => {}
    }
    level.findings.sort_by_key(|finding| finding.line);
    Level { unlinked: None, ..level }
}

/// Runs `read` with the format of `path`, and names the file in whatever comes of it.
fn from_file(
    path: &Path,
    read: impl FnOnce(Format) -> Result<Level, Error>,
) -> Result<Level, Error> {
    let file = Some(path.display().to_string());
    let format = Format::of(path).ok_or_else(|| {
        let known = Format::EXTENSIONS.map(|(extension, _)| extension).join(", .");
        Error::unreadable("the extension names no level format").help(format!("use .{known}"))
    });
    match format.and_then(read) {
        Ok(level) => Ok(Level { file, ..level }),
        Err(error) => Err(Error { file, ..error }),
    }
}

fn load(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |error| Error::unreadable(format!("cannot read the file: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    check_size(size)?;
    // A pipe has no size, so the read is bounded too.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn check_size(size: u64) -> Result<(), Error> {
    if size > MAX_BYTES as u64 {
        let message = format!("the file is over {} MiB", MAX_BYTES >> 20);
        return Err(Error::unreadable(message).help(SPLIT));
    }
    Ok(())
}
