//! Follows a policy's moves through a whole deck, visiting each state once.

use super::deck::Deck;

const UNSEEN: u32 = u32::MAX;
const ON_PATH: u32 = u32::MAX - 1;

/// The moves that a sorter takes: from its worst start, and from all of them together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Moves {
    /// The most moves from one start.
    pub worst: u32,
    /// The moves from all the starts.
    pub total: u64,
}

#[derive(Default)]
pub(super) struct Follower {
    /// For each state, where its chain ends and after how many moves.
    pub ends: Vec<(u32, u32)>,
    path: Vec<u32>,
    /// The views and choices that the last failure used. The next policy often has them too.
    culprits: Vec<(u16, u8)>,
}

impl Follower {
    /// Follows the states before `frontier` until they pass it. Fails if one loops or is lost.
    /// It must always be given the same deck.
    pub fn follow(&mut self, deck: &Deck, choices: &[u8], frontier: usize) -> Option<()> {
        let Self { ends, path, culprits } = self;
        if !culprits.is_empty()
            && culprits.iter().all(|&(view, choice)| choices[usize::from(view)] == choice)
        {
            return None;
        }
        ends.clear();
        ends.resize(frontier, (UNSEEN, 0));
        ends.extend((frontier as u32..=deck.lost() as u32).map(|state| (state, 0)));
        let choice = |state: usize| choices[usize::from(deck.view_of[state])];
        for start in 0..frontier {
            let mut state = start;
            while ends[state].0 == UNSEEN {
                ends[state].0 = ON_PATH;
                path.push(state as u32);
                state = deck.after(state, choice(state));
            }
            let (end, mut moves) = ends[state];
            if end == ON_PATH || state == deck.lost() {
                let from =
                    path.iter().position(|&step| step as usize == state).unwrap_or(path.len() - 1);
                culprits.clear();
                culprits.extend(
                    path[from..]
                        .iter()
                        .map(|&state| (deck.view_of[state as usize], choice(state as usize))),
                );
                path.clear();
                return None;
            }
            while let Some(state) = path.pop() {
                moves += 1;
                ends[state as usize] = (end, moves);
            }
        }
        Some(())
    }

    /// What a complete policy takes, if it sorts the deck.
    pub fn measure(&mut self, deck: &Deck, choices: &[u8]) -> Option<Moves> {
        self.follow(deck, choices, deck.goal())?;
        let moves = || self.ends.iter().map(|&(_, moves)| moves);
        Some(Moves { worst: moves().max()?, total: moves().map(u64::from).sum() })
    }
}
