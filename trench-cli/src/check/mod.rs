//! `trench check`: finds mistakes without playing.

mod excerpt;
mod fold;
mod render;

use std::io::{self, Write};

use trench_runtime::check::Wiring;
use trench_runtime::controls::Bindings;
use trench_runtime::level::Error;
use trench_runtime::{Diagnostic, Level, Severity};

use self::excerpt::{Source, Starts};
use crate::args::{Check, Format};
use crate::failure::{Failure, Outcome, Status, Tally, after_printing};
use crate::mistake::Mistake;
use crate::text::count;
use crate::{Game, json};

pub(crate) fn check(args: &Check, game: Game<'_>) -> Outcome {
    let (tally, worst) = (Tally::default(), Status::Success);
    let mut report = Report { args, out: crate::stdout(), tally, worst, printed: Ok(()) };
    let read = args.bindings.as_ref().map(Bindings::read);
    let bindings = read.and_then(|read| report.readable(read)).unwrap_or_default();
    for path in &args.levels {
        let Some(level) = report.readable(Level::read(path).map_err(name_the_option)) else {
            continue;
        };
        let found = Wiring::with_bindings(game.world(), &level, &bindings).diagnostics;
        let (own, bound) =
            found.into_iter().partition(|it| it.file.as_deref() == level.file.as_deref());
        report.file(own, || Source::read(path, Starts::of_level(&level)));
        if let Some(path) = &args.bindings {
            report.file(bound, || Source::read(path, Starts::of_bindings(&bindings)));
        }
    }
    Ok(report.finish())
}

fn name_the_option(error: Error) -> Error {
    if error.message != "a level has no field `context`" {
        return error;
    }
    error.help("this looks like bindings, so give it with --bindings, beside a level")
}

/// Every file is checked even if the output is closed, so that the status is always right.
struct Report<'a> {
    args: &'a Check,
    out: Out,
    tally: Tally,
    worst: Status,
    printed: io::Result<()>,
}

type Out = io::BufWriter<anstream::Stdout>;

impl Report<'_> {
    fn readable<T>(&mut self, read: Result<T, Error>) -> Option<T> {
        read.map_err(|error| self.unreadable(error)).ok()
    }

    fn unreadable(&mut self, error: Error) {
        self.tally.add(Severity::Error);
        let status = if self.args.reporting.format == Format::Json {
            self.print(|out| json::line(out, &Mistake::from(&error)));
            Failure::File(error).status()
        } else {
            Failure::File(error).report()
        };
        self.worst = self.worst.max(status);
    }

    fn file(&mut self, mut found: Vec<Diagnostic>, source: impl FnOnce() -> Source) {
        found.retain(|it| !self.args.allow.iter().any(|code| code == it.code.name()));
        found.iter().for_each(|diagnostic| self.tally.add(diagnostic.severity()));
        let format = self.args.reporting.format;
        self.print(|out| match format {
            Format::Json => found.iter().try_for_each(|it| json::line(out, &Mistake::from(it))),
            Format::Text if found.is_empty() => Ok(()),
            Format::Text => {
                let (source, folds) = (source(), fold::fold(&found));
                folds.iter().try_for_each(|it| writeln!(out, "{}\n", render::render(it, &source)))
            }
        });
    }

    fn print(&mut self, write: impl FnOnce(&mut Out) -> io::Result<()>) {
        if self.printed.is_ok() {
            self.printed = write(&mut self.out).and_then(|()| self.out.flush());
        }
    }

    fn finish(mut self) -> Status {
        if self.args.reporting.format == Format::Text {
            let levels = count(self.args.levels.len(), "level");
            let Tally { errors, warnings } = self.tally;
            let (errors, warnings) = (count(errors, "error"), count(warnings, "warning"));
            self.print(|out| writeln!(out, "{levels} checked: {errors}, {warnings}"));
        }
        let status = self.worst.max(self.tally.status(self.args.reporting.deny_warnings));
        after_printing(status, self.printed)
    }
}
