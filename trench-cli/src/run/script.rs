//! A script: one command a line, after its time in seconds.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use trench_runtime::controls::Input;
use trench_runtime::level::{self, Error};
use trench_runtime::{Target, Vec2};

use super::words::{Words, number};
use crate::text::{cut, suggestion};

/// Each command, and what follows it.
const COMMANDS: [(&str, &str); 11] = [
    ("fire", "TARGET INPUT [PARAMETER]"),
    ("emit", "TARGET OUTPUT"),
    ("expect", "TARGET PROPERTY VALUE"),
    ("push", "CONTEXT"),
    ("pop", "[CONTEXT]"),
    ("press", "BUTTON"),
    ("release", "BUTTON"),
    ("axis", "AXIS POSITION"),
    ("motion", "X Y"),
    ("cursor", "X Y"),
    ("blur", ""),
];

/// The commands of a script, in the order of their times.
#[derive(Debug, Default)]
pub struct Script {
    pub(super) steps: Vec<Step>,
}

#[derive(Debug)]
pub(super) struct Step {
    pub(super) time: Duration,
    /// It is 0 for a command from the command line.
    pub(super) line: u32,
    pub(super) command: Command,
}

#[derive(Debug)]
pub(super) enum Command {
    Fire { target: Target, input: String, parameter: String },
    Emit { target: Target, output: String },
    Expect { target: Target, property: String, value: String },
    Push(String),
    Pop(Option<String>),
    Device(Input),
}

impl Script {
    /// The size of the largest script, in bytes.
    pub const MAX_BYTES: usize = 16 << 20;
    /// The latest time of a command, and the longest run.
    pub const MAX_TIME: Duration = Duration::from_secs(24 * 60 * 60);

    /// Reads a script's bytes.
    ///
    /// # Errors
    ///
    /// The first mistake, with its line.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > Self::MAX_BYTES {
            let limit = Self::MAX_BYTES >> 20;
            return Err(mistake(
                0,
                format!("the file is over {limit} MiB, the limit for a script"),
            ));
        }
        let (text, finding) = level::decode(bytes);
        if finding.is_some() || text.contains('\0') {
            let line = finding.map_or(0, |finding| finding.line);
            return Err(mistake(line, "the file is not UTF-8").help("save it as UTF-8"));
        }
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let mut steps = Vec::new();
        for (line, text) in (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}').trim()))
        {
            if !text.is_empty() && !text.starts_with('#') {
                steps.push(Step::parse(text, line).map_err(|message| mistake(line, message))?);
            }
        }
        steps.sort_by_key(|step| step.time);
        Ok(Self { steps })
    }

    /// Reads a file, and refuses it if `accept` refuses a step.
    pub(super) fn read(
        path: &Path,
        mut accept: impl FnMut(&Step) -> Result<(), String>,
    ) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read = |file: File| file.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        let script = match File::open(path).and_then(read) {
            Ok(_) => Self::parse(&bytes),
            Err(error) => Err(mistake(0, format!("cannot read the file: {error}"))),
        };
        let script = script.and_then(|script| {
            let accept = |step: &Step| accept(step).map_err(|why| mistake(step.line, why));
            script.steps.iter().try_for_each(accept).map(|()| script)
        });
        script.map_err(|mut error| {
            error.file = Some(path.display().to_string());
            error
        })
    }
}

/// A script is part of the call, so a mistake in one is no finding about the level.
fn mistake(line: u32, message: impl Into<String>) -> Error {
    let mut error = Error::unreadable(message);
    error.line = line;
    error
}

/// Reads a time.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let time = Duration::try_from_secs_f64(number(text.trim())?).ok();
    time.filter(|&time| time <= Script::MAX_TIME).ok_or_else(|| {
        format!("'{}' is not from 0 to {} seconds", cut(text, 60), Script::MAX_TIME.as_secs())
    })
}

impl Step {
    fn parse(text: &str, line: u32) -> Result<Self, String> {
        let mut words = Words::new(text);
        let time = seconds(words.next()?.unwrap_or_default())
            .map_err(|message| format!("a line opens with its time: {message}"))?;
        let name = words.next()?.ok_or("a command must follow the time")?;
        Ok(Self { time, line, command: Command::parse(name, words.rest())? })
    }
}

impl Command {
    pub(super) fn parse(name: &str, arguments: &str) -> Result<Self, String> {
        let known = COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let &(name, usage) = known.ok_or_else(|| {
            let help = suggestion(name, COMMANDS.map(|(known, _)| known));
            format!("there is no command '{}'{help}", cut(name, 60))
        })?;
        let usage = || format!("write `{}`", [name, usage].join(" ").trim_end());
        let mut words = Words::new(arguments);
        let mut word = || words.next()?.ok_or_else(|| format!("a word is missing; {}", usage()));
        let command = match name {
            "fire" => {
                let (target, input) = (target(word()?)?, word()?.into());
                return Ok(Self::Fire { target, input, parameter: words.rest().into() });
            }
            "expect" => {
                let (target, property) = (target(word()?)?, word()?.into());
                return Ok(Self::Expect { target, property, value: words.rest().into() });
            }
            "emit" => Self::Emit { target: target(word()?)?, output: word()?.into() },
            "push" => Self::Push(word()?.into()),
            "pop" => Self::Pop(words.next()?.map(Into::into)),
            "press" => Self::Device(Input::Press(named(word()?)?)),
            "release" => Self::Device(Input::Release(named(word()?)?)),
            "axis" => Self::Device(Input::Axis(named(word()?)?, position(word()?)?)),
            "motion" => Self::Device(Input::Motion(Vec2::new(real(word()?)?, real(word()?)?))),
            "cursor" => Self::Device(Input::Cursor(Vec2::new(real(word()?)?, real(word()?)?))),
            _ => Self::Device(Input::Blur),
        };
        match words.next()? {
            Some(extra) => Err(format!("'{}' is one word too many; {}", cut(extra, 60), usage())),
            None => Ok(command),
        }
    }
}

fn target(text: &str) -> Result<Target, String> {
    text.parse().map_err(|mismatch| format!("'{}' is not a target: {mismatch}", cut(text, 60)))
}

fn named<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|unknown: T::Err| unknown.to_string())
}

fn real(text: &str) -> Result<f32, String> {
    let real = Some(number(text)? as f32).filter(|real| real.is_finite());
    real.ok_or_else(|| format!("'{}' is too large", cut(text, 60)))
}

fn position(text: &str) -> Result<f32, String> {
    let position = Some(real(text)?).filter(|position| position.abs() <= 1.0);
    position.ok_or_else(|| format!("an axis goes from -1 to 1, and not to {}", cut(text, 60)))
}
