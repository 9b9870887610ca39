//! The sentences that say which puzzle, pieces and moves were chosen.

use cardinal_cube::{NCube, Puzzle};
use cardinal_report::Document;

use super::choice::{PuzzleChoice, family_of};
use super::convention;
use super::measure::Measure;
use crate::question::Context;
use crate::words::listed;

impl PuzzleChoice {
    /// Such as `the 3x3x3, ignoring its edges,`.
    pub fn subject(&self) -> String {
        let mut subject = match (self.file_name(), self.puzzle.strip_prefix("pancake:")) {
            (Some(file), _) => file.to_owned(),
            (_, Some(height)) => format!("a stack of {height} pancakes"),
            _ if family_of(&self.puzzle).is_some() => self.puzzle.clone(),
            _ if self.supergroup => format!("the {} with marked centres", self.puzzle),
            _ => format!("the {}", self.puzzle),
        };
        let omitted =
            [("its", &self.play().omit), ("the orientations of its", &self.omit_orientations)];
        let ignored: Vec<_> = (omitted.iter())
            .filter(|(_, sets)| !sets.is_empty())
            .map(|(what, sets)| format!("{what} {}", sets.join(" and ")))
            .collect();
        if !ignored.is_empty() {
            subject += &format!(", ignoring {},", ignored.join(" and "));
        }
        subject
    }

    /// Such as `, using only U,R`, or nothing.
    pub fn restriction(&self) -> String {
        let only = self.moves.as_ref().map(|moves| format!(", using only {moves}"));
        let one_way = if self.lacks_inverses() { ", without inverses" } else { "" };
        only.unwrap_or_default() + one_way
    }

    /// Says what is a move and what is a position, and names the moves that were left out.
    pub fn explain(&self, left_out_moves: &[String], document: &mut Document) {
        let mut sentences = match self.cube() {
            Some(cube) => self.cube_convention(cube),
            None => self.named_convention(),
        };
        if self.one_way && !self.lacks_inverses() {
            sentences += " An inverse is one of the powers, so --one-way changes nothing here.";
        }
        document.say(sentences);
        match &self.solved[..] {
            [] => {}
            [only] => {
                document.say(format!("Solved is \"{only}\", in which equal words are like pieces."))
            }
            all => document.say(format!(
                "Distances are to the nearest of {} solved positions: \"{}\".",
                all.len(),
                all.join("\", \"")
            )),
        }
        if !left_out_moves.is_empty() {
            document.say(left_out_as_rotations(left_out_moves));
        }
    }

    fn file_name(&self) -> Option<&str> {
        self.puzzle.strip_prefix("inputs/")
    }

    fn named_convention(&self) -> String {
        let positions = match self.puzzle.as_str() {
            "megaminx" => {
                "A move turns a face. The centres never move, and their twists do not show."
            }
            "pyraminx" => "A move turns a corner with its three edges. The tips are left out.",
            "skewb" => "A move turns half of the puzzle, and the corner URF is held still.",
            name => family_of(name)
                .map_or("The puzzle is counted as written, not up to rotation.", |family| family.1),
        };
        let cost = match self.metric {
            Measure::Quarter if self.one_way => {
                "Each move costs one, and its inverse is not a move."
            }
            Measure::Quarter if self.moves.is_some() => {
                "Each listed move and its inverse cost one, even a power such as F2."
            }
            Measure::Quarter => "Each move and its inverse cost one.",
            _ => "Any power of a move costs one.",
        };
        format!("{positions} {cost}")
    }

    fn cube_convention(&self, cube: NCube) -> String {
        let play = self.play();
        let mut sentences = match (&self.moves, self.metric) {
            (None, Measure::Slice) => "A move turns any one layer, and any angle costs one. \
                                       Positions are counted up to rotation."
                .into(),
            (None, _) => convention(cube.size, play.metric, cube.turn),
            (Some(_), metric) => {
                let cost = match metric {
                    Measure::Quarter => {
                        "A listed half turn, such as F2, costs two, and any other listed move or sequence one"
                    }
                    _ => "Any power of a listed move or sequence costs one",
                };
                let held = match cube.puzzle(&play).is_ok_and(|puzzle| puzzle.is_up_to_rotation()) {
                    false => "Positions are counted as the pieces lie, centres included",
                    true if cube.size % 2 == 1 && !cube.centre_slabs => {
                        "The centre slabs never turn"
                    }
                    true => "Positions are counted up to rotation",
                };
                format!("{cost}. {held}.")
            }
        };
        if self.lacks_inverses() {
            sentences += match self.moves {
                Some(_) => " Their inverses are not moves.",
                None => " Only clockwise turns are moves.",
            };
        }
        let has =
            |names: &[String], set: &str| names.iter().any(|name| name.eq_ignore_ascii_case(set));
        if cube.size.is_multiple_of(2) && has(&play.omit_orientations, "corners") {
            sentences += " The cube is still held by one corner, with that corner's twist.";
        }
        if cube.size % 2 == 1 && cube.centre_slabs && self.pieces.is_some() {
            sentences += " The cube is held by its centres.";
        }
        sentences
    }
}

/// Says on standard error, and so in every format of output, which moves of a file are not used.
pub(super) fn warn_of_left_out_moves(puzzle: &Puzzle, context: &Context) {
    if context.runner.only_reads() {
        return;
    }
    let (rotations, others): (Vec<_>, Vec<_>) =
        puzzle.left_out_moves().iter().cloned().partition(|name| puzzle.acts_as_rotation(name));
    if !rotations.is_empty() {
        context.runner.warn(left_out_as_rotations(&rotations));
    }
    if !others.is_empty() {
        let all = [puzzle.default_moves(), &others].concat().join(",");
        context.runner.warn(format!(
            "left out for having the name of a rotation: {}. But a rotation permutes the other \
             moves, and that is not so here. To keep every move, give --moves {all}",
            listed(&others)
        ));
    }
}

fn left_out_as_rotations(names: &[String]) -> String {
    format!(
        "Left out as rotations of the whole puzzle: {}. To use one, name it in --moves.",
        listed(names)
    )
}
