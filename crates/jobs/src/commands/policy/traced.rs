//! What `policy trace` found, and how it is drawn.

use cardinal_report::{Block, Cell, Document, Player, Table};
use cardinal_sorters::{Card, Ending, Game, Growth, Sight};
use serde::{Deserialize, Serialize};

use super::growth::{self, Law};
use super::start::Start;
use super::subject::{Portrait, Subject, SubjectFlags};
use super::trial::{self, Trial, Tried};
use crate::answer::Answer;
use crate::cards::games::{End, GameRecord};
use crate::cards::{decks, terms};
use crate::words::counted;
use crate::{Error, Verdict, published};

/// The games from one kind of start.
#[derive(Serialize, Deserialize)]
pub(crate) struct Traced {
    #[serde(flatten)]
    detail: Detail,
    /// Whether every game in `by_cards` did.
    reached_goal: bool,
    by_cards: Vec<Size>,
    sight: Sight,
    middle: Option<Card>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Detail {
    OneSize(GameRecord),
    Range {
        /// Of the last game.
        moves: u64,
        #[serde(skip_deserializing)]
        growth: Option<Law>,
        /// Of a conjectured worst case.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        trials: Vec<Trial>,
    },
}

/// One game, without its steps.
#[derive(Serialize, Deserialize)]
pub(super) struct Size {
    cards: Card,
    moves: u64,
    reached_goal: bool,
    /// The first release did not keep it.
    #[serde(flatten)]
    end: Option<End>,
}

impl From<&Game> for Size {
    fn from(game: &Game) -> Self {
        Self {
            cards: game.start.cards(),
            moves: game.moves,
            reached_goal: game.ending == Ending::Sorted,
            end: Some(game.ending.into()),
        }
    }
}

impl Size {
    /// The end of a sentence that begins "the policy".
    fn outcome(&self) -> String {
        match self.end.as_ref().or(self.reached_goal.then_some(&End::Sorted)) {
            Some(end) => end.in_words(self.moves),
            None => format!("fails after {}", counted(self.moves, "move")),
        }
    }
}

impl Traced {
    /// Keeps up to `steps` moves of the game.
    pub(super) fn one_size(subject: &Subject, game: &Game, steps: usize) -> Self {
        let record = GameRecord::new(&subject.policy, subject.space, game, steps);
        Self::new(subject, Detail::OneSize(record), vec![game.into()])
    }

    pub(super) fn range(subject: &Subject, start: &Start, by_cards: Vec<Size>) -> Self {
        let moves = by_cards.last().map_or(0, |size| size.moves);
        let trials = match start {
            Start::Worst => trial::climb_past(subject, &sorted(&by_cards)),
            _ => vec![],
        };
        let growth = law(start, &by_cards, &trials).law.map(Law::from);
        Self::new(subject, Detail::Range { moves, growth, trials }, by_cards)
    }

    fn new(subject: &Subject, detail: Detail, by_cards: Vec<Size>) -> Self {
        Self {
            detail,
            reached_goal: by_cards.iter().all(|size| size.reached_goal),
            by_cards,
            sight: subject.space.sight,
            middle: subject.space.middle,
            rules: subject.rules(),
        }
    }

    /// Draws the games of `subject` from `start`, which is the value of `--start`.
    pub(super) fn answer(&self, subject: &SubjectFlags, start: &str) -> Result<Answer, Error> {
        let portrait = subject.portrait(self.rules.as_deref())?;
        let mut document = match &self.detail {
            Detail::OneSize(game) => draw_game(&portrait, game),
            Detail::Range { trials, .. } => draw_range(start, &portrait, &self.by_cards, trials)?,
        };
        portrait.present(&mut document);

        let mut answer = Answer::from(document);
        answer.verdict = if self.reached_goal { Verdict::Yes } else { Verdict::No };
        answer.cut_short = answer.document.unfinished.is_some();
        let sorted = sorted(&self.by_cards);
        if matches!(Start::read(start)?, Start::Reversed) && subject.is_built_in("chiba") {
            let figure = |&(cards, moves): &(Card, u64)| {
                (counted(cards, "card"), moves, published::chiba_from_reversed(cards.into()))
            };
            answer.compare(published::WINKLER, sorted.iter().map(figure));
        }
        answer.sequence("moves", sorted.into_iter().map(|(cards, moves)| (cards.into(), moves)));
        Ok(answer)
    }
}

/// The moves of each game before the first that fails.
fn sorted(sizes: &[Size]) -> Vec<(Card, u64)> {
    sizes.iter().take_while(|size| size.reached_goal).map(|size| (size.cards, size.moves)).collect()
}

fn points(sizes: &[Size]) -> Vec<(Card, f64)> {
    sorted(sizes).into_iter().map(|(cards, moves)| (cards, moves as f64)).collect()
}

fn law(start: &Start, sizes: &[Size], trials: &[Trial]) -> Tried {
    match start {
        Start::Random => Tried { law: Growth::of_estimates(&points(sizes)), remark: None },
        _ => Tried::new(&sorted(sizes), trials),
    }
}

fn draw_game(portrait: &Portrait, game: &GameRecord) -> Document {
    let Portrait { name, space, policy } = portrait;
    let question = format!("What does {name} do from {} ({})?", game.start, terms(*space));
    let mut document = Document::new(question, format!("It {}.", game.outcome()));
    document.blocks.extend(portrait.hint(&game.end));
    document.blocks.extend(game.blocks("The game", policy.as_ref()));
    if game.moves > 0 {
        document.push(Player::new("The game, move by move", [game.trace("This start")]));
    }
    document
}

fn draw_range(
    start: &str,
    portrait: &Portrait,
    sizes: &[Size],
    trials: &[Trial],
) -> Result<Document, Error> {
    let Portrait { name, space, .. } = portrait;
    let question = format!(
        "How many moves does {name} take from a {} start of {} ({})?",
        start.trim(),
        decks(space.cards),
        terms(*space)
    );
    let telling = sizes.iter().find(|size| !size.reached_goal).or(sizes.last());
    let telling = telling.ok_or_else(|| Error::refused("it holds no game"))?;
    let headline = format!("With {} it {}.", counted(telling.cards, "card"), telling.outcome());
    let mut document = Document::new(question, headline);
    document.unfinished = space.cards.sizes().nth(sizes.len()).map(|next| {
        let next = counted(next, "card");
        format!("The trace was stopped before it had finished {next}. The sizes shown are final.")
    });
    document.blocks.extend(telling.end.as_ref().and_then(|end| portrait.hint(end)));

    let mut table = Table::new("By deck size", &["cards", "moves", "outcome"]);
    for size in sizes {
        let outcome = if size.reached_goal { "sorted".into() } else { size.outcome() };
        table.row([Cell::number(size.cards), Cell::number(size.moves), Cell::text(outcome)]);
    }
    document.push(table);
    let tried = law(&Start::read(start)?, sizes, trials);
    document.blocks.extend(tried.paragraph("the number of moves").map(Block::Paragraph));
    let chart = growth::chart(&[("moves", points(sizes))], tried.law.as_ref());
    document.blocks.extend(chart.map(Block::from));
    Ok(document)
}
