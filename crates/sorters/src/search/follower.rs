//! Follows a policy's moves through a whole deck, visiting each state once.

use super::deck::Deck;

const UNSEEN: u32 = u32::MAX;
const ON_PATH: u32 = u32::MAX - 1;
const MOST_CULPRITS: usize = 64;

/// The moves that a sorter takes: from its worst start, and from all of them together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Moves {
    /// The most moves from one start.
    pub worst: u32,
    /// The moves from all the starts.
    pub total: u64,
}

impl Moves {
    /// No limit.
    pub(super) const ANY: Self = Self { worst: u32::MAX, total: u64::MAX };
}

#[derive(Default)]
pub(super) struct Follower {
    /// For each state, where its chain ends and after how many moves.
    pub ends: Vec<(u32, u32)>,
    path: Vec<u32>,
    /// The views and choices that the last failures used, latest first. The next policy often has some.
    culprits: Vec<Vec<(u16, u8)>>,
}

impl Follower {
    /// Follows the states before `frontier` until they pass it. Fails if one loops or is lost.
    /// It must always be given the same deck.
    pub fn follow(&mut self, deck: &Deck, choices: &[u8], frontier: usize) -> Option<()> {
        self.follow_within(deck, choices, frontier, Moves::ANY).map(drop)
    }

    /// What a complete policy takes, if it sorts the deck within `limits`.
    pub fn measure(&mut self, deck: &Deck, choices: &[u8], limits: Moves) -> Option<Moves> {
        self.follow_within(deck, choices, deck.goal(), limits)
    }

    #[inline]
    fn follow_within(
        &mut self,
        deck: &Deck,
        choices: &[u8],
        frontier: usize,
        limits: Moves,
    ) -> Option<Moves> {
        if self.has_failed_before(choices) {
            return None;
        }
        let Self { ends, path, .. } = self;
        ends.clear();
        ends.resize(frontier, (UNSEEN, 0));
        ends.extend((frontier as u32..=deck.lost() as u32).map(|state| (state, 0)));
        let mut taken = Moves { worst: 0, total: 0 };
        for start in 0..frontier {
            let mut state = start;
            while ends[state].0 == UNSEEN {
                ends[state].0 = ON_PATH;
                path.push(state as u32);
                state = deck.after(state, choices[usize::from(deck.view_of[state])]);
            }
            let (end, mut moves) = ends[state];
            if end == ON_PATH || state == deck.lost() {
                self.note_failure(deck, choices, state);
                return None;
            }
            while let Some(state) = path.pop() {
                moves += 1;
                ends[state as usize] = (end, moves);
                taken.total += u64::from(moves);
            }
            taken.worst = taken.worst.max(moves);
            if taken.worst > limits.worst || taken.total > limits.total {
                return None;
            }
        }
        Some(taken)
    }

    fn has_failed_before(&mut self, choices: &[u8]) -> bool {
        let is_made = |&(view, choice): &(u16, u8)| choices[usize::from(view)] == choice;
        let known = self.culprits.iter().position(|culprit| culprit.iter().all(is_made));
        known.inspect(|&known| self.culprits[..=known].rotate_right(1)).is_some()
    }

    /// The path has come to `state`, which is on it or is lost.
    #[cold]
    fn note_failure(&mut self, deck: &Deck, choices: &[u8], state: usize) {
        let from = self
            .path
            .iter()
            .position(|&step| step as usize == state)
            .unwrap_or(self.path.len() - 1);
        let views = self.path[from..].iter().map(|&state| deck.view_of[state as usize]);
        let mut culprit: Vec<_> = views.map(|view| (view, choices[usize::from(view)])).collect();
        culprit.sort_unstable();
        culprit.dedup();
        self.culprits.truncate(MOST_CULPRITS - 1);
        self.culprits.insert(0, culprit);
        self.path.clear();
    }
}
