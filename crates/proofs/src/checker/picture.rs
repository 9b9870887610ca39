//! A picture: the little that a proof knows about a state, whatever the size of the deck.
//!
//! It shows the top cards of each stack and a few named cards. Those that the policy knows by value
//! keep their numbers, as in a deck of [`DECK`]. The others are ranked among themselves.

use std::fmt;

use cardinal_sorters::{Card, Move, Sight, Stack, View};
use tinyvec::ArrayVec;

pub(crate) const DECK: u8 = 99;
pub(crate) const MOST_NAMES: usize = 4;
pub(crate) const DEEPEST_WINDOW: usize = 3;

/// Room for a window and one card more, or for every name.
pub(crate) type Cards = ArrayVec<[u8; 4]>;

/// How a stack goes on, from its last shown card to its bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Below {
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pile {
    /// From the top down.
    pub shown: Cards,
    pub below: Below,
    /// The named cards under the shown ones, from the top down. Others may lie between them.
    pub buried: Cards,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    pub piles: [Pile; 3],
    pub names: Cards,
}

/// What the pictures of one graph show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub sight: Sight,
    /// The policy knows by value the cards up to the first of these, and those above the second.
    pub known: (u8, u8),
    /// How many top cards of each stack.
    pub windows: [usize; 3],
    /// Where both orders are watched. Rising always is on the left, since it tells the goal.
    pub runs: [bool; 3],
    /// Where it is also watched how a stack that turns begins.
    pub turns: [bool; 3],
}

impl Picture {
    pub fn top(&self, stack: Stack) -> Option<u8> {
        self.piles[stack as usize].shown.first().copied()
    }

    pub fn is_goal(&self) -> bool {
        let [left, middle, right] = &self.piles;
        let rises = left.shown.is_sorted() && matches!(left.below, Below::Nothing | Below::Rising);
        rises && middle.shown.is_empty() && right.shown.is_empty()
    }

    /// Moves a card, and hides nothing.
    pub fn after(mut self, step: Move) -> Self {
        let card = self.piles[step.from as usize].shown.remove(0);
        self.piles[step.to as usize].shown.insert(0, card);
        self
    }

    fn cards(&self) -> impl Iterator<Item = u8> {
        let in_piles = self.piles.iter().flat_map(|pile| pile.shown.iter().chain(&pile.buried));
        in_piles.chain(&self.names).copied()
    }

    fn renumbered(mut self, number: impl Fn(u8) -> u8) -> Self {
        let in_piles =
            self.piles.iter_mut().flat_map(|pile| pile.shown.iter_mut().chain(&mut pile.buried));
        in_piles.chain(&mut self.names).for_each(|card| *card = number(*card));
        self
    }
}

impl Lens {
    pub fn knows(&self, card: u8) -> bool {
        card <= self.known.0 || card > self.known.1
    }

    /// Numbers the cards that are not known by value consecutively, keeping their order.
    pub fn ranked(&self, picture: Picture) -> Picture {
        let unknown = picture.cards().filter(|&card| !self.knows(card));
        let present = unknown.fold(0_u128, |set, card| set | 1 << card);
        let smaller = |card: u8| (present & ((1 << card) - 1)).count_ones() as u8;
        picture.renumbered(
            |card| if self.knows(card) { card } else { self.known.0 + 1 + smaller(card) },
        )
    }

    /// What the policy sees.
    pub fn view(&self, picture: &Picture) -> View {
        let mut tops = Picture::default();
        for stack in Stack::ALL {
            tops.piles[stack as usize].shown.extend(picture.top(stack));
        }
        let tops = self.ranked(tops);
        self.sight
            .view(View(Stack::ALL.map(|stack| tops.top(stack).map_or(0, Card::from))), DECK.into())
    }

    /// A node of the graph: the picture with no card shown under a window.
    pub fn node(&self, mut picture: Picture) -> Picture {
        for stack in 0..3 {
            if picture.piles[stack].shown.len() > self.windows[stack] {
                picture.piles[stack] = self.hide_last(&picture, stack);
            }
        }
        self.ranked(picture)
    }

    /// One stack alone, with the order of the names. Popping a card finds the label that its push left.
    pub fn label(&self, picture: &Picture, stack: Stack) -> Picture {
        let mut label = Picture { names: picture.names, ..Picture::default() };
        label.piles[stack as usize] = picture.piles[stack as usize];
        self.ranked(label)
    }

    fn hide_last(&self, picture: &Picture, stack: usize) -> Pile {
        let mut pile = picture.piles[stack];
        let lower = pile.shown.remove(pile.shown.len() - 1);
        let upper = pile.shown[pile.shown.len() - 1];
        let below = match pile.below {
            Below::Nothing | Below::Rising if upper < lower => Below::Rising,
            Below::Nothing | Below::Falling if upper > lower => Below::Falling,
            _ if upper < lower => Below::RisesFirst,
            _ => Below::FallsFirst,
        };
        pile.below = self.seen(stack, below);
        if picture.names.contains(&lower) {
            pile.buried.insert(0, lower);
        }
        pile
    }

    /// An order that is not watched looks like none.
    fn seen(&self, stack: usize, below: Below) -> Below {
        match below {
            Below::Rising if stack == Stack::Left as usize => below,
            Below::Rising | Below::Falling if !self.runs[stack] => Below::Other,
            Below::RisesFirst | Below::FallsFirst if !self.turns[stack] => Below::Other,
            _ => below,
        }
    }

    /// Every value that a card not in the picture can have, each with room made for it.
    fn new_cards(&self, picture: Picture) -> impl Iterator<Item = (Picture, u8)> {
        let (low, high) = self.known;
        let largest = picture.cards().filter(|&card| card <= high).fold(low, u8::max);
        let known = (1..=low)
            .chain(high + 1..=DECK)
            .filter(move |&card| picture.cards().all(|other| other != card));
        let between = (low + 1..=largest + 1).map(move |new| {
            (picture.renumbered(|card| card + u8::from(new <= card && card <= high)), new)
        });
        known.map(move |card| (picture, card)).chain(between)
    }

    /// The picture with each way in which `stack` can go on.
    fn endings(&self, picture: Picture, stack: usize) -> impl Iterator<Item = Picture> {
        use Below::{Falling, FallsFirst, Nothing, RisesFirst, Rising};
        let mut seen = ArrayVec::<[Below; 5]>::new();
        for below in [Nothing, Rising, Falling, RisesFirst, FallsFirst] {
            let below = self.seen(stack, below);
            seen.extend((!seen.contains(&below)).then_some(below));
        }
        seen.into_iter().filter_map(move |below| {
            let mut picture = picture;
            picture.piles[stack].below = below;
            picture.piles[stack].is_possible().then_some(picture)
        })
    }

    /// Every way to put a top card on a stack that the picture leaves blank.
    pub fn tops(&self, picture: Picture, stack: usize) -> impl Iterator<Item = Picture> {
        self.new_cards(picture).flat_map(move |(mut picture, card)| {
            picture.piles[stack].shown.push(card);
            self.endings(picture, stack)
        })
    }

    /// Every way to show one more card of `stack`: a new one, or the first buried name.
    pub fn deeper(&self, picture: Picture, stack: usize) -> Vec<Picture> {
        let before = picture.piles[stack];
        if before.below == Below::Nothing {
            return vec![picture];
        }
        let mut candidates: Vec<Picture> = self.tops(picture, stack).collect();
        if let Some(&name) = before.buried.first() {
            let mut dug = picture;
            dug.piles[stack].buried.remove(0);
            dug.piles[stack].shown.push(name);
            candidates.extend(self.endings(dug, stack));
        }
        candidates.retain(|candidate| self.hide_last(candidate, stack).below == before.below);
        candidates
    }

    /// Every picture that a `finer` lens, which watches more orders on `stack`, may see in its place.
    pub fn ordered(&self, finer: &Self, picture: Picture, stack: usize) -> Vec<Picture> {
        let looks_the_same = |finer: &Picture| {
            self.seen(stack, finer.piles[stack].below) == picture.piles[stack].below
        };
        match picture.piles[stack].shown.is_empty() {
            true => vec![picture],
            false => finer.endings(picture, stack).filter(looks_the_same).collect(),
        }
    }

    /// Every way to name one more card: one in the picture, or a new one under some window.
    pub fn namings(&self, picture: Picture) -> Vec<Picture> {
        let placed = picture.piles.iter().flat_map(|pile| pile.shown.iter().chain(&pile.buried));
        let mut found: Vec<(Picture, u8)> = placed.map(|&card| (picture, card)).collect();
        for (spread, card) in self.new_cards(picture) {
            for stack in (0..3).filter(|&stack| !picture.piles[stack].shown.is_empty()) {
                for depth in 0..=picture.piles[stack].buried.len() {
                    let mut candidate = spread;
                    candidate.piles[stack].buried.insert(depth, card);
                    found.extend(candidate.piles[stack].is_possible().then_some((candidate, card)));
                }
            }
        }
        let named = |(mut picture, card): (Picture, u8)| {
            picture.names.push(card);
            picture
        };
        found.into_iter().map(named).collect()
    }
}

impl Pile {
    /// Whether the buried names agree with how the stack is said to go on.
    fn is_possible(&self) -> bool {
        let rest = self.shown.last().into_iter().chain(&self.buried);
        match self.below {
            Below::Nothing => self.buried.is_empty(),
            Below::Rising => rest.is_sorted(),
            Below::Falling => rest.rev().is_sorted(),
            Below::Other | Below::RisesFirst | Below::FallsFirst => true,
        }
    }
}

/// Such as `2 1 < 4/-/3 ?;4`: each stack's shown cards, order and buried names, and then the names.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (pile, before) in self.piles.iter().zip(["", "/", "/"]) {
            match pile.shown.first() {
                Some(top) => write!(f, "{before}{top}")?,
                None => write!(f, "{before}-")?,
            }
            pile.shown.iter().skip(1).try_for_each(|card| write!(f, " {card}"))?;
            f.write_str(["", " <", " >", " ?", " <?", " >?"][pile.below as usize])?;
            pile.buried.iter().try_for_each(|card| write!(f, " {card}"))?;
        }
        self.names.iter().try_for_each(|card| write!(f, ";{card}"))
    }
}
