//! What `cube count` found, as an answer.

use cardinal_cube::bounds::Counting;
use cardinal_cube::{Method, Positions};
use cardinal_report::{Block, Cell, Chart, Document, Net, Nets, Table, grouped};
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::Count;
use super::choice::Chosen;
use super::comparison::{compare, first_new_distance};
use super::measure::Measure;
use crate::Error;
use crate::answer::Answer;
use crate::decimal::Decimal;
use crate::question::Findings;

const MOST_NETS: usize = 12;
/// A longer list would make the page too large to open. The JSON has them all.
const MOST_LISTED: usize = 10_000;

const TERMS: &str = "A puzzle has pieces that its moves rearrange, as the turns of Rubik's cube do, and a position is any \
    arrangement that moves can make of the solved one. In the table, \"within\" adds up the rows so far, and \"branching\" is a row over the one before.";

/// How many positions lie at each distance.
#[derive(Serialize, Deserialize)]
pub(crate) struct Distances {
    method: Option<Method>,
    at_distance: Vec<Decimal<u128>>,
    within: Decimal<u128>,
    /// Whether no position lies farther out.
    whole: bool,
    antipodes: Vec<String>,
    /// Where each of them leads, as `--position` takes it. A built-in cube has no such words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    antipode_positions: Vec<String>,
    /// The order of the group of symmetries that was used. Version 0.1.0 did not say.
    symmetries: Option<usize>,
    /// Whether each position was also counted for its inverse.
    #[serde(default)]
    inversion: bool,
    /// Whether the puzzle may have more symmetries than were used.
    #[serde(default)]
    symmetries_left_out: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    classes_at_distance: Option<Vec<Decimal<u128>>>,
    /// The moves of a file that were taken for rotations.
    #[serde(default)]
    left_out_moves: Vec<String>,
    #[serde(flatten)]
    spread: Option<Spread>,
    /// The order of the group, where it was computed apart from the count.
    #[serde(skip_serializing_if = "Option::is_none")]
    group_order: Option<Decimal<u128>>,
    #[serde(default)]
    run: Byproducts,
}

/// What only a whole table can tell.
#[derive(Serialize, Deserialize)]
struct Spread {
    diameter: usize,
    mean: f64,
    median: usize,
}

/// What some methods find without being asked.
#[derive(Default, Serialize, Deserialize)]
struct Byproducts {
    /// Scrambles of a few of the farthest positions, for the pictures.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    farthest: Vec<String>,
}

impl Distances {
    pub(super) fn new(
        found: Positions,
        count: &cardinal_cube::Count,
        chosen: &Chosen,
    ) -> Result<Self, Error> {
        let farthest = found.farthest.iter().take(MOST_NETS).cloned().collect();
        let antipodes: Vec<String> = found.farthest.into_iter().take(count.antipodes).collect();
        let antipode_positions = match chosen {
            Chosen::Cube(_) => Ok(vec![]),
            Chosen::Named(definition) => {
                antipodes.iter().take(MOST_LISTED).map(|it| definition.position_after(it)).collect()
            }
        };
        let unreadable =
            |error| Error::Inconsistent(format!("a scramble cannot be read back: {error}"));
        Ok(Self {
            antipode_positions: antipode_positions.map_err(unreadable)?,
            method: found.method,
            within: Decimal(found.at_distance.iter().sum()),
            whole: found.whole,
            spread: found.whole.then(|| Spread::of(&found.at_distance)),
            at_distance: found.at_distance.into_iter().map(Decimal).collect(),
            antipodes,
            symmetries: Some(found.group.map_or(1, |group| group.order)),
            inversion: found.group.is_some_and(|group| group.inversion),
            symmetries_left_out: found.group.is_some_and(|group| group.is_subgroup),
            classes_at_distance: found
                .classes
                .map(|counts| counts.into_iter().map(Decimal).collect()),
            left_out_moves: count.puzzle.left_out_moves().to_vec(),
            group_order: found.order.map(Decimal),
            run: Byproducts { farthest },
        })
    }

    fn explain_symmetries(&self, document: &mut Document) {
        let Some(order) = self.symmetries else { return };
        let group = match order {
            1 => "the identity alone".to_owned(),
            _ => format!(
                "a group of {order} symmetries, each checked to keep the moves and the solved position"
            ),
        };
        let which = match order {
            _ if self.symmetries_left_out => "The puzzle may have more.",
            1 => "The puzzle has no other symmetry.",
            _ => {
                "They are all the permutations of the stickers that do so: reflections too, and any that take pieces apart."
            }
        };
        if self.classes_at_distance.is_some() {
            document.say(format!("Classes are taken under {group}. {which}"));
        } else if order > 1 {
            let inversion = if self.inversion { ", and inversion" } else { "" };
            document.say(format!("The count used {group}{inversion}."));
        }
    }
}

impl Spread {
    fn of(counts: &[u128]) -> Self {
        let all: u128 = counts.iter().sum();
        let moves: u128 = (0..).zip(counts).map(|(distance, count)| distance * count).sum();
        Self {
            diameter: counts.len() - 1,
            mean: moves as f64 / all as f64,
            median: running_sums(counts).take_while(|within| 2 * within < all).count(),
        }
    }
}

impl Findings<Count> for Distances {
    fn draw(&self, job: &Count, _complete: bool) -> Result<Answer, Error> {
        let counts: &Vec<u128> = &self.at_distance.iter().map(|count| count.0).collect();
        if counts.iter().try_fold(0, |sum, &count| count.checked_add(sum)) != Some(self.within.0) {
            return Err(Error::Inconsistent("`at_distance` does not sum to `within`".into()));
        }
        let mut document =
            Document::new(job.question(), headline(job.choice.metric, counts, self.whole));
        let first_new = first_new_distance(&job.choice).filter(|&first| first < counts.len());
        document.push(table(counts, first_new));
        let classes: Vec<u128> =
            self.classes_at_distance.iter().flatten().map(|count| count.0).collect();
        if self.classes_at_distance.is_some() {
            document.push(table_of_classes(&classes));
        }
        if let Some(Spread { mean, median, .. }) = self.spread {
            document.say(format!("The mean distance is {mean:.4}, and the median is {median}."));
        }
        if self.group_order == Some(self.within) {
            document.push(Block::Confirmation("The table sums to the order of the group.".into()));
        }
        draw_growth(job, counts, first_new, &mut document);
        draw_farthest(job, self, &mut document);
        document.push_for_reports(Block::Paragraph(TERMS.into()));
        document.push_for_reports(Block::Paragraph(match job.choice.lacks_inverses() {
            true => {
                "The distance of a position is the fewest moves that make it from solved.".into()
            }
            false => "The distance of a position is the fewest moves that solve it.".into(),
        }));
        job.choice.explain(&self.left_out_moves, &mut document);
        self.method.into_iter().for_each(|method| document.say(method_in_words(method)));
        self.explain_symmetries(&mut document);

        let mut answer = Answer::from(document);
        answer.sequence("at_distance", (0..).zip(counts));
        answer.sequence("within", (0..).zip(running_sums(counts)));
        answer.sequence("classes_at_distance", (0..).zip(&classes));
        compare(&job.choice, counts, &classes, &mut answer);
        Ok(answer)
    }
}

pub(super) fn method_in_words(method: Method) -> &'static str {
    match method {
        Method::Products => "Method: products of two balls, counted a class at a time.",
        Method::Grid => "Method: layered search on a dense rank.",
        Method::Hashed => "Method: layered search of symmetry classes, with a hash table.",
        _ => "Method: layered search on sorted positions.",
    }
}

fn headline(metric: Measure, counts: &[u128], whole: bool) -> String {
    let Some(last) = counts.last().map(grouped) else { return "No depth is final yet.".into() };
    let all = grouped(counts.iter().sum::<u128>());
    let depth = metric.turns(counts.len() - 1);
    let need = if last == "1" { "needs" } else { "need" };
    match whole {
        _ if all == "1" => format!("Only the solved position lies within {depth}."),
        true => format!("There are {all} positions, and the farthest {last} {need} {depth}."),
        false => {
            format!("{all} positions lie within {depth}, and {last} of them {need} that many.")
        }
    }
}

fn running_sums(counts: &[u128]) -> impl Iterator<Item = u128> {
    counts.iter().scan(0, |sum, count| {
        *sum += count;
        Some(*sum)
    })
}

fn branching(counts: &[u128], distance: usize) -> Option<f64> {
    let before = *counts.get(distance.checked_sub(1)?)?;
    (before > 0).then(|| counts[distance] as f64 / before as f64)
}

fn table(counts: &[u128], first_new: Option<usize>) -> Table {
    let mut table =
        Table::new("Positions by distance", &["distance", "positions", "within", "branching"]);
    table.columns.extend(first_new.map(|_| "value".into()));
    table.note = first_new.map(|_| "A new value is in no published table that we found.".into());
    for (distance, within) in running_sums(counts).enumerate() {
        let ratio = branching(counts, distance)
            .map_or(Cell::text(""), |ratio| Cell::number(format!("{ratio:.3}")));
        table.row(
            [Cell::number(distance), Cell::number(counts[distance]), Cell::number(within), ratio]
                .into_iter()
                .chain(
                    first_new
                        .map(|first| Cell::text(if distance < first { "known" } else { "new" })),
                ),
        );
    }
    table
}

fn table_of_classes(classes: &[u128]) -> Table {
    let mut table = Table::new("Classes by distance", &["distance", "classes"]);
    for (distance, &count) in classes.iter().enumerate() {
        table.row([Cell::number(distance), Cell::number(count)]);
    }
    table
}

fn draw_growth(job: &Count, counts: &[u128], first_new: Option<usize>, document: &mut Document) {
    let axis = &format!("{}s", job.choice.metric.unit());
    let distances = || (0..counts.len()).map(|distance| distance as f64);
    let chart = Chart::bars("Positions by distance", axis, "positions").logarithmic();
    let mut chart =
        chart.series("positions", distances().zip(counts.iter().map(|&count| count as f64)));
    if let Some(first) = first_new {
        chart = chart.mark(format!("new from {first}"), first as f64);
    }
    let cube = job.choice.cube().filter(|cube| job.choice.moves.is_none() && !cube.centre_slabs);
    if let Some(counting) =
        cube.and_then(|cube| Counting::new(cube.size, job.choice.metric.angles(), cube.turn).ok())
    {
        chart = chart.dashed(
            "counting bound",
            distances().zip(counting.sequences().map_while(|count| count.to_f64())),
        );
    }
    document.push(chart);
    let ratios = (0..counts.len())
        .filter_map(|distance| Some((distance as f64, branching(counts, distance)?)));
    document.push(
        Chart::lines("Branching ratio", axis, "positions per position one move nearer")
            .series("ratio", ratios),
    );
}

fn draw_farthest(job: &Count, found: &Distances, document: &mut Document) {
    let Some(last) = found.at_distance.last() else { return };
    let title =
        |shown: usize| format!("{} of the {} farthest positions", grouped(shown), grouped(last));
    let antipodes = &found.antipodes;
    if !antipodes.is_empty() {
        let listed = &antipodes[..antipodes.len().min(MOST_LISTED)];
        document.push(Block::Listing { title: title(listed.len()), text: listed.join("\n") });
    }
    if !found.antipode_positions.is_empty() {
        let title = "The positions that those scrambles make".into();
        document.push(Block::Listing { title, text: found.antipode_positions.join("\n") });
    }
    if antipodes.len() > MOST_LISTED {
        let all = grouped(antipodes.len());
        document.say(format!("--json and result.json list all {all} scrambles that were found."));
    }
    let pictured = if found.run.farthest.is_empty() { antipodes } else { &found.run.farthest };
    if let (Some(cube), [_, ..]) = (job.choice.cube(), &pictured[..]) {
        let net = |scramble: &String| {
            Some(Net::new(scramble, &cube.facelets(scramble, &job.choice.play())?))
        };
        let nets: Vec<_> = pictured.iter().take(MOST_NETS).filter_map(net).collect();
        document.push_for_reports(Nets::new(title(nets.len()), nets));
    }
}
