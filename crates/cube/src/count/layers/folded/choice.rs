//! Chooses what the columns see: enough to keep the rows few, but not so much that symmetries are
//! lost, or that the maps take longer to tabulate than to use.
//!
//! The choice depends on the puzzle alone. Stored snapshots depend on every step of it.

use cardinal_core::layered::FoldedGrid;

use super::Search;
use super::colours::{Colours, Orbit};
use super::sides::{Share, Sides};

/// The time to make a link and follow it in every layer, and to make one entry of a map. The unit
/// is one move on one cell.
const LINK_COST: f64 = 400.0;
const ENTRY_COST: f64 = 60.0;
/// Sorted layers take about this long for one move on one position.
const SORTED_COST: f64 = 50.0;
/// About a tenth of a second.
const NEGLIGIBLE_COST: f64 = 1e8;
const MOST_COLUMNS: f64 = FoldedGrid::MOST_COLUMNS as f64;
/// With more kinds of piece in an orbit, only its first few are tried as the column's.
const MOST_KINDS_TRIED: usize = 12;

/// A share for each orbit, for a puzzle of at most so many `positions`. Nothing, if even the best
/// would be slower than sorted layers.
pub(super) fn shares(puzzle: &Colours, positions: f64, search: Search) -> Option<Vec<Share>> {
    // A share that added no column would use up its orbit for nothing.
    let widening_offers = |orbit: usize| {
        let mut offers = offers(puzzle, orbit, search);
        offers.retain(|share| Part::of(&puzzle.orbits[orbit], share).columns > 1.0);
        offers
    };
    let offers: Vec<_> = (0..puzzle.orbits.len()).map(widening_offers).collect();
    let cost = |shares: &[Share]| cost(puzzle, shares, positions);
    let mut shares = vec![Share::Nothing; puzzle.orbits.len()];
    let mut best = (cost(&shares).unwrap_or(f64::INFINITY), shares.clone());
    // The columns take one orbit after another. A step that loses symmetries may still lead to the
    // best, so this goes on until they are full.
    loop {
        let open = (0..shares.len()).filter(|&orbit| shares[orbit] == Share::Nothing);
        let steps = open.flat_map(|orbit| offers[orbit].iter().map(move |share| (orbit, share)));
        let costed = steps.filter_map(|(orbit, share)| {
            let mut next = shares.clone();
            next[orbit] = share.clone();
            Some((cost(&next)?, next))
        });
        let Some((cost, next)) = costed.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        if cost < best.0 {
            best = (cost, next.clone());
        }
        shares = next;
    }
    let (cost, shares) = best;
    let by_sorting = positions * puzzle.moves.len() as f64 * SORTED_COST;
    (cost <= by_sorting.max(NEGLIGIBLE_COST)).then_some(shares)
}

/// What the column might see of one orbit.
fn offers(puzzle: &Colours, number: usize, search: Search) -> Vec<Share> {
    let orbit = &puzzle.orbits[number];
    let mut kinds = orbit.kinds.clone();
    kinds.sort_unstable();
    kinds.dedup();
    let mut offers = vec![Share::Pieces(kinds.clone())];
    if orbit.ways > 1 {
        offers.extend([Share::Places, Share::Twists]);
    }
    if orders(&orbit.kinds) <= MOST_COLUMNS {
        return offers;
    }
    // A long orbit is ranked in two parts. Which pieces go together matters only to symmetries.
    if puzzle.symmetries.len() > 1 && kinds.len() <= MOST_KINDS_TRIED {
        let subset = |bits: usize| {
            let members = kinds.iter().enumerate().filter(|(place, _)| bits >> place & 1 == 1);
            Share::Pieces(members.map(|(_, &kind)| kind).collect())
        };
        offers.extend((1..(1 << kinds.len()) - 1).map(subset));
    } else {
        if search == Search::Lean {
            // Kinds that symmetries trade come together, so that some of these offers keep them all.
            kinds.sort_by_cached_key(|&kind| puzzle.least_image_of_kind(number, kind));
        }
        offers.extend((1..kinds.len()).map(|some| Share::Pieces(kinds[..some].to_vec())));
    }
    offers
}

/// About how long the search would take. Nothing, if the columns might be too many.
fn cost(puzzle: &Colours, shares: &[Share], positions: f64) -> Option<f64> {
    let parts = || puzzle.orbits.iter().zip(shares).map(|(orbit, share)| Part::of(orbit, share));
    let columns: f64 = parts().map(|part| part.columns).product();
    if columns > MOST_COLUMNS {
        return None;
    }
    let symmetries = Sides::new(puzzle, shares).keeping(puzzle).len() as f64;
    let moves = puzzle.moves.len() as f64;
    let rows: f64 = parts().map(|part| part.rows).product();
    let links = moves * (rows.min(positions) / symmetries).max(1.0);
    let cells = (rows * columns).min(positions) / symmetries;
    let seatings: f64 = parts().map(|part| part.seatings).product();
    // A map of a split orbit rearranges a column, and there are only so many ways to do that.
    let maps = links.min(symmetries * (moves * seatings).min(moves.max(columns)));
    Some(cells * moves + links * LINK_COST + maps * columns * ENTRY_COST)
}

/// The most values that one orbit gives to each side.
struct Part {
    rows: f64,
    columns: f64,
    /// The sets of slots that the column's pieces may lie in.
    seatings: f64,
}

impl Part {
    fn of(orbit: &Orbit, share: &Share) -> Self {
        let twists = |kinds: &[u16]| kinds.iter().map(|_| orbit.ways as f64).product::<f64>();
        let patterns = |kinds: &[u16]| orders(kinds) * twists(kinds);
        let (columns, seatings) = match share {
            Share::Nothing => (1.0, 1.0),
            Share::Places => (orders(&orbit.kinds), 1.0),
            Share::Twists => (twists(&orbit.kinds), 1.0),
            Share::Pieces(kinds) => {
                let (seen, others): (Vec<u16>, Vec<u16>) =
                    orbit.kinds.iter().partition(|kind| kinds.contains(kind));
                (patterns(&seen), orders(&orbit.kinds) / orders(&seen) / orders(&others))
            }
        };
        Self { rows: patterns(&orbit.kinds) / columns, columns, seatings }
    }
}

/// In how many orders pieces of these kinds can lie.
fn orders(kinds: &[u16]) -> f64 {
    let add_piece = |orders: f64, pieces: usize| {
        let twins = kinds[..pieces].iter().filter(|&&kind| kind == kinds[pieces - 1]).count();
        orders * pieces as f64 / twins as f64
    };
    (1..=kinds.len()).fold(1.0, add_piece)
}
