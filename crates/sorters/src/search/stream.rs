//! The one stream of survivors: enumerates under a node, filters, and hands batches to a sink.
//!
//! A *survivor* of a level sorts that level's graph and all those before it. Levels 0 and 1 are
//! settled at each leaf of the walk. For the later ones, policies gather in the sieve.

use cardinal_core::{Stop, Stopped};

use super::enumerate::{Chains, Completions, Lookahead, Node, Walk};
use super::filter::Sieve;
use super::model::{Choice, Completion, Evaluator, Graph, Graphs, Views, base_sizes};

/// The first level that the sieve settles.
const FIRST_SIFTED: usize = 2;

/// What becomes of the survivors.
pub trait Sink {
    /// Takes some survivors of `level`. Those of one level come in the order of the walk.
    fn take(&mut self, level: usize, batch: Batch) -> Result<(), Stopped>;

    /// Whether it must be shown all of level 0, and the walk's books be whole. If not, a head is
    /// dropped as soon as it fails at level 1.
    fn needs_whole_base(&self) -> bool {
        false
    }

    /// Whether it wants any policy that makes these choices. It may say yes when in doubt.
    fn may_want(&mut self, _choices: &[Option<Choice>]) -> bool {
        true
    }

    /// Whether it wants a *casualty* of `level`: a policy that first fails there.
    fn wants_casualty(&self, _level: usize) -> bool {
        false
    }

    fn take_casualty(&mut self, _level: usize, _policy: Vec<Choice>) {}
}

/// Some survivors with the same head, and at least one. Often their number is all that is wanted, so
/// they are listed only on demand.
pub struct Batch<'b, 'a> {
    pub head: &'b [Choice],
    pub len: u32,
    source: Source<'b, 'a>,
}

enum Source<'b, 'a> {
    Leaf(&'b Chains, &'b mut Completions<'a>),
    Sieve(&'b [Completion]),
}

impl Batch<'_, '_> {
    /// In an order that is fixed, but not that of the policies.
    pub fn tails(&mut self) -> Result<&[Completion], Stopped> {
        match &mut self.source {
            Source::Leaf(chains, completions) => completions.list(chains),
            Source::Sieve(tails) => Ok(tails),
        }
    }

    /// The leaf of the walk, unless the batch has been through the sieve.
    pub fn leaf(&self) -> Option<&Chains> {
        match self.source {
            Source::Leaf(chains, _) => Some(chains),
            Source::Sieve(_) => None,
        }
    }
}

/// One worker's buffers, which may serve for many runs.
pub struct Stream<'a> {
    graphs: &'a Graphs,
    stop: &'a Stop,
    lookahead: Option<Lookahead<'a>>,
    /// Follows a head through the graph of level 1, when that is too large for a lookahead.
    evaluator: Evaluator,
    completions: Completions<'a>,
    sieve: Sieve<'a>,
    /// The sieve is emptied when it has this many policies.
    patience: usize,
    /// The choices of the current leaf.
    head: Vec<Choice>,
}

/// The most bytes that one stream holds.
pub fn memory(views: &Views) -> u64 {
    const SMALL_BUFFERS: u64 = 6 << 20;
    const BUFFER_BYTES_PER_STATE: u64 = 56;
    let space = views.space;
    let base = Graph::size(space, base_sizes(space));
    let all = Graph::size(space, space.cards.sizes());
    // A walk holds the siblings of each node on its path.
    let nodes: usize = (0..views.len()).map(|view| views.legal_moves(view)).sum();
    let path = base * (nodes * size_of::<u32>()) as u64;
    let sieve = if all > base { Sieve::memory(views, all) } else { 0 };
    SMALL_BUFFERS + path + sieve + all * BUFFER_BYTES_PER_STATE
}

impl<'a> Stream<'a> {
    pub fn new(graphs: &'a Graphs, stop: &'a Stop) -> Self {
        Self {
            graphs,
            stop,
            lookahead: None,
            evaluator: Evaluator::default(),
            completions: Completions::new(graphs, stop),
            sieve: Sieve::new(&graphs.views),
            patience: Sieve::CAPACITY,
            head: vec![],
        }
    }

    /// Sifts the first policies at once, for a sink that may soon have had enough. Each later sifting
    /// waits for twice as many, since the sieve is quick only when it is full.
    pub fn promptly(self) -> Self {
        Self { patience: 1, ..self }
    }

    /// Hands `sink` all the survivors under `node`, depth first.
    pub fn run(&mut self, walk: &mut Walk, node: Node, sink: &mut dyn Sink) -> Result<(), Stopped> {
        self.lookahead = Lookahead::new(self.graphs, &node);
        let mut waiting = vec![node];
        while let Some(node) = waiting.pop() {
            self.stop.check()?;
            walk.books.nodes += 1;
            let fails_later = self.lookahead.as_mut().is_some_and(|ahead| !ahead.enter(&node));
            let is_idle = fails_later && !sink.needs_whole_base() && !sink.wants_casualty(1);
            if is_idle || !sink.may_want(node.chains.choices()) {
                continue;
            }
            if node.open == 0 {
                self.close_leaf(walk, &node, sink)?;
            } else {
                walk.expand(&node, &mut waiting);
            }
        }
        self.empty_sieve(sink)
    }

    fn close_leaf(
        &mut self,
        walk: &mut Walk,
        leaf: &Node,
        sink: &mut dyn Sink,
    ) -> Result<(), Stopped> {
        let chains = &leaf.chains;
        let of_base = self.completions.count_for_base(chains)?;
        walk.close(leaf, of_base);
        if of_base == 0 {
            return Ok(());
        }
        self.head.clear();
        let choices = &chains.choices()[..self.graphs.views.head];
        self.head.extend(choices.iter().map(|choice| choice.unwrap_or(Choice::First)));
        self.hand_over(0, of_base, chains, sink)?;
        if self.graphs.last_level() == 0 {
            return Ok(());
        }

        let of_both = self.count_level_one(chains)?;
        if of_both > 0 {
            self.hand_over(1, of_both, chains, sink)?;
            if self.graphs.last_level() >= FIRST_SIFTED {
                self.sieve.extend(&self.head, self.completions.list(chains)?);
            }
        }
        if of_both < of_base && sink.wants_casualty(1) {
            self.hand_over_casualty(chains, of_both, sink)?;
        }
        if self.sieve.len() >= self.patience { self.empty_sieve(sink) } else { Ok(()) }
    }

    fn count_level_one(&mut self, leaf: &Chains) -> Result<u32, Stopped> {
        let Self { lookahead, evaluator, completions, .. } = self;
        match lookahead.as_ref().map(Lookahead::at_leaf) {
            Some(Some(roots)) => completions.count_for_both(leaf, |state| roots.root(state)),
            None if evaluator.follow_head(&self.graphs.larger[0], &self.head) => {
                completions.count_for_both(leaf, |state| evaluator.end(state))
            }
            _ => Ok(0),
        }
    }

    /// Shows the sink the completions that have just been counted.
    fn hand_over(
        &mut self,
        level: usize,
        len: u32,
        leaf: &Chains,
        sink: &mut dyn Sink,
    ) -> Result<(), Stopped> {
        let source = Source::Leaf(leaf, &mut self.completions);
        sink.take(level, Batch { head: &self.head, len, source })
    }

    /// Finds the first completion that sorts the base, and is not among the `survivors` of level 1
    /// that have just been counted.
    #[cold]
    fn hand_over_casualty(
        &mut self,
        leaf: &Chains,
        survivors: u32,
        sink: &mut dyn Sink,
    ) -> Result<(), Stopped> {
        let mut sound = if survivors > 0 { self.completions.list(leaf)?.to_vec() } else { vec![] };
        sound.sort_unstable();
        self.completions.count_for_base(leaf)?;
        let of_base = self.completions.list(leaf)?.iter();
        if let Some(tail) = of_base.filter(|tail| sound.binary_search(tail).is_err()).min() {
            sink.take_casualty(1, self.graphs.views.policy(&self.head, tail));
        }
        Ok(())
    }

    fn empty_sieve(&mut self, sink: &mut dyn Sink) -> Result<(), Stopped> {
        for level in FIRST_SIFTED..=self.graphs.last_level() {
            let casualty = self.sieve.sift(&self.graphs.larger[level - 1], self.stop)?;
            if let Some(casualty) = casualty.filter(|_| sink.wants_casualty(level)) {
                sink.take_casualty(level, casualty);
            }
            self.sieve.each_head(|head, tails| {
                let len = tails.len() as u32;
                sink.take(level, Batch { head, len, source: Source::Sieve(tails) })
            })?;
        }
        self.sieve.clear();
        self.patience = Sieve::CAPACITY.min(2 * self.patience);
        Ok(())
    }
}
