//! Takes the tally of a count: the base by the short cut if there is one, and the rest from the stream.

use cardinal_core::{Stop, Stopped};

use super::histogram::Histogram;
use super::sample::{Lottery, Sample};
use super::tally::{Found, Level};
use crate::search::enumerate::{Branching, Node, ShortCut, Walk};
use crate::search::model::{Choice, Graphs, Views};
use crate::search::stream::{Batch, Sink, Stream};

/// What the workers of a stage share.
pub struct Tables {
    pub(super) graphs: Graphs,
    short_cut: Option<ShortCut>,
}

impl Tables {
    pub(super) fn new(views: Views, stop: &Stop) -> Result<Self, Stopped> {
        let graphs = Graphs::new(views, stop)?;
        Ok(Self { short_cut: ShortCut::new(&graphs), graphs })
    }
}

/// One unit's work.
pub struct UnitCounter<'a> {
    tables: &'a Tables,
    stop: &'a Stop,
    /// The walk whose books are kept: the short cut's, or else the stream's.
    pub walk: Walk<'a>,
    tallier: Tallier<'a>,
    /// It is made for the first node that needs it, and most units have none.
    stream: Option<Stream<'a>>,
}

/// The sink of a count.
struct Tallier<'a> {
    graphs: &'a Graphs,
    /// Whether the base is left to the short cut.
    has_short_cut: bool,
    levels: Vec<Level>,
    lottery: Lottery,
    /// The survivor that the lottery has picked so far, for each level.
    picks: Vec<Option<Vec<Choice>>>,
    histogram: Option<Histogram<'a>>,
}

impl<'a> UnitCounter<'a> {
    pub fn new(tables: &'a Tables, histogram: bool, lottery: Lottery, stop: &'a Stop) -> Self {
        let graphs = &tables.graphs;
        let levels = graphs.last_level() + 1;
        let tallier = Tallier {
            graphs,
            has_short_cut: tables.short_cut.is_some(),
            levels: vec![Level::default(); levels],
            lottery,
            picks: vec![None; levels],
            histogram: histogram.then(|| Histogram::new(graphs, stop)),
        };
        Self { tables, stop, walk: Walk::new(graphs, Branching::Cheapest), tallier, stream: None }
    }

    /// The tally of the policies that begin with `opening`.
    pub fn take_opening(mut self, opening: &[Choice]) -> Result<Found, Stopped> {
        if let Some(node) = self.walk.open(opening) {
            self.take(node)?;
        }
        let Tallier { mut levels, lottery, picks, histogram, .. } = self.tallier;
        for (level, pick) in levels.iter_mut().zip(picks) {
            level.sample = pick.map(|pick| lottery.sample(pick, level.count)).unwrap_or_default();
        }
        let mut found = Found::new(levels, self.walk.books);
        histogram.map(|histogram| histogram.enter_in(&mut found)).transpose()?;
        Ok(found)
    }

    /// Adds the policies under `node`.
    pub fn take(&mut self, node: Node) -> Result<(), Stopped> {
        let Self { tables, stop, walk, tallier, stream } = self;
        let graphs = &tables.graphs;
        let new_stream = || Stream::new(graphs, stop);
        let Some(short_cut) = &tables.short_cut else {
            return stream.get_or_insert_with(new_stream).run(walk, node, tallier);
        };
        let sorters = short_cut.count(graphs, walk, &node, stop)?;
        if sorters == 0 {
            return Ok(());
        }
        // The base is in the books now, so whatever walks it again keeps books of its own.
        let mut again = Walk::new(graphs, Branching::Cheapest);
        if let Some(rank) = tallier.add(0, sorters) {
            tallier.picks[0] = Some(short_cut.nth(graphs, &mut again, &node, rank, stop)?);
        }
        if graphs.last_level() > 0 || tallier.histogram.is_some() {
            stream.get_or_insert_with(new_stream).run(&mut again, node, tallier)?;
            walk.books.nodes += again.books.nodes;
        }
        Ok(())
    }

    /// How many policies have sorted every size so far.
    pub fn sorters(&self) -> u128 {
        self.tallier.levels[self.tables.graphs.last_level()].count
    }
}

impl Tallier<'_> {
    /// Counts some survivors, and returns the place of the one that is to be the new pick, if any is.
    #[inline]
    fn add(&mut self, level: usize, survivors: u64) -> Option<u64> {
        let seen = self.levels[level].count;
        self.levels[level].count += u128::from(survivors);
        self.lottery.draw(seen, survivors)
    }
}

impl Sink for Tallier<'_> {
    #[inline]
    fn take(&mut self, level: usize, mut batch: Batch) -> Result<(), Stopped> {
        let is_counted = level == 0 && self.has_short_cut;
        if !is_counted && let Some(place) = self.add(level, batch.len.into()) {
            let mut tails = batch.tails()?.to_vec();
            let (_, tail, _) = tails.select_nth_unstable(place as usize);
            self.picks[level] = Some(self.graphs.views.policy(batch.head, tail));
        }
        match &mut self.histogram {
            Some(histogram) if level == self.graphs.last_level() => histogram.take(batch),
            _ => Ok(()),
        }
    }

    fn needs_whole_base(&self) -> bool {
        !self.has_short_cut
    }

    fn wants_casualty(&self, level: usize) -> bool {
        self.levels[level].casualties.is_empty()
    }

    fn take_casualty(&mut self, level: usize, policy: Vec<Choice>) {
        self.levels[level].casualties = Sample::of(policy, 1);
    }
}
