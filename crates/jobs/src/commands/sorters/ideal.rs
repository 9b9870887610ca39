//! `sorters ideal`: the price of no memory, against a player who sees every card.

use cardinal_core::Session;
use cardinal_report::{Block, Cell, Chart, Document, Table};
use cardinal_sorters::{self as sorters, Card, Cards, Policy, Sight, Space};
use clap::{Args, value_parser};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::answer::Answer;
use crate::cards::decks;
use crate::decimal::Decimal;
use crate::question::{Context, Effort, Findings, Question, Reply};
use crate::words::counted;

const GAME: &str = "Cards 1 to n lie in a left, a middle and a right stack, and a move takes one top \
    card to another stack. The goal is every card on the left, in order, with 1 on top. The ideal player \
    sees every card, and takes a shortest way to the goal. A policy has no memory and sees only the \
    tops. The worst case is the most moves from any start, and the mean is over all the starts.";

/// Find the most moves that a player needs who sees every card
#[derive(Args, Serialize)]
pub(crate) struct Ideal {
    /// Deck size, or a range that includes both ends
    #[arg(long, value_name = "N|A..B", default_value = "1..7")]
    cards: Cards,
    /// Let the middle stack hold at most N cards
    #[arg(long, value_name = "N", value_parser = value_parser!(Card).range(1..))]
    middle: Option<Card>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Distances {
    by_cards: Vec<Size>,
}

#[derive(Serialize, Deserialize)]
struct Size {
    cards: Card,
    worst: u64,
    mean: f64,
    at_distance: Vec<Decimal<u64>>,
    /// The built-in policy with the least worst case.
    best_built_in: Option<Rival>,
}

#[derive(Serialize, Deserialize)]
struct Rival {
    name: String,
    worst: u64,
}

impl Question for Ideal {
    const COMMAND: &str = "sorters ideal";
    const EXAMPLES: &[&str] =
        &["cardinal sorters ideal --cards 1..9", "cardinal sorters ideal --middle 1 --bfile worst"];
    const EFFORT: Effort = Effort::Stoppable;
    const SEQUENCES: &[&str] = &["worst"];

    type Found = Distances;

    fn answer(&self, context: &mut Context) -> Result<Reply<Distances>, Error> {
        self.player(self.cards.largest())?;
        context.runner.run_unsaved(0, |session| {
            let mut by_cards = vec![];
            for cards in self.cards.sizes() {
                match self.measure(cards, session) {
                    Err(_) if session.stop().check().is_err() && !by_cards.is_empty() => break,
                    size => by_cards.push(size?),
                }
            }
            Ok(Reply::Found(Distances { by_cards }))
        })
    }
}

impl Ideal {
    fn player(&self, cards: Card) -> Result<sorters::Ideal, Error> {
        sorters::Ideal::new(cards, self.middle).ok_or_else(|| {
            let most = sorters::Ideal::MAX_CARDS;
            Error::Refused(format!("{cards} cards have too many starts; the limit is {most} cards"))
        })
    }

    fn measure(&self, cards: Card, session: &Session) -> Result<Size, Error> {
        let player = self.player(cards)?;
        let counts = player.at_distance(session)?;
        let (reached, starts) = (counts.iter().sum::<u64>(), player.starts());
        if reached != starts {
            let cause = format!("the search reached {reached} of {starts} starts");
            return Err(Error::Inconsistent(cause));
        }
        let total: u64 = (0..).zip(&counts).map(|(moves, count)| moves * count).sum();
        let best_built_in = self.best_built_in(cards, session);
        session.stop().check()?;
        Ok(Size {
            cards,
            worst: counts.len() as u64 - 1,
            mean: total as f64 / starts as f64,
            at_distance: counts.into_iter().map(Decimal).collect(),
            best_built_in,
        })
    }

    /// Each plays under its own sight.
    fn best_built_in(&self, cards: Card, session: &Session) -> Option<Rival> {
        let rival = |name: &str| {
            let policy = Policy::built_in(name)?;
            let sight = policy.sight.unwrap_or(Sight::Exact);
            let space = Space { cards: Cards::only(cards).ok()?, sight, middle: self.middle };
            let checker = sorters::Checker::new(&policy, space).watched(session.stop(), &|_, _| {});
            Some(Rival { name: name.into(), worst: checker.every_start(cards).ok()?.score?.worst })
        };
        Policy::built_in_names().filter_map(rival).min_by_key(|rival| rival.worst)
    }
}

impl Findings<Ideal> for Distances {
    fn draw(&self, job: &Ideal, _: bool) -> Result<Answer, Error> {
        let sizes = &self.by_cards;
        let last = sizes.last().ok_or_else(|| Error::refused("it holds no deck size"))?;
        let room = |limit| format!(", with at most {} in the middle", counted(limit, "card"));
        let question = format!(
            "How many moves does a player who sees every card need for {}{}?",
            decks(job.cards),
            job.middle.map(room).unwrap_or_default()
        );
        let headline = format!(
            "With {}, {} are enough, and some start needs them all.",
            counted(last.cards, "card"),
            counted(last.worst, "move")
        );
        let mut document = Document::new(question, headline);
        document.unfinished = job.cards.sizes().nth(sizes.len()).map(|next| {
            let next = counted(next, "card");
            format!("It was stopped before it had finished {next}. The sizes shown are final.")
        });
        document.push_for_reports(Block::Paragraph(GAME.into()));
        document.push(table(sizes));
        let ideal = sizes.iter().map(|size| (size.cards.into(), size.worst as f64));
        let memoryless = (sizes.iter()).filter_map(|size| {
            Some((size.cards.into(), size.best_built_in.as_ref()?.worst as f64))
        });
        let chart = Chart::lines("Worst cases", "cards", "moves")
            .series("best built-in policy", memoryless)
            .series("ideal player", ideal);
        document.blocks.extend((sizes.len() > 1).then(|| chart.into()));

        let mut answer = Answer::from(document);
        answer.cut_short = answer.document.unfinished.is_some();
        answer.sequence("worst", sizes.iter().map(|size| (size.cards.into(), size.worst)));
        Ok(answer)
    }
}

fn table(sizes: &[Size]) -> Table {
    let columns = ["cards", "worst", "mean", "best built-in policy", "its worst"];
    let mut table = Table::new("By deck size", &columns);
    for Size { cards, worst, mean, best_built_in, .. } in sizes {
        let own = [Cell::number(cards), Cell::number(worst), Cell::number(format!("{mean:.2}"))];
        let rival = |Rival { name, worst }: &Rival| [Cell::text(name), Cell::number(worst)];
        table.row(own.into_iter().chain(best_built_in.iter().flat_map(rival)));
    }
    table
}
