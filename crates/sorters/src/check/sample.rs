//! Checks a deck too large to exhaust, on structured and random starts.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::game::Player;
use super::{CheckError, Checker, Ending, Findings, Game, Score};
use crate::Card;

/// What a climb may spend on one deck size: two or three seconds of one thread.
const CLIMBED_MOVES: u64 = 400_000_000;

/// Which random starts to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// How many for each deck size. A few structured starts are added.
    pub starts: u64,
    /// The same seed gives the same starts.
    pub seed: u64,
}

/// What some games came to. Games are ordered by length first, and ties never depend on threads.
#[derive(Default)]
struct Games {
    failing: u64,
    total: u128,
    structured_total: u128,
    longest: Option<Game>,
    shortest_failure: Option<Game>,
}

impl Games {
    fn merged(self, other: Self) -> Self {
        Self {
            failing: self.failing + other.failing,
            total: self.total + other.total,
            structured_total: self.structured_total + other.structured_total,
            longest: self.longest.max(other.longest),
            shortest_failure: self.shortest_failure.into_iter().chain(other.shortest_failure).min(),
        }
    }
}

impl Checker<'_> {
    /// What the sample shows, and the shortest failure in it.
    pub(super) fn sample(
        &self,
        cards: Card,
        sample: Sample,
    ) -> Result<(Findings, Option<Game>), CheckError> {
        let mut shaped = self.structured_starts(cards);
        if self.climbs {
            (self.progress)(&format!("{cards} cards, climbing"), 0.0);
            shaped.push(self.climb(cards, sample.seed, CLIMBED_MOVES)?.start);
        }
        let structured = shaped.len() as u64;
        let starts = sample.starts.saturating_add(structured);
        let (stage, done) = (format!("{cards} cards, sampled"), AtomicU64::new(0));
        let play = |player: &mut Player, index: u64| -> Result<Games, CheckError> {
            let game = player.play(match index.checked_sub(structured) {
                Some(index) => self.random_start(cards, sample.seed, index),
                None => shaped[index as usize].clone(),
            })?;
            let done = done.fetch_add(1, Relaxed) + 1;
            if done % starts.div_ceil(1000) == 0 {
                (self.progress)(&stage, done as f64 / starts as f64);
            }
            if game.ending != Ending::Sorted {
                let shortest_failure = Some(player.shorten(game)?);
                return Ok(Games { failing: 1, shortest_failure, ..Games::default() });
            }
            let total = u128::from(game.moves);
            let structured_total = if index < structured { total } else { 0 };
            Ok(Games { total, structured_total, longest: Some(game), ..Games::default() })
        };
        let games = (0..starts).into_par_iter().map_init(|| Player::new(self, cards), play);
        let Games { failing, total, structured_total, longest, shortest_failure } =
            games.try_reduce(Games::default, |a, b| Ok(a.merged(b)))?;
        let score = (longest.filter(|_| failing == 0)).map(|game| Score {
            worst: game.moves,
            total,
            structured_total,
            worst_start: game.start,
        });
        Ok((
            Findings { cards, exhaustive: false, starts, structured, failing, score },
            shortest_failure,
        ))
    }
}
