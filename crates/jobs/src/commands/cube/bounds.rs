//! `cube bounds`: how many moves some position needs, and how many are enough for all.

use cardinal_cube::bounds::{Counting, Phases};
use cardinal_cube::solver::{Puzzle, Solver};
use cardinal_cube::{Metric, Turn};
use cardinal_report::{Block, Cell, Chart, Document, Table, abbreviated, grouped};
use clap::Args;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::stages::{Chain, Stage};
use super::{TURN_HELP, convention, cube_name, cube_size, one_of, turns};
use crate::answer::Answer;
use crate::decimal::Decimal;
use crate::estimate::{self, Rough};
use crate::inputs::Inputs;
use crate::question::{Context, Effort, Findings, Question, Reply};
use crate::{Error, published};

/// The depths of which a terminal shows the share: the last few are the telling ones.
const SHARES_SHOWN: usize = 6;
/// The sequences of a larger cube take too long to count again for its page.
const LARGEST_DERIVED: usize = 20;

const WHY_COUNTING: &str = "The puzzle is Rubik's cube, with as many layers as its name says. Every position within some number of \
    moves is made by a sequence of at most that many. Turns about one axis commute, so only one order of them need be counted, and none \
    that cancel. While those sequences are fewer than the positions, some position needs more moves.";
const WHY_PARITY: &str = "Each quarter turn also changes a position's parity, and half of the positions have each parity. So the sequences of \
    even length must cover one half by themselves, and those of odd length the other. The bound is the first depth at which both are enough, which can be \
    one more than the total suggests.";
const WHY_STAGES: &str = "Each stage brings any position into a smaller group, and uses only its own moves. Its cosets are the cases \
    that it must tell apart, and its depth is the most moves that one of them needs. So the sum of the depths is enough for every position.";

/// Bound the moves that the hardest position needs
#[derive(Args, Serialize)]
pub(crate) struct Bounds {
    /// A cube of 2 to 100 layers
    #[arg(value_name = "NxNxN")]
    puzzle: String,
    /// qt: a half turn costs two. ht: any turn costs one
    #[arg(long, value_name = "qt|ht")]
    metric: Metric,
    #[arg(long, help = TURN_HELP, value_parser = one_of::<Turn, 2>(["slab", "slice"]))]
    turn: Option<Turn>,
    /// Mark the centres, so that their places and twists count
    #[arg(long)]
    supergroup: bool,
    /// How to bound the 3x3x3 from above. kociemba is better, and is a search that can be stopped
    /// and resumed [default: thistlethwaite]
    #[arg(long, value_parser = one_of::<Chain, 2>(["thistlethwaite", "kociemba"]))]
    stages: Option<Chain>,
}

impl Question for Bounds {
    const COMMAND: &str = "cube bounds";
    const EXAMPLES: &[&str] = &[
        "cardinal cube bounds 3x3x3 --metric qt",
        "cardinal cube bounds 3x3x3 --metric ht --stages kociemba --estimate",
        "cardinal cube bounds 4x4x4 --metric qt --turn slice",
    ];
    const EFFORT: Effort = Effort::Search;

    type Found = Diameter;

    fn is_search(&self) -> bool {
        self.chain() == Chain::Kociemba
    }

    fn settle(&mut self, _inputs: &mut Inputs) -> Result<(), Error> {
        if self.stages.is_some() && (self.size()? != 3 || self.supergroup) {
            return Err(Error::refused("--stages is for the 3x3x3, without --supergroup"));
        }
        // The default is the same job whether it is written or not.
        self.stages.take_if(|chain| *chain == Chain::Thistlethwaite);
        Ok(())
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<Diameter>, Error> {
        let size = self.size()?;
        let counting = Counting::new(size, self.metric, self.turn.unwrap_or_default());
        let bound = counting.map_err(Error::refused)?.bound(self.supergroup);
        let stages = self.search_stages(size, context)?;
        let are_whole = !stages.is_empty() && stages.iter().all(Stage::is_whole);
        Ok(Reply::Found(Diameter {
            positions: Decimal(bound.positions),
            lower_bound: bound.some_need,
            upper_bound: are_whole.then(|| stages.iter().map(Stage::depth).sum()),
            half_need: bound.half_need,
            nine_tenths_need: bound.nine_tenths_need,
            share_within: bound.shares,
            stages,
        }))
    }

    fn estimate(&self, context: &mut Context) -> Result<Answer, Error> {
        if !self.is_search() {
            return Err(Error::refused("only --stages kociemba is long enough for --estimate"));
        }
        let found = Phases::new(self.metric).estimate(context.runner)?;
        let seconds = Rough::within_factor(found.cpu_seconds, 2.0);
        estimate::answer_without_units(self.question()?, seconds, found.memory, context.runner)
    }
}

impl Bounds {
    fn chain(&self) -> Chain {
        self.stages.unwrap_or(Chain::Thistlethwaite)
    }

    fn question(&self) -> Result<String, Error> {
        let marked = if self.supergroup { " with marked centres" } else { "" };
        let turned = if self.turn == Some(Turn::Slice) { ", turned by slices," } else { "" };
        Ok(format!(
            "How many {}s does the hardest position of the {}{marked}{turned} need?",
            self.metric.unit(),
            cube_name(self.size()?)
        ))
    }

    /// The stages whose depths bound this cube from above, if it has any.
    fn search_stages(&self, size: usize, context: &mut Context) -> Result<Vec<Stage>, Error> {
        if self.chain() == Chain::Kociemba {
            let phases = Phases::new(self.metric).run(context.runner)?;
            return Ok(phases.iter().map(Stage::from).collect());
        }
        let Some(puzzle) = Puzzle::of_size(size).filter(|_| size == 2 || !self.supergroup) else {
            return Ok(vec![]);
        };
        let solver = (context.runner)
            .run_unsaved(Solver::MEMORY, |session| Solver::new(puzzle, self.metric, session))?;
        Ok(solver.stages().iter().map(Stage::from).collect())
    }

    fn size(&self) -> Result<usize, Error> {
        cube_size(&self.puzzle).ok_or_else(|| {
            Error::Refused(format!("`{}` is not a cube; write one such as 3x3x3", self.puzzle))
        })
    }
}

/// What is known of the moves that the hardest position needs.
#[derive(Serialize, Deserialize)]
pub(crate) struct Diameter {
    positions: Decimal<BigUint>,
    lower_bound: usize,
    upper_bound: Option<usize>,
    half_need: usize,
    nine_tenths_need: usize,
    share_within: Vec<f64>,
    /// The stages whose depths add up to the upper bound.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stages: Vec<Stage>,
}

impl Diameter {
    fn headline(&self, job: &Bounds, size: usize) -> String {
        let least = self.lower_bound;
        let sum =
            Vec::from_iter(self.stages.iter().map(|stage| stage.depth().to_string())).join(" + ");
        match (self.upper_bound, job.chain()) {
            (Some(diameter), _) if size == 2 => format!(
                "Exactly {diameter}, by a whole search. Counting alone shows at least {least}."
            ),
            (Some(most), Chain::Thistlethwaite) => format!(
                "At least {least} by counting, and at most {sum} = {most} by Thistlethwaite's stages."
            ),
            (Some(most), Chain::Kociemba) => {
                let (_, hoeys, _) = published::cube_diameter(job.metric);
                format!(
                    "At least {least} by counting, and at most {sum} = {most} by Kociemba's two \
                     phases, where Hoey had {hoeys}."
                )
            }
            (None, Chain::Kociemba) => {
                format!("At least {least}, by counting. The upper bound is not known yet.")
            }
            (None, Chain::Thistlethwaite) => {
                format!("At least {}, by counting. No upper bound is computed.", grouped(least))
            }
        }
    }
}

impl Findings<Bounds> for Diameter {
    fn draw(&self, job: &Bounds, _complete: bool) -> Result<Answer, Error> {
        let size = job.size()?;
        let turn = job.turn.unwrap_or_default();
        let mut document = Document::new(job.question()?, self.headline(job, size));
        describe_counting(self, job.metric, &mut document);
        derive_lower_bound(self, job, size, &mut document);
        if !self.stages.is_empty() && size == 3 {
            document.push_for_reports(Block::Paragraph(WHY_STAGES.into()));
        }
        if size == 3 && !job.supergroup {
            job.chain().describe(&self.stages, job.metric, &mut document);
        }
        if size == 3 && self.upper_bound.is_some() {
            let (diameter, hoeys, provers) = published::cube_diameter(job.metric);
            document.say(format!("Cited, not computed here: Hoey's upper bound was {hoeys}, and the true value is {diameter} ({provers})."));
        }
        document.say(convention(size, job.metric, turn));

        let mut answer = Answer::from(document);
        let hoeys = published::hoey_lower_bound(size, job.metric, turn, job.supergroup);
        answer.compare(
            published::HOEY,
            hoeys.map(|theirs| ("the lower bound".into(), self.lower_bound, theirs)),
        );
        job.chain().compare(&self.stages, job.metric, &mut answer);
        Ok(answer)
    }
}

fn describe_counting(bound: &Diameter, metric: Metric, document: &mut Document) {
    let positions = &bound.positions.0;
    let positions =
        if positions.bits() < 100 { grouped(positions) } else { abbreviated(positions) };
    document.say(format!(
        "Of its {positions} positions, at least half need {} or more, and at least 90% need {} or more.",
        turns(bound.half_need, metric),
        grouped(bound.nine_tenths_need)
    ));
    let mut table = Table::new(
        "The largest share of the positions that can lie within a depth",
        &["depth", "share"],
    );
    for (depth, share) in bound
        .share_within
        .iter()
        .enumerate()
        .skip(bound.share_within.len().saturating_sub(SHARES_SHOWN))
    {
        table.row([Cell::number(depth), Cell::number(format!("{share:.2e}"))]);
    }
    document.push(table);
    let shares = bound.share_within.iter().enumerate().filter(|(_, share)| **share > 1e-300);
    let chart =
        Chart::lines("The counting bound", &format!("{}s", metric.unit()), "largest share within")
            .logarithmic()
            .mark(format!("lower bound: {}", grouped(bound.lower_bound)), bound.lower_bound as f64);
    document.push(chart.dashed("bound", shares.map(|(depth, &share)| (depth as f64, share))));
}

/// The argument, and the last rows of the count that gives the bound.
fn derive_lower_bound(bound: &Diameter, job: &Bounds, size: usize, document: &mut Document) {
    let has_parity = job.metric == Metric::Quarter;
    let reasons = [WHY_COUNTING].into_iter().chain(has_parity.then_some(WHY_PARITY));
    reasons.for_each(|reason| document.push_for_reports(Block::Paragraph(reason.into())));
    let counting = Counting::new(size, job.metric, job.turn.unwrap_or_default()).ok();
    let Some(counting) = counting.filter(|_| size <= LARGEST_DERIVED) else { return };
    let parities = 1 + usize::from(has_parity);
    let needed = &bound.positions.0 / parities;
    let columns = match has_parity {
        true => ["depth", "sequences of its parity, so far", "positions of its parity", "enough?"],
        false => ["depth", "sequences so far", "positions", "enough?"],
    };
    let mut table = Table::new("Where the lower bound comes from", &columns);
    let mut so_far = vec![BigUint::ZERO; parities];
    for (depth, sequences) in counting.sequences().take(bound.share_within.len() + 1).enumerate() {
        let so_far = &mut so_far[depth % parities];
        *so_far += sequences;
        if depth + SHARES_SHOWN > bound.share_within.len() {
            let rough = |count: &BigUint| Cell::text(abbreviated(count));
            let is_enough = Cell::text(if *so_far >= needed { "yes" } else { "no" });
            table.row([Cell::number(depth), rough(so_far), rough(&needed), is_enough]);
        }
    }
    document.push_for_reports(table);
}
