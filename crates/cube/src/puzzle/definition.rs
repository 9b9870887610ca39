//! A puzzle as a file defines it, and the checks that both formats share.

use super::transformation::Arrival;
use super::{
    Generator, MOST_MOVES, Piece, Play, Puzzle, Set, Transformation, kpuzzle, listed_moves,
    too_many_moves, tws,
};
use crate::{PuzzleError, ReadError, notation};

const MOST_SETS: usize = 64;
const MOST_PIECES: usize = 256;
const MOST_SLOTS: usize = 1024;
const MOST_ORIENTATIONS: usize = 64;

/// Sets of pieces, their solved state, and named moves.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    pub(super) sets: Vec<Set>,
    pub(super) moves: Vec<Named>,
}

#[derive(Clone, Debug)]
pub(super) struct Named {
    pub name: String,
    pub effect: Transformation,
    /// An alias is only a name, and no turn unless it is asked for.
    pub is_alias: bool,
}

/// What is wrong with some part of a definition. The reader knows where that is.
pub(super) type Checked<T = ()> = Result<T, String>;

impl Definition {
    /// Reads KPuzzle JSON if the text opens with a brace, and else twsearch's `.tws`.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let definition =
            if text.trim_start().starts_with('{') { kpuzzle::read(text) } else { tws::read(text) }?;
        match definition.moves.is_empty() {
            true => Err(ReadError::at(
                &text[..0],
                text,
                "this defines no moves",
                "a puzzle needs at least one",
            )),
            false => Ok(definition),
        }
    }

    /// The puzzle as written, never up to rotation.
    pub fn puzzle(&self, play: &Play) -> Result<Puzzle, PuzzleError> {
        let generator = |(named, power): (&Named, i32)| {
            let order = named.effect.order(MOST_MOVES).ok_or_else(too_many_moves)?;
            let power = power.rem_euclid(order as i32) as usize;
            Ok(Generator { name: named.name.clone(), power, cost: 1, effect: named.effect.clone() })
        };
        let chosen: Vec<_> = match &play.moves {
            Some(text) => listed_moves(text)?
                .into_iter()
                .map(|word| self.chosen(word))
                .collect::<Result<_, _>>()?,
            None => self
                .moves
                .iter()
                .filter(|named| !named.is_alias && !is_rotation(&named.name))
                .map(|named| (named, 1))
                .collect(),
        };
        Puzzle::new(
            self.sets.clone(),
            chosen.into_iter().map(generator).collect::<Result<_, _>>()?,
            play,
        )
    }

    fn chosen(&self, word: &str) -> Result<(&Named, i32), PuzzleError> {
        self.find(word).ok_or_else(|| {
            let choices = self.moves.iter().map(|named| named.name.clone()).collect();
            PuzzleError::Unknown { kind: "move", name: word.to_owned(), choices }
        })
    }

    /// The move that `word` names, and its power.
    pub(super) fn find(&self, word: &str) -> Option<(&Named, i32)> {
        readings(word).find_map(|(name, power)| {
            Some((self.moves.iter().find(|named| named.name == name)?, power))
        })
    }

    pub(super) fn identity(&self) -> Transformation {
        Transformation::identity(
            self.sets.iter().flat_map(|set| set.solved.iter().map(|_| set.orientations)),
        )
    }

    pub(super) fn set_named(&self, name: &str) -> Checked<usize> {
        self.sets.iter().position(|set| set.name == name).ok_or_else(|| {
            let names: Vec<_> = self.sets.iter().map(|set| set.name.as_str()).collect();
            format!("there is no set `{name}`; the sets are {}", names.join(", "))
        })
    }

    pub(super) fn add_set(&mut self, name: &str, pieces: usize, orientations: usize) -> Checked {
        let slots: usize = self.sets.iter().map(|set| set.solved.len()).sum();
        require(self.moves.is_empty(), || "every set must come before the first move".into())?;
        require(self.set_named(name).is_err(), || format!("there is already a set `{name}`"))?;
        require((1..=MOST_PIECES).contains(&pieces), || {
            format!("a set has 1 to {MOST_PIECES} pieces")
        })?;
        require((1..=MOST_ORIENTATIONS).contains(&orientations), || {
            format!("a piece has 1 to {MOST_ORIENTATIONS} orientations")
        })?;
        require(self.sets.len() < MOST_SETS && slots + pieces <= MOST_SLOTS, || {
            format!("a puzzle has at most {MOST_SETS} sets and {MOST_SLOTS} pieces")
        })?;
        let piece = |kind| Piece { kind: kind as u8, ways: orientations as u8, orientation: 0 };
        self.sets.push(Set {
            name: name.into(),
            orientations: orientations as u8,
            solved: (0..pieces).map(piece).collect(),
        });
        Ok(())
    }

    /// Sets each slot's kind of piece from 0, its orientation, and how many orientations show on it.
    pub(super) fn set_solved(
        &mut self,
        set: usize,
        kinds: &[usize],
        orientations: &[usize],
        ways: &[usize],
    ) -> Checked {
        let (size, modulus) = self.require_shape(set, kinds, orientations)?;
        require(
            ways.len() == size && ways.iter().all(|&ways| modulus.is_multiple_of(ways)),
            || format!("each of the {size} pieces needs an orientationMod that divides {modulus}"),
        )?;
        let piece = |slot: usize| Piece {
            kind: kinds[slot] as u8,
            ways: ways[slot] as u8,
            orientation: (orientations[slot] % ways[slot]) as u8,
        };
        self.sets[set].solved = (0..size).map(piece).collect();
        Ok(())
    }

    /// Makes `effect` bring each slot of a set its piece from `sources`, with a twist from `twists`.
    pub(super) fn fill(
        &self,
        effect: &mut Transformation,
        set: usize,
        sources: &[usize],
        twists: &[usize],
    ) -> Checked {
        let (size, _) = self.require_shape(set, sources, twists)?;
        require((0..size).all(|slot| sources.contains(&slot)), || {
            "this is not a permutation: an entry is repeated".into()
        })?;
        let first: usize = self.sets[..set].iter().map(|set| set.solved.len()).sum();
        for (arrival, (source, &twist)) in
            effect.0[first..].iter_mut().zip(sources.iter().zip(twists))
        {
            *arrival = Arrival { from: (first + source) as u16, twist: twist as u8, ..*arrival };
        }
        Ok(())
    }

    pub(super) fn add_move(
        &mut self,
        name: &str,
        effect: Transformation,
        is_alias: bool,
    ) -> Checked {
        require(self.moves.iter().all(|named| named.name != name), || {
            format!("there is already a move `{name}`")
        })?;
        require(self.moves.len() < MOST_MOVES, || too_many_moves().to_string())?;
        self.moves.push(Named { name: name.into(), effect, is_alias });
        Ok(())
    }

    fn require_shape(
        &self,
        set: usize,
        pieces: &[usize],
        orientations: &[usize],
    ) -> Checked<(usize, usize)> {
        let Set { name, orientations: modulus, solved } = &self.sets[set];
        let (size, modulus) = (solved.len(), usize::from(*modulus));
        for (what, list) in [("pieces", pieces), ("orientations", orientations)] {
            require(list.len() == size, || {
                format!("{name} needs {size} {what}, and this has {}", list.len())
            })?;
        }
        require(pieces.iter().all(|&piece| piece < size), || {
            format!("an entry is out of range: {name} has {size} pieces")
        })?;
        require(orientations.iter().all(|&twist| twist < modulus), || {
            format!("the orientations of {name} run from 0 to {}", modulus - 1)
        })?;
        Ok((size, modulus))
    }
}

/// Each way to read `word` as a name and a power, with the longest name first.
pub(super) fn readings(word: &str) -> impl Iterator<Item = (&str, i32)> {
    let ends = [word.len()].into_iter().chain(word.char_indices().rev().map(|(at, _)| at)).take(12);
    ends.filter_map(|end| Some((&word[..end], notation::power(&word[end..])?)))
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(cause()) }
}

/// Whether a name is that of a rotation of the whole puzzle, such as `x2` or `UFv`.
fn is_rotation(name: &str) -> bool {
    let by_axis = matches!(name.as_bytes(), [b'x'..=b'z'] | [b'x'..=b'z', b'2' | b'\'']);
    let grip = name.strip_suffix('v').filter(|grip| !grip.is_empty());
    by_axis || grip.is_some_and(|grip| grip.chars().all(|c| c.is_ascii_uppercase() || c == '_'))
}
