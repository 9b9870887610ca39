//! Games of cards as results keep them, and as pictures. Every step was replayed on real stacks.

use std::collections::{BTreeMap, HashMap};

use cardinal_report::{Block, Cell, Filmstrip, Frame, Player, Table, Trace};
use cardinal_sorters::{Card, Checker, Ending, Game, Policy, Space, Stack, State, Step};
use serde::{Deserialize, Serialize};

use crate::words::counted;

/// Taller stacks are not drawn.
const MOST_CARDS_DRAWN: Card = 20;
/// The moves of one game that a page can step through.
const MOST_PLAYED: usize = 2_000;
const RANDOM_STARTS: usize = 3;
/// A small deck has few starts, so a seed often gives the goal or a start that is offered already.
const SEEDS_TRIED: u64 = 20;
/// A player leaves out a start that takes longer than this.
const MOST_MOVES_AWAITED: u64 = 1 << 24;

/// A game and its first moves.
#[derive(Serialize, Deserialize)]
pub(crate) struct GameRecord {
    pub cards: Card,
    pub start: String,
    pub moves: u64,
    #[serde(flatten)]
    pub end: End,
    all_steps: bool,
    steps: Vec<StepRecord>,
}

/// How a game ends.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "ending", rename_all = "snake_case")]
pub(crate) enum End {
    Sorted,
    NoRule {
        view: String,
    },
    Overfull,
    Loop {
        loop_length: u64,
    },
    /// One that was added to the game after this list was made.
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
struct StepRecord {
    view: String,
    rule: String,
    card: Card,
    from: String,
    to: String,
    /// After the move.
    stacks: String,
}

impl From<Ending> for End {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Sorted => Self::Sorted,
            Ending::NoRule(view) => Self::NoRule { view: view.to_string() },
            Ending::Loops { length } => Self::Loop { loop_length: length },
            Ending::Overfull => Self::Overfull,
            _ => Self::Unknown,
        }
    }
}

impl End {
    /// The end of a sentence that begins "the policy", for a game of `length` moves.
    pub fn in_words(&self, length: u64) -> String {
        let moves = counted(length, "move");
        match *self {
            Self::Sorted => format!("reaches the goal in {moves}"),
            Self::Unknown => format!("stops short of the goal after {moves}"),
            Self::NoRule { ref view } if length == 0 => format!("has no rule for the view {view}"),
            Self::NoRule { ref view } => {
                format!("makes {moves}, and then has no rule for the view {view}")
            }
            Self::Loop { loop_length } if loop_length >= length => {
                format!("loops: it is back at the start after {moves}")
            }
            Self::Loop { loop_length } => format!(
                "enters a loop of {} after {}",
                counted(loop_length, "move"),
                counted(length - loop_length, "move")
            ),
            Self::Overfull => format!("overfills the middle stack after {moves}"),
        }
    }
}

impl GameRecord {
    /// Replays `game`, and keeps up to `most` moves.
    pub fn new(policy: &Policy, space: Space, game: &Game, most: usize) -> Self {
        let record = |step: Step| StepRecord {
            view: step.view.to_string(),
            rule: step.rule.to_string(),
            card: step.card,
            from: step.step.from.to_string(),
            to: step.step.to.to_string(),
            stacks: step.state.to_string(),
        };
        let steps: Vec<_> =
            Checker::new(policy, space).steps(game).take(most).map(record).collect();
        Self {
            cards: game.start.cards(),
            start: game.start.to_string(),
            moves: game.moves,
            end: game.ending.into(),
            all_steps: steps.len() as u64 == game.moves,
            steps,
        }
    }

    /// As many moves as it is reasonable to print, for a deck of this size.
    pub fn usual_length(cards: Card) -> usize {
        (1_000_000 / usize::from(cards)).min(10_000)
    }

    /// The end of a sentence that begins "the policy".
    pub fn outcome(&self) -> String {
        self.end.in_words(self.moves)
    }

    /// The stacks move by move, or the moves alone if the deck is large, and the rules that fired.
    pub fn blocks(&self, title: &str, policy: Option<&Policy>) -> Vec<Block> {
        let numbers = self.rule_numbers(policy);
        let rule_number = |step: &StepRecord| numbers[&step.rule];
        let mut blocks = vec![];
        if self.cards <= MOST_CARDS_DRAWN {
            let caption = |number, step: &_| format!("move {number}\nrule {}", rule_number(step));
            blocks.push(Filmstrip::new(title, self.frames(caption)).into());
        } else if !self.steps.is_empty() {
            let mut table = Table::new(title, &["move", "card", "from", "to", "rule"]);
            for (number, step) in (1..).zip(&self.steps) {
                table.row([
                    Cell::number(number),
                    Cell::number(step.card),
                    Cell::text(&step.from),
                    Cell::text(&step.to),
                    Cell::number(rule_number(step)),
                ]);
            }
            blocks.push(table.into());
        }
        let mut times_fired = BTreeMap::new();
        for step in &self.steps {
            *times_fired.entry((rule_number(step), &step.rule)).or_insert(0) += 1;
        }
        let mut legend = Table::new("The rules that fired", &["rule", "times", "text"]);
        for ((number, text), times) in times_fired {
            legend.row([Cell::number(number), Cell::number(times), Cell::text(text)]);
        }
        blocks.extend((!self.steps.is_empty()).then(|| legend.into()));
        if !self.all_steps {
            let shown = counted(self.steps.len(), "move");
            blocks.push(Block::Paragraph(format!("Only the first {shown} are shown.")));
        }
        blocks
    }

    /// The game for a [`Player`]. It has no frames if its stacks are too tall to draw.
    pub fn trace(&self, name: &str) -> Trace {
        let caption = |number: u64, step: &StepRecord| {
            let ending = match self.end {
                _ if number < self.moves => String::new(),
                End::Sorted => "\nThe deck is sorted.".into(),
                _ => format!("\nThe policy {}.", self.outcome()),
            };
            format!("{} to {}, by the rule {}{ending}", step.from, step.to, step.rule)
        };
        let frames = if self.cards <= MOST_CARDS_DRAWN { self.frames(caption) } else { vec![] };
        let cut = if self.all_steps { "" } else { ", cut short" };
        let trace = Trace::new(format!("{name}: {}{cut}", counted(self.moves, "move")), frames);
        match self.end {
            End::Loop { loop_length } if self.all_steps => {
                trace.looping_to(self.moves.saturating_sub(loop_length) as usize)
            }
            _ => trace,
        }
    }

    fn frames(&self, caption: impl Fn(u64, &StepRecord) -> String) -> Vec<Frame> {
        let frame = |caption: String, stacks: &str| {
            let state: State = stacks.parse().ok()?;
            Some(Frame::new(caption, Stack::ALL.map(|stack| state.stack(stack))))
        };
        let moves = (1..).zip(&self.steps).map_while(|(number, step)| {
            Some(frame(caption(number, step), &step.stacks)?.highlight(step.card))
        });
        frame("start".into(), &self.start).into_iter().chain(moves).collect()
    }

    /// Each rule's place in the policy, from 1. A result of the first release may lack its policy,
    /// and then the rules are numbered as they first fire.
    fn rule_numbers(&self, policy: Option<&Policy>) -> HashMap<String, usize> {
        let mut numbers = HashMap::new();
        let rules = policy.map_or(&[][..], Policy::rules);
        for (number, rule) in (1..).zip(rules) {
            numbers.entry(rule.to_string()).or_insert(number);
        }
        for step in &self.steps {
            let next = numbers.len() + 1;
            numbers.entry(step.rule.clone()).or_insert(next);
        }
        numbers
    }
}

/// A player for a policy that sorts the deck of `worst`: that start, the reversed deck and a few
/// seeded ones. No start comes twice, and none is sorted already.
pub(crate) fn player(title: &str, policy: &Policy, space: Space, worst: State) -> Option<Player> {
    let cards = worst.cards();
    if cards > MOST_CARDS_DRAWN {
        return None;
    }
    let checker = Checker::new(policy, space).giving_up_after(MOST_MOVES_AWAITED);
    let mut offered = vec![State::goal(cards)];
    let mut is_new = |(_, start): &(String, State)| {
        let is_new = !offered.contains(start);
        offered.push(start.clone());
        is_new
    };
    let named = [("Worst start".into(), worst), ("Reversed".into(), State::reversed(cards))];
    let mut starts: Vec<_> = named.into_iter().filter(&mut is_new).collect();
    let random = |seed| (format!("Random, seed {seed}"), checker.random_start(cards, seed, 0));
    starts.extend((0..SEEDS_TRIED).map(random).filter(is_new).take(RANDOM_STARTS));
    let trace = |(name, start): (String, State)| {
        let game = checker.play(start).ok()?;
        Some(GameRecord::new(policy, space, &game, MOST_PLAYED).trace(&name))
    };
    Some(Player::new(title, starts.into_iter().filter_map(trace)))
}
