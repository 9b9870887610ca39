//! Lists sorters in order, or draws them at random.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cardinal_core::{Session, Stop, Stopped};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::best::Oracle;
use super::chains::{Chains, Forest, Grove, allowed};
use super::decks::Decks;
use super::distances::Distances;
use super::leaf::Leaves;
use super::trees::Trees;
use super::walk::{Filter, Walk};
use super::{Moves, SearchError, Sorter, confirm};
use crate::Space;

/// A sample walks again only the openings that it drew from, so more of them make it quicker.
const OPENINGS: usize = 1 << 12;

type Measured = (Vec<u8>, Moves);

/// The sorters of a space, or those whose worst case on its largest deck is within a limit.
#[derive(Clone, Copy, Debug)]
pub struct List {
    space: Space,
    max_worst: Option<u32>,
}

impl List {
    /// Fails if the decks are too large to search.
    pub fn new(space: Space, max_worst: Option<u32>) -> Result<Self, SearchError> {
        super::require_searchable(space).map(|()| Self { space, max_worst })
    }

    /// Shows `visit` each sorter, in the order of policies, for as long as it returns true.
    pub fn each(
        &self,
        session: &Session,
        mut visit: impl FnMut(Sorter) -> bool,
    ) -> Result<(), SearchError> {
        let decks = self.decks(session, 0)?;
        let mut ended = None;
        let mut show = |(policy, moves): &Measured| {
            match confirm::sorter(&decks.views, policy, *moves).map(&mut visit) {
                Ok(true) => return Ok(()),
                other => ended = Some(other.map(drop)),
            }
            Err(Stopped)
        };
        let walked = self.walk(&decks, None, session.stop(), &mut |_, sorters| {
            sorters()?.iter().try_for_each(&mut show)
        });
        ended.unwrap_or(walked.map_err(SearchError::from))
    }

    /// Shows `visit` sorters that are drawn independently, with each equally likely: `draws` of
    /// them, unless there are none or it returns false.
    pub fn sample(
        &self,
        draws: usize,
        seed: u64,
        session: &Session,
        mut visit: impl FnMut(Sorter) -> bool,
    ) -> Result<(), SearchError> {
        let bytes_per_draw = 160 + self.space.views().len();
        let (decks, stop) = (self.decks(session, (draws * bytes_per_draw) as u64)?, session.stop());
        let (openings, done) = (decks.views.openings(OPENINGS, false), AtomicUsize::new(0));
        let count = |opening| {
            let mut count = 0;
            self.walk(
                &decks,
                Some(openings.choices(opening).collect()),
                stop,
                &mut |sorters, _| {
                    count += sorters as u128;
                    Ok(())
                },
            )?;
            session
                .progress("counting", done.fetch_add(1, Relaxed) as f64 / openings.count() as f64);
            Ok(count)
        };
        let mut ends = (0..openings.count())
            .into_par_iter()
            .map(count)
            .collect::<Result<Vec<u128>, Stopped>>()?;
        (1..ends.len()).for_each(|opening| ends[opening] += ends[opening - 1]);
        let all @ 1.. = ends[ends.len() - 1] else { return Ok(()) };

        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut ranks: Vec<(u128, usize)> =
            (0..draws).map(|draw| (random.random_range(0..all), draw)).collect();
        ranks.sort_unstable();
        let opening_of = |rank| ends.partition_point(|&end| end <= rank);
        let find = |mut ranks: &[(u128, usize)]| {
            let (opening, mut found) = (opening_of(ranks[0].0), vec![]);
            let mut passed = opening.checked_sub(1).map_or(0, |before| ends[before]);
            self.walk(
                &decks,
                Some(openings.choices(opening).collect()),
                stop,
                &mut |count, sorters| {
                    let here;
                    (here, ranks) = ranks.split_at(
                        ranks.partition_point(|&(rank, _)| rank < passed + count as u128),
                    );
                    let sorters = if here.is_empty() { vec![] } else { sorters()? };
                    found
                        .extend(here.iter().map(|&(rank, draw)| {
                            (draw, sorters[(rank - passed) as usize].clone())
                        }));
                    passed += count as u128;
                    Ok(())
                },
            )?;
            Ok(found)
        };
        let found = ranks.par_chunk_by(|a, b| opening_of(a.0) == opening_of(b.0)).map(find);
        let mut found: Vec<_> =
            found.collect::<Result<Vec<_>, Stopped>>()?.into_iter().flatten().collect();
        found.sort_unstable_by_key(|(draw, _)| *draw);
        for (_, (policy, moves)) in found {
            if !visit(confirm::sorter(&decks.views, &policy, moves)?) {
                break;
            }
        }
        Ok(())
    }

    fn decks(&self, session: &Session, more_memory: u64) -> Result<Decks, SearchError> {
        let (shared, each) = Decks::memory(self.space);
        session
            .require_memory(shared + each * rayon::current_num_threads() as u64 + more_memory)?;
        Ok(Decks::new(self.space, session.stop())?)
    }

    /// Walks one opening, or else the whole space in order. At each leaf that has sorters, `visit`
    /// gets their number and a way to list them.
    fn walk(
        &self,
        decks: &Decks,
        opening: Option<Vec<usize>>,
        stop: &Stop,
        visit: &mut Visit,
    ) -> Result<(), Stopped> {
        let walk =
            if decks.fit_grove() { Self::walk_with::<Grove> } else { Self::walk_with::<Forest> };
        walk(self, decks, opening, stop, visit)
    }

    fn walk_with<C: Chains>(
        &self,
        decks: &Decks,
        opening: Option<Vec<usize>>,
        stop: &Stop,
        visit: &mut Visit,
    ) -> Result<(), Stopped> {
        let mut leaves = Leaves::new(decks, stop);
        let mut walk = Walk::new(&decks.views, &decks.base, |chains: &C| {
            let count = self.count(decks, &mut leaves, chains)?;
            if count > 0 {
                visit(count, &mut || self.sorters(&mut leaves, chains))?;
            }
            Ok(count as u128)
        });
        (walk.in_order, walk.filter) = (opening.is_none(), self.filter(decks, stop));
        walk.walk_opening(opening.into_iter().flatten(), stop)?;
        stop.check()
    }

    /// A small deck's dead ends are short, so there shortest paths are test enough.
    fn filter<'a>(&self, decks: &'a Decks, stop: &'a Stop) -> Option<Filter<'a>> {
        if decks.views.are_many() {
            let mut oracle = Oracle::new(decks, self.max_worst.unwrap_or(u32::MAX));
            return Some(Box::new(move |choices| oracle.has_sorter(choices, stop)));
        }
        let (limit, mut distances) = (self.max_worst?, Distances::default());
        Some(Box::new(move |choices| {
            distances
                .measure(decks.largest(), &allowed(choices))
                .is_some_and(|worst| worst <= limit)
        }))
    }

    fn count(
        &self,
        decks: &Decks,
        leaves: &mut Leaves,
        chains: &impl Chains,
    ) -> Result<usize, Stopped> {
        let of_base = leaves.count(chains)? as usize;
        Ok(match self.max_worst {
            _ if of_base == 0 => 0,
            None if decks.larger.is_empty() => of_base,
            None => leaves.sorters(chains)?.len(),
            Some(limit) if decks.sorters_are_trees() => {
                let mut count = 0;
                Trees::new(&decks.base, chains.choices())
                    .each(|worst, _| count += usize::from(worst <= limit));
                count
            }
            Some(_) => self.sorters(leaves, chains)?.len(),
        })
    }

    fn sorters(&self, leaves: &mut Leaves, chains: &impl Chains) -> Result<Vec<Measured>, Stopped> {
        let mut sorters = vec![];
        for policy in leaves.sorters(chains)? {
            let moves = leaves.measure(&policy)?;
            sorters.extend(
                self.max_worst.is_none_or(|limit| moves.worst <= limit).then_some((policy, moves)),
            );
        }
        Ok(sorters)
    }
}

type Visit<'a> = dyn FnMut(usize, &mut dyn FnMut() -> Result<Vec<Measured>, Stopped>) -> Result<(), Stopped>
    + 'a;
