//! Counts any puzzle's positions within a depth, without ever holding them.
//!
//! Those within a+b moves are the products of a *head*, a position within a moves, and a *tail*, a
//! transformation within b. So memory grows as the square root of the count. Products that differ in
//! some slot are different, so they are counted a *class* at a time ([`descent`]), and only those
//! that are the least of their images under symmetry ([`Images`]). docs/methods-cubes.md works
//! through an example.

mod ball;
mod cuts;
mod descent;
mod factors;
mod sieve;
#[cfg(test)]
mod tests;
mod words;

use cardinal_core::{Outcome, Runner, Session, Stage, Stop, Unit, UnitList};
use cpu_time::ProcessTime;

use super::tally::{Found, differences};
use super::{DEEPEST, Multiplier};
use crate::count::error::CountError;
use crate::count::pages::Halt;
use crate::count::question::{Count, Estimate, Group, Method, Positions};
use crate::count::rows::{Images, Layout, Maps, Rows};
use crate::puzzle::Size;
use crate::symmetry::Finder;
use ball::{Ball, Role};
use cuts::Cuts;
use descent::{Task, Workspace};
use factors::{Factors, Radii};
use words::{MOST_MOVES, Words};

/// So many words for each position of the whole puzzle.
const WASTEFUL: f64 = 1000.0;
/// Heads, tails and the nodes of their trie are numbered in 32 bits.
const MOST_WORDS: f64 = (1_u32 << 31) as f64;

// The number of units. Stored runs depend on these.
/// A depth has enough units for even shards, and more where they would pass the usual size, which is
/// in least positions.
const EVEN_UNITS: f64 = 512.0;
const USUAL_UNIT: f64 = (1 << 23) as f64;
/// Each unit goes through all the heads, so it has at least so many least positions for each.
const UNIT_PER_HEAD: f64 = 4.0;
const MOST_UNITS: f64 = (1 << 16) as f64;

/// More tails make longer runs, but each takes about as long to build as ten least positions take
/// to count. So they are kept to this share of those.
const TAILS_PER_POSITION: f64 = 0.01;
/// Beyond the most even split, tables may grow to half of the budget, and to this.
const MOST_TABLE_BYTES: f64 = (2_u64 << 30) as f64;
/// An audit makes up to this many times the pairs of a unit without symmetry.
const AUDIT_EFFORT: f64 = 64.0;
/// An estimate builds no larger ball than this.
const TRIAL_WORDS: f64 = 4e6;
/// The growth of a puzzle is judged from a ball of at most so many bytes.
const GROWTH_BYTES: f64 = 2e6;

/// The search. Stage `d` tallies the positions within `d` moves.
pub(in crate::count) struct Products {
    layout: Layout,
    words: Words,
    images: Images,
    group: Group,
    /// For each radius up to the depth, how many words make its tails, and how many its heads, from
    /// all the starts.
    tail_words: Vec<f64>,
    head_words: Vec<f64>,
    /// It only guides the tuning.
    memory: u64,
}

pub(in crate::count) struct Tables {
    cuts: Cuts,
    factors: Factors,
}

impl Products {
    /// Refuses a count that this method cannot do.
    pub fn of(count: &Count, finder: Finder, memory: u64, stop: &Stop) -> Result<Self, CountError> {
        let refusal = |cause: &str| CountError::Refused(format!("products {cause}"));
        let depth = count.depth.ok_or_else(|| refusal("need a depth, such as --depth 5"))?;
        if count.antipodes > 0 {
            return Err(refusal("keep no positions, and so find no antipodes"));
        }
        if depth > DEEPEST {
            return Err(refusal(&format!("count to a depth of at most {DEEPEST}")));
        }
        if count.puzzle.moves() > MOST_MOVES {
            return Err(refusal(&format!("take at most {MOST_MOVES} moves")));
        }
        let maps = if count.symmetry { Maps::All } else { Maps::None };
        let Rows { layout, images, group } = Rows::new(&count.puzzle, maps, finder, "products")?;
        let words = Words::new(&layout, stop)?;
        let head_words = words.counts(depth, Role::Heads.ending());
        Ok(Self {
            images,
            group,
            tail_words: words.counts(depth, Role::Tails.ending()),
            head_words: head_words.iter().map(|words| words * layout.starts.len() as f64).collect(),
            layout,
            words,
            memory,
        })
    }

    /// Tables hold words, and far beyond the diameter of a small puzzle there are many words for
    /// each position. More memory is then the wrong advice.
    pub fn refuse_if_wasteful(&self, size: Size, runner: &Runner) -> Result<(), CountError> {
        let (_, positions) = size.bounds();
        let radii = self.radii(self.depth());
        let words = self.tail_words[radii.tail];
        let fits = self.table_memory(self.depth(), radii) <= runner.memory() as f64;
        if fits || runner.only_reads() || words < WASTEFUL * positions {
            return Ok(());
        }
        Err(CountError::Refused(format!(
            "products would list {words:.0} sequences of moves, for a puzzle of at most \
             {positions:.0} positions; count it with --method sorted, in one piece"
        )))
    }

    pub fn run(&self, classes: bool, runner: &mut Runner) -> Result<Positions, CountError> {
        let radii = self.radii(self.depth());
        if self.head_words[radii.head].max(self.tail_words[radii.tail]) > MOST_WORDS {
            // The budget is nearly always the nearer limit, and its refusal says what would fit.
            runner.require_memory(self.table_memory(self.depth(), radii) as u64)?;
            let limit = "half of the depth may reach at most 2 billion positions";
            return Err(CountError::Refused(format!("this depth would take years, and {limit}")));
        }
        let outcomes = super::run(self, runner)?;
        let longest_move = self.layout.moves.iter().map(|step| step.cost).max().unwrap_or(1);
        Ok(Positions {
            method: Some(Method::Products),
            ..Found::positions(&outcomes, self.group, longest_move, classes)
        })
    }

    /// Times some units at a depth that is quick, and scales by the number of words.
    pub fn estimate(&self, session: &Session) -> Result<Estimate, CountError> {
        let stages = self.stages();
        let is_quick = |&depth: &usize| {
            self.tail_words[self.radii(depth).tail] <= TRIAL_WORDS
                && stages[depth].least_memory() <= session.memory()
        };
        let depth = (0..=self.depth()).rfind(is_quick).unwrap_or(0);
        session.require_memory(stages[depth].least_memory())?;
        let started = ProcessTime::now();
        let tables = self.tables(depth, self.radii(depth), session.stop())?;
        let building = started.elapsed().as_secs_f64();
        let spare = session.memory() - stages[depth].shared_memory;
        let seconds = super::time_units(self, depth, &tables, spare, session.stop())?;
        let scale = self.tail_words.iter().sum::<f64>() / self.tail_words[depth];
        Ok(super::estimate(self, building + seconds * scale))
    }

    /// The words within the depth: about as many as there are products, before symmetry.
    pub fn words(&self) -> f64 {
        self.tail_words[self.depth()]
    }

    /// How many times fewer products symmetry leaves.
    pub fn saving(&self) -> f64 {
        self.images.order as f64
    }

    /// A guess at the positions within the depth, from how the last two small balls grow. A puzzle
    /// with many short relations has far fewer than it has words.
    pub fn foretold_positions(&self) -> Result<f64, CountError> {
        let most = GROWTH_BYTES / Ball::peak_bytes(&self.layout) as f64;
        let radius = self.head_words.iter().rposition(|&words| words <= most).unwrap_or(0);
        let Some(inner) = radius.checked_sub(2) else { return Ok(self.words()) };
        let share = |radius: usize| {
            let ball = Ball::new(&self.layout, &self.words, Role::Heads, radius, &Stop::default())?;
            Ok::<_, Halt>(ball.members as f64 / self.head_words[radius])
        };
        let outer_share = share(radius)?;
        let loss_per_move = (outer_share / share(inner)?).sqrt();
        Ok(self.words() * outer_share * loss_per_move.powi((self.depth() - radius) as i32))
    }

    /// About how many positions within `depth` are the least of their images.
    fn least_positions(&self, depth: usize) -> f64 {
        self.tail_words[depth] / self.saving()
    }

    fn units(&self, depth: usize) -> usize {
        let positions = self.least_positions(depth);
        let smallest = UNIT_PER_HEAD * self.tail_words[depth / 2];
        let units = (positions / USUAL_UNIT).max(EVEN_UNITS).min(positions / smallest);
        units.clamp(1.0, MOST_UNITS) as usize
    }

    fn table_memory(&self, depth: usize, Radii { head, tail }: Radii) -> f64 {
        let factors = Factors::memory(&self.layout, self.head_words[head], self.tail_words[tail]);
        let held = self.images.memory() + self.words.memory();
        factors + Cuts::memory(&self.layout, self.units(depth)) + held as f64
    }

    /// The most tails that pay for themselves and fit the memory, or else the most even split.
    fn radii(&self, depth: usize) -> Radii {
        let with_tail = |tail| Radii { head: depth - tail, tail };
        let pays = |radii: &Radii| {
            let most = MOST_WORDS.min(TAILS_PER_POSITION * self.least_positions(depth));
            self.tail_words[radii.tail] <= most
                && self.table_memory(depth, *radii)
                    <= MOST_TABLE_BYTES.min(self.memory as f64 / 2.0)
        };
        let even = depth.div_ceil(2);
        (even..=depth).map(with_tail).rfind(pays).unwrap_or(with_tail(even))
    }

    fn tables(&self, depth: usize, radii: Radii, stop: &Stop) -> Result<Tables, Halt> {
        let Self { layout, words, images, .. } = self;
        let cuts = Cuts::new(layout, words, images, depth, self.units(depth), stop)?;
        Ok(Tables { cuts, factors: Factors::new(layout, words, radii, stop)? })
    }

    fn task<'a>(
        &'a self,
        tables: &'a Tables,
        stop: &'a Stop,
        audit_pairs: Option<u64>,
    ) -> Task<'a> {
        let Self { layout, images, .. } = self;
        Task { layout, images, factors: &tables.factors, stop, audit_pairs }
    }
}

impl Multiplier for Products {
    const VERSION: u32 = 2;
    type Tally = Found;
    type Tables = Tables;
    type Workspace = Workspace;

    fn depth(&self) -> usize {
        self.tail_words.len() - 1
    }

    fn stage(&self, depth: usize) -> Stage {
        Stage {
            name: format!("depth {depth}"),
            units: self.units(depth),
            cost: self.least_positions(depth),
            shared_memory: self.table_memory(depth, self.radii(depth)) as u64,
            worker_memory: descent::LEAST_MEMORY,
        }
    }

    /// Which rows are the least of their images depends on the symmetries.
    fn describe_units(&self, list: &mut UnitList) {
        list.add(&(self.images.order, &self.layout.positions.solved));
    }

    fn describe_prepared_units(&self, tables: &Tables, list: &mut UnitList) {
        list.add(&tables.cuts);
    }

    fn prepare(&self, depth: usize, stop: &Stop) -> Result<Tables, Halt> {
        self.tables(depth, self.radii(depth), stop)
    }

    fn workspace(&self, _: usize, memory: u64) -> Result<Workspace, Halt> {
        Workspace::new(&self.layout, memory)
    }

    /// An audit also makes the products that symmetry ruled out, and compares each with all its
    /// images.
    fn count(
        &self,
        unit: Unit,
        is_audit: bool,
        tables: &Tables,
        workspace: &mut Workspace,
        stop: &Stop,
    ) -> Result<Found, Halt> {
        let audit_pairs = is_audit.then(|| {
            let Radii { head, tail } = self.radii(unit.stage);
            let pairs = self.head_words[head] * self.tail_words[tail] / self.saving();
            (AUDIT_EFFORT * pairs / self.units(unit.stage) as f64) as u64
        });
        Ok(self.task(tables, stop, audit_pairs).count(tables.cuts.span(unit.index), workspace)?)
    }

    fn at_distance(&self, outcomes: &[Outcome<Found>]) -> Vec<u128> {
        differences(outcomes, |found| found.positions)
    }
}
