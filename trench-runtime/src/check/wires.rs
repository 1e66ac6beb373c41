//! Plans each connection for each class that it reaches.

use std::sync::{Arc, mpsc};

use foldhash::HashMap;
use trench_level::{Code, Connection, Finding, Level, Severity};

use super::arguments::{Rehearsal, Signal, doubt};
use super::groups::Groups;
use super::loops::Loops;
use super::reach::{Reach, meaning, must_match};
use crate::diagnostic::{did_you_mean, quoted};
use crate::plan::Problem;
use crate::registry::{Class, ClassId, Member};
use crate::stage::Stage;
use crate::target::stray_star;
use crate::{Diagnostic, NodeId};

/// A suggestion takes far longer to find than a mistake, and nobody reads this many.
pub(super) const MAX_SUGGESTIONS: usize = 500;

pub(super) struct Checker<'s> {
    pub(super) stage: &'s mut Stage,
    pub(super) reach: Reach,
    pub(super) groups: Groups,
    /// The property or output that a class's undeclared key may be a slip of.
    pub(super) near_keys: HashMap<(ClassId, String), Option<&'static str>>,
    /// The one that is being checked.
    pub(super) file: Option<Arc<str>>,
    /// What the stage itself reports.
    reported: mpsc::Receiver<Diagnostic>,
    found: Vec<Diagnostic>,
    loops: Loops,
    /// Whether the registry has every class that a node could have.
    knows_the_game: bool,
    /// For each target that matches nothing.
    suggestions: HashMap<String, Option<String>>,
}

impl<'s> Checker<'s> {
    pub(super) fn new(
        stage: &'s mut Stage,
        level: &Level,
        reported: mpsc::Receiver<Diagnostic>,
    ) -> Self {
        let found: Vec<_> = reported.try_iter().collect();
        let knows_the_game = !stage.registry.classes().all(Class::is_standard)
            && found.iter().all(|diagnostic| diagnostic.code != Code::UnknownClass);
        let (reach, near_keys, loops, suggestions) = Default::default();
        let (file, groups) = (level.file.as_deref().map(Arc::from), Groups::new(level));
        Self {
            stage,
            reach,
            groups,
            near_keys,
            file,
            reported,
            found,
            loops,
            knows_the_game,
            suggestions,
        }
    }

    /// Checks a connection, and gives the code of what makes it fail.
    pub(super) fn connection(&mut self, sender: NodeId, connection: &Connection) -> Option<Code> {
        let first = self.found.len();
        let output = self.stage.class_of(sender).and_then(|class| class.output(&connection.output));
        let signal = output.map(|output| Signal { name: output.name(), values: &output.args });
        match self.stage.connect(sender, connection, self.file.as_ref()) {
            Some(wire) => self.wire(wire, sender, connection, output, signal),
            None => self.take_reported(),
        }
        let mut codes = self.found[first..].iter().map(|diagnostic| diagnostic.code);
        codes.find(|&code| code.severity() == Severity::Error || code == Code::NoTarget)
    }

    pub(super) fn take_reported(&mut self) {
        self.found.extend(self.reported.try_iter());
    }

    /// Only a wire from an `output` can be part of a loop.
    pub(super) fn wire(
        &mut self,
        wire: u32,
        sender: NodeId,
        connection: &Connection,
        output: Option<&'static Member>,
        signal: Option<Signal<'_>>,
    ) {
        let Connection { target, input, times, line, .. } = connection;
        if *times == 0 {
            let finding = doubt("this connection may fire 0 times, so it never does".into());
            self.report(finding.help("write -1 for always, or a count"), *line);
        }
        let reached = self.reach.of(self.stage, meaning(self.stage, wire, target), sender);
        for receivers in reached.iter() {
            let receiver = receivers.nodes[0];
            let name = self.stage.describe(receiver);
            match self.rehearse(wire, signal, receivers.class, Some(receiver), &name) {
                Ok((member, doubts)) => {
                    self.loops.add(self.stage, wire, output, member, receivers);
                    doubts.into_iter().for_each(|doubt| self.report(doubt, *line));
                }
                Err(problem) => self.report(problem.describe(&name, input), *line),
            }
        }
        if !reached.is_empty() {
            return;
        }
        if must_match(target) {
            let mut finding = self.stage.unmatched(wire);
            if self.suggestions.len() < MAX_SUGGESTIONS {
                let suggestion = self.suggestions.entry(target.clone());
                suggestion.or_insert_with(|| self.stage.no_target(wire).help);
            }
            finding.help = stray_star(target).or_else(|| self.suggestions.get(target)?.clone());
            self.report(finding, *line);
        } else if let Some(help) = self.groups.slip(target) {
            self.report(self.stage.unmatched(wire).help(help), *line);
        } else if self.knows_the_game {
            self.for_any_class(wire, signal, connection);
        }
    }

    /// The receiver is known only in play, so it is a mistake only if no class at all would do.
    fn for_any_class(&mut self, wire: u32, signal: Option<Signal<'_>>, connection: &Connection) {
        let (input, registry) = (&connection.input, self.stage.registry);
        let answers = |class: &&Class| class.input_or_property(input).is_some();
        let classes = registry.all().iter().filter(answers).map(|class| (class.id, class.name()));
        let mut first = None;
        for (class, name) in classes.chain([(ClassId::PLAIN, connection.target.trim())]) {
            match self.rehearse(wire, signal, class, None, name) {
                Ok(_) => return,
                Err(problem) => first.get_or_insert((problem, name)),
            };
        }
        let finding = first.map(|(problem, name)| match problem {
            Problem::NoInput { help } => {
                let message = format!("no class has the input {}", quoted(input.trim()));
                let mut finding = Finding::new(Code::UnknownInput, 0, message);
                let inputs = registry.classes().flat_map(|class| class.inputs.names());
                finding.help = help.or_else(|| did_you_mean(input, inputs));
                finding
            }
            problem => problem.describe(name, input),
        });
        finding.into_iter().for_each(|finding| self.report(finding, connection.line));
    }

    /// Does all of a delivery but the call. Gives what would be called, and any warnings.
    fn rehearse(
        &mut self,
        wire: u32,
        signal: Option<Signal<'_>>,
        class: ClassId,
        receiver: Option<NodeId>,
        name: &str,
    ) -> Result<(Option<&'static Member>, Vec<Finding>), Problem> {
        let bound = self.stage.wires[wire];
        let planned = Arc::clone(self.stage.plan(bound.action, class));
        let plan = Result::as_ref(&planned).map_err(Problem::clone)?;
        self.stage.index_lookups(&plan.sources, self.stage.wires.ends(wire).scope);
        let rehearsal = Rehearsal { stage: self.stage, wire, signal, receiver, name };
        Ok((plan.member, rehearsal.run(plan)?))
    }

    pub(super) fn report(&mut self, mut finding: Finding, line: u32) {
        finding.line = line;
        self.found.push(Diagnostic::new(finding, self.file.as_ref()));
    }

    /// Gives the mistakes of one file, after which another can be checked.
    pub(super) fn finish(&mut self) -> Vec<Diagnostic> {
        for finding in std::mem::take(&mut self.loops).findings(self.stage) {
            self.found.push(Diagnostic::new(finding, self.file.as_ref()));
        }
        for diagnostic in &mut self.found {
            // They are handles into a world that the caller never sees.
            (diagnostic.sender, diagnostic.receiver) = (None, None);
        }
        self.found.sort_by_key(|diagnostic| diagnostic.line);
        std::mem::take(&mut self.found)
    }
}
