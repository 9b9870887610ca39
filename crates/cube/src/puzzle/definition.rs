//! A puzzle whose moves have names: one that a file defines, or a built-in one that is no cube.

use rustc_hash::FxHashSet;

use super::frame::{Block, Frame, Illegal};
use super::generator::{Generator, require_room};
use super::model::{LeftOut, Puzzle};
use super::play::{Listed, Play};
use super::scrambled::Motion;
use super::transformation::Transformation;
use crate::notation::names::{self, Names};
use crate::notation::parser;
use crate::notation::sequence::Sequence;
use crate::{PuzzleError, ReadError, notation};

/// Sets of pieces, their solved state, and named moves.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    pub(super) frame: Frame,
    pub(super) moves: Vec<Named>,
    pub(super) illegal: Vec<Illegal>,
    pub(super) blocks: Vec<Block>,
    /// For each set, the word for each kind of piece. Without them, the kinds are called 1, 2 and so on.
    pub(super) labels: Vec<Vec<String>>,
    /// Whether it was written as permutations of points.
    pub(super) is_of_points: bool,
    /// What to say of the moves that people's scrambles have, and this puzzle lacks.
    pub(super) lacks: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub(super) struct Named {
    pub name: String,
    pub effect: Transformation,
    pub role: Role,
}

/// Unless a list of moves names others, only turns are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Turn,
    /// Of the whole puzzle.
    Rotation,
    /// Another name for some moves.
    Alias,
}

impl Definition {
    /// The puzzle as written, never up to rotation.
    pub fn puzzle(&self, play: &Play) -> Result<Puzzle, PuzzleError> {
        let choices = || self.moves.iter().map(|named| named.name.clone()).collect();
        // Names such as x and y mean rotations only beside moves that they could rotate.
        let has_turns = self.with_role(Role::Turn).next().is_some();
        let usual = if has_turns { Role::Turn } else { Role::Rotation };
        let mut by_name: Vec<&Named> = self.moves.iter().collect();
        by_name.sort_by_key(|named| &named.name);
        let generators = match play.listed(&self.names(), choices)? {
            Some(listed) => {
                require_room(listed.len(), self.frame.slots())?;
                listed.iter().map(|listed| self.listed_generator(listed, &by_name)).collect()
            }
            None => self.with_role(usual).map(|named| generator(named, &by_name)).collect(),
        };
        let mut puzzle = Puzzle::new(self.frame.clone(), generators, &self.illegal, play)?;
        puzzle.is_of_points = self.is_of_points;
        puzzle.blocks = self.blocks_of(&puzzle.frame)?;
        if play.moves.is_none() && has_turns {
            puzzle.left_out = self.left_out();
        }
        Ok(puzzle)
    }

    /// The blocks, on the slots that `frame` keeps.
    fn blocks_of(&self, frame: &Frame) -> Result<Vec<Block>, PuzzleError> {
        let mut blocks = self.blocks.clone();
        for (slots, _) in blocks.iter_mut().flat_map(|block| &mut block.members) {
            if frame.omitted[slots.start] {
                let cause = "a set cannot be omitted while `Block` joins some of its pieces";
                return Err(PuzzleError::Unsupported(cause.into()));
            }
            *slots = frame.kept_before(slots.start)..frame.kept_before(slots.end);
        }
        Ok(blocks)
    }

    /// A true rotation carries each turn to a turn or its inverse, by conjugation.
    fn left_out(&self) -> LeftOut {
        let turns = || self.with_role(Role::Turn).map(|named| &named.effect);
        let known: FxHashSet<&Transformation> = turns().collect();
        let permutes_turns = |rotation: &Transformation| {
            let back = rotation.inverse();
            let mut images = turns().map(|turn| back.then(turn).then(rotation));
            images.all(|image| known.contains(&image) || known.contains(&image.inverse()))
        };
        let name = |named: &Named| named.name.clone();
        let rotations = || self.with_role(Role::Rotation);
        LeftOut {
            names: rotations().map(name).collect(),
            in_name_only: rotations().filter(|it| !permutes_turns(&it.effect)).map(name).collect(),
            kept: self.with_role(Role::Turn).map(name).collect(),
        }
    }

    /// A warning for the first word, such as `g22`, in which a name's digits run on into a power.
    pub(crate) fn doubt(&self, text: &str) -> Option<String> {
        let is_name = |word: &str| self.moves.iter().any(|named| named.name == word);
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.filter(|word| word.len() <= 2 * names::LONGEST_NAME && !is_name(word)).find_map(
            |word| {
                let first_digit = word.trim_end_matches(|c: char| c.is_ascii_digit()).len();
                let end = (first_digit + 1..word.len()).rfind(|&end| is_name(&word[..end]))?;
                let (name, power) = word.split_at(end);
                Some(format!(
                    "there is no move `{word}`, so it is read as `{name}` made {power} times; \
                     write ({name}){power} if that is meant"
                ))
            },
        )
    }

    /// What the moves in `text` do.
    pub(crate) fn motion(&self, text: &str) -> Result<Motion, ReadError> {
        let meaning = |&number: &usize| Motion::of(self.moves[number].effect.clone());
        let sequence = parser::parse(text, &self.names()).map_err(|mut error| {
            let is_unknown = text
                .get(error.span.clone())
                .is_some_and(|word| word.starts_with(char::is_alphabetic));
            error.label.extend(self.lacks.filter(|_| is_unknown).map(|lacks| format!("; {lacks}")));
            error
        })?;
        Ok(sequence.effect(&Motion::none(self.frame.identity()), &meaning))
    }

    /// The vocabulary of what users type.
    fn names(&self) -> Names<'_> {
        let names = self.moves.iter().map(|named| named.name.as_str());
        Names::new(names.collect(), &names::longest_name)
    }

    /// What a sequence of its moves does to the frame.
    pub(super) fn effect(&self, sequence: &Sequence<usize>) -> Transformation {
        sequence.effect(&self.frame.identity(), &|&number| self.moves[number].effect.clone())
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Named> {
        self.moves.iter().filter(move |named| named.role == role)
    }

    fn listed_generator(&self, listed: &Listed<usize>, by_name: &[&Named]) -> Generator {
        match listed.sequence.single_move() {
            Some((&number, power)) => {
                Generator { power, ..generator(&self.moves[number], by_name) }
            }
            None => Generator::new(listed.bracketed(), self.effect(&listed.sequence)),
        }
    }
}

/// `by_name` is every move, in the order of their names.
fn generator(named: &Named, by_name: &[&Named]) -> Generator {
    let later = &by_name[by_name.partition_point(|other| other.name <= named.name)..];
    let mut longer =
        later.iter().map_while(|other| Some((other.name.strip_prefix(&named.name)?, other)));
    let has_rival = longer.any(|(suffix, other)| {
        notation::power(suffix)
            .is_some_and(|power| named.effect.power(power.into()) != other.effect)
    });
    Generator { has_rival, ..Generator::new(named.name.clone(), named.effect.clone()) }
}
