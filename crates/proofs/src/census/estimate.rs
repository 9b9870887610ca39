//! What a census would take, from a few seconds of its own work.

use cardinal_core::{Runner, Search, Stage, Stop, Stopped};
use cardinal_sorters::search::SearchError;
use cpu_time::ThreadTime;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Census;
use super::candidates::Candidates;
use crate::prover::resort::Resort;

/// CPU seconds for listing the candidates of random units, and as many again for deciding some.
const SECONDS: f64 = 2.5;
/// How many of the listed candidates are kept to be decided.
const MOST_KEPT: usize = 500;

/// An estimate of a whole census.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// CPU time.
    pub cpu_seconds: f64,
    /// The least bytes.
    pub memory: u64,
    /// How many policies there are to decide.
    pub candidates: f64,
    /// How many were decided to time them.
    pub timed: usize,
}

impl Census {
    /// Lists some seeded units, and decides a few of their policies.
    pub fn estimate(&self, runner: &Runner) -> Result<Forecast, SearchError> {
        runner.run_unsaved(self.candidates.memory().0, |session| Ok(self.forecast(session.stop())?))
    }

    fn forecast(&self, stop: &Stop) -> Result<Forecast, Stopped> {
        // Drawing a sample costs a count of the space, so the space itself is probed instead.
        let (source, draws) = match &self.candidates {
            Candidates::Sample { survivors, draws, .. } => (
                Candidates::All { survivors: survivors.clone(), paired: false },
                Some(*draws as f64),
            ),
            other => (other.clone(), None),
        };
        let prepared = source.prepare(stop)?;
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut units: Vec<usize> = (0..source.units()).collect();
        units.shuffle(&mut random);

        let (mut listed, mut met, mut policies) = (0, 0, 0.0);
        let mut kept = vec![];
        let clock = ThreadTime::now();
        for &index in units.iter().take_while(|_| clock.elapsed().as_secs_f64() < SECONDS) {
            source.each_of_unit(index, &prepared, stop, |candidate| {
                policies += 1.0 + f64::from(candidate.with_mirror);
                met += 1;
                // Each of those met so far is equally likely to be among the kept.
                match random.random_range(0..met) {
                    _ if kept.len() < MOST_KEPT => kept.push(candidate),
                    slot @ ..MOST_KEPT => kept[slot] = candidate,
                    _ => {}
                }
                Ok(())
            })?;
            listed += 1;
        }
        let scale = units.len() as f64 / f64::from(listed.max(1));
        let listing_seconds = clock.elapsed().as_secs_f64() * scale;

        kept.shuffle(&mut random);
        let mut timed = 0;
        let clock = ThreadTime::now();
        for candidate in kept.iter().take_while(|_| clock.elapsed().as_secs_f64() < SECONDS) {
            self.decide(candidate, &mut Resort::Untried, stop)?;
            timed += 1;
        }
        let seconds_each = clock.elapsed().as_secs_f64() / timed.max(1) as f64;
        Ok(Forecast {
            cpu_seconds: listing_seconds + seconds_each * draws.unwrap_or(met as f64 * scale),
            memory: self.stages().iter().map(Stage::least_memory).sum(),
            candidates: draws.unwrap_or(policies * scale),
            timed,
        })
    }
}
