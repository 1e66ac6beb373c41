//! `trench check`: finds mistakes without playing.

mod excerpt;
mod fold;
mod render;

use std::io::{self, Write};
use std::path::Path;

use trench_runtime::{Diagnostic, Level, Severity};

use self::excerpt::Source;
use crate::args::{Check, Format};
use crate::failure::{Failure, Outcome, Status, Tally, after_printing};
use crate::mistake::Mistake;
use crate::text::count;
use crate::{Game, json};

pub(crate) fn check(args: &Check, game: Game<'_>) -> Outcome {
    let (format, mut out) = (args.reporting.format, crate::stdout());
    let (mut tally, mut worst, mut printed) = (Tally::default(), Status::Success, Ok(()));
    // Every file is checked even if the output is closed, so that the status is always right.
    for path in &args.levels {
        match Level::read(path) {
            Ok(level) => {
                let mut found = game.wiring(&level).diagnostics;
                found.retain(|it| !args.allow.iter().any(|code| code == it.code.name()));
                found.iter().for_each(|diagnostic| tally.add(diagnostic.severity()));
                printed = printed.and_then(|()| print(&mut out, &found, path, format));
            }
            Err(error) => {
                tally.add(Severity::Error);
                if format == Format::Json {
                    printed = printed.and_then(|()| json::line(&mut out, &Mistake::from(&error)));
                    worst = worst.max(Failure::File(error).status());
                } else {
                    worst = worst.max(Failure::File(error).report());
                }
            }
        }
        printed = printed.and_then(|()| out.flush());
    }
    if format == Format::Text {
        let (errors, warnings) = (count(tally.errors, "error"), count(tally.warnings, "warning"));
        let levels = count(args.levels.len(), "level");
        printed = printed.and_then(|()| writeln!(out, "{levels} checked: {errors}, {warnings}"));
    }
    let status = worst.max(tally.status(args.reporting.deny_warnings));
    Ok(after_printing(status, printed.and_then(|()| out.flush())))
}

fn print(
    out: &mut impl Write,
    found: &[Diagnostic],
    path: &Path,
    format: Format,
) -> io::Result<()> {
    match format {
        Format::Json => found.iter().try_for_each(|it| json::line(out, &Mistake::from(it))),
        Format::Text if found.is_empty() => Ok(()),
        Format::Text => {
            let source = Source::read(path);
            let folds = fold::fold(found);
            folds.iter().try_for_each(|fold| writeln!(out, "{}\n", render::render(fold, &source)))
        }
    }
}
