//! Plans each connection for each class that it reaches.

use std::sync::{Arc, mpsc};

use foldhash::HashMap;
use trench_level::{Code, Connection, Finding, Severity};

use super::arguments::Rehearsal;
use super::loops::Loops;
use super::reach::{Reach, must_match};
use crate::diagnostic::{did_you_mean, quoted};
use crate::plan::Problem;
use crate::registry::{Class, ClassId, Member};
use crate::stage::Stage;
use crate::{Diagnostic, NodeId};

/// A suggestion takes far longer to find than a mistake, and nobody reads this many.
const MAX_SUGGESTIONS: usize = 500;

pub(super) struct Checker<'s> {
    pub(super) stage: &'s mut Stage,
    pub(super) reach: Reach,
    /// The property or output that a class's undeclared key may be a slip of.
    pub(super) near_keys: HashMap<(ClassId, String), Option<&'static str>>,
    file: Option<Arc<str>>,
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
        file: Option<Arc<str>>,
        reported: mpsc::Receiver<Diagnostic>,
    ) -> Self {
        let found: Vec<_> = reported.try_iter().collect();
        let knows_the_game = !stage.registry.classes().all(Class::is_standard)
            && found.iter().all(|diagnostic| diagnostic.code != Code::UnknownClass);
        let (reach, near_keys, loops, suggestions) = Default::default();
        Self { stage, reach, near_keys, file, reported, found, loops, knows_the_game, suggestions }
    }

    /// Checks a connection, and gives the code of what makes it fail.
    pub(super) fn connection(&mut self, sender: NodeId, connection: &Connection) -> Option<Code> {
        let first = self.found.len();
        match self.stage.connect(sender, connection, self.file.as_ref()) {
            Some(wire) => self.wire(wire, sender, connection),
            None => self.found.extend(self.reported.try_iter()),
        }
        let mut codes = self.found[first..].iter().map(|diagnostic| diagnostic.code);
        codes.find(|&code| code.severity() == Severity::Error || code == Code::NoTarget)
    }

    fn wire(&mut self, wire: u32, sender: NodeId, connection: &Connection) {
        let Connection { output, target, input, line, .. } = connection;
        let output = self.stage.class_of(sender).and_then(|class| class.output(output));
        let reached = self.reach.of(self.stage, target, sender);
        for receivers in reached.iter() {
            let receiver = receivers.nodes[0];
            let name = self.stage.describe(receiver);
            match self.rehearse(wire, output, receivers.class, Some(receiver), &name) {
                Ok((member, doubts)) => {
                    self.loops.add(self.stage, wire, output, member, receivers);
                    doubts.into_iter().for_each(|doubt| self.report(doubt, *line));
                }
                Err(problem) => self.report(problem.describe(&name, input), *line),
            }
        }
        if reached.is_empty() && must_match(target) {
            let mut finding = self.stage.unmatched(wire);
            if self.suggestions.len() < MAX_SUGGESTIONS {
                let suggestion = self.suggestions.entry(target.clone());
                suggestion.or_insert_with(|| self.stage.no_target(wire).help);
            }
            finding.help = self.suggestions.get(target).cloned().flatten();
            self.report(finding, *line);
        } else if reached.is_empty() && self.knows_the_game {
            self.for_any_class(wire, output, connection);
        }
    }

    /// The receiver is known only in play, so it is a mistake only if no class at all would do.
    fn for_any_class(
        &mut self,
        wire: u32,
        output: Option<&'static Member>,
        connection: &Connection,
    ) {
        let (input, registry) = (&connection.input, self.stage.registry);
        let answers = |class: &&Class| class.input(input).or(class.property(input)).is_some();
        let classes = registry.all().iter().filter(answers).map(|class| (class.id, class.name()));
        let mut first = None;
        for (class, name) in classes.chain([(ClassId::PLAIN, connection.target.trim())]) {
            match self.rehearse(wire, output, class, None, name) {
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
        output: Option<&'static Member>,
        class: ClassId,
        receiver: Option<NodeId>,
        name: &str,
    ) -> Result<(Option<&'static Member>, Vec<Finding>), Problem> {
        let bound = self.stage.wires[wire];
        let planned = Arc::clone(self.stage.plan(bound.action, class));
        let plan = Result::as_ref(&planned).map_err(Problem::clone)?;
        self.stage.index_lookups(&plan.sources, self.stage.wires.ends(wire).scope);
        let rehearsal = Rehearsal { stage: self.stage, wire, output, receiver, name };
        Ok((plan.member, rehearsal.run(plan)?))
    }

    pub(super) fn report(&mut self, mut finding: Finding, line: u32) {
        finding.line = line;
        self.found.push(Diagnostic::new(finding, self.file.as_ref()));
    }

    pub(super) fn finish(mut self) -> Vec<Diagnostic> {
        for finding in self.loops.findings(self.stage) {
            self.found.push(Diagnostic::new(finding, self.file.as_ref()));
        }
        for diagnostic in &mut self.found {
            // They are handles into a world that the caller never sees.
            (diagnostic.sender, diagnostic.receiver) = (None, None);
        }
        self.found.sort_by_key(|diagnostic| diagnostic.line);
        self.found
    }
}
