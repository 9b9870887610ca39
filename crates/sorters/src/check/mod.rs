//! Checks one policy: from every start of a small deck, or from a sample of a large one's.

mod board;
mod climb;
mod counterexample;
mod game;
mod reflex;
mod sample;
mod starts;
#[cfg(test)]
mod tests;
mod tree;

use cardinal_core::{Stop, Stopped};

pub use game::{Ending, Game, Step};
pub use sample::Sample;

use crate::{Card, Outcome, Policy, Simulator, Space, State};

/// The largest deck on which following every start is quicker than a climb.
const UNCLIMBED: Card = 9;

/// Why a check was not finished.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// Every start was asked for, of a deck past [`Checker::MAX_EXACT_CARDS`].
    #[error(
        "{0} cards have too many starts to follow them all; the limit is {max} cards",
        max = Checker::MAX_EXACT_CARDS
    )]
    TooManyCards(Card),
    /// A single game outlasted [`Checker::giving_up_after`].
    #[error("a game of {cards} cards has neither sorted nor looped after {moves} moves")]
    Undecided {
        /// The size of the deck.
        cards: Card,
        /// The limit.
        moves: u64,
    },
    /// The check was abandoned on request.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// How long a policy takes on the starts that were checked, when it sorts them all.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The most moves from one start.
    pub worst: u64,
    /// The moves from all the starts together.
    pub total: u128,
    /// The part of the total that comes from structured starts, which only a sample has.
    pub structured_total: u128,
    /// A start that takes the most moves.
    pub worst_start: State,
}

/// What a check found for one deck size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// The size of the deck.
    pub cards: Card,
    /// Whether every start was followed. If not, success is evidence and no proof.
    pub exhaustive: bool,
    /// How many starts were followed.
    pub starts: u64,
    /// How many of them were structured, not random.
    pub structured: u64,
    /// How many of them never reach the goal.
    pub failing: u64,
    /// Present when no start fails.
    pub score: Option<Score>,
}

/// What a check found for a whole space.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Each size, smallest first.
    pub by_cards: Vec<Findings>,
    /// The shortest game that fails, of those found at the smallest size that has one.
    pub counterexample: Option<Game>,
}

/// Plays a policy on the terms of a space. Its checks run on the current rayon pool.
///
/// ```
/// use cardinal_sorters::{Cards, Checker, Policy, Sight, Space};
///
/// let infeld = Policy::built_in("infeld").unwrap();
/// let space = Space { cards: Cards::default(), sight: Sight::Exact, middle: None };
/// let score = Checker::new(&infeld, space).every_start(3)?.score.unwrap();
/// assert_eq!((score.worst, score.total), (19, 602));
/// # Ok::<(), cardinal_sorters::CheckError>(())
/// ```
#[derive(Clone)]
pub struct Checker<'a> {
    policy: &'a Policy,
    space: Space,
    /// Those of the space, unless some were chosen.
    sizes: Option<&'a [Card]>,
    climbs: bool,
    max_moves: u64,
    stop: Stop,
    progress: &'a (dyn Fn(&str, f64) + Sync),
}

impl<'a> Checker<'a> {
    /// The largest deck of which every start can be followed: 43,589,145,600 of them.
    pub const MAX_EXACT_CARDS: Card = 12;

    /// A checker that never gives up and reports no progress.
    pub fn new(policy: &'a Policy, space: Space) -> Self {
        Self {
            policy,
            space,
            sizes: None,
            climbs: false,
            max_moves: u64::MAX,
            stop: Stop::default(),
            progress: &|_, _| {},
        }
    }

    /// Checks these sizes, in this order, in place of the space's range.
    #[must_use]
    pub fn on_sizes(self, sizes: &'a [Card]) -> Self {
        Self { sizes: Some(sizes), ..self }
    }

    /// Adds to each sample the start that [`Checker::climb`] finds, as one more structured start. A
    /// deck of up to nine cards is followed from every start instead, which takes less time.
    #[must_use]
    pub fn climbing(self) -> Self {
        Self { climbs: true, ..self }
    }

    /// Limits single games, which may take exponentially long. Following every start needs no limit.
    #[must_use]
    pub fn giving_up_after(self, max_moves: u64) -> Self {
        Self { max_moves, ..self }
    }

    /// Obeys `stop`, and tells `progress` what is being done and what share of that is finished.
    #[must_use]
    pub fn watched(self, stop: &Stop, progress: &'a (dyn Fn(&str, f64) + Sync)) -> Self {
        Self { stop: stop.clone(), progress, ..self }
    }

    /// Checks each size of the space: on `sample` if the deck has more starts than that, else on all.
    pub fn check(&self, sample: Option<Sample>) -> Result<Verdict, CheckError> {
        let mut verdict = Verdict { by_cards: vec![], counterexample: None };
        self.check_into(&mut verdict, sample)?;
        Ok(verdict)
    }

    /// Like [`Checker::check`], but a stop gives the sizes that were finished, and is no error. The
    /// last of them may then fail without a counterexample.
    pub fn check_until_stopped(&self, sample: Option<Sample>) -> Result<Verdict, CheckError> {
        let mut verdict = Verdict { by_cards: vec![], counterexample: None };
        match self.check_into(&mut verdict, sample) {
            Ok(()) | Err(CheckError::Stopped(_)) => Ok(verdict),
            Err(error) => Err(error),
        }
    }

    fn check_into(&self, verdict: &mut Verdict, sample: Option<Sample>) -> Result<(), CheckError> {
        let sizes = self.sizes.map_or_else(|| self.space.cards.sizes().collect(), Vec::from);
        if sample.is_none() {
            require_small(sizes.iter().copied().max().unwrap_or(0))?;
        }
        for cards in sizes {
            let all = starts::count(cards, self.space.middle);
            let (findings, failure) = match sample.filter(|_| !self.climbs || cards > UNCLIMBED) {
                Some(sample) if all.is_none_or(|all| all > sample.starts) => {
                    self.sample(cards, sample)?
                }
                _ => (self.every_start(cards)?, None),
            };
            let fails = findings.failing > 0;
            verdict.by_cards.push(findings);
            if fails && verdict.counterexample.is_none() {
                let failure = failure.map_or_else(|| self.shortest_failure(cards), Ok)?;
                verdict.counterexample = Some(failure);
            }
        }
        Ok(())
    }

    /// Follows every start of one deck size, which need not be in the space's range.
    pub fn every_start(&self, cards: Card) -> Result<Findings, CheckError> {
        let starts =
            starts::count(cards, self.space.middle).ok_or(CheckError::TooManyCards(cards))?;
        let tree = self.walk_back_from_goal(cards, starts)?;
        let (worst, worst_start) = (tree.deepest.0, tree.deepest.1.unpack());
        assert_eq!(self.replay(&worst_start), Outcome::Sorted(worst), "from {worst_start}");
        let score = Score { worst, total: tree.total_depth, structured_total: 0, worst_start };
        let failing = starts - tree.states;
        let score = (failing == 0).then_some(score);
        Ok(Findings { cards, exhaustive: true, starts, structured: 0, failing, score })
    }

    /// The plain simulator's word on one start.
    fn replay(&self, start: &State) -> Outcome {
        let Space { sight, middle, .. } = self.space;
        Simulator { policy: |view| self.policy.move_for(view), sight, middle }.play(start)
    }
}

impl Policy {
    /// The worst and total moves at the largest size of `space`. Nothing if a start of any size
    /// fails, or if the decks are too large to follow every start.
    pub fn score(&self, space: Space) -> Option<Score> {
        require_small(space.cards.largest()).ok()?;
        let checker = Checker::new(self, space);
        space
            .cards
            .sizes()
            .try_fold(None, |_, cards| checker.every_start(cards).ok()?.score.map(Some))?
    }
}

fn require_small(cards: Card) -> Result<(), CheckError> {
    if cards > Checker::MAX_EXACT_CARDS { Err(CheckError::TooManyCards(cards)) } else { Ok(()) }
}
