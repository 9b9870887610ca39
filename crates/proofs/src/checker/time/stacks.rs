//! Three stacks for many decks and rounds at once: a symbolic state.
//!
//! A stack is a few *runs*, which are arithmetic progressions of cards, and their ends are affine in
//! the variables. A move is made only if it is the same move for all their values.

use cardinal_sorters::{Move, Policy, Stack, View};

use super::affine::Affine;
use crate::checker::picture::{DECK, Lens};
use crate::time::certificate::limits;
use crate::time::starts::{End, Starts};

/// Two cards that differ by no more than this begin a run.
pub(crate) const WIDEST_STEP: i64 = 4;
/// After this many consecutive cards, the top run of any stack has their step.
const CARDS_TO_SET_A_STEP: i64 = 3;

/// Why a plan could not be followed, as the end of a sentence.
pub(super) type Doubt = &'static str;

/// Never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    top: Affine,
    /// What each card adds to the one under it. It is 0 for a single card, and only then.
    step: i64,
    length: Affine,
}

/// Each stack's runs, from the bottom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Stacks([Vec<Run>; 3]);

/// What one round adds to the top and to the length of each run.
pub(super) struct Shift(Vec<[i64; 2]>);

/// What is known while a plan is followed.
pub(super) struct Setting<'a> {
    pub policy: &'a Policy,
    pub lens: Lens,
    /// The size of the deck.
    pub cards: Affine,
    /// The last value of the counter of each loop that is under way.
    pub last_rounds: Vec<Affine>,
}

impl Setting<'_> {
    /// Whether the one is less than the other, whatever the variables are.
    pub fn is_less(&self, smaller: impl Into<Affine>, larger: impl Into<Affine>) -> bool {
        (larger.into() - smaller - 1).is_never_negative(&self.last_rounds)
    }

    /// A number for the top card `card` in a deck of [`DECK`], where the policy sees the same.
    fn stand_in(&self, card: Affine, tops: &[Option<Affine>; 3]) -> Result<i64, Doubt> {
        let low = i64::from(self.lens.known.0);
        let high = i64::from(DECK - self.lens.known.1);
        if let Some(value) = card.constant().filter(|&value| value <= low) {
            return Ok(value);
        }
        if let Some(above) = (self.cards - card).constant().filter(|&above| above < high) {
            return Ok(i64::from(DECK) - above);
        }
        if !(self.is_less(low, card) && self.is_less(card + high - 1, self.cards)) {
            return Err("a top card may or may not be one that the policy knows by value");
        }
        let mut stand_in = low + 1;
        for &other in tops.iter().flatten().filter(|&&other| other != card) {
            match (self.is_less(other, card), self.is_less(card, other)) {
                (false, false) => return Err("the order of the top cards is not fixed"),
                (is_smaller, _) => stand_in += i64::from(is_smaller),
            }
        }
        Ok(stand_in)
    }
}

impl Stacks {
    pub fn at_start(starts: &Starts, setting: &Setting) -> Result<Self, Doubt> {
        let card = |end: End| setting.cards * i64::from(end.from_n) + end.offset;
        let mut stacks = Self::default();
        for stack in Stack::ALL {
            for range in starts.stacks[stack as usize].iter().rev() {
                let (bottom, step) = (card(range.bottom), -range.direction());
                let length = (card(range.top) - bottom) * step + 1;
                let singly = length.constant().unwrap_or(CARDS_TO_SET_A_STEP);
                if !setting.is_less(singly - 1, length) {
                    return Err("its first deck is too small for the start");
                }
                (0..singly).for_each(|height| stacks.push(stack, bottom + height * step));
                if let Some(run) = stacks.0[stack as usize].last_mut() {
                    run.top = card(range.top);
                    run.length = run.length + length - singly;
                }
            }
        }
        stacks.require_room(setting)?;
        Ok(stacks)
    }

    pub fn is_goal(&self, cards: Affine) -> bool {
        self.0 == [vec![Run { top: 1.into(), step: -1, length: cards }], vec![], vec![]]
    }

    /// Makes the policy's move.
    pub fn advance(&mut self, setting: &Setting) -> Result<(), Doubt> {
        if self.may_be_goal(setting) {
            return Err("the game may be over before the plan is");
        }
        let Move { from, to } = self.choice(setting)?;
        let card = self.pop(from, setting)?;
        self.push(to, card);
        if self.0[to as usize].len() > limits::RUNS {
            return Err("a stack has too many runs");
        }
        self.require_room(setting)
    }

    /// What was added to make `later` of these stacks, if that is the same in every case.
    pub fn shift_to(&self, later: &Self) -> Result<Shift, Doubt> {
        let shift = |(run, later): (&Run, &Run)| {
            Some([(later.top - run.top).constant()?, (later.length - run.length).constant()?])
        };
        let steps = |stacks: &Self| {
            stacks.0.each_ref().map(|runs| runs.iter().map(|run| run.step).collect::<Vec<_>>())
        };
        let pairs = self.0.iter().flatten().zip(later.0.iter().flatten());
        let shifts =
            pairs.map(shift).collect::<Option<_>>().filter(|_| steps(self) == steps(later));
        shifts
            .map(Shift)
            .ok_or("a round does not leave the runs as it found them, but for their ends")
    }

    pub fn shifted(&self, shift: &Shift, times: Affine) -> Self {
        let mut stacks = self.clone();
        for (run, &[top, length]) in stacks.0.iter_mut().flatten().zip(&shift.0) {
            run.top = run.top + times * top;
            run.length = run.length + times * length;
        }
        stacks
    }

    fn choice(&self, setting: &Setting) -> Result<Move, Doubt> {
        let tops = self.0.each_ref().map(|runs| runs.last().map(|run| run.top));
        let [left, middle, right] =
            tops.map(|top| top.map_or(Ok(0), |card| setting.stand_in(card, &tops)));
        let stand_ins = View([left?, middle?, right?].map(|card| card as _));
        let view = setting.lens.sight.view(stand_ins, DECK.into());
        setting.policy.move_for(view).ok_or("the policy has no rule for some view")
    }

    fn may_be_goal(&self, setting: &Setting) -> bool {
        let [left, middle, right] = &self.0;
        if !(middle.is_empty() && right.is_empty()) {
            return false;
        }
        let mut card_at_goal = Affine::from(1);
        for run in left.iter().rev() {
            let differs =
                setting.is_less(run.top, card_at_goal) || setting.is_less(card_at_goal, run.top);
            if differs || (run.step != -1 && setting.is_less(1, run.length)) {
                return false;
            }
            card_at_goal = card_at_goal + run.length;
        }
        true
    }

    fn require_room(&self, setting: &Setting) -> Result<(), Doubt> {
        let runs = self.0[Stack::Middle as usize].iter();
        let height = runs.fold(Affine::default(), |height, run| height + run.length);
        match setting.policy.middle {
            Some(room) if !setting.is_less(height, i64::from(room) + 1) => {
                Err("the middle may hold too many cards")
            }
            _ => Ok(()),
        }
    }

    fn pop(&mut self, stack: Stack, setting: &Setting) -> Result<Affine, Doubt> {
        let runs = &mut self.0[stack as usize];
        let Run { top, step, length } = runs.pop().ok_or("it takes a card from an empty stack")?;
        match length.constant() {
            Some(1) => {}
            Some(2) => runs.push(Run { top: top - step, step: 0, length: 1.into() }),
            _ if setting.is_less(1, length) => {
                runs.push(Run { top: top - step, step, length: length - 1 });
            }
            _ => return Err("a move may or may not use up a run"),
        }
        Ok(top)
    }

    fn push(&mut self, stack: Stack, card: Affine) {
        let runs = &mut self.0[stack as usize];
        if let Some(run) = runs.last_mut()
            && let Some(step) = (card - run.top).constant()
            && (step == run.step || (run.step == 0 && step.abs() <= WIDEST_STEP))
        {
            *run = Run { top: card, step, length: run.length + 1 };
        } else {
            runs.push(Run { top: card, step: 0, length: 1.into() });
        }
    }
}
