//! Positions as rows of bytes, and their images under symmetry. Products and classes both use them.

mod images;
mod layout;

use super::error::CountError;
use super::question::Group;
use crate::Puzzle;
use crate::symmetry::{Finder, Symmetries};
pub(super) use images::{Comparison, Firsts, Images, SOME_LESS, Tie, Weight};
use layout::MOST_POINTS;
pub(super) use layout::{Code, Layout};

/// The most moves, the most slots, and the most slots times pairs of moves.
const MOST_MOVES: usize = 1024;
const MOST_SLOTS: usize = 2500;
const MOST_PAIR_SLOTS: usize = 1 << 28;

/// Which maps of positions make their images.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Maps {
    None,
    Symmetries,
    /// With inversion too, if positions have inverses.
    All,
}

pub(super) struct Rows {
    pub layout: Layout,
    pub images: Images,
    pub group: Group,
}

impl Rows {
    /// `user` begins the sentence of a refusal, as its plural subject.
    pub fn new(
        puzzle: &Puzzle,
        maps: Maps,
        finder: Finder,
        user: &str,
    ) -> Result<Self, CountError> {
        if let Some(cause) = puzzle.why_no_orbit().filter(|_| puzzle.alike_under.is_empty()) {
            return Err(CountError::Refused(format!("{user} cannot count {cause}")));
        }
        if puzzle.solved().is_empty() {
            return Err(CountError::Refused(format!(
                "{user} need a piece that moves, and none does"
            )));
        }
        let too_large = || {
            CountError::Refused(format!(
                "{user} take puzzles of up to {MOST_MOVES} moves and {MOST_SLOTS} moving pieces, with pieces times \
                 orientations at most {MOST_POINTS} in an orbit, and pieces times moves squared at \
                 most 2^{}",
                MOST_PAIR_SLOTS.ilog2()
            ))
        };
        let slots = puzzle.solved().len();
        let moves = puzzle.moves();
        if moves > MOST_MOVES || slots > MOST_SLOTS || slots * moves.pow(2) > MOST_PAIR_SLOTS {
            return Err(too_large());
        }
        let symmetries = match maps {
            _ if !puzzle.alike_under.is_empty() => {
                Symmetries::loose(puzzle, maps != Maps::None, finder)
            }
            Maps::None => Symmetries::none(puzzle),
            _ => Symmetries::with_regrips(puzzle, finder),
        };
        let symmetries = symmetries.ok_or_else(too_large)?;
        let is_free = finder == Finder::Generating && symmetries.all.len() == symmetries.order;
        let leader = if is_free { layout::telling_slot(&symmetries) } else { symmetries.held };
        let layout = Layout::new(&symmetries, leader, puzzle.moves()).ok_or_else(too_large)?;
        let inversion =
            maps == Maps::All && !symmetries.are_loose() && symmetries.points.can_invert();
        let images = Images::new(&layout, &symmetries, inversion);
        let is_subgroup = maps != Maps::None && !symmetries.is_complete;
        Ok(Self {
            layout,
            images,
            group: Group { order: symmetries.order, inversion, is_subgroup },
        })
    }
}
