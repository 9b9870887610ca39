//! Counts symmetry classes by distance, for a puzzle that is searched in layers.
//!
//! A symmetry keeps moves, so the classes form a graph of their own, with the same distances. It is
//! searched on sorted layers, with each class as its least row.

use cardinal_core::layered::{Census, Graph, SortedSearch};
use cardinal_core::{Error, Runner, Session, Undivided};

use crate::count::error::CountError;
use crate::count::question::{Count, Group};
use crate::count::rows::{Comparison, Maps, Rows};
use crate::symmetry::Finder;

const WORK: Undivided = Undivided { name: "classes", version: 1, memory: 0 };
/// The longest row.
const MOST_SLOTS: usize = 256;

pub(super) struct Classes {
    rows: Rows,
    costs: Vec<u8>,
    is_one_way: bool,
    depth: Option<usize>,
}

impl Classes {
    /// Refuses a puzzle whose classes cannot be counted.
    pub fn of(count: &Count) -> Result<Self, CountError> {
        let rows = Rows::new(
            &count.puzzle,
            Maps::Symmetries,
            Finder::Listing,
            "--classes and its symmetries",
        )?;
        if rows.layout.slots() > MOST_SLOTS {
            return Err(CountError::Refused(format!(
                "with over {MOST_SLOTS} moving pieces, --classes needs --method products"
            )));
        }
        let costs = rows.layout.moves.iter().map(|step| step.cost as u8).collect();
        Ok(Self { rows, costs, is_one_way: count.puzzle.is_one_way(), depth: count.depth })
    }

    pub fn group(&self) -> Group {
        self.rows.group
    }

    /// The classes at each distance, as far as the runner allows.
    pub fn run(&self, runner: &mut Runner) -> Result<Vec<u128>, CountError> {
        let outcome = runner.run_undivided(WORK, |session| match self.rows.layout.slots() {
            ..=16 => self.search::<2>(session),
            17..=32 => self.search::<4>(session),
            33..=64 => self.search::<8>(session),
            _ => self.search::<{ MOST_SLOTS / 8 }>(session),
        })?;
        Ok(outcome.found.at_distance.into_iter().map(u128::from).collect())
    }

    fn search<const WORDS: usize>(&self, session: &Session<Census>) -> Result<Census, Error> {
        let search = SortedSearch { depth: self.depth, farthest: 0 };
        let (counted, _) =
            search.run(&Least::<WORDS>(self), session, |so_far| session.publish(so_far))?;
        Ok(counted)
    }
}

/// The graph of least rows, each padded to so many words.
struct Least<'a, const WORDS: usize>(&'a Classes);

impl<const WORDS: usize> Least<'_, WORDS> {
    fn class_of(&self, row: &[u8]) -> [u64; WORDS] {
        let mut state = [0; WORDS];
        self.0.rows.images.least(
            row,
            &mut bytemuck::bytes_of_mut(&mut state)[..row.len()],
            &mut Comparison::default(),
        );
        state
    }
}

impl<const WORDS: usize> Graph for Least<'_, WORDS> {
    type State = [u64; WORDS];

    fn start(&self) -> Self::State {
        self.class_of(&self.0.rows.layout.positions.solved)
    }

    fn costs(&self) -> &[u8] {
        &self.0.costs
    }

    fn is_one_way(&self) -> bool {
        self.0.is_one_way
    }

    fn neighbours(&self, state: &Self::State, cost: u8, mut visit: impl FnMut(usize, Self::State)) {
        let layout = &self.0.rows.layout;
        let row = &bytemuck::bytes_of(state)[..layout.slots()];
        let after = &mut [0; MOST_SLOTS][..row.len()];
        for (number, step) in layout.moves.iter().enumerate() {
            if step.cost == usize::from(cost) {
                layout.positions.apply(step, row, after);
                visit(number, self.class_of(after));
            }
        }
    }
}
