//! The flags that choose a puzzle, its pieces and its moves.

use bytesize::ByteSize;
use cardinal_cube::{Definition, NCube, Play, Puzzle, Turn};
use clap::Args;
use serde::{Deserialize, Serialize};

use super::choice_in_words::warn_of_left_out_moves;
use super::measure::Measure;
use super::{TURN_HELP, cube_name, cube_size, one_of};
use crate::Error;
use crate::error::Source;
use crate::inputs::Inputs;
use crate::question::Context;

/// Enough for the largest puzzle of cubing.js, the 40x40x40.
const FILE_LIMIT: ByteSize = ByteSize::mib(16);
/// The job and its run directory each keep a file's text, and reading it makes lists of its numbers.
const BYTES_FOR_A_BYTE_OF_FILE: u64 = 6;
/// Up to this much fits in what the program keeps for itself.
const NEGLIGIBLE_BYTES: u64 = 1 << 20;

pub(super) const POSITIONS_NOT_FOR_CUBES: &str = "a built-in cube has no words for its places; give \
    a --scramble or --facelets, or write the cube as a file";

#[derive(Args, Clone, Serialize)]
pub(crate) struct PuzzleChoice {
    /// A cube such as 3x3x3; megaminx, pyraminx or skewb; pancake:N, burnt-pancake:N, lrx:N, lx:N,
    /// topspin:N, reversals:N or star:N; or a file: .tws, KPuzzle JSON, GAP's cycles, or JSON lists
    pub puzzle: String,
    /// qt: a half turn costs two. ht: any turn costs one. stm: any turn of any one layer of a cube costs one
    #[arg(long, value_name = "qt|ht|stm")]
    pub metric: Measure,
    /// Use only these moves and their powers, such as U,R or M,U or "U L, F R B"
    #[arg(long, value_name = "LIST")]
    pub moves: Option<String>,
    /// In quarter turns, leave out the inverses of the moves
    #[arg(long)]
    pub one_way: bool,
    /// Look only at these pieces of a cube
    #[arg(long, value_parser = one_of::<Pieces, 4>(["corners", "edges", "centres", "centers"]))]
    pub(super) pieces: Option<Pieces>,
    /// Mark the centres of a cube, so that their places and twists count
    #[arg(long)]
    pub supergroup: bool,
    #[arg(long, help = TURN_HELP, value_parser = one_of::<Turn, 2>(["slab", "slice"]))]
    pub turn: Option<Turn>,
    /// Ignore a set of pieces; may be repeated
    #[arg(long, value_name = "SET", value_delimiter = ',')]
    omit: Vec<String>,
    /// Ignore how the pieces of a set are twisted; may be repeated
    #[arg(long, value_name = "SET", value_delimiter = ',')]
    pub omit_orientations: Vec<String>,
    /// The solved position: a word for each place, and equal words for like pieces. If it is repeated, distances are to the nearest
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub solved: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Pieces {
    Corners,
    Edges,
    #[serde(alias = "centers")]
    Centres,
}

impl Pieces {
    fn name(self) -> &'static str {
        match self {
            Self::Corners => "corners",
            Self::Edges => "edges",
            Self::Centres => "centres",
        }
    }
}

/// A puzzle before its moves and pieces are chosen.
#[expect(clippy::large_enum_variant, reason = "a job has one")]
pub(super) enum Chosen {
    Cube(NCube),
    Named(Definition),
}

impl PuzzleChoice {
    /// Spells each setting in one way, refuses those that do not fit, and loads the puzzle's file.
    pub fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        self.moves = self.moves.as_deref().map(Play::spell_moves);
        if let Some(size) = cube_size(&self.puzzle) {
            self.puzzle = cube_name(size);
            self.settle_names_of_sets(true);
            return self.require_fit_for_cube(size);
        }
        // A file comes first, since it did before any of the other names were built in.
        let is_file = self.puzzle == "-" || inputs.locate(&self.puzzle).is_file();
        let name = self.puzzle.to_lowercase();
        let is_built_in =
            !is_file && (family_of(&name).is_some() || Definition::built_in(&name).is_some());
        if !is_file && !is_built_in && !inputs.locate(&self.puzzle).exists() {
            let families: String =
                Definition::families().map(|(name, _)| format!("{name}:N, ")).collect();
            return Err(Error::Refused(format!(
                "there is no puzzle or file `{}`; name a cube such as 2x2x2, 3x3x3 or 4x4x4, \
                 megaminx, pyraminx, skewb, {families}or a .tws, .json or .gap file",
                self.puzzle
            )));
        }
        if self.pieces.is_some() || self.supergroup || self.turn.is_some() {
            return Err(Error::refused(
                "--pieces, --supergroup and --turn are for NxNxN cubes; with another puzzle, use --omit and --moves",
            ));
        }
        if self.metric == Measure::Slice {
            return Err(Error::refused(
                "--metric stm is for NxNxN cubes; in ht, any power of any of a puzzle's moves costs one",
            ));
        }
        self.settle_names_of_sets(is_built_in);
        if is_built_in {
            self.one_way |= name.starts_with("lx:") && self.metric == Measure::Quarter;
            self.puzzle = name;
            return Ok(());
        }
        inputs.load(&mut self.puzzle, FILE_LIMIT).map(drop)
    }

    fn settle_names_of_sets(&mut self, is_built_in: bool) {
        for names in [&mut self.omit, &mut self.omit_orientations] {
            let is_american =
                |name: &&mut String| is_built_in && name.eq_ignore_ascii_case("centers");
            names.iter_mut().filter(is_american).for_each(|name| *name = "centres".into());
            names.sort();
        }
    }

    fn require_fit_for_cube(&self, size: usize) -> Result<(), Error> {
        let cause = match self.pieces {
            _ if !self.solved.is_empty() => POSITIONS_NOT_FOR_CUBES,
            Some(Pieces::Edges) if size == 2 => "the 2x2x2 has no edges",
            Some(Pieces::Centres) if size == 2 => "the 2x2x2 has no centres",
            _ if self.metric == Measure::Slice && self.turn == Some(Turn::Slice) => {
                "--metric stm turns one layer at a time, and --turn slice all on one side of a cut; choose one"
            }
            _ => return Ok(()),
        };
        Err(Error::refused(cause))
    }

    /// Nothing, if the puzzle is no NxNxN cube.
    pub fn cube(&self) -> Option<NCube> {
        let mut cube = NCube::new(cube_size(&self.puzzle)?);
        cube.turn = self.turn.unwrap_or_default();
        cube.supergroup = self.supergroup;
        cube.centre_slabs = self.metric == Measure::Slice;
        Some(cube)
    }

    /// The cube, if it has all its usual moves and pieces.
    pub fn plain_cube(&self) -> Option<NCube> {
        let has_usual_moves =
            self.moves.is_none() && !self.lacks_inverses() && self.metric != Measure::Slice;
        let omits =
            self.pieces.is_some() || !self.omit.is_empty() || !self.omit_orientations.is_empty();
        self.cube().filter(|_| has_usual_moves && !omits && !self.supergroup)
    }

    pub fn play(&self) -> Play {
        let mut play = Play::new(self.metric.angles());
        play.moves = self.moves.clone();
        play.one_way = self.one_way;
        play.omit = self.omit.clone();
        play.omit_orientations = self.omit_orientations.clone();
        if let Some((wanted, cube)) = self.pieces.zip(self.cube()) {
            let others = cube.sets(&play).into_iter().filter(|&set| set != wanted.name());
            play.omit.extend(others.map(str::to_owned));
        }
        play
    }

    pub(super) fn chosen(&self, context: &mut Context) -> Result<Chosen, Error> {
        if let Some(cube) = self.cube() {
            return Ok(Chosen::Cube(cube));
        }
        let definition = match context.inputs.get(&self.puzzle) {
            Some(file) => {
                set_aside(BYTES_FOR_A_BYTE_OF_FILE * file.text.len() as u64, context)?;
                Definition::read(&file.text).map_err(|error| file.unreadable(error))
            }
            None => Definition::built_in(&self.puzzle)
                .expect("a settled puzzle is built in or a loaded file")
                .map_err(Error::refused),
        };
        let solve_as = |definition: Definition, (place, text): (usize, &String)| {
            let changed = if place == 0 {
                definition.solved_as(text)
            } else {
                definition.also_solved_as(text)
            };
            changed.map_err(|error| {
                Source { name: "--solved".into(), text: text.clone() }.unreadable(error)
            })
        };
        self.solved.iter().enumerate().try_fold(definition?, solve_as).map(Chosen::Named)
    }

    pub(super) fn played(&self, chosen: &Chosen, context: &mut Context) -> Result<Puzzle, Error> {
        let puzzle = match chosen {
            Chosen::Cube(cube) => cube.puzzle(&self.play()),
            Chosen::Named(definition) => definition.puzzle(&self.play()),
        };
        let puzzle = puzzle.map_err(Error::refused)?;
        set_aside(puzzle.memory(), context)?;
        warn_of_left_out_moves(&puzzle, context);
        Ok(puzzle)
    }

    /// In half turns the inverse is a power like any other, so `--one-way` changes nothing.
    pub fn lacks_inverses(&self) -> bool {
        self.one_way && self.metric == Measure::Quarter
    }
}

/// For a name such as `lrx:9`: the family, the sentence on its moves, and what follows the colon.
pub(super) fn family_of(puzzle: &str) -> Option<(&'static str, &'static str, &str)> {
    let (name, size) = puzzle.split_once(':')?;
    Definition::families().find(|family| family.0 == name).map(|(name, about)| (name, about, size))
}

/// Counts what a puzzle takes against `--memory`.
pub(super) fn set_aside(bytes: u64, context: &mut Context) -> Result<(), Error> {
    if bytes > NEGLIGIBLE_BYTES && !context.runner.only_reads() {
        context.runner.set_aside(bytes)?;
    }
    Ok(())
}
