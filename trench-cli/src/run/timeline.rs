//! Prints what happens, as it happens.

use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Serialize;
use trench_runtime::controls::Action;
use trench_runtime::{Code, Delivery, Diagnostic, Severity, Value, Via, World};

use crate::args::Format;
use crate::failure::Tally;
use crate::json;
use crate::mistake::Mistake;
use crate::text::{BOLD, DIM, plain, show};

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Event<'a> {
    Input {
        time: f64,
        from: Option<&'a str>,
        output: Option<&'a str>,
        to: &'a str,
        input: &'a str,
        via: &'a str,
        args: Vec<serde_json::Value>,
    },
    Action {
        time: f64,
        context: Option<&'a str>,
        action: &'a str,
        value: serde_json::Value,
    },
}

/// A timeline that the world's observers write to as well.
#[derive(Clone)]
pub(super) struct Shared(Arc<Mutex<Timeline>>);

impl Shared {
    pub(super) fn observing(world: &mut World, format: Format, script: Option<String>) -> Self {
        let (out, tally) = (crate::stdout(), Tally::default());
        let timeline = Timeline { out, format, tally, script, line: 0, failure: None };
        let shared = Self(Arc::new(Mutex::new(timeline)));
        let (deliveries, diagnostics) = (shared.clone(), shared.clone());
        world.on_delivery(move |delivery| deliveries.lock().delivery(delivery));
        world.on_diagnostic(move |diagnostic| diagnostics.lock().diagnostic(&diagnostic));
        shared
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Timeline> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Timeline {
    out: BufWriter<anstream::Stdout>,
    format: Format,
    pub(super) tally: Tally,
    script: Option<String>,
    /// The script's line that is being played, or 0.
    pub(super) line: u32,
    /// An observer cannot fail, so the error waits here until the tick is over.
    failure: Option<io::Error>,
}

impl Timeline {
    fn delivery(&mut self, delivery: &Delivery<'_>) {
        let &Delivery { time, from, output, to, input, via, args, .. } = delivery;
        if delivery.private {
            return;
        }
        let label = |node| delivery.label(node);
        if self.format == Format::Json {
            let args = args.iter().map(|value| json::value(value, &label)).collect();
            let (time, via) = (time.as_secs_f64(), via.name());
            return self.object(&Event::Input { time, from, output, to, input, via, args });
        }
        let cause = [from.unwrap_or("script")].into_iter().chain(output).collect::<Vec<_>>();
        let args = args.iter().map(|value| show(value, &label)).collect::<Vec<_>>().join(", ");
        let call = match via {
            Via::Property => format!("{input} = {args}"),
            _ if args.is_empty() => input.to_owned(),
            _ => format!("{input}({args})"),
        };
        let remark = if via == Via::StandIn { "  (stand-in)" } else { "" };
        self.row(time, &format!("{} -> ", cause.join(".")), &format!("{to}.{call}"), remark);
    }

    pub(super) fn action(&mut self, action: &Action) {
        let (time, context, name) = (action.time(), action.context(), action.name());
        if self.format == Format::Json {
            let value = json::value(&Value::Vector(action.value()), &|_| None);
            return self.object(&Event::Action {
                time: time.as_secs_f64(),
                context,
                action: name,
                value,
            });
        }
        let cause = format!("action {}.", context.unwrap_or_default());
        self.row(time, &cause, &format!("{name}({})", show(&action.carried(), &|_| None)), "");
    }

    pub(super) fn expectation_met(&mut self, time: Duration, claim: &str) {
        if self.format == Format::Text {
            self.row(time, "expect ", claim, "  (ok)");
        }
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        let is_scripts = diagnostic.sender.is_none() || diagnostic.code == Code::UnknownOutput;
        let is_loaded_class = diagnostic.code == Code::UnknownClass && diagnostic.file.is_some();
        if diagnostic.file.is_none() && is_scripts {
            self.complain(diagnostic.severity(), diagnostic.code.name(), diagnostic.text());
        } else if !is_loaded_class || self.format == Format::Json {
            self.mistake(&diagnostic.into());
        }
    }

    /// Reports a mistake of the command that is being played.
    pub(super) fn complain(&mut self, severity: Severity, code: &'static str, message: String) {
        let line = Some(self.line).filter(|&line| line != 0);
        let file = line.and(self.script.clone());
        self.mistake(&Mistake { severity, code, message, file, line });
    }

    pub(super) fn mistake(&mut self, mistake: &Mistake) {
        self.tally.add(mistake.severity);
        if self.format == Format::Json {
            return self.object(mistake);
        }
        self.aside(&mistake.to_string());
    }

    /// Says something that is no mistake, but would puzzle if it went unsaid.
    pub(super) fn note(&mut self, message: &str) {
        self.aside(&format!("{BOLD}note{BOLD:#}: {}", plain(message)));
    }

    /// Passes on what has been printed, and any failure to print.
    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.failure.take().map_or_else(|| self.out.flush(), Err)
    }

    /// Writes to standard error, in its turn if both streams go to one terminal.
    fn aside(&mut self, line: &str) {
        self.write(Write::flush);
        crate::tell(line);
    }

    fn row(&mut self, time: Duration, cause: &str, effect: &str, remark: &str) {
        let (time, cause, effect) = (time.as_secs_f64(), plain(cause), plain(effect));
        self.write(|out| {
            writeln!(
                out,
                "{DIM}{time:8.3}{DIM:#}  {cause}{BOLD}{effect}{BOLD:#}{DIM}{remark}{DIM:#}"
            )
        });
    }

    fn object(&mut self, object: &impl Serialize) {
        self.write(|out| json::line(out, object));
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<anstream::Stdout>) -> io::Result<()>) {
        if self.failure.is_none() {
            self.failure = write(&mut self.out).err();
        }
    }
}
