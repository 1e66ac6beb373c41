//! A world that keeps its diagnostics, and the entities that most tests share.

use std::ops::{Deref, DerefMut};
use std::sync::mpsc::Receiver;

use trench_runtime::prelude::*;
use trench_runtime::{Code, Diagnostic};

use crate::host::{Game, Hosted, game};

pub(super) struct Rig {
    game: Game,
    diagnostics: Receiver<Diagnostic>,
}

impl Rig {
    pub(super) fn new() -> Self {
        let mut game = game();
        game.insert_data(Log::default());
        Self { diagnostics: game.watch_diagnostics(), game }
    }

    pub(super) fn probe(&mut self, name: &str) -> NodeId {
        self.spawn(probe(name))
    }

    /// Ticks, and gives what was logged since the last call.
    pub(super) fn run(&mut self, seconds: f64) -> Vec<String> {
        self.tick(Duration::from_secs_f64(seconds));
        std::mem::take(&mut self.data_mut::<Log>().unwrap().0)
    }

    /// Who hears a note that is fired at a target.
    pub(super) fn reached(&mut self, target: &str) -> Vec<String> {
        self.fire(target, "note", "");
        self.run(0.0)
    }

    pub(super) fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics.try_iter().collect()
    }

    pub(super) fn codes(&self) -> Vec<Code> {
        self.diagnostics().iter().map(|diagnostic| diagnostic.code).collect()
    }

    #[track_caller]
    pub(super) fn only_diagnostic(&self) -> Diagnostic {
        let [only] = self.diagnostics().try_into().unwrap();
        only
    }
}

impl Deref for Rig {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

/// A test must take every diagnostic that it causes.
impl Drop for Rig {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.diagnostics(), []);
        }
    }
}

#[derive(Default)]
struct Log(Vec<String>);

pub(super) fn log(ctx: &mut Ctx, line: impl Into<String>) {
    ctx.data_mut::<Log>().unwrap().0.push(line.into());
}

pub(super) const NOTHING: [&str; 0] = [];

pub(super) fn probe(name: &str) -> NewNode {
    NewNode::from(Probe::default()).targetname(name)
}

/// A connection of the output that [`Probe`] relays.
pub(super) fn wire(target: &str, input: &str) -> Connection {
    Connection::new("out", target, input)
}

#[entity]
#[derive(Default, Hosted)]
pub(super) struct Probe {
    #[property]
    pub(super) count: i64,
}

#[entity]
impl Probe {
    #[output]
    pub(super) fn out();

    #[output]
    pub(super) fn found(node: NodeId);

    /// Logs its own name, and the text if there is any.
    #[input]
    fn note(&self, ctx: &mut Ctx, text: &str) {
        let line = format!("{} {text}", ctx.label(ctx.node()));
        log(ctx, line.trim_end());
    }

    #[input]
    fn when(&self, ctx: &mut Ctx, text: &str) {
        let line = format!("{text} {:?}", ctx.time());
        log(ctx, line);
    }

    #[input]
    fn blame(&self, ctx: &mut Ctx) {
        let line = ctx.activator().map_or("nobody", |node| ctx.label(node)).to_owned();
        log(ctx, line);
    }

    #[input]
    fn add(&mut self, #[default(1)] amount: i64) {
        self.count += amount;
    }

    #[input]
    fn relay(&self, ctx: &mut Ctx) {
        ctx.emit(Self::out());
    }

    #[input]
    fn count_to(&mut self, ctx: &mut Ctx, limit: i64) {
        self.count += 1;
        if self.count < limit {
            ctx.emit(Self::out());
        }
    }

    #[input]
    fn cancel(&self, ctx: &mut Ctx) {
        ctx.cancel_pending();
    }
}
