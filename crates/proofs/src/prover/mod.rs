//! Decides one policy, by turns of the finder and the refuter, the cheapest first.

mod family;
pub(crate) mod resort;

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::{Card, Cards, Ending, Family, Game, Move, Policy, Sight, Space, View};

use crate::certificate::{Certificate, FORMAT, Step, limits};
use crate::checker::Rejection;
use crate::finder::{Attempt, FULL_MEMORY};
use crate::refuter::{MOST_EXHAUSTED, Refuter};
use crate::words::Outline;

/// Decks up to this size take no time to speak of.
const CHEAP: Card = 8;

/// Why a policy was not decided at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The pictures would be too many.
    #[error("under exact sight a proof takes rules that mention cards up to {max}, and these mention {0}", max = limits::MENTIONED_CARD)]
    MentionsCard(Card),
    /// The checker did not accept what the finder found. That is a fault of the finder.
    #[error("the checker did not accept the proof that was found: {0}")]
    Rejected(Rejection),
}

/// Whether a policy sorts every deck from some size upward.
#[derive(Clone, Debug)]
pub enum Decision {
    /// It does, and the checker has accepted this certificate.
    Proved(Certificate, Outline),
    /// It fails in this game.
    Refuted {
        /// Played on real stacks.
        game: Game,
        /// Whether every smaller deck of the claim was followed from every start.
        least: bool,
    },
    /// Neither a proof nor a failure was found.
    Open(Doubt),
}

/// How far an open policy got.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Doubt {
    /// The largest deck that was followed from every start, if any was.
    pub exhausted_to: Option<Card>,
    /// The largest deck that was played at random, if any was.
    pub sampled_to: Option<Card>,
    /// How many steps ruled something out.
    pub steps: usize,
    /// How many cases they left.
    pub cases_left: usize,
    /// The only views that a loop can meet, and the move in each.
    pub views: Vec<(View, Move)>,
    /// A closed walk among the cases left, as pictures and moves. It need not be a real loop.
    pub walk: Vec<(String, Move)>,
}

impl Doubt {
    fn left_by(attempt: &Attempt) -> Self {
        Self {
            steps: attempt.steps().len(),
            cases_left: attempt.cases_left(),
            views: attempt.views_left().into_iter().collect(),
            walk: attempt.closed_walk(),
            ..Self::default()
        }
    }
}

/// Why the turns ended with neither a proof nor a failure.
enum Undecided {
    Open,
    Error(ProofError),
}

impl From<Stopped> for Undecided {
    fn from(_: Stopped) -> Self {
        Self::Open
    }
}

/// Decides whether policies sort every deck from some size upward.
///
/// ```
/// use cardinal_proofs::{Decision, Prover};
/// use cardinal_sorters::{Cards, Policy};
///
/// let chiba = Policy::built_in("chiba").unwrap();
/// assert!(matches!(Prover::new(Cards::only(3)?).decide(&chiba)?, Decision::Proved(..)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prover {
    from_cards: Card,
    /// Each deck from `from_cards` to this is known to be sorted from every start.
    pub(crate) sound_to: Card,
    /// A failure is shown to be the least if the decks below it have at most this many cards.
    pub(crate) exhaust_below_failure: Card,
    /// Off for a stored census whose method lacks that lens.
    pub(crate) tries_turns: bool,
    effort: u32,
    memory: u64,
    stop: Stop,
}

impl Prover {
    /// The greatest effort. Each takes several times as long as the one before.
    pub const MAX_EFFORT: u32 = 9;

    /// For the claim about every deck from the smallest of `cards` upward, at effort 3.
    pub fn new(cards: Cards) -> Self {
        Self {
            from_cards: cards.smallest(),
            sound_to: cards.smallest() - 1,
            exhaust_below_failure: MOST_EXHAUSTED,
            tries_turns: true,
            effort: 3,
            memory: FULL_MEMORY,
            stop: Stop::default(),
        }
    }

    /// Tries this hard. Effort is counted in steps, so a verdict is the same on any machine.
    #[must_use]
    pub fn with_effort(self, effort: u32) -> Self {
        Self { effort: effort.min(Self::MAX_EFFORT), ..self }
    }

    /// Keeps to `memory` bytes and obeys `stop`. Either may leave a policy open.
    #[must_use]
    pub fn within(self, memory: u64, stop: &Stop) -> Self {
        Self { memory, stop: stop.clone(), ..self }
    }

    /// Decides `policy`, under its own sight and limit on the middle.
    pub fn decide(&self, policy: &Policy) -> Result<Decision, ProofError> {
        let sight = policy.sight.unwrap_or(Sight::Exact);
        let mut refuter = self.refuter(policy);
        let mut attempt = None;
        match self.take_turns(policy, sight, &mut refuter, &mut attempt) {
            Ok(decision) => return Ok(decision),
            Err(Undecided::Error(error)) => return Err(error),
            Err(Undecided::Open) => {}
        }
        Ok(Decision::Open(Doubt {
            exhausted_to: Some(refuter.sound_to).filter(|&cards| cards >= self.from_cards),
            sampled_to: Some(refuter.sampled_to).filter(|&cards| cards > 0),
            ..attempt.as_ref().map(Doubt::left_by).unwrap_or_default()
        }))
    }

    fn refuter<'a>(&'a self, policy: &'a Policy) -> Refuter<'a> {
        let cards = Cards::only(self.from_cards).expect("it came from a range of decks");
        let space =
            Space { cards, sight: policy.sight.unwrap_or(Sight::Exact), middle: policy.middle };
        Refuter::new(policy, space, self.sound_to, &self.stop)
    }

    /// Leaves in `attempt` and `refuter` how far each got.
    fn take_turns<'a>(
        &'a self,
        policy: &Policy,
        sight: Sight,
        refuter: &mut Refuter,
        attempt: &mut Option<Attempt<'a>>,
    ) -> Result<Decision, Undecided> {
        if let Some(game) = refuter.exhaust(limits::LEAST_LARGE.into())? {
            return Ok(Decision::Refuted { game, least: true });
        }
        let mentioned = policy.named_cards().last().copied().unwrap_or(0);
        let obstacle = if sight == Sight::Exact && usize::from(mentioned) > limits::MENTIONED_CARD {
            Undecided::Error(ProofError::MentionsCard(mentioned))
        } else {
            *attempt = Attempt::new(
                &policy.clone().into(),
                sight,
                self.large_from(),
                self.memory,
                &self.stop,
            );
            Undecided::Open
        };
        let Some(attempt) = attempt else {
            return refuter.escape().map(|game| self.least_failure(game, refuter)).ok_or(obstacle);
        };

        for effort in 0..=self.effort {
            if let Some(steps) = self.find_proof(attempt, effort) {
                return self.certify(&policy.clone().into(), sight, steps);
            }
            self.stop.check()?;
            if let Some(game) = refute(refuter, effort)? {
                return Ok(self.least_failure(game, refuter));
            }
        }
        Err(Undecided::Open)
    }

    /// The finder's turn at one effort.
    fn find_proof(&self, attempt: &mut Attempt, effort: u32) -> Option<Vec<Step>> {
        match attempt.closes(effort) {
            true => Some(attempt.steps()),
            false => self.tries_turns.then(|| attempt.proof_by_turns(effort))?,
        }
    }

    fn large_from(&self) -> Card {
        self.from_cards.max(limits::LEAST_LARGE.into())
    }

    /// Nothing is proved until the checker has accepted it.
    fn certify(
        &self,
        family: &Family,
        sight: Sight,
        steps: Vec<Step>,
    ) -> Result<Decision, Undecided> {
        let certificate = Certificate {
            format: FORMAT,
            policy: family.clone().under(sight, family.first().middle).to_string(),
            from_cards: self.from_cards,
            large_from: self.large_from(),
            mirrored: false,
            given_small_decks: false,
            steps,
        };
        match certificate.verify(&self.stop) {
            Ok(outline) => Ok(Decision::Proved(certificate, outline)),
            Err(Rejection::Stopped(_)) => Err(Undecided::Open),
            // A proof past the checker's limits is no proof.
            Err(rejection) if rejection.is_for_a_limit() => Err(Undecided::Open),
            Err(rejection) => Err(Undecided::Error(ProofError::Rejected(rejection))),
        }
    }

    /// Follows the smaller decks from every start, if they are few enough, since one may fail too.
    fn least_failure(&self, game: Game, refuter: &mut Refuter) -> Decision {
        let game = self.earlier_loop(&game, refuter).ok().flatten().unwrap_or(game);
        let below = game.start.cards() - 1;
        let largest = if below <= self.exhaust_below_failure { below } else { CHEAP };
        let game = refuter.exhaust(largest).ok().flatten().unwrap_or(game);
        Decision::Refuted { least: game.start.cards() == refuter.sound_to + 1, game }
    }

    /// A policy that loops on a large deck mostly loops on smaller ones too, but from few starts. So
    /// those that are too large to follow from every start are played at length.
    fn earlier_loop(&self, game: &Game, refuter: &mut Refuter) -> Result<Option<Game>, Stopped> {
        const SIZES: Card = 16;
        const MOVES_PER_SIZE: u64 = 8_000_000;
        let below = game.start.cards() - 1;
        if below <= self.exhaust_below_failure || !matches!(game.ending, Ending::Loops { .. }) {
            return Ok(None);
        }
        match refuter.exhaust(CHEAP)? {
            None => refuter.play_at_random(SIZES.min(below - refuter.sound_to), MOVES_PER_SIZE),
            found => Ok(found),
        }
    }
}

/// The refuter's turn at one effort.
fn refute(refuter: &mut Refuter, effort: u32) -> Result<Option<Game>, Stopped> {
    // Most first failures lie just past the decks that were exhausted, and a loop there may have
    // 100,000 moves. So those sizes are played again, for longer.
    const NEAR_SIZES: Card = 8;
    const NEAR_FACTOR: u64 = 8;
    let (exhaust_to, sizes, moves_per_size) = match effort {
        0 => (6, 8, 5_000),
        1 => (7, 20, 20_000),
        2 => (8, 30, 150_000),
        more => (9, 40, 50_000 << (2 * (more - 2))),
    };
    if let Some(game) = refuter.exhaust(exhaust_to)? {
        return Ok(Some(game));
    }
    match refuter.play_at_random(sizes, moves_per_size)? {
        None if effort > 0 => refuter.play_at_random(NEAR_SIZES, NEAR_FACTOR * moves_per_size),
        found => Ok(found),
    }
}
