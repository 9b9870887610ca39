//! Makes the children of some classes, and keeps those that are new.
//!
//! The table and the rivals' parents lie far out in memory. So each step is done for a whole batch,
//! and asks ahead for what the next step will read.

use std::hash::BuildHasher;
use std::mem::take;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::graph::{Graph, Rules};
use super::layers::Layers;
use super::least::{Child, Scratch};
use super::shortcuts::{Ends, MOST_MOVES, Shortcuts};
use super::table::{Probe, Setback, Table};
use crate::count::products::tally::Found;
use crate::count::vector::{LANES, prefetch};

/// A batch is sifted once it has so many children.
const BATCH: usize = 96;
/// New members are added to their layer so many bytes at a time, since that takes a lock.
const HELD_BACK_BYTES: usize = 1 << 15;
/// A recipe is the number of a member and of a move. This one leaves the member as it is.
const STAY: usize = MOST_MOVES;

/// Adds members to the new layer.
pub(super) type Keep<'a> = &'a (dyn Fn(&[u8]) -> Result<(), Setback> + Sync);

/// What stays the same through a pass.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub graph: &'a Graph,
    pub rules: &'a Rules,
    pub layers: &'a Layers,
    pub table: &'a Table<'a>,
    /// Nothing, if the layer is only counted.
    pub keep: Option<Keep<'a>>,
}

impl Task<'_> {
    /// They differ from all others, so their rivals need no look.
    pub fn enter_held(&self, members: Range<usize>) -> Result<(), Setback> {
        let begin = |number| self.begin(self.layers.row(number), number, STAY);
        for mut probe in Vec::from_iter(members.filter_map(begin)) {
            while self.table.next_rival(&mut probe)?.is_some() {}
        }
        Ok(())
    }

    #[inline]
    fn begin(&self, row: &[u8], number: usize, step: usize) -> Option<Probe> {
        let hash = FxBuildHasher.hash_one(&row[..self.graph.stickers.bytes()]);
        self.table.begin(hash, Sifter::recipes(number) + step)
    }
}

/// A child that may be new.
#[derive(Clone, Copy, Default)]
struct Hopeful {
    /// Its place in the batch.
    place: usize,
    ends: Ends,
    probe: Probe,
}

/// One worker's buffers.
pub(super) struct Sifter<'a> {
    task: Task<'a>,
    scratch: Scratch,
    /// The first `waiting` of them are the batch.
    children: Vec<Child<'a>>,
    waiting: usize,
    rows: Vec<u8>,
    hopefuls: Vec<Hopeful>,
    rivals: Vec<Child<'a>>,
    /// The rivals that are not held, and so must be made again.
    unmade: Vec<Child<'a>>,
    rival_rows: Vec<u8>,
    new_members: Vec<u8>,
    found: Found,
}

impl<'a> Sifter<'a> {
    /// How many there are for so many members.
    pub fn recipes(members: usize) -> usize {
        members * (STAY + 1)
    }

    pub fn new(task: Task<'a>) -> Self {
        let most = BATCH + task.graph.costs.len();
        let rows = vec![0; most * task.graph.stickers.bytes() + LANES];
        Self {
            task,
            scratch: Scratch::new(&task.graph.stickers, &task.rules.watch),
            children: vec![Child::default(); most],
            waiting: 0,
            rival_rows: rows.clone(),
            rows,
            hopefuls: vec![],
            rivals: vec![],
            unmade: vec![],
            new_members: vec![],
            found: Found::default(),
        }
    }

    /// What is new among the children of `members` by the moves `steps`.
    pub fn children_of(&mut self, members: Range<usize>, steps: &[u8]) -> Result<Found, Setback> {
        for number in members {
            let parent = self.task.layers.row(number);
            let ends = parent[self.task.graph.stickers.bytes()..].first_chunk();
            let ends = *ends.expect("a member has its ends after its row");
            let bars = self.task.rules.shortcuts.bars(ends);
            let child = Child { parent, step: 0, ends, number, symmetry: 0, stabilizer: 0 };
            for &step in steps {
                // Written whether it is wanted or not, since a branch would often be guessed wrongly.
                self.children[self.waiting] = Child { step, ..child };
                self.waiting += usize::from(!bars(step) & self.task.graph.is_legal(parent, step));
            }
            if self.waiting >= BATCH {
                self.sift()?;
            }
            if self.new_members.len() >= HELD_BACK_BYTES {
                self.hand_over()?;
            }
        }
        self.sift()?;
        self.hand_over()?;
        Ok(take(&mut self.found))
    }

    fn hand_over(&mut self) -> Result<(), Setback> {
        let kept = self.task.keep.map_or(Ok(()), |keep| keep(&self.new_members));
        self.new_members.clear();
        kept
    }

    fn sift(&mut self) -> Result<(), Setback> {
        let Task { graph, rules, .. } = self.task;
        let bytes = graph.stickers.bytes();
        let children = &mut self.children[..take(&mut self.waiting)];
        graph.make(rules, &mut self.scratch, children, &mut self.rows);
        self.hopefuls.resize(children.len(), Hopeful::default());
        let mut count = 0;
        for (place, child) in children.iter().enumerate() {
            let ends = rules.shortcuts.after(child.ends, child.step, child.symmetry);
            // With a larger stabilizer, the names of the moves depend on which symmetry was taken.
            let yields = (child.stabilizer == 1) & Shortcuts::yields(ends);
            (self.hopefuls[count].place, self.hopefuls[count].ends) = (place, ends);
            count += usize::from(!yields);
        }
        self.hopefuls.truncate(count);
        self.hopefuls.retain_mut(|hopeful| {
            let Child { number, step, .. } = children[hopeful.place];
            let probe = self.task.begin(&self.rows[hopeful.place * bytes..], number, step.into());
            probe.map(|probe| hopeful.probe = probe).is_some()
        });
        // A second round is needed only where the bits of two hashes agree by chance.
        while !self.hopefuls.is_empty() {
            self.meet_rivals()?;
            self.drop_repeats();
        }
        Ok(())
    }

    /// Counts the hopefuls that meet no rival. The others are left, each with its own.
    fn meet_rivals(&mut self) -> Result<(), Setback> {
        let Task { graph, layers, table, keep, .. } = self.task;
        let (bytes, order) = (graph.stickers.bytes(), graph.group.order as u16);
        let (mut classes, mut positions) = (0_u64, 0);
        self.rivals.clear();
        for number in 0..self.hopefuls.len() {
            let mut hopeful = self.hopefuls[number];
            let child = &self.children[hopeful.place];
            if let Some(recipe) = table.next_rival(&mut hopeful.probe)? {
                let parent = layers.row(recipe / (STAY + 1));
                let lines = (0..bytes + LANES).step_by(LANES);
                lines.for_each(|at| prefetch(parent.as_ptr().wrapping_add(at)));
                self.hopefuls[self.rivals.len()] = hopeful;
                self.rivals.push(Child { parent, step: (recipe % (STAY + 1)) as u8, ..*child });
                continue;
            }
            classes += 1;
            positions += u64::from(order / child.stabilizer);
            if keep.is_some() {
                self.new_members.extend(&self.rows[hopeful.place * bytes..][..bytes]);
                self.new_members.extend(&hopeful.ends);
            }
        }
        self.hopefuls.truncate(self.rivals.len());
        self.found.classes += u128::from(classes);
        self.found.positions += u128::from(positions);
        Ok(())
    }

    /// Drops the hopefuls that equal their rivals.
    fn drop_repeats(&mut self) {
        let Task { graph, rules, .. } = self.task;
        let bytes = graph.stickers.bytes();
        let is_held = |rival: &Child| usize::from(rival.step) == STAY;
        self.unmade.clear();
        self.unmade.extend(self.rivals.iter().filter(|rival| !is_held(rival)));
        graph.make(rules, &mut self.scratch, &mut self.unmade, &mut self.rival_rows);
        let mut made = self.rival_rows.chunks_exact(bytes);
        let mut rivals = self.rivals.iter().map(|rival| match is_held(rival) {
            true => Some(&rival.parent[..bytes]),
            false => made.next(),
        });
        self.hopefuls.retain(|hopeful| {
            rivals.next().flatten() != Some(&self.rows[hopeful.place * bytes..][..bytes])
        });
    }
}
