//! Counts the sorters under a node three views above its leaves, all 64 leaves at once.
//!
//! Each leaf has a lane in short arrays, and every step is a loop over the lanes with no branch, which
//! compiles to vector instructions. That is several times quicker than visiting the half that live.

use super::chains::Chains;
use super::deck::Deck;
use super::kirchhoff;
use super::views::{MOST_CHOICES, OPEN, TAIL, Views};

/// How many views may be open. None has more than four choices, as the tail has taken the others.
pub(super) const VIEWS: usize = 3;
const LANES: usize = 1 << (2 * VIEWS);
/// The most states of those views.
const STATES: usize = 2 * VIEWS;

type Lanes = [u8; LANES];

pub(super) fn applies(views: &Views, deck: &Deck) -> bool {
    let is_small =
        |view: usize| views.arities[view] <= 4 && deck.states(view).len() <= STATES / VIEWS;
    kirchhoff::applies(views, deck)
        && deck.lost() <= u8::MAX.into()
        && (0..views.branching).all(is_small)
}

/// Exactly [`VIEWS`] views before the tail must be open.
pub(super) fn sorters(views: &Views, deck: &Deck, chains: &impl Chains) -> u32 {
    let (mut states, mut roots, mut count) = ([0; STATES], [[0; LANES]; STATES], 0);
    for (digit, view) in
        (0..views.branching).filter(|&view| chains.choices()[view] == OPEN).enumerate()
    {
        for state in deck.states(view) {
            states[count] = state as u8;
            for (choice, &next) in (0..4).zip(&deck.next[state]) {
                replace(
                    &mut roots[count],
                    &CHOICES[digit],
                    choice,
                    &[chains.root(next as usize) as u8; LANES],
                );
            }
            count += 1;
        }
    }
    let lives = link(&states[..count], &mut roots[..count], deck.lost() as u8);

    if lives == [0; LANES] {
        return 0;
    }

    let (first, mut laplacian) = (deck.goal() - TAIL, [[[0; LANES]; TAIL]; TAIL]);
    for (state, row) in laplacian.iter_mut().enumerate() {
        let mut fixed = [0; TAIL + 2];
        for root in deck.next[first + state].map(|next| chains.root(next as usize)) {
            match states[..count].iter().position(|&open| usize::from(open) == root) {
                Some(open) => (first as u8..)
                    .zip(&mut *row)
                    .for_each(|(column, entries)| subtract_where(entries, &roots[open], column)),
                None => fixed[root - first] -= 1,
            }
        }
        fixed[state] += MOST_CHOICES as i8 + fixed[TAIL + 1];
        row.iter_mut()
            .zip(fixed)
            .for_each(|(entries, fixed)| entries.iter_mut().for_each(|entry| *entry += fixed));
    }
    let mut trees = [0; LANES];
    for (lane, trees) in trees.iter_mut().enumerate() {
        *trees = kirchhoff::determinant(|row, column| laplacian[row][column][lane].into())
            * u16::from(lives[lane]);
    }
    trees.into_iter().map(u32::from).sum()
}

/// For each view, its choice in each lane.
const CHOICES: [Lanes; VIEWS] = {
    let (mut choices, mut at) = ([[0; LANES]; VIEWS], 0);
    while at < VIEWS * LANES {
        choices[at / LANES][at % LANES] = ((at % LANES) >> (2 * (at / LANES)) & 3) as u8;
        at += 1;
    }
    choices
};

/// Follows the chains through `states` to their ends. Returns 1 for each lane where none loops or is lost.
#[inline]
fn link(states: &[u8], roots: &mut [Lanes], lost: u8) -> Lanes {
    let mut lives = [1; LANES];
    for (index, &state) in states.iter().enumerate() {
        let own = roots[index];
        lives
            .iter_mut()
            .zip(own)
            .for_each(|(lives, root)| *lives &= u8::from((root != state) & (root != lost)));
        roots.iter_mut().for_each(|other| replace(other, &other.clone(), state, &own));
    }
    lives
}

#[inline(always)]
fn replace(lanes: &mut Lanes, keys: &Lanes, key: u8, new: &Lanes) {
    for ((lane, &own), &new) in lanes.iter_mut().zip(keys).zip(new) {
        *lane ^= (*lane ^ new) & u8::from(own == key).wrapping_neg();
    }
}

#[inline(always)]
fn subtract_where(entries: &mut [i8; LANES], keys: &Lanes, key: u8) {
    entries.iter_mut().zip(keys).for_each(|(entry, &own)| *entry -= i8::from(own == key));
}
