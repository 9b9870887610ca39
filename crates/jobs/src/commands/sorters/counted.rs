//! What `sorters count` found, and how it is drawn.

use std::collections::BTreeMap;

use cardinal_report::{Block, Cell, Chart, Document, Funnel, Table, abbreviated, grouped};
use cardinal_sorters::search::{self, Counted};
use cardinal_sorters::{Card, Score, Sight, Space};
use num_bigint::BigUint;
use num_traits::CheckedSub;
use serde::{Deserialize, Serialize};

use super::{Count, ScoredSorter, short_rules};
use crate::answer::Answer;
use crate::cards::{NamedSorter, Narrowing, explain, named_sorters};
use crate::decimal::Decimal;
use crate::question::Findings;
use crate::words::counted;
use crate::{Error, published};

/// A terminal leaves out a longer histogram.
const MOST_ROWS_SHOWN: usize = 60;

/// Each kind of pruning, by its JSON key and in words.
const CAUSES: [(&str, &str); 4] = [
    ("overfull", "a move overfills the middle"),
    ("loops", "a move closes a loop"),
    ("stranded", "a start has no way left to the goal"),
    ("closing", "the last few views fail"),
];

const ORDER_MATTERS: &str = "Most policies fail in several ways, and each is listed under the \
    first that the search met. So the rows for those causes depend on the search order, and may \
    differ between pages for one question. The numbers of sorters do not.";

/// Sorters by their number of moves.
type Histogram = BTreeMap<u64, Decimal<u128>>;

/// How many policies sort.
#[derive(Serialize, Deserialize)]
pub(crate) struct SortersFound {
    policies: Decimal<BigUint>,
    sorters: Decimal<BigUint>,
    by_cards: Vec<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by_worst: Option<Histogram>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by_total: Option<Histogram>,
    /// Left out without `--histogram`, and null if there is no sorter.
    #[serde(skip_serializing_if = "Option::is_none")]
    slowest: Option<Option<ScoredSorter>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    constraints: Option<Narrowing>,
    #[serde(default)]
    run: Work,
}

#[derive(Serialize, Deserialize)]
struct Size {
    cards: Card,
    sorters: Decimal<BigUint>,
    /// A policy that sorts the sizes before, and not this one.
    casualty: Option<String>,
}

/// What depends on how the search went.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Work {
    nodes: u64,
    /// The policies that each of [`CAUSES`] removed. Empty if the space is too large to tell.
    pruned: BTreeMap<String, Decimal<u128>>,
    /// How many of the counted policies were played again by separate code.
    replayed: usize,
}

impl SortersFound {
    pub(super) fn new(found: Counted, histogram: bool, constraints: Option<Narrowing>) -> Self {
        let size = |size: search::Size| Size {
            cards: size.cards,
            sorters: Decimal(size.sorters),
            casualty: size.casualty.map(|table| table.to_string()),
        };
        let by_cards: Vec<Size> = found.by_cards.into_iter().map(size).collect();
        let spell = |counts: BTreeMap<u64, u128>| {
            counts.into_iter().map(|(moves, count)| (moves, Decimal(count))).collect()
        };
        let removed = (found.pruned.iter())
            .flat_map(|pruned| [pruned.overfull, pruned.loops, pruned.stranded, pruned.closing]);
        let pruned = CAUSES.iter().zip(removed).map(|(&(key, _), n)| (key.to_owned(), Decimal(n)));
        Self {
            policies: Decimal(found.policies),
            sorters: by_cards.last().map(|size| size.sorters.clone()).unwrap_or_default(),
            by_cards,
            by_worst: histogram.then(|| spell(found.by_worst)),
            by_total: histogram.then(|| spell(found.by_total)),
            slowest: histogram.then(|| found.slowest.as_ref().map(ScoredSorter::from)),
            constraints,
            run: Work { nodes: found.nodes, pruned: pruned.collect(), replayed: found.confirmed },
        }
    }
}

impl Findings<Count> for SortersFound {
    fn draw(&self, job: &Count, complete: bool) -> Result<Answer, Error> {
        let space = job.space.space();
        let so_far = if complete { "" } else { "At least " };
        let sorters = grouped(&self.sorters);
        let policies = abbreviated(&self.policies);
        let headline = format!("{so_far}{sorters} of the {policies} policies sort.");
        let mut document = Document::new(job.question(), headline);
        self.constraints.iter().for_each(|narrowing| narrowing.describe(&mut document));
        if complete && self.policies.0 > BigUint::ZERO {
            self.describe_funnel(&mut document)?;
        }
        self.describe_sizes(space, &mut document)?;
        if let Some((by_worst, by_total)) = self.by_worst.as_ref().zip(self.by_total.as_ref()) {
            // A built-in policy may break the constraints, and so not be among the sorters.
            let named = if job.space.are_narrowed() { vec![] } else { named_sorters(space) };
            let worst = |score: &Score| score.worst.into();
            describe_histogram("worst case", by_worst, &named, worst, &mut document);
            describe_histogram("total", by_total, &named, |score| score.total, &mut document);
        }
        if let Some(Some(slowest)) = &self.slowest {
            slowest.present("The slowest sorter", space, &mut document)?;
        }
        if self.run.replayed > 0 {
            let played = grouped(self.run.replayed);
            document.push(Block::Confirmation(format!("A sample of {played} policies was played again by separate code, and each did as counted.")));
        }

        let mut answer = Answer::from(document);
        if complete {
            self.offer_sequences(&mut answer);
        }
        if complete && !job.space.are_narrowed() {
            self.compare(space, &mut answer);
        }
        explain(space, &mut answer.document);
        Ok(answer)
    }
}

impl SortersFound {
    /// Each cause of failure in turn, with the policies that are left after it.
    fn eliminations(&self) -> Option<Vec<(String, BigUint)>> {
        let mut steps = vec![];
        let mut left = self.policies.0.clone();
        for (key, cause) in CAUSES {
            if let Some(removed) = self.run.pruned.get(key).filter(|removed| removed.0 > 0) {
                left = left.checked_sub(&removed.0.into())?;
                steps.push((cause.to_owned(), left.clone()));
            }
        }
        // Pruning leaves the sorters of the sizes that were walked. Larger decks then sift those.
        let walked = match self.run.pruned.is_empty() {
            true => 0,
            false => 1 + self.by_cards.iter().position(|size| size.sorters.0 == left)?,
        };
        for size in &self.by_cards[walked..] {
            let cause = format!("it fails on {}", counted(size.cards, "card"));
            steps.push((cause, size.sorters.0.clone()));
        }
        Some(steps)
    }

    fn describe_funnel(&self, document: &mut Document) -> Result<(), Error> {
        let unbalanced =
            || Error::Inconsistent("the pruned policies and the sorters do not add up".into());
        let mut funnel =
            Funnel::new("From all policies to the sorters").step("all policies", &self.policies);
        let mut table = Table::new("Where the policies went", &["cause", "removed", "left"]);
        table.row([Cell::text("all policies"), Cell::number(0), Cell::number(&self.policies)]);
        let mut before = self.policies.0.clone();
        for (cause, left) in self.eliminations().ok_or_else(unbalanced)? {
            let removed = before.checked_sub(&left).ok_or_else(unbalanced)?;
            table.row([Cell::text(&cause), Cell::number(removed), Cell::number(&left)]);
            funnel = funnel.step(format!("still left, without those where {cause}"), &left);
            before = left;
        }
        table.note = (!self.run.pruned.is_empty()).then(|| ORDER_MATTERS.into());
        document.push(funnel);
        document.push(table);
        Ok(())
    }

    fn describe_sizes(&self, space: Space, document: &mut Document) -> Result<(), Error> {
        let mut table = Table::new("Policies that sort every size so far", &["cards", "sorters"]);
        for size in &self.by_cards {
            table.row([Cell::number(size.cards), Cell::number(&size.sorters)]);
        }
        if self.by_cards.len() > 1 {
            document.push(table)
        } else {
            document.push_for_reports(table)
        }
        for size in self.by_cards.iter().skip(1) {
            let Some(casualty) = &size.casualty else { continue };
            let title = format!("A policy that first fails on {}", counted(size.cards, "card"));
            document
                .push(Block::Listing { title, text: short_rules(casualty, space)?.to_string() });
        }
        Ok(())
    }

    fn offer_sequences(&self, answer: &mut Answer) {
        let by_cards = self.by_cards.iter().map(|size| (size.cards.into(), &size.sorters));
        answer.sequence("sorters", by_cards);
        for (key, counts) in [("by_worst", &self.by_worst), ("by_total", &self.by_total)] {
            let Some(counts) = counts else { continue };
            // A b-file has no gaps, so a number of moves that no sorter takes gets a zero.
            let ends = counts.keys().next().zip(counts.keys().last());
            let range = ends.into_iter().flat_map(|(&least, &most)| least..=most);
            let count = |moves| counts.get(&moves).copied().unwrap_or_default();
            answer.sequence(key, range.map(|moves| (moves, count(moves))));
        }
    }

    /// With three cards, low and high sight are exact sight, and have the same views at every size.
    fn compare(&self, space: Space, answer: &mut Answer) {
        let sees_three_cards = match space.sight {
            Sight::Exact => space.cards.largest() == 3,
            Sight::Low | Sight::High => true,
            Sight::Order => false,
        };
        let three = self.by_cards.first().filter(|size| size.cards == 3);
        let Some(three) = three.filter(|_| sees_three_cards && space.middle.is_none()) else {
            return;
        };
        let (source, theirs) = published::THREE_CARD_SORTERS;
        let name = "the number of three-card sorters".into();
        answer.compare(source, [(name, three.sorters.0.clone(), theirs.into())]);
        let name = "the number of policies".into();
        let theirs = published::THREE_CARD_POLICIES.into();
        answer.compare(published::WINKLER, [(name, abbreviated(&self.policies), theirs)]);
    }
}

/// A sentence, a chart and a table of the sorters by the `measure` that is called `name`.
fn describe_histogram(
    name: &str,
    counts: &Histogram,
    named: &[NamedSorter],
    measure: fn(&Score) -> u128,
    document: &mut Document,
) {
    let Some(((least, fastest), (most, slowest))) =
        counts.first_key_value().zip(counts.last_key_value())
    else {
        return;
    };
    document.say(format!(
        "The {name} runs from {} ({}) to {} ({}).",
        counted(least, "move"),
        counted(fastest, "sorter"),
        grouped(most),
        counted(slowest, "sorter")
    ));
    let title = format!("Sorters by {name}");
    let bars = counts.iter().map(|(&moves, count)| (moves as f64, count.0 as f64));
    let mut chart = Chart::bars(&title, &format!("{name}, in moves"), "sorters")
        .logarithmic()
        .series("sorters", bars);
    for sorter in named {
        let moves = measure(&sorter.score);
        chart = chart.mark(format!("{}: {}", sorter.label, grouped(moves)), moves as f64);
    }
    document.push(chart);

    let mut table = Table::new(title, &[name, "sorters", "among them"]);
    for (&moves, count) in counts {
        let here = named.iter().filter(|sorter| measure(&sorter.score) == moves.into());
        let here: Vec<&str> = here.map(|sorter| sorter.label.as_str()).collect();
        table.row([Cell::number(moves), Cell::number(count), Cell::text(here.join(", "))]);
    }
    if counts.len() <= MOST_ROWS_SHOWN {
        document.push(table)
    } else {
        document.push_for_reports(table)
    }
}
