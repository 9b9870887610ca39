//! What `policy check` found, and how it is drawn.

use cardinal_report::{Block, Cell, Document, Player, Table, grouped};
use cardinal_sorters::{self as sorters, Card, Growth, Sight};
use serde::{Deserialize, Serialize};

use super::Check;
use super::growth::{self, Law};
use super::subject::{Portrait, Subject};
use crate::answer::Answer;
use crate::cards::games::{self, GameRecord};
use crate::cards::{decks, terms};
use crate::decimal::Decimal;
use crate::question::Findings;
use crate::words::counted;
use crate::{Error, Verdict};

const SAMPLED: &str = "Some sizes were only sampled. A sample that sorts is evidence and no proof, \
    and its worst case is a lower bound.";

/// How a policy does on each deck size.
#[derive(Serialize, Deserialize)]
pub(crate) struct Checked {
    /// Nothing, if the check was stopped before any start failed.
    sorts: Option<bool>,
    exhaustive: bool,
    sight: Sight,
    middle: Option<Card>,
    by_cards: Vec<Size>,
    counterexample: Option<GameRecord>,
    #[serde(skip_deserializing)]
    growth: Laws,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rules: Option<String>,
}

/// The last four are present if no start fails.
#[derive(Serialize, Deserialize)]
struct Size {
    cards: Card,
    exhaustive: bool,
    starts: Decimal<u64>,
    failing: Decimal<u64>,
    worst: Option<u64>,
    total: Option<Decimal<u128>>,
    mean: Option<f64>,
    worst_start: Option<String>,
}

#[derive(Default, Serialize)]
struct Laws {
    worst: Option<Law>,
    mean: Option<Law>,
}

impl From<&sorters::Findings> for Size {
    fn from(size: &sorters::Findings) -> Self {
        let score = size.score.as_ref();
        // Structured starts would bias the mean.
        let random_starts = (size.starts - size.structured) as f64;
        Self {
            cards: size.cards,
            exhaustive: size.exhaustive,
            starts: Decimal(size.starts),
            failing: Decimal(size.failing),
            worst: score.map(|score| score.worst),
            total: score.map(|score| Decimal(score.total)),
            mean: score.map(|score| (score.total - score.structured_total) as f64 / random_starts),
            worst_start: score.map(|score| score.worst_start.to_string()),
        }
    }
}

impl Checked {
    pub(super) fn new(subject: &Subject, found: &sorters::Verdict) -> Self {
        let Subject { policy, space } = subject;
        let by_cards: Vec<Size> = found.by_cards.iter().map(Size::from).collect();
        let has_every_size = by_cards.len() == space.cards.sizes().count();
        let fails = by_cards.iter().any(Size::fails);
        let record = |game: &sorters::Game| {
            GameRecord::new(policy, *space, game, GameRecord::usual_length(game.start.cards()))
        };
        let [worst, mean] = laws(&by_cards).map(|law| law.map(Law::from));
        Self {
            sorts: (fails || has_every_size).then_some(!fails),
            exhaustive: has_every_size && by_cards.iter().all(|size| size.exhaustive),
            sight: space.sight,
            middle: space.middle,
            by_cards,
            counterexample: found.counterexample.as_ref().map(record),
            growth: Laws { worst, mean },
            rules: subject.rules(),
        }
    }

    pub(super) fn verdict(&self) -> Verdict {
        if self.sorts == Some(false) { Verdict::No } else { Verdict::Yes }
    }

    pub(super) fn headline(&self) -> String {
        let first_failing = self.by_cards.iter().find(|size| size.fails());
        let Some(size) = first_failing.or(self.by_cards.last()) else {
            return "No deck size was finished.".into();
        };
        let cards = counted(size.cards, "card");
        let starts = grouped(size.starts);
        let Some((worst, total)) = size.worst.zip(size.total) else {
            let sampled = if size.exhaustive { "" } else { "sampled " };
            let failing = grouped(size.failing);
            return format!("No. With {cards}, {failing} of {starts} {sampled}starts fail.");
        };
        let worst = counted(worst, "move");
        let opening = match (self.sorts, size.exhaustive) {
            (None, _) => "Not known, but no start has failed so far",
            (_, true) => "Yes, from every start",
            (_, false) => "It sorts every start that was tried",
        };
        match size.exhaustive {
            true => format!(
                "{opening}. With {cards} it takes at most {worst}, and {} over all {starts} starts.",
                grouped(total)
            ),
            false => format!("{opening}. With {cards} the longest of {starts} games took {worst}."),
        }
    }

    /// What is missing, if the check was stopped.
    fn unfinished(&self, portrait: &Portrait) -> Option<String> {
        let undone = match portrait.space.cards.sizes().nth(self.by_cards.len()) {
            _ if self.sorts == Some(false) && self.counterexample.is_none() => {
                "found a counterexample".into()
            }
            Some(next) => format!("finished {}", counted(next, "card")),
            None => return None,
        };
        Some(format!("The check was stopped before it had {undone}. The sizes shown are final."))
    }

    /// The counterexample, or else the policy at play on the largest deck.
    fn describe_games(&self, portrait: &Portrait, document: &mut Document) {
        let policy = portrait.policy.as_ref();
        if let Some(failure) = &self.counterexample {
            let is_shortest = self.by_cards.iter().all(|size| size.exhaustive);
            let title = if is_shortest { "A shortest counterexample" } else { "A counterexample" };
            document.say(format!("From {}, the policy {}.", failure.start, failure.outcome()));
            document.blocks.extend(portrait.hint(&failure.end));
            document.blocks.extend(failure.blocks(title, policy));
            let trace = failure.trace("Counterexample");
            document.push(Player::new("The counterexample, move by move", [trace]));
        } else if let Some(policy) = policy {
            let worst =
                self.by_cards.last().and_then(|size| size.worst_start.as_ref()?.parse().ok());
            let player = |worst| games::player("The policy at play", policy, portrait.space, worst);
            document.blocks.extend(worst.and_then(player).map(Block::from));
        }
    }
}

impl Findings<Check> for Checked {
    fn draw(&self, job: &Check, _complete: bool) -> Result<Answer, Error> {
        let portrait = job.subject.portrait(self.rules.as_deref())?;
        let Portrait { name, space, .. } = &portrait;
        let sizes = &self.by_cards;
        let question = format!("Does {name} sort {} ({})?", decks(space.cards), terms(*space));
        let mut document = Document::new(question, self.headline());
        document.unfinished = self.unfinished(&portrait);
        if sizes.iter().any(|size| !size.exhaustive) {
            document.push(Block::Warning(SAMPLED.into()));
        }
        document.blocks.extend((!sizes.is_empty()).then(|| table(sizes).into()));
        describe_growth(sizes, &mut document);
        self.describe_games(&portrait, &mut document);
        portrait.present(&mut document);

        let mut answer = Answer::from(document);
        answer.verdict = self.verdict();
        answer.cut_short = answer.document.unfinished.is_some();
        let exact = || sizes.iter().filter(|size| size.exhaustive);
        answer.sequence("worst", exact().map_while(|size| Some((size.cards.into(), size.worst?))));
        answer.sequence("total", exact().map_while(|size| Some((size.cards.into(), size.total?))));
        answer.sequence("starts", exact().map(|size| (size.cards.into(), size.starts)));
        answer.sequence("failing", exact().map(|size| (size.cards.into(), size.failing)));
        Ok(answer)
    }
}

impl Size {
    fn fails(&self) -> bool {
        self.failing.0 > 0
    }
}

fn table(sizes: &[Size]) -> Table {
    let columns = ["cards", "starts", "failing", "worst", "total", "mean", "a worst start"];
    let mut table = Table::new("By deck size", &columns);
    let blank = || Cell::text("");
    for size in sizes {
        let start = if size.exhaustive { size.worst_start.as_deref() } else { Some("(sampled)") };
        table.row([
            Cell::number(size.cards),
            Cell::number(size.starts),
            Cell::number(size.failing),
            size.worst.map_or_else(blank, Cell::number),
            size.total.map_or_else(blank, Cell::number),
            size.mean.map_or_else(blank, |mean| Cell::number(format!("{mean:.2}"))),
            start.map_or_else(blank, Cell::text),
        ]);
    }
    table.note = sizes
        .iter()
        .any(|size| !size.exhaustive)
        .then(|| "A sampled size has random starts and a few structured ones. Its mean is of the random alone.".into());
    table
}

/// One figure of each size that has it. Nothing, if any size fails.
fn by_size<T>(sizes: &[Size], figure: fn(&Size) -> Option<T>) -> Vec<(Card, T)> {
    let sorted = if sizes.iter().any(Size::fails) { &[] } else { sizes };
    sorted.iter().filter_map(|size| Some((size.cards, figure(size)?))).collect()
}

/// The laws of the worst case and of the mean.
fn laws(sizes: &[Size]) -> [Option<Growth>; 2] {
    let worst = by_size(sizes, |size| size.worst.filter(|_| size.exhaustive));
    [Growth::of_exact(&worst), Growth::of_estimates(&by_size(sizes, |size| size.mean))]
}

fn describe_growth(sizes: &[Size], document: &mut Document) {
    let laws = laws(sizes);
    for (quantity, law) in ["the worst case", "the mean"].into_iter().zip(&laws) {
        law.iter().for_each(|law| document.say(growth::sentence(quantity, law)));
    }
    let name = if sizes.iter().all(|size| size.exhaustive) { "worst" } else { "worst seen" };
    let worst = by_size(sizes, |size| Some(size.worst? as f64));
    let series = [(name, worst), ("mean", by_size(sizes, |size| size.mean))];
    document.blocks.extend(growth::chart(&series, laws[0].as_ref()).map(Block::from));
}
