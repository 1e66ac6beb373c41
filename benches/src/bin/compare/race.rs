//! Runs contenders in turn on the same work, and checks that each got the same result.

use trench_benches::clock::{median, time};

/// One way to do a case's work.
pub struct Contender<'a> {
    name: &'static str,
    job: Box<dyn Job + 'a>,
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
        Self { name, job: Box::new((state, round, tally)) }
    }
}

/// What a contender took for one item of the work.
#[derive(Clone, Copy)]
pub struct Score {
    pub name: &'static str,
    pub nanos: f64,
}

/// The figures of one case.
pub struct Outcome {
    pub ours: Score,
    pub peer: Score,
    /// Shown beside them in the table.
    pub others: Vec<Score>,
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
            let Contender { name, job } = &mut contenders[index];
            assert_eq!(job.tally(), self.tally * turns.len() as i64, "{name} did other work");
            let nanos = median(turns[1..].iter().map(|turn| turn[index])) / self.items as f64;
            Score { name, nanos }
        })
    }
}

/// Sums values so that one in the wrong place changes the sum.
pub fn checksum(values: impl IntoIterator<Item = i64>) -> i64 {
    values.into_iter().zip(1..).map(|(value, weight)| value * weight).sum()
}
