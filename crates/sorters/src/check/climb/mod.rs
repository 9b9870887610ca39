//! Searches for long games by simulated annealing on the start.
//!
//! Random starts of a large deck all take about the mean, far below the worst case. So a climb begins
//! on a small deck, where the worst is easy to find. It then stretches its best start to a larger deck,
//! anneals that, and so on up.

mod row;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use self::row::Row;
use super::game::Player;
use super::{CheckError, Checker, Ending, Game};
use crate::{Card, Stack, State};

/// Independent climbs, since one may settle on a poor pattern.
const CLIMBS: u64 = 8;
/// Each climb begins on a deck of at most this size.
const FIRST_DECK: Card = 10;
/// What it costs to set up a game, in moves for each card.
const MOVES_A_CARD: u64 = 8;
/// One part in this many of a deck's moves goes to trying stretches.
const STRETCHING_PART: u64 = 4;

impl Checker<'_> {
    /// The longest game of `cards` that a search of about `moves` moves finds, or one that fails.
    ///
    /// The same `seed` gives the same game, on any number of threads.
    pub fn climb(&self, cards: Card, seed: u64, moves: u64) -> Result<Game, CheckError> {
        if cards == 0 {
            return Ok(Game { moves: 0, ending: Ending::Sorted, start: State::goal(0) });
        }
        let climb = |index| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            random.set_stream(index);
            self.climb_once(cards, moves / CLIMBS, &mut random)
        };
        let games: Vec<Game> = (0..CLIMBS).into_par_iter().map(climb).collect::<Result<_, _>>()?;
        let game = games.into_iter().max_by_key(merit).expect("there is a climb");
        match game.ending {
            Ending::Sorted => Ok(game),
            _ => Player::new(self, cards).shorten(game),
        }
    }

    fn climb_once(
        &self,
        cards: Card,
        moves: u64,
        random: &mut ChaCha8Rng,
    ) -> Result<Game, CheckError> {
        // A third fewer each time, and by an even number, since many patterns depend on parity.
        let smaller = |&cards: &Card| (cards > FIRST_DECK).then(|| cards - (cards / 6).max(1) * 2);
        let decks: Vec<Card> = std::iter::successors(Some(cards), smaller).collect();
        let moves_each = moves / decks.len() as u64;
        let mut best: Option<Game> = None;
        for &deck in decks.iter().rev() {
            let mut slope = Slope {
                checker: self,
                player: Player::new(self, deck),
                is_last: deck == cards,
                moves_left: moves_each,
                best: Game { moves: 0, ending: Ending::Sorted, start: State::goal(deck) },
            };
            slope.play(&row_of(&self.random_start(deck, random.random(), 0)))?;
            if let Some(smaller) = best.map(|game| row_of(&game.start)) {
                while slope.moves_left > moves_each - moves_each / STRETCHING_PART {
                    slope.play(&smaller.stretched(deck, random))?;
                }
            }
            slope.anneal(random)?;
            best = Some(slope.best);
        }
        Ok(best.expect("there is a deck"))
    }
}

/// A failure beats every game that sorts.
fn merit(game: &Game) -> (bool, u64) {
    (game.ending != Ending::Sorted, game.moves)
}

fn row_of(start: &State) -> Row {
    Row::new(Stack::ALL.map(|stack| start.stack(stack).collect()))
}

/// One climb, on one deck.
struct Slope<'a> {
    checker: &'a Checker<'a>,
    player: Player<'a>,
    /// A failure on a smaller deck than the one in question is passed over.
    is_last: bool,
    moves_left: u64,
    best: Game,
}

impl Slope<'_> {
    /// Takes each change that does not lose too much, and allows less and less.
    fn anneal(&mut self, random: &mut ChaCha8Rng) -> Result<(), CheckError> {
        let (mut here, mut height) = (row_of(&self.best.start), self.best.moves);
        let moves_at_first = u128::from(self.moves_left);
        while self.moves_left > 0 {
            // At first a change may lose the moves that fall to one card.
            let hottest = u128::from(height / u64::from(self.best.start.cards()));
            let most_loss = (hottest * u128::from(self.moves_left) / moves_at_first) as u64;
            let next = here.changed(random);
            let allowed_loss = random.random_range(0..=most_loss);
            if let Some(moves) = self.play(&next)?.filter(|moves| moves + allowed_loss >= height) {
                (here, height) = (next, moves);
            }
        }
        Ok(())
    }

    /// The moves from `row`, if that is a start and it sorts.
    fn play(&mut self, row: &Row) -> Result<Option<u64>, CheckError> {
        let start = State::from_tops(row.stacks());
        self.moves_left = self.moves_left.saturating_sub(MOVES_A_CARD * u64::from(start.cards()));
        if self.checker.space.middle.is_some_and(|room| start.height(Stack::Middle) > room.into()) {
            return Ok(None);
        }
        let game = self.player.play(start)?;
        self.moves_left = self.moves_left.saturating_sub(game.moves);
        let moves = (game.ending == Ending::Sorted).then_some(game.moves);
        if moves.is_none() && self.is_last {
            self.moves_left = 0;
        }
        if (moves.is_some() || self.is_last) && merit(&game) > merit(&self.best) {
            self.best = game;
        }
        Ok(moves)
    }
}
