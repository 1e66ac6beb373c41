//! Words what went wrong, and passes each thing on once.

use std::hash::{BuildHasher, Hash};
use std::io::Write;
use std::sync::Arc;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use trench_level::{Code, Finding};

use super::{Callback, Stage, lock};
use crate::diagnostic::{did_you_mean, quoted};
use crate::plan::Problem;
use crate::target::stray_star;
use crate::{Diagnostic, NodeId};

/// After this many different diagnostics they are forgotten, and may be reported again.
const MAX_REMEMBERED: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Reporter {
    pub(crate) sink: Callback<dyn FnMut(Diagnostic) + Send>,
    seen: HashSet<u64>,
}

impl Reporter {
    pub(crate) fn report(&self, diagnostic: Diagnostic) {
        match &self.sink {
            Some(sink) => lock(sink)(diagnostic),
            // A closed pipe is no reason to stop a game.
            None => _ = writeln!(std::io::stderr(), "{diagnostic}"),
        }
    }

    pub(super) fn report_once(&mut self, diagnostic: Diagnostic) {
        if self.is_new((diagnostic.sender, diagnostic.receiver, &diagnostic.message)) {
            self.report(diagnostic);
        }
    }

    fn is_new(&mut self, key: impl Hash) -> bool {
        if self.seen.len() >= MAX_REMEMBERED {
            self.seen.clear();
        }
        self.seen.insert(FixedState::default().hash_one(key))
    }

    /// Each call from game code is its own event, to a game that has asked to hear of them.
    fn repeats(&self, sender: Option<NodeId>) -> bool {
        sender.is_none() && self.sink.is_some()
    }
}

impl Stage {
    /// A node's name for a message.
    pub(crate) fn describe(&self, node: NodeId) -> String {
        self.label(node).map_or_else(|| format!("node {node:?}"), str::to_owned)
    }

    pub(super) fn sender_label(&self, wire: u32) -> Option<&str> {
        let late = self.wires.origin(wire).late_sender.as_deref();
        late.or_else(|| self.label(self.wires.ends(wire).sender?))
    }

    /// Reports a mistake in what is being built.
    pub(crate) fn report_at(
        &self,
        mut finding: Finding,
        line: u32,
        sender: Option<NodeId>,
        file: Option<&Arc<str>>,
    ) {
        finding.line = line;
        self.reporter.report(Diagnostic { sender, ..Diagnostic::new(finding, file) });
    }

    /// Reports a call that could not be queued.
    #[cold]
    pub(crate) fn report_call(&mut self, finding: Finding, sender: Option<NodeId>) {
        let diagnostic = Diagnostic { sender, ..Diagnostic::new(finding, None) };
        if self.reporter.repeats(sender) {
            self.reporter.report(diagnostic);
        } else {
            self.reporter.report_once(diagnostic);
        }
    }

    /// Reports a wire's trouble, once for each code and cause. A repeat is not even worded.
    pub(super) fn report_wire(
        &mut self,
        wire: u32,
        receiver: Option<NodeId>,
        code: Code,
        cause: impl Hash,
        word: impl FnOnce(&Self) -> Finding,
    ) {
        let (action, origin, bound) =
            (self.action_of(wire), self.wires.origin(wire), *self.wires.ends(wire));
        let texts =
            (&origin.output, &origin.file, self.target_of(bound.aim), &action.input, &action.text);
        let key = FixedState::default().hash_one((bound.sender, bound.line, texts, code, cause));
        if (self.reporter.repeats(bound.sender) && code != Code::Overload)
            || self.reporter.is_new(key)
        {
            self.reporter.report(self.diagnostic(wire, receiver, word(self)));
        }
    }

    pub(crate) fn diagnostic(
        &self,
        wire: u32,
        receiver: Option<NodeId>,
        mut finding: Finding,
    ) -> Diagnostic {
        finding.line = self.wires.ends(wire).line;
        let diagnostic = Diagnostic::new(finding, self.wires.origin(wire).file.as_ref());
        Diagnostic { sender: self.wires.ends(wire).sender, receiver, ..diagnostic }
    }

    #[cold]
    pub(super) fn report_problem(&mut self, wire: u32, receiver: NodeId, problem: &Problem) {
        let class = self.slots.get(receiver).map(|slot| slot.class);
        self.report_wire(wire, Some(receiver), problem.code(), (class, problem.cause()), |stage| {
            problem.describe(&stage.describe(receiver), &stage.action_of(wire).input)
        });
    }

    #[cold]
    pub(super) fn report_no_target(&mut self, wire: u32) {
        self.report_wire(wire, None, Code::NoTarget, (), |stage| stage.no_target(wire));
    }

    /// As [`no_target`](Self::no_target), without the search for a suggestion.
    pub(crate) fn unmatched(&self, wire: u32) -> Finding {
        let target = quoted(&self.target_of(self.wires.ends(wire).aim));
        let input = quoted(self.action_of(wire).input.trim());
        Finding::new(
            Code::NoTarget,
            0,
            format!("{target} matches no node, so nothing gets {input}"),
        )
    }

    pub(crate) fn no_target(&self, wire: u32) -> Finding {
        let ends = self.wires.ends(wire);
        let (target, scope) = (self.target_of(ends.aim), ends.scope);
        let mut finding = self.unmatched(wire);
        let names = self.index.names_near(&target, scope);
        finding.help = match target.strip_suffix('*') {
            Some(prefix) => {
                let prefixes = names.filter_map(|name| name.get(..prefix.len()));
                trench_level::nearest(prefix, prefixes)
                    .map(|near| format!("did you mean '{near}*'?"))
            }
            None => did_you_mean(&target, names),
        };
        finding.help = stray_star(&target).or(finding.help);
        finding
    }

    /// A wire as `sender.output -> target.input`.
    pub(crate) fn describe_wire(&self, wire: u32) -> String {
        let sender = self.sender_label(wire).unwrap_or("the game");
        let output = self.wires.origin(wire).output.as_ref().map(|output| format!(".{output}"));
        let (target, input) =
            (self.target_of(self.wires.ends(wire).aim), &self.action_of(wire).input);
        let line = Some(self.wires.ends(wire).line)
            .filter(|&line| line != 0)
            .map(|line| format!(" (line {line})"));
        format!(
            "{sender}{} -> {target}.{input}{}",
            output.unwrap_or_default(),
            line.unwrap_or_default()
        )
    }

    /// The first few of some wires, for a message.
    pub(crate) fn describe_wires(&self, wires: &[u32]) -> String {
        let (named, rest) = wires.split_at(wires.len().min(8));
        let more = (!rest.is_empty()).then(|| format!("and {} more", rest.len()));
        named
            .iter()
            .map(|&wire| self.describe_wire(wire))
            .chain(more)
            .collect::<Vec<_>>()
            .join(", ")
    }
}
