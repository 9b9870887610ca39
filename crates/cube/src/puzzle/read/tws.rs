//! Reads twsearch's `.tws` format and its files of positions, with ksolve's `Block` and `Ignore`.
//!
//! There a comment is a line that begins with `#`, and a name may hold one. We also allow a comment
//! at the end of a line, wherever no name could be meant.

use std::iter::Peekable;

use super::Listed;
use super::derived::{self, Derived, Fault};
use super::draft::{Checked, Draft, MOST_PIECES, is_rotation, shortened};
use crate::notation::names::{self, Reading};
use crate::puzzle::definition::{Definition, Role};
use crate::{ReadError, notation};

pub(super) const COMMANDS: [&str; 11] = [
    "Name",
    "Set",
    "Solved",
    "StartState",
    "Illegal",
    "Block",
    "Ignore",
    "Move",
    "MoveTransformation",
    "MoveSequence",
    "MoveAlias",
];
const POSITION_COMMANDS: [&str; 4] = ["Scramble", "ScrambleState", "StartState", "ScrambleAlg"];
/// twsearch reads a piece `?` as this label, counted from 1.
const UNKNOWN_PIECE: usize = 255;

/// One set's part of a block. Nothing stands for `?`.
struct Part<'a> {
    set: usize,
    /// Its lines, for errors to point at.
    place: &'a str,
    /// Counted from 0.
    pieces: Vec<Option<usize>>,
    orientations: Vec<Option<usize>>,
}

struct Reader<'a, L: Iterator<Item = &'a str>> {
    text: &'a str,
    lines: Peekable<L>,
    draft: Draft,
    derived: Vec<Derived<'a>>,
    has_solved: bool,
    /// These name the pieces of the solved state, which may come after them.
    blocks: Vec<(&'a str, Vec<Part<'a>>)>,
    ignored: Vec<Part<'a>>,
}

fn reader(text: &str, draft: Draft) -> Reader<'_, impl Iterator<Item = &str>> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    let lines = lines.filter(|line| !is_blank(line)).peekable();
    Reader {
        text,
        lines,
        draft,
        derived: vec![],
        has_solved: false,
        blocks: vec![],
        ignored: vec![],
    }
}

/// Whether `text` opens as twsearch's files of positions do.
pub(super) fn has_positions(text: &str) -> bool {
    let first = reader(text, Draft::default()).lines.next();
    first.is_some_and(|line| POSITION_COMMANDS.contains(&first_word(line).0))
}

pub(super) fn read_positions(text: &str, puzzle: &Definition) -> Result<Vec<Listed>, ReadError> {
    let mut reader = reader(text, Draft { definition: puzzle.clone() });
    let (mut listed, mut line_number, mut counted_to) = (vec![], 1, 0);
    while let Some(line) = reader.lines.next() {
        let offset = line.as_ptr().addr() - text.as_ptr().addr();
        line_number += text[counted_to..offset].matches('\n').count();
        counted_to = offset;
        let (is_position, text) = match first_word(line).0 {
            "Scramble" => (true, reader.position(line, 1)?),
            "ScrambleState" | "StartState" => (true, reader.position(line, 0)?),
            "ScrambleAlg" => (false, reader.moves(line)?),
            other => {
                let (other, known) = (shortened(other), POSITION_COMMANDS.join(", "));
                return reader.at(line, Err(format!("`{other}` is not supported; use {known}")));
            }
        };
        listed.push(Listed { line: line_number, is_position, text });
    }
    Ok(listed)
}

pub(super) fn read(text: &str) -> Result<Definition, ReadError> {
    let mut reader = reader(text, Draft::default());
    while let Some(line) = reader.lines.next() {
        reader.command(line)?;
    }
    reader.join_and_ignore()?;
    let mut definition = reader.draft.definition;
    let rank =
        |definition: &Definition, reading: &Reading| rank(definition, &reader.derived, reading);
    derived::work_out(&mut definition, &reader.derived, rank).map_err(
        |Fault { derived, error }| {
            ReadError::at(&derived.sequence[error.span], text, error.message, error.label)
        },
    )?;
    Ok(definition)
}

/// twsearch looks a word up among the names of each move and of its powers, in the order of the
/// file. Moves that are sequences come after all others.
fn rank(definition: &Definition, derived: &[Derived], reading: &Reading) -> usize {
    let order = definition.moves[reading.number].effect.order();
    let power = i64::from(reading.power).rem_euclid(order as i64) as u64;
    let is_listed =
        reading.suffix.is_empty() || power != 0 && reading.suffix == notation::suffix(power, order);
    let is_sequence = derived.binary_search_by_key(&reading.number, |other| other.number).is_ok();
    if is_listed && !is_sequence { reading.number } else { names::longest_name(reading) }
}

impl<'a, L: Iterator<Item = &'a str>> Reader<'a, L> {
    fn command(&mut self, line: &'a str) -> Result<(), ReadError> {
        let (command, rest) = first_word(line);
        let command = without_comment(command);
        let (name, after_name) = first_word(rest);
        let up_to_name = line[..line.len() - after_name.len()].trim_end();
        let is_bare = is_blank(&line[command.len()..]);
        let has_one_name = !name.is_empty() && is_blank(after_name);
        let done = match command {
            "Name" => Ok(()),
            "Set" => match self.numbers(after_name)?[..] {
                [Some(pieces), Some(ways)] => self.draft.add_set(name, pieces, ways),
                _ => Err("write `Set`, a name, and the numbers of pieces and orientations".into()),
            },
            "Solved" | "StartState" if self.has_solved => {
                Err("the solved state is given twice".into())
            }
            "Solved" if is_bare => return self.solved(line, 1),
            "StartState" if is_bare => return self.solved(line, 0),
            "Illegal" => self.illegal(name, &self.numbers(after_name)?),
            "Block" if is_bare => {
                let parts = self.block(line, 1)?;
                self.blocks.push((line, parts));
                Ok(())
            }
            "Ignore" if is_bare => {
                let parts = self.block(line, 0)?;
                self.ignored.extend(parts);
                Ok(())
            }
            "Move" if has_one_name => return self.turn(up_to_name, name, false),
            "MoveTransformation" if has_one_name => return self.turn(up_to_name, name, true),
            "MoveSequence" if !after_name.is_empty() => self.sequence(name, after_name, Role::Turn),
            "MoveAlias" if !after_name.is_empty() => self.sequence(name, after_name, Role::Alias),
            _ if COMMANDS.contains(&command) => {
                Err(format!("`{command}` has the wrong number of words here"))
            }
            _ => Err(format!(
                "`{}` is not supported; the commands are {}",
                shortened(command),
                COMMANDS.join(", ")
            )),
        };
        self.at(line, done)
    }

    /// Pieces are written counting from `first`.
    fn solved(&mut self, line: &'a str, first: usize) -> Result<(), ReadError> {
        self.has_solved = true;
        for Part { set, place, pieces, orientations } in self.block(line, first)? {
            let modulus = self.draft.sets()[set].orientations.into();
            let labels = Vec::from_iter(pieces.iter().map(|&piece| label(piece, first)));
            let ways =
                Vec::from_iter(orientations.iter().map(|shown| shown.map_or(1, |_| modulus)));
            let orientations = Vec::from_iter(orientations.iter().map(|shown| shown.unwrap_or(0)));
            let done = self.draft.set_solved(set, &labels, &orientations, &ways);
            self.at(place, done)?;
        }
        Ok(())
    }

    fn join_and_ignore(&mut self) -> Result<(), ReadError> {
        for (line, parts) in std::mem::take(&mut self.blocks) {
            let mut pieces = vec![];
            for part in parts {
                if part.place.contains(['\n', '\r']) {
                    return self.at(part.place, Err("`Block` has one line for each set".into()));
                }
                let kinds = self.known(part.place, part.pieces)?;
                pieces.extend(kinds.into_iter().map(|kind| (part.set, kind)));
            }
            let done = self.draft.join(&pieces);
            self.at(line, done)?;
        }
        for Part { set, place, pieces, orientations } in std::mem::take(&mut self.ignored) {
            let (places, twists) = (self.known(place, pieces)?, self.known(place, orientations)?);
            let done = self.draft.ignore(set, &places, &twists);
            self.at(place, done)?;
        }
        Ok(())
    }

    /// A block of a file of positions, in words. A set that it leaves out is solved.
    fn position(&mut self, line: &'a str, first: usize) -> Result<String, ReadError> {
        let solved = self.draft.definition.position_after("")?;
        let mut sets: Vec<String> = solved.split("; ").map(String::from).collect();
        for Part { set, place, pieces, orientations } in self.block(line, first)? {
            let twists = Vec::from_iter(orientations.iter().map(|twist| twist.unwrap_or(0)));
            let labels = Vec::from_iter(pieces.iter().map(|&piece| label(piece, first)));
            self.at(place, self.draft.require_shape(set, &labels, &twists))?;
            let word = |(label, twist): (&usize, usize)| match twist {
                0 => label.to_string(),
                _ => format!("{label}:{twist}"),
            };
            sets[set] = Vec::from_iter(labels.iter().zip(twists).map(word)).join(" ");
        }
        Ok(sets.join("; "))
    }

    /// The lines of a `ScrambleAlg`.
    fn moves(&mut self, opening: &'a str) -> Result<String, ReadError> {
        let lines =
            std::iter::from_fn(|| self.lines.next_if(|line| without_comment(line) != "End"));
        let moves = Vec::from_iter(lines).join("\n");
        let end = self.lines.next();
        self.at(opening, end.map(|_| moves).ok_or("this block has no `End`".into()))
    }

    fn known(&self, place: &str, numbers: Vec<Option<usize>>) -> Result<Vec<usize>, ReadError> {
        let numbers: Option<Vec<_>> = numbers.into_iter().collect();
        self.at(place, numbers.ok_or("`?` belongs only in the solved state".into()))
    }

    /// `numbers` are a place in the set, and the pieces that may not lie there.
    fn illegal(&mut self, set: &str, numbers: &[Option<usize>]) -> Checked {
        let numbers: Option<Vec<_>> = numbers.iter().copied().collect();
        let Some([place, kinds @ ..]) = numbers.as_deref() else {
            return Err(
                "write `Illegal`, a set, a place, and the pieces that may not lie there".into()
            );
        };
        let set = self.draft.set_named(set)?;
        kinds.iter().try_for_each(|&kind| self.draft.forbid(set, *place, kind))
    }

    /// A `Move` counts from 1 and lists twists by source; a transformation from 0 and by destination.
    fn turn(
        &mut self,
        line: &'a str,
        name: &str,
        is_transformation: bool,
    ) -> Result<(), ReadError> {
        let mut effect = self.draft.identity();
        for part in self.block(line, usize::from(!is_transformation))? {
            let sources = self.known(part.place, part.pieces)?;
            let twists = self.known(part.place, part.orientations)?;
            self.at(part.place, self.draft.fill(&mut effect, part.set, &sources, &twists))?;
            if !is_transformation {
                // Only now is it known that every source has a twist.
                let twists: Vec<_> = sources.iter().map(|&source| twists[source]).collect();
                self.at(part.place, self.draft.fill(&mut effect, part.set, &sources, &twists))?;
            }
        }
        let role = if is_rotation(name) { Role::Rotation } else { Role::Turn };
        let done = self.draft.add_move(name, effect, role).map(drop);
        self.at(line, done)
    }

    fn sequence(&mut self, name: &str, sequence: &'a str, role: Role) -> Checked {
        let role = if is_rotation(name) { Role::Rotation } else { role };
        let number = self.draft.add_move(name, self.draft.identity(), role)?;
        self.derived.push(Derived { number, sequence });
        Ok(())
    }

    /// Reads up to `End`. Pieces are written counting from `first`.
    fn block(&mut self, opening: &'a str, first: usize) -> Result<Vec<Part<'a>>, ReadError> {
        let mut parts: Vec<Part> = vec![];
        loop {
            let line = self.lines.next().unwrap_or_default();
            let set = match set_on(line, &self.draft) {
                _ if without_comment(line) == "End" => return Ok(parts),
                Some(set) => set,
                None if line.is_empty() || COMMANDS.contains(&first_word(line).0) => {
                    return self.at(opening, Err("this block has no `End`".into()));
                }
                None => self.at(line, self.draft.set_named(line))?,
            };
            if parts.iter().any(|part| part.set == set) {
                let name = &self.draft.sets()[set].name;
                return self.at(line, Err(format!("this block gives {name} twice")));
            }
            parts.push(self.part(set, line, first)?);
        }
    }

    fn part(&mut self, set: usize, heading: &'a str, first: usize) -> Result<Part<'a>, ReadError> {
        let is_numbers =
            |line: &&str| line.starts_with(|c: char| c.is_ascii_digit() || "?-".contains(c));
        let line = self.lines.next_if(is_numbers);
        let missing = || format!("a line of pieces must follow {}", self.draft.sets()[set].name);
        let line = self.at(heading, line.ok_or_else(missing))?;
        let mut pieces = self.numbers(line)?;
        for piece in pieces.iter_mut().flatten() {
            let from_zero = piece.checked_sub(first);
            *piece =
                self.at(line, from_zero.ok_or_else(|| "pieces are counted from 1 here".into()))?;
        }
        let twists =
            self.lines.next_if(|line| is_numbers(line) && set_on(line, &self.draft).is_none());
        let orientations = match twists {
            Some(twists) => self.numbers(twists)?,
            None => vec![Some(0); pieces.len()],
        };
        let offset = |part: &str| part.as_ptr().addr() - self.text.as_ptr().addr();
        let last = twists.unwrap_or(line);
        let place = &self.text[offset(line)..offset(last) + last.len()];
        Ok(Part { set, place, pieces, orientations })
    }

    /// Nothing stands for `?`.
    fn numbers(&self, line: &str) -> Result<Vec<Option<usize>>, ReadError> {
        // `Illegal` has a place before its pieces.
        let most = MOST_PIECES + 1;
        let number = |(index, word): (usize, &str)| {
            let number = match word {
                _ if index == most => Err(format!("a set has 1 to {MOST_PIECES} pieces")),
                "?" => Ok(None),
                _ => {
                    word.parse().map(Some).map_err(|_| "a whole number from 0 belongs here".into())
                }
            };
            self.at(word, number)
        };
        without_comment(line).split_whitespace().enumerate().map(number).collect()
    }

    fn at<T>(&self, place: &str, checked: Checked<T>) -> Result<T, ReadError> {
        checked.map_err(|cause| ReadError::at(place, self.text, cause, "here"))
    }
}

/// A piece as a file that counts from `first` writes it.
fn label(piece: Option<usize>, first: usize) -> usize {
    piece.unwrap_or(UNKNOWN_PIECE - 1) + first
}

/// The set that `line` names, if it has nothing else but a comment.
fn set_on(line: &str, draft: &Draft) -> Option<usize> {
    let (name, rest) = first_word(line);
    let whole_word = draft.find_set(name).filter(|_| is_blank(rest));
    whole_word.or_else(|| draft.find_set(without_comment(line)))
}

/// The first word of `text`, and what follows the spaces after it.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}

fn without_comment(text: &str) -> &str {
    text.split_once('#').map_or(text, |(before, _)| before.trim_end())
}

/// Whether there is nothing but a comment.
fn is_blank(text: &str) -> bool {
    text.trim_start().chars().next().is_none_or(|c| c == '#')
}
