//! Bounds the running time of each proved policy of a census, as a search on the core.

use std::collections::BTreeMap;

use cardinal_core::{Runner, Search, Stage, Stop, Stopped, Tally, Unit, UnitList, Worker};
use cardinal_sorters::Policy;
use cardinal_sorters::search::SearchError;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::pace::{Growth, Pace};
use crate::finder::FULL_MEMORY;
use crate::mirror::Mirror;
use crate::time::{Timer, space_of};

const MOST_UNITS: usize = 1024;

/// The running times of many policies that are known to sort.
#[derive(Clone, Debug)]
pub struct TimeCensus {
    /// Each with the number of policies that it stands for.
    policies: Vec<(Policy, u64)>,
    effort: u32,
    most_degree: u32,
}

/// What is known of one policy's running time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Profile {
    mean: Growth,
    worst_start: Growth,
    lower: Option<u32>,
    upper: Option<u32>,
}

/// How many policies have each profile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timings {
    counts: BTreeMap<Profile, u64>,
    /// A certificate that the checker did not accept.
    fault: Option<String>,
}

impl Timings {
    /// The measured classes of the mean and of the worst known start, the proved lower and upper
    /// degrees, and how many policies have just those.
    pub fn rows(&self) -> impl Iterator<Item = ([&'static str; 2], [Option<u32>; 2], u64)> {
        self.counts.iter().map(|(&Profile { mean, worst_start, lower, upper }, &count)| {
            ([mean.name(), worst_start.name()], [lower, upper], count)
        })
    }
}

impl Tally for Timings {
    fn merge(&mut self, other: &Self) {
        for (&profile, count) in &other.counts {
            *self.counts.entry(profile).or_default() += count;
        }
        self.fault = self.fault.take().max(other.fault.clone());
    }
}

impl TimeCensus {
    /// Of all the `policies`, or of a `sample` of so many different ones with that seed. No upper
    /// bound above `most_degree` is looked for.
    pub fn new(
        policies: &[Policy],
        sample: Option<(usize, u64)>,
        effort: u32,
        most_degree: u32,
    ) -> Self {
        let policies = match sample {
            Some((draws, seed)) => {
                let drawn = policies.choose_multiple(&mut ChaCha8Rng::seed_from_u64(seed), draws);
                drawn.map(|policy| (policy.clone(), 1)).collect()
            }
            None => paired(policies),
        };
        Self { policies, effort, most_degree }
    }

    /// Once they are final, the run directory gets `times.jsonl`, with each certificate.
    pub fn run(&self, runner: &mut Runner) -> Result<Timings, SearchError> {
        let timings = runner.run(self)?.remove(0).found;
        if let Some(fault) = timings.fault {
            return Err(SearchError::Inconsistent(fault));
        }
        if runner.summary().state != cardinal_core::State::Stopped {
            runner.join_attachments("times.jsonl", |_, lines, file| file.write_all(lines))?;
        }
        Ok(timings)
    }

    fn units(&self) -> usize {
        self.policies.len().clamp(1, MOST_UNITS)
    }

    /// Appends the policy's certificate to `lines`.
    fn time(
        &self,
        policy: &Policy,
        count: u64,
        lines: &mut Vec<u8>,
        stop: &Stop,
    ) -> Result<Timings, Stopped> {
        let mut timer = Timer::new(policy, self.effort, stop);
        let steepest = timer.add_lower_bound()?;
        let mean = Pace::measure(policy, space_of(policy), stop)?.growth;
        let class = |[before, after]: [u64; 2]| Growth::of_doubling(before, after);
        let worst_start = steepest.map_or(Growth::Exponential, class).max(mean);
        if worst_start <= Growth::of_degree(self.most_degree).min(Growth::Quartic) {
            timer.add_upper_bound(self.most_degree)?;
        }
        let mut profile = Profile { mean, worst_start, lower: None, upper: None };
        if let Some(certificate) = timer.certificate() {
            let checked = certificate.verify(stop);
            stop.check()?;
            match checked {
                Ok(times) => {
                    (profile.lower, profile.upper) = (times.lower_degree, times.upper_degree);
                    serde_json::to_writer(&mut *lines, &certificate).expect("its keys are text");
                    lines.push(b'\n');
                }
                Err(rejection) if rejection.is_for_a_limit() => {}
                Err(rejection) => {
                    let fault = format!("the checker refused a bound: {rejection}\n{policy}");
                    return Ok(Timings { fault: Some(fault), ..Timings::default() });
                }
            }
        }
        Ok(Timings { counts: [(profile, count)].into(), fault: None })
    }
}

impl Search for TimeCensus {
    /// A change to the timer changes tallies, and so needs a new stored method.
    const VERSION: u32 = 1;
    type Tally = Timings;
    type Tables = ();
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        vec![Stage { worker_memory: FULL_MEMORY, ..Stage::new("policies", self.units()) }]
    }

    fn describe_units(&self, list: &mut UnitList) {
        self.policies.iter().for_each(|(policy, count)| list.add(&(policy.to_string(), count)));
    }

    fn prepare(&self, _: usize, _: &Stop) -> Result<(), Stopped> {
        Ok(())
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<Timings, Stopped> {
        let mut tally = Timings::default();
        for (policy, count) in self.policies.iter().skip(unit.index).step_by(self.units()) {
            tally.merge(&self.time(policy, *count, &mut worker.attachment, worker.stop)?);
        }
        Ok(tally)
    }

    fn attaches(&self) -> bool {
        true
    }
}

/// A census lists a policy's mirror image just after it, and the two take the same time.
fn paired(policies: &[Policy]) -> Vec<(Policy, u64)> {
    let table = |policy: &Policy| policy.table(space_of(policy));
    let mut paired: Vec<(Policy, u64)> = vec![];
    for policy in policies {
        match paired.last_mut() {
            Some((last, count @ 1))
                if policy.middle.is_none() && table(last).mirror() == table(policy) =>
            {
                *count = 2;
            }
            _ => paired.push((policy.clone(), 1)),
        }
    }
    paired
}
