//! Runs contenders in turn on the same work, and checks that each got the same result.

use trench_benches::clock::{median, time};

/// One way to do a case's work.
pub struct Contender<'a> {
    name: &'static str,
    job: Box<dyn Job + 'a>,
    has_result: bool,
}

trait Job {
    fn round(&mut self);
    fn tally(&mut self) -> i64;
}

impl<S, R: FnMut(&mut S), T: FnMut(&mut S) -> i64> Job for (S, R, T) {
    fn round(&mut self) {
        self.1(&mut self.0);
    }

    fn tally(&mut self) -> i64 {
        self.2(&mut self.0)
    }
}

impl<'a> Contender<'a> {
    /// `round` does the work once, and is timed. `tally` sums up what all rounds have done.
    pub fn new<S: 'a>(
        name: &'static str,
        state: S,
        round: impl FnMut(&mut S) + 'a,
        tally: impl FnMut(&mut S) -> i64 + 'a,
    ) -> Self {
        Self { name, job: Box::new((state, round, tally)), has_result: true }
    }

    /// What the others cost before they do any of the work.
    #[cfg(feature = "app")]
    pub fn baseline(name: &'static str, mut round: impl FnMut() + 'a) -> Self {
        Self { has_result: false, ..Self::new(name, (), move |()| round(), |()| 0) }
    }
}

/// What a contender took for one item of the work.
#[derive(Clone, Copy)]
pub struct Score {
    pub name: &'static str,
    pub nanos: f64,
}

/// The figures of one form of a case. Of several, the worst counts.
pub struct Outcome {
    pub ours: Score,
    pub peer: Score,
    /// Shown beside them in the table.
    pub others: Vec<Score>,
}

impl Outcome {
    pub fn new(ours: Score, peer: Score) -> Self {
        Self { ours, peer, others: Vec::new() }
    }

    pub fn beside(self, others: impl Into<Vec<Score>>) -> Self {
        Self { others: others.into(), ..self }
    }

    /// How many times faster trench is.
    pub fn ratio(&self) -> f64 {
        self.peer.nanos / self.ours.nanos
    }
}

/// The size of a case's work.
#[derive(Clone, Copy)]
pub struct Race {
    /// How many timed rounds each contender gets, after one to warm up.
    pub rounds: usize,
    /// How many items a round has.
    pub items: usize,
    /// What each round must add to a contender's tally.
    pub tally: i64,
}

impl Race {
    /// Gives each contender's median. They take turns, so that a slow spell hits all alike.
    pub fn run<const N: usize>(self, mut contenders: [Contender<'_>; N]) -> [Score; N] {
        let turn = |_| contenders.each_mut().map(|one| time(|| one.job.round()));
        let turns: Vec<_> = (0..=self.rounds).map(turn).collect();
        std::array::from_fn(|index| {
            let Contender { name, job, has_result } = &mut contenders[index];
            if *has_result {
                assert_eq!(job.tally(), self.tally * turns.len() as i64, "{name} did other work");
            }
            let nanos = median(turns[1..].iter().map(|turn| turn[index])) / self.items as f64;
            Score { name, nanos }
        })
    }
}

/// Sums values so that one in the wrong place changes the sum.
pub fn checksum(values: impl IntoIterator<Item = i64>) -> i64 {
    values.into_iter().zip(1..).map(|(value, weight)| value * weight).sum()
}
