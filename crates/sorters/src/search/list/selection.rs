//! The sink that keeps the sorters of the whole space, or those within a limit on the worst case.

use cardinal_core::{Stop, Stopped};

use crate::search::best::Oracle;
use crate::search::enumerate::{Branching, Node, SpanningTrees, Walk};
use crate::search::model::{Choice, ChoiceSet, Completion, Distances, Evaluator, Graphs, Moves};
use crate::search::stream::{Batch, Sink, Stream};

/// Which sorters are wanted.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub graphs: &'a Graphs,
    pub max_worst: Option<u32>,
}

/// Some wanted sorters with the same head, and at least one.
pub struct Selected<'s, 'b, 'a> {
    pub len: usize,
    selection: Selection<'s>,
    batch: Batch<'b, 'a>,
    evaluator: &'s mut Evaluator,
    stop: &'s Stop,
}

/// How a walk learns that a node has no wanted sorter under it.
enum Guide<'a> {
    /// Its own pruning is enough.
    None,
    /// Even the shortest paths are over the limit.
    Distances(Distances, u32),
    /// With many views a dead end can take years, so an exact search looks ahead.
    Oracle(Box<Oracle<'a>>),
}

struct Selector<'a, F> {
    selection: Selection<'a>,
    stop: &'a Stop,
    guide: Guide<'a>,
    evaluator: Evaluator,
    trees: Option<SpanningTrees>,
    visit: F,
}

impl Selection<'_> {
    /// Shows `visit` the wanted sorters that begin with `opening`, in the order of the walk.
    pub fn each(
        self,
        opening: &[Choice],
        branching: Branching,
        stop: &Stop,
        visit: impl FnMut(Selected) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let top = Walk::new(self.graphs, branching).open(opening);
        top.map_or(Ok(()), |top| self.each_under(top, branching, stop, visit))
    }

    /// The same, under any node of the walk.
    pub fn each_under(
        self,
        node: Node,
        branching: Branching,
        stop: &Stop,
        visit: impl FnMut(Selected) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        self.each_from(Stream::new(self.graphs, stop).promptly(), node, branching, stop, visit)
    }

    /// Like [`Selection::each`], and quicker if `visit` will see them all.
    pub fn every_one(
        self,
        opening: &[Choice],
        stop: &Stop,
        visit: impl FnMut(Selected) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let branching = Branching::Cheapest;
        let Some(top) = Walk::new(self.graphs, branching).open(opening) else { return Ok(()) };
        self.each_from(Stream::new(self.graphs, stop), top, branching, stop, visit)
    }

    fn each_from(
        self,
        mut stream: Stream,
        node: Node,
        branching: Branching,
        stop: &Stop,
        visit: impl FnMut(Selected) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let Self { graphs, max_worst } = self;
        let mut walk = Walk::new(graphs, branching);
        if !graphs.views.have_policies() {
            return Ok(());
        }
        let guide = match max_worst {
            _ if graphs.views.are_many() => Guide::Oracle(Box::new(Oracle::new(graphs, max_worst))),
            Some(limit) => Guide::Distances(Distances::default(), limit),
            None => Guide::None,
        };
        let trees = (max_worst.is_some() && SpanningTrees::apply(graphs)).then(SpanningTrees::new);
        let evaluator = Evaluator::default();
        let mut sink = Selector { selection: self, stop, guide, evaluator, trees, visit };
        stream.run(&mut walk, node, &mut sink)?;
        // An oracle that is stopped says no, and that must not pass for an answer.
        stop.check()
    }
}

impl Selected<'_, '_, '_> {
    pub fn head(&self) -> &[Choice] {
        self.batch.head
    }

    /// Their tails, in no order. Only for a selection with no limit on the worst case.
    pub fn tails(&mut self) -> Result<&[Completion], Stopped> {
        self.batch.tails()
    }

    /// In the order of policies.
    pub fn policies(&mut self) -> Result<Vec<Vec<Choice>>, Stopped> {
        let Selection { graphs, max_worst } = self.selection;
        let mut tails = self.batch.tails()?.to_vec();
        tails.sort_unstable();
        let mut policies = vec![];
        for tail in &tails {
            self.stop.check()?;
            let policy = graphs.views.policy(self.batch.head, tail);
            let is_within = |worst| {
                let limits = Moves { worst, ..Moves::UNLIMITED };
                self.evaluator.measure(graphs.largest(), &policy, limits).is_some()
            };
            if max_worst.is_none_or(is_within) {
                policies.push(policy);
            }
        }
        Ok(policies)
    }
}

impl<F: FnMut(Selected) -> Result<(), Stopped>> Sink for Selector<'_, F> {
    fn take(&mut self, level: usize, batch: Batch) -> Result<(), Stopped> {
        let Self { selection, stop, evaluator, trees, visit, .. } = self;
        if level < selection.graphs.last_level() {
            return Ok(());
        }
        let len = batch.len as usize;
        let mut selected = Selected { len, selection: *selection, batch, evaluator, stop };
        match (selection.max_worst, trees.as_mut().zip(selected.batch.leaf())) {
            (None, _) => {}
            (Some(limit), Some((trees, leaf))) => {
                let mut within = 0;
                let scores = trees.scores(&selection.graphs.base, leaf);
                scores.each(|score| within += usize::from((1..=limit).contains(&score.worst())));
                selected.len = within;
            }
            (Some(_), None) => selected.len = selected.policies()?.len(),
        }
        if selected.len > 0 { visit(selected) } else { Ok(()) }
    }

    fn may_want(&mut self, choices: &[Option<Choice>]) -> bool {
        match &mut self.guide {
            Guide::None => true,
            Guide::Distances(distances, limit) => {
                let sets: Vec<_> = choices.iter().copied().map(ChoiceSet::left_by).collect();
                let least = distances.measure(self.selection.graphs.largest(), &sets);
                least.is_some_and(|worst| worst <= *limit)
            }
            Guide::Oracle(oracle) => oracle.has_sorter(choices, self.stop),
        }
    }
}
