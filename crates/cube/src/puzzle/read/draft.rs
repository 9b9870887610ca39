//! A definition while it is being read, with the checks and limits that all formats share.

use std::collections::BTreeSet;

use crate::notation::names::LONGEST_NAME;
use crate::puzzle::definition::{Definition, Named, Role};
use crate::puzzle::frame::{Block, Illegal, Set};
use crate::puzzle::generator::require_room;
use crate::puzzle::pieces::MOST_ORIENTATIONS;
use crate::puzzle::transformation::{Arrival, Piece, Transformation};

const MOST_SETS: usize = 512;
pub(super) const MOST_PIECES: usize = 16_384;
/// A piece in one of its orientations is numbered in 16 bits.
const MOST_STICKERS_IN_A_SET: usize = 1 << 16;
const MOST_BLOCKS: usize = 1024;
const MOST_ILLEGAL: usize = 16_384;

/// What is wrong with some part of a definition. The reader knows where that is.
pub(in crate::puzzle) type Checked<T = ()> = Result<T, String>;

#[derive(Default)]
pub(in crate::puzzle) struct Draft {
    pub definition: Definition,
}

impl Draft {
    pub fn sets(&self) -> &[Set] {
        &self.definition.frame.sets
    }

    pub fn identity(&self) -> Transformation {
        self.definition.frame.identity()
    }

    pub fn find_set(&self, name: &str) -> Option<usize> {
        self.sets().iter().position(|set| set.name == name)
    }

    pub fn set_named(&self, name: &str) -> Checked<usize> {
        self.find_set(name).ok_or_else(|| {
            let names: Vec<_> = self.sets().iter().map(|set| set.name.as_str()).collect();
            format!("there is no set `{}`; the sets are {}", shortened(name), names.join(", "))
        })
    }

    pub fn add_set(&mut self, name: &str, pieces: usize, orientations: usize) -> Checked {
        require_short(name)?;
        require(self.definition.moves.is_empty(), || {
            "every set must come before the first move".into()
        })?;
        require(self.find_set(name).is_none(), || format!("there is already a set `{name}`"))?;
        require((1..=MOST_PIECES).contains(&pieces), || {
            format!("a set has 1 to {MOST_PIECES} pieces")
        })?;
        require((1..=MOST_ORIENTATIONS).contains(&orientations), || {
            format!("a piece has 1 to {MOST_ORIENTATIONS} orientations")
        })?;
        require(pieces * orientations <= MOST_STICKERS_IN_A_SET, || {
            format!("in a set, pieces times orientations are at most {MOST_STICKERS_IN_A_SET}")
        })?;
        let frame = &mut self.definition.frame;
        require(frame.sets.len() < MOST_SETS && frame.slots() + pieces <= MOST_PIECES, || {
            format!("a puzzle has at most {MOST_SETS} sets and {MOST_PIECES} pieces")
        })?;
        let orientations = orientations as u8;
        let piece = |kind| Piece { kind: kind as u16, ways: orientations, orientation: 0 };
        let solved = (0..pieces).map(piece).collect();
        frame.sets.push(Set { name: name.into(), orientations, solved });
        self.definition.labels.push(vec![]);
        Ok(())
    }

    /// Sets each slot's label, its orientation, and how many orientations show on it.
    pub fn set_solved(
        &mut self,
        set: usize,
        labels: &[usize],
        orientations: &[usize],
        ways: &[usize],
    ) -> Checked {
        self.require_shape(set, labels, orientations)?;
        let size = labels.len();
        let modulus = usize::from(self.sets()[set].orientations);
        let divides = |&ways: &usize| modulus.is_multiple_of(ways);
        require(ways.len() == size && ways.iter().all(divides), || {
            format!("each of the {size} pieces needs an orientationMod that divides {modulus}")
        })?;
        // A label only says which pieces are alike, so its rank serves as well.
        let distinct = Vec::from_iter(BTreeSet::from_iter(labels.iter().copied()));
        let piece = |slot: usize| Piece {
            kind: distinct.partition_point(|&label| label < labels[slot]) as u16,
            ways: ways[slot] as u8,
            orientation: (orientations[slot] % ways[slot]) as u8,
        };
        self.definition.frame.sets[set].solved = (0..size).map(piece).collect();
        self.definition.labels[set] = distinct.iter().map(usize::to_string).collect();
        Ok(())
    }

    /// Makes alike the pieces whose `places` are marked, and hides the twists of those in `twists`.
    pub fn ignore(&mut self, set: usize, places: &[usize], twists: &[usize]) -> Checked {
        let bandaged: BTreeSet<u16> = self.definition.bandaged(set).collect();
        let Set { name, solved, .. } = &mut self.definition.frame.sets[set];
        let are_marks =
            |marks: &[usize]| marks.len() == solved.len() && marks.iter().all(|&it| it < 2);
        require(are_marks(places) && are_marks(twists), || {
            format!("`Ignore` needs a 0 or a 1 for each of the {} pieces of {name}", solved.len())
        })?;
        let kinds = |mark| -> BTreeSet<u16> {
            solved.iter().zip(places).filter(|it| *it.1 == mark).map(|it| it.0.kind).collect()
        };
        let (heeded, ignored) = (kinds(0), kinds(1));
        require(ignored.is_disjoint(&heeded), || {
            "of pieces that are alike, `Ignore` must mark all or none".into()
        })?;
        require(ignored.is_disjoint(&bandaged), || {
            "`Ignore` marks a piece that `Block` or `Illegal` names".into()
        })?;
        for (piece, &twist) in solved.iter_mut().zip(twists) {
            piece.kind =
                *ignored.first().filter(|_| ignored.contains(&piece.kind)).unwrap_or(&piece.kind);
            if twist == 1 {
                *piece = Piece { ways: 1, orientation: 0, ..*piece };
            }
        }
        Ok(())
    }

    /// Joins pieces into a block. Each is a set, and a kind that counts from 0.
    pub fn join(&mut self, pieces: &[(usize, usize)]) -> Checked {
        let Definition { frame, blocks, .. } = &mut self.definition;
        require(blocks.len() < MOST_BLOCKS, || {
            format!("a puzzle has at most {MOST_BLOCKS} blocks")
        })?;
        let member = |&(set, kind): &(usize, usize)| {
            let Set { name, solved, .. } = &frame.sets[set];
            let exists = solved.iter().any(|piece| usize::from(piece.kind) == kind);
            require(exists, || format!("{name} has no piece {}", kind + 1))?;
            Ok((frame.slots_of(set), kind as u16))
        };
        blocks.push(Block { members: pieces.iter().map(member).collect::<Checked<_>>()? });
        Ok(())
    }

    /// One set of so many points, which are called by their numbers from `first`.
    pub fn of_points(points: usize, first: usize) -> Checked<Self> {
        let mut draft = Self::default();
        draft.add_set("points", points, 1)?;
        draft.definition.labels[0] = (first..first + points).map(|it| it.to_string()).collect();
        draft.definition.is_of_points = true;
        Ok(draft)
    }

    /// Adds a move of such points, in which place i takes its piece from `sources[i]`.
    pub fn add_permutation(&mut self, name: &str, sources: &[usize], role: Role) -> Checked {
        let mut effect = self.identity();
        self.fill(&mut effect, 0, sources, &vec![0; sources.len()])?;
        self.add_move(name, effect, role).map(drop)
    }

    /// Makes `effect` bring each slot of a set its piece from `sources`, with a twist from `twists`.
    pub fn fill(
        &self,
        effect: &mut Transformation,
        set: usize,
        sources: &[usize],
        twists: &[usize],
    ) -> Checked {
        self.require_shape(set, sources, twists)?;
        let mut is_taken = vec![false; sources.len()];
        for &source in sources {
            let taken = is_taken.get_mut(source).ok_or_else(|| {
                let name = &self.sets()[set].name;
                format!("an entry is out of range: {name} has {} pieces", sources.len())
            })?;
            require(!std::mem::replace(taken, true), || {
                "this is not a permutation: an entry is repeated".into()
            })?;
        }
        let slots = self.definition.frame.slots_of(set);
        for (index, arrival) in effect.0[slots.clone()].iter_mut().enumerate() {
            let from = (slots.start + sources[index]) as u16;
            *arrival = Arrival { from, twist: twists[index] as u8, ..*arrival };
        }
        Ok(())
    }

    /// Returns the move's number.
    pub fn add_move(&mut self, name: &str, effect: Transformation, role: Role) -> Checked<usize> {
        require_short(name)?;
        let moves = &mut self.definition.moves;
        require_room(moves.len() + 1, effect.0.len()).map_err(|limit| limit.to_string())?;
        moves.push(Named { name: name.into(), effect, role });
        Ok(moves.len() - 1)
    }

    /// Forbids a kind of piece in one place of a set. Both count from 1.
    pub fn forbid(&mut self, set: usize, place: usize, kind: usize) -> Checked {
        let slots = self.definition.frame.slots_of(set);
        require((1..=slots.len()).contains(&place), || {
            format!("the places of {} run from 1 to {}", self.sets()[set].name, slots.len())
        })?;
        require((1..=MOST_PIECES).contains(&kind), || {
            format!("pieces are counted from 1 to at most {MOST_PIECES} here")
        })?;
        let illegal = &mut self.definition.illegal;
        require(illegal.len() < MOST_ILLEGAL, || {
            format!("`Illegal` may forbid at most {MOST_ILLEGAL} pairs of a place and a piece")
        })?;
        illegal.push(Illegal { slot: slots.start + place - 1, kind: (kind - 1) as u16 });
        Ok(())
    }

    pub fn require_shape(&self, set: usize, pieces: &[usize], orientations: &[usize]) -> Checked {
        let Set { name, orientations: modulus, solved } = &self.sets()[set];
        for (what, list) in [("pieces", pieces), ("orientations", orientations)] {
            require(list.len() == solved.len(), || {
                format!("{name} needs {} {what}, and this has {}", solved.len(), list.len())
            })?;
        }
        require(orientations.iter().all(|&twist| twist < usize::from(*modulus)), || {
            format!("the orientations of {name} run from 0 to {}", modulus - 1)
        })
    }
}

/// Whether twsearch takes a name for a rotation of the whole puzzle, such as `x2` or `U_Fv`.
pub(super) fn is_rotation(name: &str) -> bool {
    let by_axis = matches!(name.as_bytes(), [b'x'..=b'z'] | [b'x'..=b'z', b'2' | b'\'']);
    let grip = name.strip_suffix('v').filter(|grip| !grip.is_empty());
    by_axis || grip.is_some_and(|grip| grip.chars().all(|c| c.is_ascii_uppercase() || c == '_'))
}

/// As much of a word as an error should repeat.
pub(super) fn shortened(word: &str) -> &str {
    word.char_indices().nth(LONGEST_NAME).map_or(word, |(end, _)| &word[..end])
}

fn require_short(name: &str) -> Checked {
    require(name.len() <= LONGEST_NAME, || format!("a name has at most {LONGEST_NAME} bytes"))
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(cause()) }
}
