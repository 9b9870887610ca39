//! Reads twsearch's `.tws` format.

use std::iter::Peekable;

use super::algorithm;
use super::definition::{Checked, Definition};
use crate::ReadError;

const COMMANDS: [&str; 8] = [
    "Name",
    "Set",
    "Solved",
    "StartState",
    "Move",
    "MoveTransformation",
    "MoveSequence",
    "MoveAlias",
];

/// One set's part of a block.
struct Part<'a> {
    set: usize,
    /// Its lines, for errors to point at.
    place: &'a str,
    /// Counted from 0.
    pieces: Vec<usize>,
    /// Nothing stands for `?`.
    orientations: Vec<Option<usize>>,
}

struct Reader<'a, L: Iterator<Item = &'a str>> {
    text: &'a str,
    lines: Peekable<L>,
    definition: Definition,
    has_solved: bool,
}

pub(super) fn read(text: &str) -> Result<Definition, ReadError> {
    let lines = text.lines().map(|line| line.split_once('#').map_or(line, |(code, _)| code).trim());
    let lines = lines.filter(|line| !line.is_empty()).peekable();
    let mut reader = Reader { text, lines, definition: Definition::default(), has_solved: false };
    while let Some(line) = reader.lines.next() {
        reader.command(line)?;
    }
    Ok(reader.definition)
}

impl<'a, L: Iterator<Item = &'a str>> Reader<'a, L> {
    fn command(&mut self, line: &'a str) -> Result<(), ReadError> {
        let words: Vec<_> = line.split_whitespace().collect();
        let done = match words[..] {
            ["Name", ..] => Ok(()),
            ["Set", name, pieces, orientations] => {
                let (pieces, orientations) = (self.number(pieces)?, self.number(orientations)?);
                self.definition.add_set(name, pieces, orientations)
            }
            ["Solved" | "StartState"] if self.has_solved => {
                Err("the solved state is given twice".into())
            }
            ["Solved"] => return self.solved(line, 1),
            ["StartState"] => return self.solved(line, 0),
            ["Move", name] => return self.turn(line, name, false),
            ["MoveTransformation", name] => return self.turn(line, name, true),
            [command @ ("MoveSequence" | "MoveAlias"), name, _, ..] => {
                let effect = algorithm::effect(&words[2..].join(" "), &self.definition);
                effect.and_then(|effect| {
                    self.definition.add_move(name, effect, command == "MoveAlias")
                })
            }
            ["Illegal", ..] => {
                Err("`Illegal` is not supported, and ignoring it would give a wrong count".into())
            }
            [command, ..] if COMMANDS.contains(&command) => {
                Err(format!("`{command}` has the wrong number of words here"))
            }
            _ => Err(format!(
                "`{}` is not supported; the commands are {}",
                words[0],
                COMMANDS.join(", ")
            )),
        };
        self.at(line, done)
    }

    fn solved(&mut self, line: &'a str, first: usize) -> Result<(), ReadError> {
        self.has_solved = true;
        for Part { set, place, pieces, orientations } in self.block(line, first)? {
            let modulus = self.definition.sets[set].orientations.into();
            let ways: Vec<_> =
                orientations.iter().map(|shown| shown.map_or(1, |_| modulus)).collect();
            let orientations: Vec<_> =
                orientations.iter().map(|shown| shown.unwrap_or(0)).collect();
            let done = self.definition.set_solved(set, &pieces, &orientations, &ways);
            self.at(place, done)?;
        }
        Ok(())
    }

    /// A `Move` counts from 1 and lists twists by source; a transformation from 0 and by destination.
    fn turn(
        &mut self,
        line: &'a str,
        name: &str,
        is_transformation: bool,
    ) -> Result<(), ReadError> {
        let mut effect = self.definition.identity();
        for Part { set, place, pieces, orientations } in
            self.block(line, usize::from(!is_transformation))?
        {
            let twists: Option<Vec<_>> = orientations.into_iter().collect();
            let twists =
                self.at(place, twists.ok_or("`?` belongs only in the solved state".into()))?;
            self.at(place, self.definition.fill(&mut effect, set, &pieces, &twists))?;
            if !is_transformation {
                let by_destination: Vec<_> = pieces.iter().map(|&source| twists[source]).collect();
                self.at(place, self.definition.fill(&mut effect, set, &pieces, &by_destination))?;
            }
        }
        let done = self.definition.add_move(name, effect, false);
        self.at(line, done)
    }

    /// Reads up to `End`. Pieces are written counting from `first`.
    fn block(&mut self, opening: &'a str, first: usize) -> Result<Vec<Part<'a>>, ReadError> {
        let mut parts: Vec<Part> = vec![];
        loop {
            let opens_another = |line: &str| {
                self.definition.set_named(line).is_err()
                    && line.split_whitespace().next().is_some_and(|word| COMMANDS.contains(&word))
            };
            let name = self.lines.next().filter(|line| !opens_another(line));
            let name = self.at(opening, name.ok_or("this block has no `End`".into()))?;
            if name == "End" {
                return Ok(parts);
            }
            let set = self.at(name, self.definition.set_named(name))?;
            if parts.iter().any(|part| part.set == set) {
                return self.at(name, Err(format!("this block gives {name} twice")));
            }
            parts.push(self.part(set, name, first)?);
        }
    }

    fn part(&mut self, set: usize, name: &'a str, first: usize) -> Result<Part<'a>, ReadError> {
        let is_numbers =
            |line: &&str| line.starts_with(|c: char| c.is_ascii_digit() || "?-".contains(c));
        let line = self.lines.next_if(is_numbers);
        let line = self.at(name, line.ok_or(format!("a line of pieces must follow {name}")))?;
        let piece = |word| {
            self.at(
                word,
                self.number(word)?
                    .checked_sub(first)
                    .ok_or("pieces are counted from 1 here".into()),
            )
        };
        let pieces: Vec<_> = line.split_whitespace().map(piece).collect::<Result<_, _>>()?;

        let twists =
            self.lines.next_if(|line| is_numbers(line) && self.definition.set_named(line).is_err());
        let orientation = |word| if word == "?" { Ok(None) } else { self.number(word).map(Some) };
        let orientations = match twists {
            Some(twists) => twists.split_whitespace().map(orientation).collect::<Result<_, _>>()?,
            None => vec![Some(0); pieces.len()],
        };
        let offset = |part: &str| part.as_ptr().addr() - self.text.as_ptr().addr();
        let last = twists.unwrap_or(line);
        Ok(Part {
            set,
            place: &self.text[offset(line)..offset(last) + last.len()],
            pieces,
            orientations,
        })
    }

    fn number(&self, word: &str) -> Result<usize, ReadError> {
        self.at(word, word.parse().map_err(|_| "a whole number from 0 belongs here".into()))
    }

    fn at<T>(&self, place: &str, checked: Checked<T>) -> Result<T, ReadError> {
        checked.map_err(|cause| ReadError::at(place, self.text, cause, "here"))
    }
}
