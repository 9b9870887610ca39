//! Cuts the least positions of one depth into units of about equal work.
//!
//! A unit is a range of rows. Classes are very uneven, so the cuts are the quantiles of a seeded
//! sample. Most of the work goes into rows that symmetry rules out late, and those are not spread as
//! the least rows are, so the sample has them too. Stored runs depend on every step of this.

use cardinal_core::{Stop, Stopped};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rayon::prelude::*;

use super::words::{Ending, Words};
use crate::count::rows::{Comparison, Images, Layout};

/// With so many words for each, chance alone changes a unit's size by about a quarter.
const DRAWS_PER_UNIT: usize = 16;
/// The sample has about so many rows for each that is least, and at most twice that.
const ROWS_PER_DRAW: usize = 4;
const MOST_ROWS_PER_UNIT: usize = 2 * ROWS_PER_DRAW * DRAWS_PER_UNIT;
/// The draws of so many units show how long a row must hold out to be in the sample.
const TRIAL_UNITS: usize = 16;

/// The rows from `low` on that are before `high`. Each bound is the start of a row.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub low: &'a [u8],
    pub high: Option<&'a [u8]>,
}

impl Span<'_> {
    pub fn is_unbounded(self) -> bool {
        self.low.is_empty() && self.high.is_none()
    }

    /// The span of what follows `value`, among the rows of this one that begin with it.
    pub fn after(self, value: u8) -> Option<Self> {
        let low = match self.low {
            [first, ..] if value < *first => return None,
            [first, rest @ ..] if value == *first => rest,
            _ => &[],
        };
        let high = match self.high {
            Some([first, rest @ ..]) if value == *first && !rest.is_empty() => Some(rest),
            Some([first, ..]) if value >= *first => return None,
            _ => None,
        };
        Some(Self { low, high })
    }
}

/// Where each unit begins.
#[derive(serde::Serialize)]
pub(super) struct Cuts(Vec<Vec<u8>>);

impl Cuts {
    /// The most bytes that finding them takes.
    pub fn memory(layout: &Layout, units: usize) -> f64 {
        const BYTES_OF_A_LIST: usize = 48;
        (units * (MOST_ROWS_PER_UNIT + 1) * (layout.slots() + BYTES_OF_A_LIST)) as f64
    }

    pub fn new(
        layout: &Layout,
        words: &Words,
        images: &Images,
        depth: usize,
        units: usize,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        if units == 1 {
            return Ok(Self(vec![vec![]]));
        }
        let sampler = Sampler {
            layout,
            words,
            images,
            completions: words.completions(depth, Ending::Within),
        };
        let least_slots = sampler.slots_to_survive(units.min(TRIAL_UNITS));
        let survivors = |seed| {
            let mut rows = vec![];
            sampler.draw(seed, |row, slots| {
                if slots >= least_slots && rows.len() < MOST_ROWS_PER_UNIT {
                    rows.push(row.to_vec());
                }
            });
            stop.check().map(|()| rows)
        };
        let sample: Vec<_> = (0..units).into_par_iter().map(survivors).collect::<Result<_, _>>()?;
        let mut sample: Vec<_> = sample.into_iter().flatten().collect();
        sample.par_sort_unstable();
        // As short as will part it from the row before, since a unit must follow a cut to its end.
        let cut = |unit: usize| {
            let place = unit * sample.len() / units;
            let row = &sample[place];
            let shared = row.iter().zip(&sample[place - 1]).take_while(|(a, b)| a == b).count();
            row[..row.len().min(shared + 1)].to_vec()
        };
        Ok(Self([vec![]].into_iter().chain((1..units).map(cut)).collect()))
    }

    pub fn span(&self, unit: usize) -> Span<'_> {
        Span { low: &self.0[unit], high: self.0.get(unit + 1).map(Vec::as_slice) }
    }
}

struct Sampler<'a> {
    layout: &'a Layout,
    words: &'a Words,
    images: &'a Images,
    completions: Vec<Vec<f64>>,
}

impl Sampler<'_> {
    /// Shows `visit` each image of one unit's random positions, and how many of its slots can be
    /// known without ruling it out.
    fn draw(&self, seed: usize, mut visit: impl FnMut(&[u8], usize)) {
        let Self { layout, words, images, completions } = self;
        let mut random = ChaCha8Rng::seed_from_u64(seed as u64);
        let mut comparisons = [Comparison::default(), Comparison::default()];
        for _ in 0..DRAWS_PER_UNIT {
            let mut row = layout.positions.solved.clone();
            let mut before = row.clone();
            for step in words.draw(completions, &mut random) {
                std::mem::swap(&mut row, &mut before);
                layout.positions.apply(&layout.moves[step], &before, &mut row);
            }
            images.for_each(&row, |image| {
                comparisons[0].ties.clear();
                let is_open = |&known: &usize| {
                    let [old, new] = &mut comparisons;
                    let is_open = images.advance(&image[..known], &old.ties, new);
                    std::mem::swap(old, new);
                    is_open
                };
                visit(image, (1..=image.len()).take_while(is_open).count());
            });
        }
    }

    /// The fewest slots that leave no more rows than the sample wants. A least row survives them all.
    fn slots_to_survive(&self, seeds: usize) -> usize {
        let mut survived = vec![];
        (0..seeds).for_each(|seed| self.draw(seed, |_, slots| survived.push(slots)));
        survived.sort_unstable();
        let too_many = survived.iter().nth_back(seeds * DRAWS_PER_UNIT * ROWS_PER_DRAW);
        too_many.map_or(0, |slots| self.layout.slots().min(slots + 1))
    }
}
