//! What is known of a state, packed so that it is copied, renumbered and hashed in a few instructions.
//!
//! The checker has pictures of its own, written plainly. The two meet only in their text.

use std::fmt::Write;
use std::hash::{Hash, Hasher};

use cardinal_sorters::{Card, View};

/// Pictures number their cards as if the deck had this many.
pub(super) const DECK: u8 = 99;
/// Under `high` sight, the cards from here up keep their numbers.
pub(super) const FIRST_HIGH: u8 = DECK - 1;
/// The most cards that a picture holds for one stack, and the most names.
pub(super) const ROW: usize = 8;
/// The row of the named cards, after those of the three stacks.
const NAMES: usize = 3;
pub(super) const LEFT: usize = 0;
pub(super) const MIDDLE: usize = 1;
pub(super) const RIGHT: usize = 2;

/// How a stack goes on from its last shown card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Below {
    #[default]
    Nothing,
    Rising,
    Falling,
    /// There are more cards, and in no order that is watched.
    Other,
    /// It rises to the next card, and turns somewhere further down.
    RisesFirst,
    FallsFirst,
}

/// How much the pictures of one graph show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    /// How many top cards of each stack.
    pub windows: [u8; 3],
    /// The stacks on which both orders are watched. Rising is always watched on the left.
    pub runs: [bool; 3],
    /// Those of them on which it is also watched how a stack that turns begins.
    pub turns: [bool; 3],
    /// The cards from 1 to this keep their numbers.
    pub known_low: u8,
    /// Whether the two largest cards keep theirs.
    pub known_high: bool,
    pub names: usize,
}

impl Lens {
    /// An order that is not watched looks like none.
    fn seen(&self, stack: usize, below: Below) -> Below {
        let is_watched = match below {
            Below::Nothing | Below::Other => true,
            Below::Rising => stack == LEFT || self.runs[stack],
            Below::Falling => self.runs[stack],
            Below::RisesFirst | Below::FallsFirst => self.turns[stack],
        };
        if is_watched { below } else { Below::Other }
    }

    /// The ways in which `stack` may be seen to go on.
    fn endings(&self, stack: usize) -> &'static [Below] {
        use Below::{Falling, FallsFirst, Nothing, Other, RisesFirst, Rising};
        match (self.turns[stack], self.runs[stack], stack) {
            (true, _, _) => &[Nothing, Rising, Falling, RisesFirst, FallsFirst],
            (_, true, _) => &[Nothing, Rising, Falling, Other],
            (_, _, LEFT) => &[Nothing, Rising, Other],
            _ => &[Nothing, Other],
        }
    }

    /// The cards that the policy knows by their value.
    pub fn known_cards(&self) -> impl Iterator<Item = u8> + use<> {
        let known_high = self.known_high;
        (1..=self.known_low).chain((FIRST_HIGH..=DECK).filter(move |_| known_high))
    }

    /// Whether only the card's order among the others is known.
    pub fn is_ranked(&self, card: u8) -> bool {
        self.known_low < card && card < FIRST_HIGH
    }
}

/// Three stacks and the named cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Picture {
    /// Each stack's shown cards from the top, then its buried names, then zeros. Last, the names.
    rows: [[u8; ROW]; 4],
    shown: [u8; 3],
    below: [Below; 3],
}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The top byte of a row is nearly always free, so the flags ride there.
        for stack in 0..3 {
            let flags = u64::from(self.below[stack] as u8) << 61;
            hasher.write_u64(u64::from_le_bytes(self.rows[stack]) ^ flags);
        }
        hasher.write_u64(u64::from_le_bytes(self.rows[NAMES]));
    }
}

impl Picture {
    pub fn shown(&self, stack: usize) -> &[u8] {
        &self.rows[stack][..usize::from(self.shown[stack])]
    }

    /// The top card, or 0.
    pub fn top(&self, stack: usize) -> u8 {
        self.rows[stack][0]
    }

    pub fn tops(&self) -> View {
        View([LEFT, MIDDLE, RIGHT].map(|stack| Card::from(self.top(stack))))
    }

    pub fn name(&self, index: usize) -> u8 {
        self.rows[NAMES][index]
    }

    pub fn holds(&self, stack: usize, card: u8) -> bool {
        self.rows[stack].contains(&card)
    }

    pub fn hides_cards(&self, stack: usize) -> bool {
        self.below[stack] != Below::Nothing
    }

    /// How many cards of the stack are shown or named.
    fn height(&self, stack: usize) -> usize {
        ROW - u64::from_le_bytes(self.rows[stack]).leading_zeros() as usize / 8
    }

    pub fn is_goal(&self) -> bool {
        self.top(MIDDLE) == 0
            && self.top(RIGHT) == 0
            && self.shown(LEFT).is_sorted()
            && matches!(self.below[LEFT], Below::Nothing | Below::Rising)
    }

    /// The size of the deck, if every card is shown.
    pub fn whole_deck(&self) -> Option<Card> {
        (self.below == [Below::Nothing; 3]).then(|| self.shown.iter().sum::<u8>().into())
    }

    /// Moves a top card, and hides nothing.
    pub fn after(mut self, from: usize, to: usize) -> Self {
        let card = self.top(from);
        self.rows[from] = (u64::from_le_bytes(self.rows[from]) >> 8).to_le_bytes();
        self.rows[to] = (u64::from_le_bytes(self.rows[to]) << 8 | u64::from(card)).to_le_bytes();
        self.shown[from] -= 1;
        self.shown[to] += 1;
        self
    }

    /// Hides the card of `stack` that lies under its window, if one is shown.
    pub fn trimmed(mut self, stack: usize, lens: &Lens) -> Self {
        let window = usize::from(lens.windows[stack]);
        if usize::from(self.shown[stack]) <= window {
            return self;
        }
        let hidden = self.rows[stack][window];
        let run = run_from(self.rows[stack][window - 1], hidden, self.below[stack]);
        self.below[stack] = lens.seen(stack, run);
        self.shown[stack] -= 1;
        if !self.holds(NAMES, hidden) {
            self.rows[stack].copy_within(window + 1.., window);
            self.rows[stack][ROW - 1] = 0;
            self.close_gap(hidden, lens);
        }
        self
    }

    /// One stack alone, with the order of the names.
    pub fn label(&self, stack: usize, lens: &Lens) -> Self {
        let mut label = Self::default();
        label.rows[stack] = self.rows[stack];
        label.rows[NAMES] = self.rows[NAMES];
        label.shown[stack] = self.shown[stack];
        label.below[stack] = self.below[stack];
        label.renumbered(lens)
    }

    fn renumbered(mut self, lens: &Lens) -> Self {
        let mut present = 0_u32;
        for &card in self.rows.as_flattened() {
            present |= u32::from(card < FIRST_HIGH) << (card % 32);
        }
        let ranks = present >> (lens.known_low + 1);
        let mut gaps = !ranks & (ranks + 1).next_power_of_two().wrapping_sub(1);
        // From the top, so that closing one gap does not move the others.
        while gaps != 0 {
            let gap = gaps.ilog2();
            self.close_gap(gap as u8 + lens.known_low + 1, lens);
            gaps ^= 1 << gap;
        }
        self
    }

    fn close_gap(&mut self, gap: u8, lens: &Lens) {
        if lens.is_ranked(gap) {
            let cards = self.rows.as_flattened_mut().iter_mut();
            cards.for_each(|card| *card -= u8::from((gap < *card) & (*card < FIRST_HIGH)));
        }
    }

    /// Each number that a further card may have, and the picture with room made for it.
    fn each_new_card(&self, lens: &Lens, mut visit: impl FnMut(Self, u8)) {
        let cards = self.rows.as_flattened();
        lens.known_cards().filter(|card| !cards.contains(card)).for_each(|card| visit(*self, card));
        let ranked = cards.iter().copied().filter(|&card| card < FIRST_HIGH);
        for new in lens.known_low + 1..=ranked.fold(lens.known_low, u8::max) + 1 {
            let mut spread = *self;
            let cards = spread.rows.as_flattened_mut().iter_mut();
            cards.for_each(|card| *card += u8::from((new <= *card) & (*card < FIRST_HIGH)));
            visit(spread, new);
        }
    }

    fn with_card_at(mut self, stack: usize, depth: usize, card: u8) -> Self {
        self.rows[stack].copy_within(depth..ROW - 1, depth + 1);
        self.rows[stack][depth] = card;
        self
    }

    /// Whether the buried names of `stack` agree with what is said of it.
    fn is_possible(&self, stack: usize) -> bool {
        let last_shown = usize::from(self.shown[stack]) - 1;
        let rest = &self.rows[stack][last_shown..self.height(stack)];
        match self.below[stack] {
            Below::Nothing => rest.len() == 1,
            Below::Rising => rest.is_sorted(),
            Below::Falling => rest.is_sorted_by(|upper, lower| upper > lower),
            Below::Other | Below::RisesFirst | Below::FallsFirst => true,
        }
    }

    /// Each way to put a first card on a stack that is still blank.
    pub fn each_top(&self, stack: usize, lens: &Lens, mut visit: impl FnMut(Self)) {
        self.each_new_card(lens, |picture, card| {
            let mut picture = picture.with_card_at(stack, 0, card);
            picture.shown[stack] = 1;
            for &below in lens.endings(stack) {
                picture.below[stack] = below;
                visit(picture);
            }
        });
    }

    /// Each way to show one more card of `stack`.
    pub fn each_deeper(&self, stack: usize, lens: &Lens, mut visit: impl FnMut(Self)) {
        if !self.hides_cards(stack) {
            return visit(*self);
        }
        let depth = usize::from(self.shown[stack]);
        let mut reveal = |mut picture: Self| {
            picture.shown[stack] += 1;
            for &below in lens.endings(stack) {
                picture.below[stack] = below;
                let run =
                    run_from(picture.rows[stack][depth - 1], picture.rows[stack][depth], below);
                if lens.seen(stack, run) == self.below[stack] && picture.is_possible(stack) {
                    visit(picture);
                }
            }
        };
        if self.height(stack) > depth {
            reveal(*self);
        }
        self.each_new_card(lens, |picture, card| reveal(picture.with_card_at(stack, depth, card)));
    }

    /// Each way in which a `finer` lens may see the order of `stack`.
    pub fn each_order(&self, stack: usize, lens: &Lens, finer: &Lens, mut visit: impl FnMut(Self)) {
        if !self.hides_cards(stack) {
            return visit(*self);
        }
        // What is seen already comes first.
        let endings = finer.endings(stack).iter().copied();
        let same = endings.clone().filter(|&below| below == self.below[stack]);
        for below in same.chain(endings.filter(|&below| below != self.below[stack])) {
            let mut picture = *self;
            picture.below[stack] = below;
            if lens.seen(stack, below) == self.below[stack] && picture.is_possible(stack) {
                visit(picture);
            }
        }
    }

    /// Each way to name one more card.
    pub fn each_naming(&self, lens: &Lens, mut visit: impl FnMut(Self)) {
        let named = |mut picture: Self, card| {
            picture.rows[NAMES][lens.names] = card;
            picture
        };
        for stack in 0..3 {
            self.rows[stack][..self.height(stack)]
                .iter()
                .for_each(|&card| visit(named(*self, card)));
        }
        self.each_new_card(lens, |spread, card| {
            for stack in (0..3).filter(|&stack| self.hides_cards(stack)) {
                for depth in usize::from(self.shown[stack])..=self.height(stack) {
                    let picture = spread.with_card_at(stack, depth, card);
                    if picture.is_possible(stack) {
                        visit(named(picture, card));
                    }
                }
            }
        });
    }

    /// As a certificate spells it, such as `2 1 < 4/-/3 ?;4`.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for stack in 0..3 {
            let (shown, buried) =
                self.rows[stack][..self.height(stack)].split_at(self.shown[stack].into());
            text += if stack == LEFT { "" } else { "/" };
            text += if shown.is_empty() { "-" } else { "" };
            for (depth, card) in shown.iter().enumerate() {
                let _ = write!(text, "{}{card}", if depth == 0 { "" } else { " " });
            }
            text += ["", " <", " >", " ?", " <?", " >?"][self.below[stack] as usize];
            buried.iter().for_each(|card| _ = write!(text, " {card}"));
        }
        self.rows[NAMES][..self.height(NAMES)].iter().for_each(|card| _ = write!(text, ";{card}"));
        text
    }
}

/// How a stack goes on from `upper`, given the card under it and how it goes on from there.
fn run_from(upper: u8, lower: u8, below: Below) -> Below {
    match below {
        Below::Nothing | Below::Rising if upper < lower => Below::Rising,
        Below::Nothing | Below::Falling if upper > lower => Below::Falling,
        _ if upper < lower => Below::RisesFirst,
        _ => Below::FallsFirst,
    }
}
