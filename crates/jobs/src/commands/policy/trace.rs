//! `policy trace`: one game move by move, or one kind of start over many deck sizes.

use cardinal_core::{Runner, Session};
use cardinal_sorters::{Card, Cards, CheckError, Checker, Game, Space, Stack, State};
use clap::Args;
use serde::Serialize;

use super::forecast::Forecast;
use super::start::Start;
use super::subject::{Subject, SubjectFlags, USUAL_MAX_MOVES};
use super::traced::Traced;
use crate::Error;
use crate::answer::Answer;
use crate::cards::decks;
use crate::cards::games::GameRecord;
use crate::inputs::Inputs;
use crate::question::{Context, Effort, Findings, Question, Reply};
use crate::words::counted;

/// `--steps` times the deck size may be this much, since each step keeps the stacks.
const MOST_CARDS_KEPT: usize = 20_000_000;
/// A step takes as much room as this many cards, however small the deck.
const LEAST_CARDS_A_STEP: usize = 50;
/// A kept card is held as text in the findings, in the JSON and in the output.
const BYTES_A_CARD: u64 = 40;

/// Play one game and draw the stacks move by move, or compare one kind of start over deck sizes
#[derive(Args, Serialize)]
pub(crate) struct Trace {
    #[command(flatten)]
    #[serde(flatten)]
    subject: SubjectFlags,
    /// Three stacks, each top first, as in "3 2 1 / - / -"; or reversed, worst or random
    #[arg(long, allow_hyphen_values = true)]
    start: String,
    /// The seed of a random start [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Show at most N moves [default: 10,000, and fewer for decks of over 100 cards]
    #[arg(long, value_name = "N")]
    steps: Option<usize>,
    /// Give up if a game takes more moves [default: ten billion]
    #[arg(long, value_name = "N")]
    max_moves: Option<u64>,
}

impl Question for Trace {
    const COMMAND: &str = "policy trace";
    const EXAMPLES: &[&str] = &[
        "cardinal policy trace infeld --start \"3 2 1 / - / -\"",
        "cardinal policy trace chiba --start reversed --cards 1..12",
    ];
    const EFFORT: Effort = Effort::Stoppable;
    const SEQUENCES: &[&str] = &["moves"];

    type Found = Traced;

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        let Start::Given(start) = Start::read(&self.start)? else {
            return self.subject.settle(inputs);
        };
        let cards = Cards::only(start.cards()).map_err(Error::refused)?;
        if let Some(other) = self.subject.space.cards.replace(cards).filter(|&other| other != cards)
        {
            return Err(Error::Refused(format!(
                "the start has {}, but --cards is {other}; leave --cards out",
                decks(cards)
            )));
        }
        self.subject.settle(inputs)?;
        match self.subject.space.middle.filter(|&limit| start.height(Stack::Middle) > limit.into())
        {
            Some(limit) => Err(Error::Refused(format!(
                "the middle stack may hold {}, and the start has more there",
                counted(limit, "card")
            ))),
            None => Ok(()),
        }
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<Traced>, Error> {
        let runner = &*context.runner;
        let subject = self.subject.subject(context.inputs, runner)?;
        let start = Start::read(&self.start)?;
        let largest = subject.space.cards.largest();
        let cards_a_step = usize::from(largest).max(LEAST_CARDS_A_STEP);
        let most_steps = MOST_CARDS_KEPT / cards_a_step;
        let steps = self.steps.unwrap_or(GameRecord::usual_length(largest));
        if steps > most_steps {
            return Err(Error::Refused(format!(
                "--steps may be at most {most_steps} for this deck"
            )));
        }
        if matches!(start, Start::Worst) && largest > Checker::MAX_EXACT_CARDS {
            return Err(CheckError::TooManyCards(largest).into());
        }
        let traced = runner.run_unsaved(0, |session| {
            if subject.space.cards.smallest() < largest {
                return self.play_range(&subject, &start, session, runner);
            }
            let game = self.play(&subject, &start, largest, session)?;
            let kept = game.moves.min(steps as u64);
            session.require_memory(kept * cards_a_step as u64 * BYTES_A_CARD)?;
            Ok(Traced::one_size(&subject, &game, steps))
        });
        traced.map(Reply::Found)
    }
}

impl Findings<Trace> for Traced {
    fn draw(&self, job: &Trace, _complete: bool) -> Result<Answer, Error> {
        self.answer(&job.subject, &job.start)
    }
}

impl Trace {
    fn max_moves(&self) -> u64 {
        self.max_moves.unwrap_or(USUAL_MAX_MOVES)
    }

    /// Plays each size in turn. A stop keeps those that are finished.
    fn play_range(
        &self,
        subject: &Subject,
        start: &Start,
        session: &Session,
        runner: &Runner,
    ) -> Result<Traced, Error> {
        let mut forecast = Forecast::new(subject.space.cards, self.max_moves());
        let mut by_cards = vec![];
        for cards in subject.space.cards.sizes() {
            let game = match self.play(subject, start, cards, session) {
                Err(CheckError::Stopped(_)) if !by_cards.is_empty() => break,
                played => played?,
            };
            // The search for a worst start costs far more than its game, and reports for itself.
            if !matches!(start, Start::Worst) {
                forecast.note(cards, game.moves, session, runner);
            }
            by_cards.push((&game).into());
        }
        Ok(Traced::range(subject, start, by_cards))
    }

    /// A policy that fails has its counterexample for its worst start.
    fn play(
        &self,
        subject: &Subject,
        start: &Start,
        cards: Card,
        session: &Session,
    ) -> Result<Game, CheckError> {
        let one_size = Cards::only(cards).expect("the size is one of a range");
        let progress = |stage: &str, fraction| session.progress(stage, fraction);
        let checker = Checker::new(&subject.policy, Space { cards: one_size, ..subject.space })
            .watched(session.stop(), &progress)
            .giving_up_after(self.max_moves());
        checker.play(match start {
            Start::Given(start) => start.clone(),
            Start::Reversed => State::reversed(cards),
            Start::Random => checker.random_start(cards, self.seed.unwrap_or(0), 0),
            Start::Worst => {
                let mut found = checker.check(None)?;
                let worst = found.by_cards.remove(0).score.map(|score| score.worst_start);
                worst
                    .or(found.counterexample.map(|game| game.start))
                    .expect("a policy sorts or fails")
            }
        })
    }
}
