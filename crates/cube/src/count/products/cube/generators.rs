//! The moves, and which may follow which in a position's least word.
//!
//! Words are ordered by length and then like a dictionary. Every part of a least word is a least
//! word too, so a pair such as `U U'` or `D U` never occurs in one.

use rustc_hash::FxHashSet;

use super::corners::is_odd;
use crate::cubie::Cube;
use crate::face::Move;

pub(super) struct Generators {
    pub moves: Vec<Move>,
    pub effects: Vec<Cube>,
    /// For each move, those that may come next.
    pub followers: Vec<Vec<usize>>,
}

impl Generators {
    pub fn new(moves: &[Move]) -> Self {
        let effects: Vec<Cube> = moves.iter().map(|&turn| turn.into()).collect();
        let mut reached: FxHashSet<Cube> =
            effects.iter().copied().chain([Cube::solved()]).collect();
        let followers = (effects.iter())
            .map(|&first| {
                (0..moves.len()).filter(|&next| reached.insert(first * effects[next])).collect()
            })
            .collect();
        Self { moves: moves.to_vec(), effects, followers }
    }

    /// Whether every move swaps the parity of the corners, which then tells that of the distance.
    pub fn alternate(&self) -> bool {
        self.effects.iter().all(|effect| is_odd(effect.corners.pieces))
    }

    /// The words of up to `length` moves with no barred pair: at least the positions within it.
    pub fn words(&self, length: usize) -> f64 {
        let mut by_first = vec![1.0; self.moves.len()];
        let mut words = 1.0;
        for _ in 0..length {
            words += by_first.iter().sum::<f64>();
            let longer = |next: &Vec<usize>| next.iter().map(|&step| by_first[step]).sum();
            by_first = self.followers.iter().map(longer).collect();
        }
        words
    }
}
