//! Games of cards as pictures and as JSON. Every frame is replayed on real stacks.

use cardinal_report::{Block, Cell, Filmstrip, Frame, Player, Table, Trace};
use cardinal_sorters::{Card, Checker, Ending, Game, Policy, Rule, Space, Stack, State, Step};
use serde_json::{Value, json};

use crate::words::counted;

/// Taller stacks are not drawn.
const MOST_CARDS_DRAWN: Card = 20;
/// The moves of one game that a page can step through.
const MOST_PLAYED: usize = 2_000;
const RANDOM_STARTS: u64 = 3;

/// A game and its first moves.
pub(crate) struct Replay<'a> {
    policy: &'a Policy,
    pub game: Game,
    steps: Vec<Step<'a>>,
}

impl<'a> Replay<'a> {
    /// Keeps up to `most` moves.
    pub fn new(policy: &'a Policy, space: Space, game: Game, most: usize) -> Self {
        Self { policy, steps: Checker::new(policy, space).steps(&game).take(most).collect(), game }
    }

    /// As many moves as it is reasonable to print, for a deck of this size.
    pub fn usual_length(cards: Card) -> usize {
        (1_000_000 / usize::from(cards)).min(10_000)
    }

    fn is_whole(&self) -> bool {
        self.steps.len() as u64 == self.game.moves
    }

    pub fn json(&self) -> Value {
        let step = |step: &Step| {
            let (from, to) = (step.step.from.to_string(), step.step.to.to_string());
            json!({"view": step.view.to_string(), "rule": step.rule.to_string(), "card": step.card, "from": from, "to": to, "stacks": step.state.to_string()})
        };
        let Game { start, moves, ending, .. } = &self.game;
        let mut json = json!({"cards": start.cards(), "start": start.to_string(), "moves": moves});
        json["ending"] = json!(match ending {
            Ending::Sorted => "sorted",
            Ending::NoRule(_) => "no_rule",
            Ending::Overfull => "overfull",
            _ => "loop",
        });
        match ending {
            Ending::NoRule(view) => json["view"] = json!(view.to_string()),
            Ending::Loops { length } => json["loop_length"] = json!(length),
            _ => {}
        }
        (json["all_steps"], json["steps"]) =
            (json!(self.is_whole()), self.steps.iter().map(step).collect());
        json
    }

    /// The end of a sentence that begins "the policy".
    pub fn outcome(&self) -> String {
        let moves = counted(self.game.moves, "move");
        match self.game.ending {
            Ending::Sorted => format!("reaches the goal in {moves}"),
            Ending::NoRule(view) if self.game.moves == 0 => {
                format!("has no rule for the view {view}")
            }
            Ending::NoRule(view) => {
                format!("makes {moves}, and then has no rule for the view {view}")
            }
            Ending::Loops { length } if length == self.game.moves => {
                format!("loops: it is back at the start after {moves}")
            }
            Ending::Loops { length } => format!(
                "enters a loop of {} after {}",
                counted(length, "move"),
                counted(self.game.moves - length, "move")
            ),
            _ => format!("overfills the middle stack after {moves}"),
        }
    }

    /// The stacks move by move, or the moves alone if the deck is large, and the rules that fired.
    pub fn blocks(&self, title: &str) -> Vec<Block> {
        let mut blocks = vec![];
        if self.game.start.cards() <= MOST_CARDS_DRAWN {
            let caption = |number, step: &Step| {
                format!("move {number}\nrule {}", self.rule_number(step.rule))
            };
            blocks.push(Filmstrip::new(title, self.frames(caption)).into());
        } else if !self.steps.is_empty() {
            let mut table = Table::new(title, &["move", "card", "from", "to", "rule"]);
            for (number, Step { card, step, rule, .. }) in (1..).zip(&self.steps) {
                table.row([
                    Cell::number(number),
                    Cell::number(card),
                    Cell::text(step.from),
                    Cell::text(step.to),
                    Cell::number(self.rule_number(rule)),
                ]);
            }
            blocks.push(table.into());
        }
        let mut fired: Vec<usize> =
            self.steps.iter().map(|step| self.rule_number(step.rule)).collect();
        fired.sort_unstable();
        let mut legend = Table::new("The rules that fired", &["rule", "times", "text"]);
        for same in fired.chunk_by(PartialEq::eq) {
            legend.row([
                Cell::number(same[0]),
                Cell::number(same.len()),
                Cell::text(&self.policy.rules()[same[0] - 1]),
            ]);
        }
        blocks.extend((!fired.is_empty()).then(|| legend.into()));
        if !self.is_whole() {
            blocks.push(Block::Paragraph(format!(
                "Only the first {} are shown.",
                counted(self.steps.len(), "move")
            )));
        }
        blocks
    }

    /// The game for a [`Player`], if its stacks can be drawn.
    pub fn trace(&self, name: &str) -> Trace {
        let frames = self.frames(|_, step| format!("{}, by the rule {}", step.step, step.rule));
        let frames =
            frames.take(if self.game.start.cards() <= MOST_CARDS_DRAWN { usize::MAX } else { 0 });
        let cut = if self.is_whole() { "" } else { ", cut short" };
        let trace =
            Trace::new(format!("{name}: {}{cut}", counted(self.game.moves, "move")), frames);
        match self.game.ending {
            Ending::Loops { length } if self.is_whole() => {
                trace.looping_to((self.game.moves - length) as usize)
            }
            _ => trace,
        }
    }

    fn frames(&self, caption: impl Fn(usize, &Step) -> String) -> impl Iterator<Item = Frame> {
        let frame = |caption: String, state: &State| {
            Frame::new(caption, Stack::ALL.map(|stack| state.stack(stack)))
        };
        let moves = (1..).zip(&self.steps).map(move |(number, step)| {
            frame(caption(number, step), &step.state).highlight(step.card)
        });
        [frame("start".into(), &self.game.start)].into_iter().chain(moves)
    }

    /// Counted from 1.
    fn rule_number(&self, rule: &Rule) -> usize {
        self.policy.rules().iter().take_while(|other| !std::ptr::eq(*other, rule)).count() + 1
    }
}

/// A player for a policy that sorts the deck of `worst`: that start, the reversed deck and a few seeded ones.
pub(crate) fn player(title: &str, policy: &Policy, space: Space, worst: State) -> Option<Player> {
    let (checker, cards) = (Checker::new(policy, space).giving_up_after(1 << 24), worst.cards());
    if cards > MOST_CARDS_DRAWN {
        return None;
    }
    let random = (0..RANDOM_STARTS)
        .map(|seed| (format!("Random, seed {seed}"), checker.random_start(cards, seed, 0)));
    let starts = [("Worst start".into(), worst), ("Reversed".into(), State::reversed(cards))]
        .into_iter()
        .chain(random);
    let trace = |(name, start): (String, State)| {
        Some(Replay::new(policy, space, checker.play(start).ok()?, MOST_PLAYED).trace(&name))
    };
    Some(Player::new(title, starts.filter_map(trace)))
}
