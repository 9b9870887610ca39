//! Decides whether a renaming of the moves is a symmetry. All that a count trusts is here.
//!
//! It is one if the points can be permuted so that each move becomes its new name, and the solved
//! colours become themselves up to a renaming of colours. The image of the position that a sequence
//! makes is then the position that the renamed sequence makes, so distances are kept.

use rustc_hash::FxHashMap;

use super::points::{Permutation, Points, orbits};
use crate::puzzle::Piece;

const UNSET: u32 = u32::MAX;

/// The orbits of the points, and which points of an orbit look alike when solved.
#[derive(Clone, Debug)]
pub(super) struct Colouring {
    /// For each point, the least of its orbit.
    pub orbits: Vec<usize>,
    /// The points of each orbit, in order.
    members: Vec<Vec<usize>>,
    /// For each point, the least of its orbit that has its colour.
    pub twins: Vec<usize>,
    homes: FxHashMap<(usize, Piece), usize>,
}

impl Colouring {
    pub fn of(points: &Points) -> Self {
        let size = points.colours.len();
        let orbits = orbits(size, points.moves.len(), |step, at| points.moves[step][at] as usize);
        let mut members = vec![vec![]; size];
        let mut homes = FxHashMap::default();
        let mut twins = vec![];
        for (point, &orbit) in orbits.iter().enumerate() {
            members[orbit].push(point);
            twins.push(*homes.entry((orbit, points.colours[point])).or_insert(point));
        }
        members.retain(|members| !members.is_empty());
        Self { orbits, members, twins, homes }
    }

    /// A point that has `colour` when solved, if moves can bring that colour to `point`.
    pub fn home(&self, point: usize, colour: Piece) -> Option<usize> {
        self.homes.get(&(self.orbits[point], colour)).copied()
    }

    /// The permutation of the points that gives each move of `renaming` its new name, if any does.
    /// Each try is added to `work`.
    pub fn realize(
        &self,
        points: &Points,
        renaming: &[(usize, usize)],
        work: &mut u64,
    ) -> Option<Permutation> {
        if renaming.iter().any(|&(old, new)| points.costs[old] != points.costs[new]) {
            return None;
        }
        let mut sources = vec![UNSET; self.orbits.len()];
        let mut unused: Vec<&Vec<usize>> = self.members.iter().collect();
        // Orbits that can stand for one another are interchangeable, so the first fit will do.
        for orbit in &self.members {
            let mut fits = |source: usize| {
                orbit.iter().for_each(|&point| sources[point] = UNSET);
                *work += orbit.len() as u64;
                spread(points, renaming, orbit[0], source, &mut sources, work)
                    && self.keeps_colours(orbit, &sources)
            };
            let taken = unused.iter().position(|other| {
                other.len() == orbit.len() && other.iter().any(|&source| fits(source))
            })?;
            unused.remove(taken);
        }
        Some(sources)
    }

    /// Whether two points of `orbit` look alike exactly when their sources do.
    fn keeps_colours(&self, orbit: &[usize], sources: &[u32]) -> bool {
        let mut forth = vec![None; sources.len()];
        let mut back = forth.clone();
        orbit.iter().all(|&point| {
            let here = self.twins[point];
            let there = self.twins[sources[point] as usize];
            *forth[here].get_or_insert(there) == there && *back[there].get_or_insert(here) == here
        })
    }
}

/// The source of one point fixes those of its whole orbit. Says whether every move agrees with them.
fn spread(
    points: &Points,
    renaming: &[(usize, usize)],
    first: usize,
    source: usize,
    sources: &mut [u32],
    work: &mut u64,
) -> bool {
    sources[first] = source as u32;
    let mut open = vec![first];
    while let Some(point) = open.pop() {
        *work += renaming.len() as u64;
        for &(old, new) in renaming {
            let next = points.moves[new][point] as usize;
            let required = points.moves[old][sources[point] as usize];
            if sources[next] == UNSET {
                sources[next] = required;
                open.push(next);
            } else if sources[next] != required {
                return false;
            }
        }
    }
    true
}
