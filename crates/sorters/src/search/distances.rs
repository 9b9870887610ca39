//! The fewest moves to the goal from each state, if every state could choose for itself.
//!
//! No policy that keeps to the allowed choices does better, so these bound both objectives.

use super::deck::Deck;

pub(super) const UNREACHED: u32 = u32::MAX / 2;

/// Buffers for one search back from the goal.
#[derive(Default)]
pub(super) struct Distances {
    /// For each state, the goal and "lost".
    pub of: Vec<u32>,
    /// The goal and the states that reach it, nearest first.
    queue: Vec<u32>,
}

impl Distances {
    /// The states, after a measurement that did not fail.
    pub fn nearest_first(&self, deck: &Deck) -> &[u32] {
        &self.queue[1..=deck.goal()]
    }

    /// Bit c of `allowed[v]` allows choice c in view v. Fails unless every state reaches the goal.
    /// Returns the greatest distance.
    pub fn measure(&mut self, deck: &Deck, allowed: &[u8]) -> Option<u32> {
        let (starts, entries) = deck.entries();
        self.of.clear();
        self.of.resize(deck.lost() + 1, UNREACHED);
        self.queue.resize(deck.lost() + 1, 0);
        let (of, queue) = (&mut self.of[..], &mut self.queue[..]);
        (of[deck.goal()], queue[0]) = (0, deck.goal() as u32);
        let (mut done, mut found) = (0, 1);
        while done < found {
            let state = queue[done] as usize;
            let farther = of[state] + 1;
            for entry in &entries[starts[state] as usize..starts[state + 1] as usize] {
                // Written without branches, which would be guessed wrongly half of the time.
                let known = of[entry.state as usize];
                let is_new = (known == UNREACHED)
                    & (allowed[usize::from(entry.view)] >> entry.choice & 1 == 1);
                of[entry.state as usize] = if is_new { farther } else { known };
                queue[found] = entry.state;
                found += usize::from(is_new);
            }
            done += 1;
        }
        (found == deck.goal() + 1).then(|| of[queue[found - 1] as usize])
    }
}
