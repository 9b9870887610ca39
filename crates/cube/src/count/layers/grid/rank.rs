//! Finds a dense rank for a puzzle, with no formula for it.
//!
//! A move acts by itself on where each set's pieces are, and on how its slots are twisted. The values
//! of each such feature are numbered as they are found, and the features are then joined into the
//! rows and the columns of a grid.

use cardinal_core::layered::{Coordinate, Grid};
use cardinal_core::{Error, Session};
use serde::Serialize;

use crate::Puzzle;
use crate::count::question::LARGEST_GRID;
use crate::puzzle::Piece;

/// The most values of a coordinate.
const MOST_VALUES: u32 = 1 << 19;
/// The most values of a join that is only tried.
const MOST_VALUES_TRIED: usize = 1 << 17;
/// Rows of about this many cells are long enough to stream, and short enough for the cache.
const IDEAL_COLUMNS: f64 = 4096.0;

/// Nothing, if a feature has too many values.
pub(in crate::count) fn find<F: Serialize>(
    puzzle: &Puzzle,
    session: &Session<F>,
) -> Result<Option<Grid>, Error> {
    let moves = puzzle.steps.len();
    let widest = puzzle.sets.iter().map(|set| set.solved.len()).max().unwrap_or(0);
    // A value is held twice while it is explored, and up to four tables of moves at once.
    let bytes_per_value = (160 + 6 * widest + 20 * moves) as u64;
    let limit = (session.memory() / bytes_per_value).min(MOST_VALUES.into()) as usize;
    let within = |limit| move |values| values <= limit && session.stop().check().is_ok();
    let too_large = || {
        session.stop().check()?;
        session.require_memory(bytes_per_value * u64::from(MOST_VALUES))
    };

    let mut features = vec![];
    let mut first = 0;
    for set in &puzzle.sets {
        let places = |piece: &Piece| Piece { ways: 1, orientation: 0, ..*piece };
        let twists = |piece: &Piece| Piece { kind: 0, ..*piece };
        for feature in [&places as &dyn Fn(&Piece) -> Piece, &twists] {
            let Some(feature) =
                explore(puzzle, first, set.solved.iter().map(feature).collect(), within(limit))
            else {
                return too_large().map(|()| None);
            };
            features.extend((feature.size() > 1).then_some(feature));
        }
        first += set.solved.len();
    }
    // The largest feature goes first, each to the smaller side, which keeps the two sides even.
    features.sort_by_key(Coordinate::size);
    let mut sides = [(); 2].map(|()| Coordinate::constant(moves));
    while let Some(feature) = features.pop() {
        sides.sort_by_key(Coordinate::size);
        let Some(joined) = sides[0].join(&feature, within(limit)) else {
            return too_large().map(|()| None);
        };
        // A feature that the larger side all but determines goes there, and leaves fewer empty cells.
        let halved = (joined.size() / sides[0].size() * sides[1].size() / 2).min(MOST_VALUES_TRIED);
        session.require_memory(bytes_per_value * halved as u64)?;
        match sides[1].join(&feature, within(halved)) {
            Some(joined) => sides[1] = joined,
            None => sides[0] = joined,
        }
        // A join that was stopped must not be taken for one that was too large.
        session.stop().check()?;
    }
    // The side that is nearer to the ideal, as a ratio, gives the columns.
    sides.sort_by_key(|side| -((side.size() as f64 / IDEAL_COLUMNS).ln().abs() * 1e3) as i64);
    let [rows, columns] = sides;
    let grid = Grid::new(rows, columns, &puzzle.costs());
    Ok((grid.cells() as f64 <= LARGEST_GRID).then_some(grid))
}

/// Numbers the patterns that the moves make of `solved`, which lies in the slots from `first` on.
fn explore(
    puzzle: &Puzzle,
    first: usize,
    solved: Vec<Piece>,
    allows: impl Fn(usize) -> bool,
) -> Option<Coordinate> {
    let apply = |pattern: &Vec<Piece>, step: usize| {
        let arrivals = puzzle.steps[step].effect.0[first..][..pattern.len()].iter();
        arrivals
            .map(|arrival| pattern[usize::from(arrival.from) - first].twisted(arrival.twist))
            .collect()
    };
    Coordinate::explore(solved, puzzle.steps.len(), allows, apply).map(|(coordinate, _)| coordinate)
}
