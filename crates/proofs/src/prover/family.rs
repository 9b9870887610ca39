//! Decides a family: one proof for all its members, or a game that one of them loses.

use cardinal_sorters::{Family, Policy, Sight};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Decision, Doubt, ProofError, Prover, Undecided, refute};
use crate::certificate::limits;
use crate::checker::failing_start;
use crate::finder::Attempt;

/// So many members are drawn and played after each of the first efforts.
const MEMBERS_PLAYED: usize = 16;
const LAST_EFFORT_PLAYED: u32 = 2;

impl Prover {
    /// Decides whether every member of `family` sorts every deck. The policy is the member that
    /// fails, or else the first.
    ///
    /// A proof lets the family choose anew at each turn. So a family may stay open although each
    /// of its members has a proof.
    pub fn decide_family(&self, family: &Family) -> Result<(Policy, Decision), ProofError> {
        let first = family.first().clone();
        if family.is_single() {
            return self.decide(&first).map(|decision| (first, decision));
        }
        let sight = first.sight.unwrap_or(Sight::Exact);
        let mentioned = first.named_cards().last().copied().unwrap_or(0);
        if sight == Sight::Exact && usize::from(mentioned) > limits::MENTIONED_CARD {
            return Err(ProofError::MentionsCard(mentioned));
        }
        let mut small_decks = self.from_cards..self.large_from();
        let mut attempt = small_decks
            .all(|cards| failing_start(family, sight, cards).is_none())
            .then(|| Attempt::new(family, sight, self.large_from(), self.memory, &self.stop))
            .flatten();
        match self.try_members(family, sight, &mut attempt) {
            Ok(decided) => Ok(decided),
            Err(Undecided::Error(error)) => Err(error),
            Err(Undecided::Open) => Ok((
                first,
                Decision::Open(attempt.as_ref().map(Doubt::left_by).unwrap_or_default()),
            )),
        }
    }

    fn try_members(
        &self,
        family: &Family,
        sight: Sight,
        attempt: &mut Option<Attempt>,
    ) -> Result<(Policy, Decision), Undecided> {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        for effort in 0..=self.effort {
            if let Some(steps) = attempt.as_mut().and_then(|it| self.find_proof(it, effort)) {
                return Ok((family.first().clone(), self.certify(family, sight, steps)?));
            }
            self.stop.check()?;
            for _ in (0..MEMBERS_PLAYED).filter(|_| effort <= LAST_EFFORT_PLAYED) {
                let member =
                    family.member(|moves| *moves.choose(&mut random).expect("a rule has a move"));
                let game = refute(&mut self.refuter(&member), effort)?;
                if let Some(game) = game {
                    return Ok((member, Decision::Refuted { game, least: false }));
                }
            }
        }
        Err(Undecided::Open)
    }
}
