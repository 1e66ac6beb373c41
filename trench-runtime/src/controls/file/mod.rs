//! Bindings as TOML.

mod comments;
mod document;
mod read;
mod setup;
mod source;
mod write;

use std::fs::File;
use std::io::Read as _;
use std::path::Path;

use trench_level::Error;

use super::Bindings;

impl Bindings {
    /// The size of the largest file that is read, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;
    /// How many contexts and mappings a file may hold, counted together.
    pub const MAX_TABLES: usize = 4096;
    /// How many items each list of a mapping may hold in a file.
    pub const MAX_LIST: usize = 64;

    /// Reads bindings from TOML.
    ///
    /// ```
    /// # use trench_runtime::controls::Bindings;
    /// let text = "[[context]]\nname = 'menu'\nmapping = [{ action = 'close', button = 'Esc' }]";
    /// let error = Bindings::parse(text).unwrap_err();
    /// assert_eq!(error.to_string(), "line 3: there is no button `Esc`; did you mean `Escape`?");
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake, with its line.
    pub fn parse(text: &str) -> Result<Self, Error> {
        check_size(text.len())?;
        read::bindings(text.trim_start_matches('\u{feff}'))
    }

    /// Reads a TOML file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or as [`parse`](Self::parse).
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read = |file: File| file.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        match File::open(&path).and_then(read) {
            Ok(_) => Self::read_bytes(&bytes, path),
            Err(why) => {
                Err(in_file(Error::unreadable(format!("cannot read the file: {why}")), path))
            }
        }
    }

    /// Reads a file's bytes. `path` is for messages, and is not opened.
    ///
    /// # Errors
    ///
    /// If they are not text, or as [`parse`](Self::parse).
    pub fn read_bytes(bytes: &[u8], path: impl AsRef<Path>) -> Result<Self, Error> {
        let read = check_size(bytes.len()).and_then(|()| match trench_level::decode(bytes) {
            (text, None) if !text.contains('\0') => Self::parse(&text),
            (_, finding) => {
                let line = finding.map_or(0, |finding| finding.line);
                Err(Error::broken(line, "the file is not UTF-8").help("save it as UTF-8"))
            }
        });
        match read {
            Ok(read) => Ok(Self { file: Some(path.as_ref().display().to_string().into()), ..read }),
            Err(error) => Err(in_file(error, path)),
        }
    }
}

fn check_size(size: usize) -> Result<(), Error> {
    if size > Bindings::MAX_BYTES {
        let limit = Bindings::MAX_BYTES >> 20;
        return Err(Error::unreadable(format!(
            "the file is over {limit} MiB, the limit for bindings"
        )));
    }
    Ok(())
}

fn in_file(mut error: Error, path: impl AsRef<Path>) -> Error {
    error.file = Some(path.as_ref().display().to_string());
    error
}
