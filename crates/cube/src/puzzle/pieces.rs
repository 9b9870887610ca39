//! Finds the pieces among stickers, so that a puzzle costs the same in either form.
//!
//! Stickers belong to one piece if a move that fixes one fixes them all. Within an orbit they are a
//! cycle of a permutation that commutes with every move, and a step along it is the piece's twist. An
//! orbit that the moves permute just as an earlier one only adds its colours to that one's.

use std::collections::BTreeMap;

use cardinal_core::Stop;
use rustc_hash::FxHashMap;

use super::frame::Set;
use super::model::Puzzle;
use super::order::Size;
use super::transformation::{Arrival, Piece, Transformation};

/// The sum of two orientations must fit a byte.
pub(super) const MOST_ORIENTATIONS: usize = 127;
/// For each orbit, so many stickers are tried as partners of its first. More could only save time.
const MOST_TRIES: usize = 256;

/// For each sticker of an orbit, another that moves along with it.
type Partners = FxHashMap<usize, usize>;

impl Puzzle {
    /// The same positions and moves on fewer slots, if its slots are stickers that make up pieces.
    pub(crate) fn in_pieces(&self) -> Option<Self> {
        let is_plain = self.sets.iter().all(|set| set.orientations == 1)
            && self.frame.rotations.is_empty()
            && self.other_goals.is_empty()
            && !self.is_bandaged();
        let stickers = is_plain.then(|| Stickers::of(self))?;
        let orbits = stickers.distinct_orbits();
        let pieces: Vec<Vec<Vec<usize>>> =
            orbits.iter().map(|(orbit, _)| stickers.pieces(orbit)).collect();
        if pieces.iter().map(Vec::len).sum::<usize>() == stickers.colours.len() {
            return None;
        }
        let mut homes = FxHashMap::default();
        for (slot, piece) in (0..).zip(pieces.iter().flatten()) {
            homes.extend((0..).zip(piece).map(|(twist, &sticker)| (sticker, (slot, twist))));
        }
        let mut puzzle = self.clone();
        for step in &mut puzzle.steps {
            let arrival = |piece: &Vec<usize>| {
                let (from, twist) = homes[&usize::from(step.effect.0[piece[0]].from)];
                Arrival { from, twist, modulus: piece.len() as u8 }
            };
            step.effect = Transformation(pieces.iter().flatten().map(arrival).collect());
        }
        let sets =
            pieces.iter().zip(&orbits).map(|(pieces, (_, twins))| stickers.set(pieces, twins));
        puzzle.sets = sets.collect();
        Some(puzzle)
    }

    /// The same positions and moves, less the twists of a set that follow from where the pieces are.
    /// They do if the group is as large without them.
    pub(crate) fn without_idle_twists(&self) -> Option<Self> {
        let order = |puzzle: &Self| match puzzle.size(&Stop::default()) {
            Ok(Size::Exactly(order)) => Some(order),
            _ => None,
        };
        let untwisted = |set: usize| {
            let mut puzzle = self.clone();
            let first: usize = self.sets[..set].iter().map(|set| set.solved.len()).sum();
            let slots = first..first + self.sets[set].solved.len();
            puzzle.steps.iter_mut().for_each(|step| step.effect.untwist(slots.clone()));
            puzzle.sets[set].untwist();
            puzzle
        };
        let mut twisted =
            (0..self.sets.len()).filter(|&set| self.sets[set].orientations > 1).peekable();
        let whole = twisted.peek().and_then(|_| order(self))?;
        twisted.map(untwisted).find(|puzzle| order(puzzle) == Some(whole))
    }
}

struct Stickers<'a> {
    moves: Vec<&'a Transformation>,
    colours: Vec<u16>,
    /// For each sticker, a digest of the moves that move it. Partners have the same.
    movers: Vec<u64>,
}

impl<'a> Stickers<'a> {
    fn of(puzzle: &'a Puzzle) -> Self {
        let moves: Vec<_> = puzzle.steps.iter().map(|step| &step.effect).collect();
        let colours: Vec<u16> = puzzle.solved().iter().map(|piece| piece.kind).collect();
        let digest = |sticker| {
            let bits = moves.iter().map(|effect| u64::from(effect.changes(sticker)));
            bits.fold(0_u64, |digest, bit| {
                digest.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(bit)
            })
        };
        Self { movers: (0..colours.len()).map(digest).collect(), moves, colours }
    }

    /// The one map of the orbit of `first` that takes it to `partner` and commutes with every move.
    fn partners(&self, first: usize, partner: usize) -> Option<Partners> {
        let mut partners = Partners::from_iter([(first, partner)]);
        let mut open = vec![(first, partner)];
        while let Some(pair) = open.pop() {
            for effect in &self.moves {
                let [next, partner] = [pair.0, pair.1].map(|at| usize::from(effect.0[at].from));
                match partners.insert(next, partner) {
                    None => open.push((next, partner)),
                    Some(known) if known == partner => {}
                    Some(_) => return None,
                }
            }
        }
        Some(partners)
    }

    /// Each way to give `first` a partner among `others`.
    fn all_partners(&self, first: usize, others: &[usize]) -> impl Iterator<Item = Partners> {
        let likely = others.iter().filter(move |&&other| self.movers[other] == self.movers[first]);
        likely.take(MOST_TRIES).filter_map(move |&other| self.partners(first, other))
    }

    /// The orbits that repeat no earlier one, each with its partners in those that repeat it.
    fn distinct_orbits(&self) -> Vec<(Vec<usize>, Vec<Partners>)> {
        let mut is_seen = vec![false; self.colours.len()];
        let mut distinct: Vec<(Vec<usize>, Vec<Partners>)> = vec![];
        while let Some(first) = is_seen.iter().position(|seen| !seen) {
            let itself =
                self.partners(first, first).expect("the identity commutes with every move");
            let mut orbit: Vec<usize> = itself.into_keys().collect();
            orbit.sort_unstable();
            orbit.iter().for_each(|&sticker| is_seen[sticker] = true);
            let mut as_large =
                distinct.iter_mut().filter(|(earlier, _)| earlier.len() == orbit.len());
            let repeated = as_large.find_map(|(earlier, twins)| {
                Some((self.all_partners(earlier[0], &orbit).next()?, twins))
            });
            match repeated {
                Some((partners, twins)) => twins.push(partners),
                None => distinct.push((orbit, vec![])),
            }
        }
        distinct
    }

    /// The stickers of each piece of an orbit, in the order of its twists.
    fn pieces(&self, orbit: &[usize]) -> Vec<Vec<usize>> {
        let cycle = |twist: &Partners, first: usize| -> Vec<usize> {
            std::iter::successors(Some(first), |at| Some(twist[at]).filter(|&next| next != first))
                .collect()
        };
        let twist = (self.all_partners(orbit[0], orbit))
            .map(|twist| (cycle(&twist, orbit[0]).len(), twist))
            .filter(|(ways, _)| *ways <= MOST_ORIENTATIONS)
            .reduce(|best, next| if next.0 > best.0 { next } else { best });
        let (_, twist) = twist.expect("the identity is tried first");
        let cycles = orbit.iter().map(|&first| cycle(&twist, first));
        cycles.filter(|cycle| cycle.iter().min() == cycle.first()).collect()
    }

    /// Two pieces are of a kind if a twist makes their colours the same.
    fn set(&self, pieces: &[Vec<usize>], twins: &[Partners]) -> Set {
        let colour = |&sticker: &usize| -> Vec<u16> {
            let others = twins.iter().map(|partners| partners[&sticker]);
            others.chain([sticker]).map(|sticker| self.colours[sticker]).collect()
        };
        let mut kinds = BTreeMap::new();
        let solved = pieces.iter().map(|stickers| {
            let colours: Vec<_> = stickers.iter().map(colour).collect();
            let turned = |by: usize| [&colours[by..], &colours[..by]].concat();
            let ways =
                (1..colours.len()).find(|&by| turned(by) == colours).unwrap_or(colours.len());
            let least = (0..ways).min_by_key(|&by| turned(by)).unwrap_or(0);
            let unused = kinds.len() as u16;
            let kind = *kinds.entry(turned(least)).or_insert(unused);
            Piece { kind, ways: ways as u8, orientation: ((ways - least) % ways) as u8 }
        });
        Set { name: "pieces".into(), orientations: pieces[0].len() as u8, solved: solved.collect() }
    }
}
