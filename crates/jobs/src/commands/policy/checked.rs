//! What `policy check` found, and how it is drawn.

use cardinal_report::{Block, Cell, Document, Player, Table, grouped};
use cardinal_sorters::{self as sorters, Card, Growth, Sight};
use serde::{Deserialize, Serialize};

use super::Check;
use super::growth::{self, Law};
use super::subject::{Portrait, Subject};
use super::trial::{self, Trial, Tried};
use crate::answer::Answer;
use crate::cards::games::{self, GameRecord};
use crate::cards::{Sizes, terms};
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
    /// Of a conjectured worst case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    trials: Vec<Trial>,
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
    pub(super) fn new(subject: &Subject, sizes: &Sizes, found: &sorters::Verdict) -> Self {
        let Subject { policy, space } = subject;
        let by_cards: Vec<Size> = found.by_cards.iter().map(Size::from).collect();
        let has_every_size = by_cards.len() == sizes.all().len();
        let fails = by_cards.iter().any(Size::fails);
        let record = |game: &sorters::Game| {
            GameRecord::new(policy, *space, game, GameRecord::usual_length(game.start.cards()))
        };
        let trials = trial::climb_past(subject, &exact_worst(&by_cards));
        let worst = law_of_worst(&by_cards, &trials).law.map(Law::from);
        let mean = law_of_mean(&by_cards).map(Law::from);
        Self {
            sorts: (fails || has_every_size).then_some(!fails),
            exhaustive: has_every_size && by_cards.iter().all(|size| size.exhaustive),
            sight: space.sight,
            middle: space.middle,
            by_cards,
            counterexample: found.counterexample.as_ref().map(record),
            growth: Laws { worst, mean },
            trials,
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
    fn unfinished(&self, asked: &Sizes) -> Option<String> {
        let undone = match asked.all().get(self.by_cards.len()) {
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
        let portrait = job.subject_flags().portrait(self.rules.as_deref())?;
        let Portrait { name, space, .. } = &portrait;
        let sizes = &self.by_cards;
        let asked = job.sizes();
        let question = format!("Does {name} sort {} ({})?", asked.in_words(), terms(*space));
        let mut document = Document::new(question, self.headline());
        document.unfinished = self.unfinished(&asked);
        if sizes.iter().any(|size| !size.exhaustive) {
            document.push(Block::Warning(SAMPLED.into()));
        }
        document.blocks.extend((!sizes.is_empty()).then(|| table(sizes).into()));
        document.blocks.extend(job.climb.then(|| climbed_starts(sizes)).flatten());
        describe_growth(sizes, &self.trials, &mut document);
        self.describe_games(&portrait, &mut document);
        portrait.present(&mut document);

        let mut answer = Answer::from(document);
        answer.verdict = self.verdict();
        answer.cut_short = answer.document.unfinished.is_some();
        let exact = || consecutive(sizes).iter().filter(|size| size.exhaustive);
        answer.index_note =
            asked.has_gaps().then(|| "The terms end at the first gap in the deck sizes.".into());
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

/// The sizes before the first gap. A formula and a b-file take no others.
fn consecutive(sizes: &[Size]) -> &[Size] {
    let is_next = |size: &Size, next: &Size| size.cards.checked_add(1) == Some(next.cards);
    sizes.chunk_by(is_next).next().unwrap_or_default()
}

fn exact_worst(sizes: &[Size]) -> Vec<(Card, u64)> {
    let mut worst = by_size(sizes, |size| size.worst.filter(|_| size.exhaustive));
    worst.truncate(consecutive(sizes).len());
    worst
}

/// The longest game of each larger deck that was checked is one more trial of a formula.
fn law_of_worst(sizes: &[Size], trials: &[Trial]) -> Tried {
    let worst = exact_worst(sizes);
    let law = Growth::of_exact(&worst);
    let beats_formula = |size: &&Size| {
        let foretold = law.as_ref().and_then(|law| law.foretell(&worst, size.cards));
        foretold.is_some() && size.worst > foretold
    };
    let trial = |size: &Size| Trial {
        cards: size.cards,
        moves: size.worst,
        start: size.worst_start.clone(),
    };
    let checked = sizes.iter().filter(beats_formula).map(trial);
    Tried::new(&worst, &checked.chain(trials.iter().cloned()).collect::<Vec<_>>())
}

fn law_of_mean(sizes: &[Size]) -> Option<Growth> {
    Growth::of_estimates(&by_size(sizes, |size| size.mean))
}

/// A start of a large deck is too long for a table's cell.
fn climbed_starts(sizes: &[Size]) -> Option<Block> {
    let line = |size: &Size| {
        let (cards, moves) = (counted(size.cards, "card"), counted(size.worst?, "move"));
        Some(format!("{cards}, {moves}: {}\n", size.worst_start.as_ref()?))
    };
    let text: String = sizes.iter().filter(|size| !size.exhaustive).filter_map(line).collect();
    let title = "The starts of the longest games found".into();
    (!text.is_empty()).then_some(Block::Listing { title, text })
}

fn describe_growth(sizes: &[Size], trials: &[Trial], document: &mut Document) {
    let tried = law_of_worst(sizes, trials);
    let mean = law_of_mean(sizes).map(|law| growth::sentence("the mean", &law));
    tried.paragraph("the worst case").into_iter().chain(mean).for_each(|text| document.say(text));
    let name = if sizes.iter().all(|size| size.exhaustive) { "worst" } else { "worst seen" };
    let worst = by_size(sizes, |size| Some(size.worst? as f64));
    let series = [(name, worst), ("mean", by_size(sizes, |size| size.mean))];
    document.blocks.extend(growth::chart(&series, tried.law.as_ref()).map(Block::from));
}
