//! Checks a formula for the games from one family of starts, by symbolic execution.
//!
//! The certificate gives the game as a plan of nested loops. Each loop is checked by induction: one
//! round, played with its counter as a variable, must turn the stacks of that round into those of the
//! next. The number of moves in a plan is then a polynomial, so a few of its values fix it.

use cardinal_core::Stop;
use cardinal_sorters::{Card, Policy, Stack};

use super::affine::Affine;
use super::stacks::{Doubt, Setting, Stacks};
use crate::checker::{Rejection, first_lens, within};
use crate::time::certificate::{Exact, Part, limits};
use crate::time::starts::Starts;

/// Accepts only if each deck of `from_cards` or more is sorted from its start in just the moves stated.
pub(crate) fn check(policy: &Policy, exact: &Exact, stop: &Stop) -> Result<(), Rejection> {
    let Exact { from_cards, planned_from, coefficients, plans, .. } = exact;
    let starts: Starts = (exact.start.parse())
        .map_err(|error| Rejection::Unusable(format!("its start cannot be read: {error}")))?;
    within(plans.len(), limits::PERIOD, "plans for a formula")?;
    within((*planned_from).into(), limits::PLANNED_FROM, "cards in the first deck of a plan")?;
    if plans.is_empty() || plans.len().checked_rem(coefficients.len()) != Some(0) {
        return Err(Rejection::Unusable(
            "the number of its plans is no multiple of that of its polynomials".into(),
        ));
    }
    let mut reader = Reader::new(policy, exact, stop)?;
    // The cards that are known by value must all be there, and be different.
    if *planned_from <= Card::from(reader.setting.lens.known.0) + 4 || from_cards > planned_from {
        return Err(Rejection::Unusable("its `planned_from` is too small".into()));
    }

    for cards in *from_cards..*planned_from {
        reader.play(&starts, cards)?;
    }
    for (first_deck, plan) in (*planned_from..).zip(plans) {
        reader.follow_to_goal(&starts, first_deck, plan)?;
        reader.compare_with_formula(first_deck, plan)?;
    }
    Ok(())
}

/// Whether one small deck is sorted from its start in just the moves stated.
pub(crate) fn holds_at(
    policy: &Policy,
    exact: &Exact,
    starts: &Starts,
    cards: Card,
    stop: &Stop,
) -> bool {
    Reader::new(policy, exact, stop).and_then(|mut reader| reader.play(starts, cards)).is_ok()
}

struct Reader<'a> {
    setting: Setting<'a>,
    exact: &'a Exact,
    stop: &'a Stop,
    work: usize,
}

impl<'a> Reader<'a> {
    fn new(policy: &'a Policy, exact: &'a Exact, stop: &'a Stop) -> Result<Self, Rejection> {
        let lens = first_lens(policy)?;
        let setting = Setting { policy, lens, cards: Affine::default(), last_rounds: vec![] };
        Ok(Self { setting, exact, stop, work: 0 })
    }

    fn spend(&mut self) -> Result<(), Rejection> {
        self.work += 1;
        self.stop.check()?;
        within(self.work, limits::MOVES, "moves to be played for one formula")
    }

    fn stated_moves(&self, cards: Card) -> Option<u64> {
        let polynomials = &self.exact.coefficients;
        polynomials[usize::from(cards) % polynomials.len()].whole_value(cards)
    }

    fn wrong_at(&self, cards: Card) -> Rejection {
        let start = &self.exact.start;
        Rejection::Invalid(format!("its formula for {start} does not hold for n = {cards}"))
    }

    fn doubt(&self, doubt: Doubt) -> Rejection {
        Rejection::Invalid(format!("in its plan for {}, {doubt}", self.exact.start))
    }

    /// Plays one small deck on real stacks.
    fn play(&mut self, starts: &Starts, cards: Card) -> Result<(), Rejection> {
        let Setting { policy, lens, .. } = self.setting;
        let stated = starts.at(cards).zip(self.stated_moves(cards));
        let (mut state, mut moves_left) = stated.ok_or_else(|| self.wrong_at(cards))?;
        while policy.middle.is_none_or(|room| state.height(Stack::Middle) <= room.into()) {
            self.spend()?;
            match (state.is_goal(), moves_left) {
                (true, 0) => return Ok(()),
                (false, 1..) => moves_left -= 1,
                _ => break,
            }
            let step = policy.move_for(lens.sight.view(state.tops(), cards));
            step.and_then(|step| state.play(step)).ok_or_else(|| self.wrong_at(cards))?;
        }
        Err(self.wrong_at(cards))
    }

    fn follow_to_goal(
        &mut self,
        starts: &Starts,
        first_deck: Card,
        plan: &[Part],
    ) -> Result<(), Rejection> {
        let m = Affine::variable(1);
        self.setting.cards = m * self.exact.plans.len() as i64 + i64::from(first_deck);
        let start = Stacks::at_start(starts, &self.setting).map_err(|doubt| self.doubt(doubt))?;
        match self.follow(start, plan, &[1.into(), m])?.is_goal(self.setting.cards) {
            true => Ok(()),
            false => Err(self.doubt("the game does not end at the goal")),
        }
    }

    /// The stacks after `plan`. `terms` are what a loop's `times` are multiples of.
    fn follow(
        &mut self,
        mut stacks: Stacks,
        plan: &[Part],
        terms: &[Affine],
    ) -> Result<Stacks, Rejection> {
        for part in plan {
            self.spend()?;
            match part {
                Part::Moves(moves) => (0..*moves).try_for_each(|_| {
                    self.spend()?;
                    stacks.advance(&self.setting).map_err(|doubt| self.doubt(doubt))
                })?,
                Part::Loop { times, round } => stacks = self.repeat(stacks, times, round, terms)?,
            }
        }
        Ok(stacks)
    }

    fn repeat(
        &mut self,
        first: Stacks,
        times: &[i16],
        round: &[Part],
        terms: &[Affine],
    ) -> Result<Stacks, Rejection> {
        within(terms.len() - 1, limits::LOOPS, "loops inside one another")?;
        within(times.len(), terms.len(), "numbers in the `times` of some loop")?;
        let multiples = terms.iter().zip(times).map(|(&term, &multiple)| term * multiple.into());
        let times = multiples.fold(Affine::default(), |sum, term| sum + term);
        if !self.setting.is_less(0, times) {
            return Err(self.doubt("a loop may have no rounds"));
        }
        self.setting.last_rounds.push(times - 1);

        // The first round shows what a round adds. The induction step confirms that every round does.
        let second = self.follow(first.clone(), round, &[terms, &[0.into()]].concat())?;
        let shift = first.shift_to(&second).map_err(|doubt| self.doubt(doubt))?;
        let counter = Affine::variable(terms.len());
        let before = first.shifted(&shift, counter);
        let after = self.follow(before, round, &[terms, &[counter]].concat())?;
        if after != first.shifted(&shift, counter + 1) {
            return Err(self.doubt("the rounds of a loop differ"));
        }
        self.setting.last_rounds.pop();
        Ok(first.shifted(&shift, times))
    }

    /// Each loop raises the degree of the plan's moves in m by at most one. Two polynomials of degree
    /// d that agree on d + 1 values are the same.
    fn compare_with_formula(&mut self, first_deck: Card, plan: &[Part]) -> Result<(), Rejection> {
        let stated_degrees = self.exact.coefficients.iter().map(|polynomial| polynomial.degree());
        for m in 0..=stated_degrees.fold(depth(plan), usize::max) {
            let cards = first_deck + (m * self.exact.plans.len()) as Card;
            let moves = self.count(plan, &mut vec![1, m as i64])?;
            if self.stated_moves(cards) != Some(moves) {
                return Err(self.wrong_at(cards));
            }
        }
        Ok(())
    }

    /// The moves of `plan`, for these values of its terms.
    fn count(&mut self, plan: &[Part], terms: &mut Vec<i64>) -> Result<u64, Rejection> {
        let mut total = 0;
        for part in plan {
            self.spend()?;
            match part {
                Part::Moves(moves) => total += u64::from(*moves),
                Part::Loop { times, round } => {
                    let multiples = terms.iter().zip(times).map(|(term, &k)| term * i64::from(k));
                    let times: i64 = multiples.sum();
                    if let [Part::Moves(moves)] = round[..] {
                        total += u64::from(moves) * times as u64;
                        continue;
                    }
                    for counter in 0..times {
                        self.spend()?;
                        terms.push(counter);
                        total += self.count(round, terms)?;
                        terms.pop();
                    }
                }
            }
        }
        Ok(total)
    }
}

/// How many loops lie inside one another.
pub(crate) fn depth(plan: &[Part]) -> usize {
    let of_part = |part: &Part| match part {
        Part::Moves(_) => 0,
        Part::Loop { round, .. } => 1 + depth(round),
    };
    plan.iter().map(of_part).max().unwrap_or(0)
}
