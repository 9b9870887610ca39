//! `trick survey`: the rounds that each deck needs.

use cardinal_report::{Block, Cell, Document, Table, grouped};
use cardinal_trick::Deal;
use clap::{Args, value_parser};
use serde::{Deserialize, Serialize};

use super::ROUND;
use crate::Error;
use crate::answer::Answer;
use crate::question::{Context, Effort, Findings, Question, Reply};
use crate::words::counted;

/// For each deck size, find the fewest rounds that bring every card to the centre
#[derive(Args, Serialize)]
pub(crate) struct Survey {
    /// The largest deck to try, up to 100,000
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    max_cards: u32,
    /// The number of piles, which is odd
    #[arg(long, value_name = "P", default_value_t = 3)]
    piles: usize,
}

impl Question for Survey {
    const COMMAND: &str = "trick survey";
    const EXAMPLES: &[&str] = &["cardinal trick survey --max-cards 100"];
    const EFFORT: Effort = Effort::Instant;
    const SEQUENCES: &[&str] = &["rounds"];

    type Found = Rounds;

    fn answer(&self, _: &mut Context) -> Result<Reply<Self::Found>, Error> {
        Deal::new(self.piles, self.piles)?;
        let mut by_cards = vec![];
        for cards in (self.piles..=self.max_cards as usize).step_by(self.piles) {
            let found = Deal::new(cards, self.piles)?.convergence()?;
            let places = [found.places.start() + 1, found.places.end() + 1];
            let rounds = (places[0] == places[1]).then_some(found.rounds);
            by_cards.push(Size { cards, rounds, places });
        }
        Ok(Reply::Found(Rounds { piles: self.piles, by_cards }))
    }
}

/// The rounds that each deck needs.
#[derive(Serialize, Deserialize)]
pub(crate) struct Rounds {
    piles: usize,
    by_cards: Vec<Size>,
}

#[derive(Serialize, Deserialize)]
struct Size {
    cards: usize,
    /// Nothing, if the cards never settle in one place.
    rounds: Option<usize>,
    /// The first and the last place where a card can end.
    places: [usize; 2],
}

impl Findings<Survey> for Rounds {
    fn draw(&self, job: &Survey, _complete: bool) -> Result<Answer, Error> {
        let piles = self.piles;
        let working: Vec<(usize, usize)> =
            self.by_cards.iter().filter_map(|size| Some((size.cards, size.rounds?))).collect();
        let Some(&(_, most)) = working.last() else {
            let cause = format!("{piles} piles need {piles} cards; raise --max-cards");
            return Err(Error::Refused(cause));
        };
        let question = format!(
            "With {piles} piles and up to {} cards, how many rounds bring every card to the centre?",
            grouped(job.max_cards)
        );
        let answer = format!(
            "The trick works for {} of {} tried, in at most {}.",
            counted(working.len(), "deck size"),
            grouped(self.by_cards.len()),
            counted(most, "round")
        );
        let mut document = Document::new(question, answer);
        let mut table = Table::new("Odd decks", &["rounds", "from cards", "to cards"]);
        for decks in working.chunk_by(|a, b| a.1 == b.1) {
            table.row([decks[0].1, decks[0].0, decks[decks.len() - 1].0].map(Cell::number));
        }
        table.note = Some(format!(
            "A deck must fill its piles evenly, so only the odd multiples of {piles} are meant."
        ));
        document.push(table);
        if working.len() < self.by_cards.len() {
            document.say("No number of rounds will do for an even deck: a card comes to rest in either of the two middle places.");
        }
        let gathering = format!("{ROUND} The chosen pile goes in the middle.");
        document.push_for_reports(Block::Paragraph(gathering));

        let mut answer = Answer::from(document);
        answer.sequence("rounds", (1..).zip(working.iter().map(|&(_, rounds)| rounds)));
        answer.index_note = Some(format!("Term n is for the deck of {piles}*(2n-1) cards."));
        Ok(answer)
    }
}
