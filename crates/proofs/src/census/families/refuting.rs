//! Finds failing games that each refute many policies: all those that make the moves of the game.

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::search::{Menu, Offer};
use cardinal_sorters::{Card, Checker, Ending, Game, Policy, State};

use crate::refuter::Refuter;
use crate::stored::Refutation;

/// So many of the latest starts are tried on a policy before all of them are.
const STARTS_KEPT: usize = 24;
/// Random play tries so many sizes past those that were sifted, with so many moves for each.
const RANDOM_SIZES: Card = 8;
const RANDOM_MOVES: u64 = 8_000;

pub(super) struct Games<'a> {
    menu: &'a Menu,
    stop: &'a Stop,
    /// Policies that are alike often fail from the same start.
    recent: Vec<State>,
}

impl<'a> Games<'a> {
    pub fn new(menu: &'a Menu, stop: &'a Stop) -> Self {
        Self { menu, stop, recent: vec![] }
    }

    /// A game of `cards` that `policy` loses. It is known to sort the smaller decks.
    pub fn on_deck(&mut self, policy: Offer, cards: Card) -> Result<Option<Refutation>, Stopped> {
        let policy = Policy::from(&self.menu.table(policy));
        let checker = Checker::new(&policy, self.menu.space());
        self.recent.retain(|start| start.cards() == cards);
        let mut games =
            self.recent.iter().rev().filter_map(|start| checker.play(start.clone()).ok());
        let game = match games.find(|game| game.ending != Ending::Sorted) {
            None => {
                Refuter::new(&policy, self.menu.space(), cards - 1, self.stop).exhaust(cards)?
            }
            found => found,
        };
        Ok(game.map(|game| self.refutation(&policy, game)))
    }

    /// A lost game on some deck past `sound_to`, if a little random play finds one.
    pub fn at_random(
        &mut self,
        policy: Offer,
        sound_to: Card,
    ) -> Result<Option<Refutation>, Stopped> {
        let policy = Policy::from(&self.menu.table(policy));
        let mut refuter = Refuter::new(&policy, self.menu.space(), sound_to, self.stop);
        let game = refuter.play_at_random(RANDOM_SIZES, RANDOM_MOVES)?;
        Ok(game.map(|game| self.refutation(&policy, game)))
    }

    /// A game that loops is begun on its loop, since the fewer views it meets, the more it refutes.
    fn refutation(&mut self, policy: &Policy, game: Game) -> Refutation {
        let space = self.menu.space();
        let (mut start, mut moves) = (game.start, game.moves);
        if let Ending::Loops { length } = game.ending {
            for _ in 0..moves {
                let view = space.sight.view(start.tops(), start.cards());
                policy.move_for(view).and_then(|step| start.play(step));
            }
            moves = length;
        }
        if self.recent.len() == STARTS_KEPT {
            self.recent.remove(0);
        }
        self.recent.push(start.clone());
        Refutation {
            policy: policy.to_string(),
            from_cards: space.cards.smallest(),
            start: start.to_string(),
            moves,
        }
    }
}
