//! The graph of a puzzle's symmetry classes: all that a search needs to go from one to the next.

use super::least::{Child, Least, Scratch};
use super::shortcuts::{MOST_MOVES, Shortcuts};
use super::stickers::Stickers;
use super::watch::Watch;
use crate::Puzzle;
use crate::count::error::CountError;
use crate::count::question::Group;
use crate::count::vector::{LANES, Lanes};
use crate::puzzle::{Illegal, Size};
use crate::symmetry::{Finder, Symmetries};

pub(super) struct Graph {
    pub stickers: Stickers,
    pub group: Group,
    /// About how many classes the whole puzzle has, at most.
    pub classes: f64,
    /// Of each move.
    pub costs: Vec<usize>,
    pub is_one_way: bool,
    /// For each move, the places of a row that bar it if they have one of some colours, given as bits.
    illegal: Vec<Vec<(usize, u64)>>,
    pub lanes: Lanes,
    pub quick: Rules,
    /// An audit's: every move is made, and other points are watched.
    pub plain: Rules,
}

/// Each kind gives other representatives.
pub(super) struct Rules {
    pub watch: Watch,
    pub shortcuts: Shortcuts,
}

impl Graph {
    /// Refuses a puzzle that has none.
    pub fn of(puzzle: &Puzzle, size: Size, with_symmetry: bool) -> Result<Self, CountError> {
        let refusal = |cause: &str| CountError::Refused(format!("hashed layers {cause}"));
        if let Some(cause) = puzzle.why_no_orbit_but_for_illegal() {
            return Err(refusal(&format!("cannot count {cause}")));
        }
        let too_large = || {
            let limit = format!("up to {MOST_MOVES} moves, and some pieces that move, each to");
            refusal(&format!("take {limit} at most {LANES} places and orientations"))
        };
        if puzzle.moves() > MOST_MOVES {
            return Err(too_large());
        }
        let are_always_legal = puzzle.illegal.is_empty();
        let symmetries = match with_symmetry && are_always_legal {
            true => Symmetries::of(puzzle, Finder::Generating),
            false => Symmetries::none(puzzle),
        };
        let symmetries = symmetries.ok_or_else(too_large)?;
        let (points, order) = (&symmetries.points, symmetries.order);
        let steps = points.distinct_moves();
        let stickers =
            Stickers::new(&symmetries, &steps, !are_always_legal).ok_or_else(too_large)?;
        let illegal = |&step: &usize| {
            let test = |rule: &Illegal| {
                let source = points.moves[step][points.of_slot(rule.slot).start];
                let (block, place) = stickers.places[source as usize];
                let homes = stickers.blocks[block].iter().enumerate();
                let homes = homes.filter(|&(_, &home)| points.colours[home].kind == rule.kind);
                (
                    stickers.starts[block] + usize::from(place),
                    homes.map(|(colour, _)| 1 << colour).sum(),
                )
            };
            puzzle.illegal.iter().map(test).collect()
        };
        let rules = |backwards, shortcuts| Rules {
            watch: Watch::new(&symmetries, &stickers, backwards),
            shortcuts,
        };
        Ok(Self {
            group: Group {
                order,
                inversion: false,
                is_subgroup: with_symmetry
                    && (!symmetries.is_complete || puzzle.frame.held.is_some()),
            },
            costs: steps.iter().map(|&step| points.costs[step].into()).collect(),
            classes: size.bounds().1.min(1e100) / order as f64,
            is_one_way: puzzle.is_one_way(),
            illegal: steps.iter().map(illegal).collect(),
            lanes: Lanes::available()[0],
            quick: rules(false, Shortcuts::new(&symmetries, &steps, &puzzle.illegal)),
            plain: rules(true, Shortcuts::none(order)),
            stickers,
        })
    }

    pub fn longest_move(&self) -> usize {
        self.costs.iter().copied().max().unwrap_or(1)
    }

    #[inline]
    pub fn is_legal(&self, row: &[u8], step: u8) -> bool {
        let tests = self.illegal[usize::from(step)].iter();
        tests.fold(0, |any, &(place, colours)| any | colours >> row[place]) & 1 == 0
    }

    /// See [`Least`].
    pub fn make(
        &self,
        rules: &Rules,
        scratch: &mut Scratch,
        children: &mut [Child],
        rows: &mut [u8],
    ) {
        self.lanes.run(Least {
            stickers: &self.stickers,
            watch: &rules.watch,
            scratch,
            children,
            rows,
        });
    }
}
