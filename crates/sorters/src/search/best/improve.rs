//! Finds good policies quickly, with no proof: frees a few views of the best one so far, and searches
//! those exactly (large neighbourhood search).

use cardinal_core::tree::Tree;
use cardinal_core::{Stop, Stopped};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Objective;
use super::branch::{Brancher, Node};
use crate::search::Moves;
use crate::search::decks::Decks;

/// The nodes that one neighbourhood may take.
const NODES_PER_TRY: u64 = 200;

/// Spends `nodes` of `brancher`, and returns the best policy that keeps to its limit on the worst case.
pub(super) fn improve(
    decks: &Decks,
    brancher: &mut Brancher,
    seed: u64,
    nodes: u64,
    stop: &Stop,
) -> Result<Option<(Moves, Vec<u8>)>, Stopped> {
    let (wanted, mut random) = (brancher.ceiling, ChaCha8Rng::seed_from_u64(seed));
    let (mut best, mut freed): (Option<(Moves, Vec<u8>)>, _) = (None, 4);
    let is_allowed = |moves: Moves| moves.worst <= wanted.max_worst;
    while brancher.nodes < nodes {
        let mut domains = decks.views.domains();
        brancher.ceiling.max_worst = u32::MAX;
        match &best {
            Some((moves, policy)) => {
                // Until the worst case is within its limit, that is what must improve.
                brancher.ceiling = wanted;
                if !is_allowed(*moves) {
                    (brancher.ceiling.objective, brancher.ceiling.max_worst) =
                        (Objective::Worst, u32::MAX);
                }
                brancher.ceiling.rank = brancher.ceiling.objective.rank(*moves);
                let free = neighbourhood(decks, freed, &mut random);
                (0..domains.len())
                    .filter(|&view| !free[view])
                    .for_each(|view| domains[view] = 1 << policy[view]);
            }
            // Random first moves make each seed begin elsewhere.
            None => domains
                .iter_mut()
                .filter(|domain| **domain == 0b11)
                .for_each(|domain| *domain = random.random_range(1..=2)),
        }
        brancher.most_nodes = brancher.nodes
            + NODES_PER_TRY
            + if best.is_none() { 10 * domains.len() as u64 } else { 0 };
        let finished = brancher.walk(Node(domains, None), stop).is_ok();
        stop.check()?;
        freed = if finished { freed + 1 } else { freed - 1 }.clamp(2, decks.views.len().max(2));
        best = brancher.found.take().or(best);
    }
    Ok(best.filter(|(moves, _)| is_allowed(*moves)))
}

/// Marks up to `size` views that short random walks meet, since those can change together.
fn neighbourhood(decks: &Decks, size: usize, random: &mut impl Rng) -> Vec<bool> {
    let (deck, mut free) = (decks.largest(), vec![false; decks.views.len()]);
    let (mut state, mut marked) = (deck.goal(), 0);
    for _ in 0..20 * size {
        if state >= deck.goal() || random.random_ratio(1, 12) {
            state = random.random_range(0..deck.goal());
        }
        let view = usize::from(deck.view_of[state]);
        marked += usize::from(!std::mem::replace(&mut free[view], true));
        if marked == size {
            break;
        }
        state = deck.after(state, random.random_range(0..decks.views.arities[view]));
    }
    free
}
