//! Draws sorters exactly uniformly, without holding them all.
//!
//! The sorters are numbered in the order of the walk. One pass counts each of its stretches, and turns
//! random numbers into *ranks* there. A second walks only the stretches that were drawn, and only as far
//! as their last rank.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use cardinal_core::tree::Openings;
use cardinal_core::{Stop, Stopped};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::selection::Selection;
use super::stretches::{LEVELS, Stretches};
use crate::Space;
use crate::search::enumerate::{Branching, ShortCut, Walk};
use crate::search::model::{Choice, MOST_CHOICES, Views};

/// Another number of them would change the order of the walk, and so what each seed draws.
const OPENINGS: usize = 1 << 12;

/// Hears the name of a pass, and the share of it that is done.
pub type Progress<'a> = &'a (dyn Fn(&str, f64) + Sync);

/// One draw, before its sorter is known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    stretch: usize,
    /// How many of the stretch's sorters come before it.
    rank: u128,
    draw: usize,
}

/// The bytes that `draws` take, beside the graphs and the streams.
pub fn memory(space: Space, draws: usize) -> u64 {
    const BYTES_PER_DRAW: u64 = 160;
    const STRETCHES_BYTES: u64 = 8 << 20;
    let each = BYTES_PER_DRAW + space.views().len() as u64;
    each.saturating_mul(draws as u64).saturating_add(ShortCut::BYTES.max(STRETCHES_BYTES))
}

/// Returns how many sorters the selection has, and `draws` of them unless that is none.
pub fn draw(
    selection: Selection,
    draws: usize,
    seed: u64,
    stop: &Stop,
    progress: Progress,
) -> Result<(u128, Vec<Vec<Choice>>), Stopped> {
    let graphs = selection.graphs;
    let only_the_base = graphs.last_level() == 0 && selection.max_worst.is_none();
    let short_cut = only_the_base.then(|| ShortCut::new(graphs)).flatten();
    let openings = graphs.views.openings(OPENINGS);
    // The short cut skips to a rank by itself, and with many views most nodes are never walked.
    let levels = if short_cut.is_some() || graphs.views.are_many() { 0 } else { LEVELS };
    let stretches = Stretches::new(graphs, &openings, levels, stop)?;
    let urn = Urn { selection, openings: &openings, stretches, short_cut, stop };

    // The sorters of each stretch, with all those before it.
    let mut ends = urn.count_stretches(progress)?;
    for stretch in 1..ends.len() {
        ends[stretch] += ends[stretch - 1];
    }
    let Some(&population @ 1..) = ends.last() else { return Ok((0, vec![])) };

    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let ticket = |draw| {
        let number = random.random_range(0..population);
        let stretch = ends.partition_point(|&end| end <= number);
        Ticket { stretch, rank: number - ends[..stretch].last().unwrap_or(&0), draw }
    };
    let mut tickets: Vec<_> = (0..draws).map(ticket).collect();
    tickets.sort_unstable();

    let done = AtomicUsize::new(0);
    let redeem = |tickets: &[Ticket]| {
        let found = urn.redeem(tickets)?;
        progress("drawing", done.fetch_add(tickets.len(), Relaxed) as f64 / draws as f64);
        Ok(found)
    };
    let by_stretch = tickets.par_chunk_by(|a, b| a.stretch == b.stretch);
    let found: Vec<Vec<_>> = by_stretch.map(redeem).collect::<Result<_, Stopped>>()?;
    let mut policies = vec![vec![]; draws];
    for (ticket, policy) in tickets.iter().zip(found.into_iter().flatten()) {
        policies[ticket.draw] = policy;
    }
    Ok((population, policies))
}

struct Urn<'a> {
    selection: Selection<'a>,
    openings: &'a Openings,
    stretches: Stretches<'a>,
    /// If it alone can count and find the sorters.
    short_cut: Option<ShortCut>,
    stop: &'a Stop,
}

impl Urn<'_> {
    fn views(&self) -> &Views {
        &self.selection.graphs.views
    }

    /// The sorters of each stretch. Where the space has mirror images, only the first half is walked,
    /// and each sorter there also counts for the stretch of its image.
    fn count_stretches(&self, progress: Progress) -> Result<Vec<u128>, Stopped> {
        let all = self.openings.count();
        let mirror = Mirror::new(self.views(), self.openings).filter(|_| self.short_cut.is_none());
        let walked = if mirror.is_some() { all / 2 } else { all };
        let done = AtomicUsize::new(0);
        let counts = Mutex::new(vec![0; self.stretches.count()]);
        // A bridge hands out one opening at a time, as their sizes differ greatly.
        (0..walked).par_bridge().try_for_each(|opening| {
            let found = self.count_opening(opening, mirror.as_ref())?;
            let mut counts = counts.lock().unwrap_or_else(PoisonError::into_inner);
            found.into_iter().for_each(|(stretch, sorters)| counts[stretch] += sorters);
            progress("counting", done.fetch_add(1, Relaxed) as f64 / walked as f64);
            Ok(())
        })?;
        Ok(counts.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// How many of an opening's sorters, and of their images, lie in each stretch.
    fn count_opening(
        &self,
        index: usize,
        mirror: Option<&Mirror>,
    ) -> Result<FxHashMap<usize, u128>, Stopped> {
        let graphs = self.selection.graphs;
        let opening = self.views().opening(self.openings, index);
        let mut counts = FxHashMap::default();
        if let Some(short_cut) = &self.short_cut {
            let mut walk = Walk::new(graphs, Branching::Cheapest);
            if let Some(node) = walk.open(&opening) {
                let sorters = short_cut.count(graphs, &mut walk, &node, self.stop)?;
                counts
                    .insert(self.stretches.of_sorter(index, |view| opening[view]), sorters.into());
            }
            return Ok(counts);
        }
        self.selection.every_one(&opening, self.stop, |selected| {
            let head = selected.head();
            let image = mirror.map(|mirror| {
                self.stretches.of_sorter(mirror.opening(head), |view| mirror.choice(head, view))
            });
            let own = self.stretches.of_sorter(index, |view| head[view]);
            for stretch in image.into_iter().chain([own]) {
                *counts.entry(stretch).or_default() += selected.len as u128;
            }
            Ok(())
        })?;
        Ok(counts)
    }

    /// The sorter for each of `tickets`, which are of one stretch and in order.
    fn redeem(&self, tickets: &[Ticket]) -> Result<Vec<Vec<Choice>>, Stopped> {
        let graphs = self.selection.graphs;
        let node = self.stretches.node(tickets[0].stretch);
        if let Some(short_cut) = &self.short_cut {
            let mut walk = Walk::new(graphs, Branching::Cheapest);
            let find = |ticket: &Ticket| {
                short_cut.nth(graphs, &mut walk, &node, ticket.rank as u64, self.stop)
            };
            return tickets.iter().map(find).collect();
        }
        let mut found = vec![];
        let mut passed = 0;
        let walked =
            self.selection.each_under(node, Branching::Cheapest, self.stop, |mut selected| {
                let first = passed;
                passed += selected.len as u128;
                let waiting = &tickets[found.len()..];
                let here = &waiting[..waiting.partition_point(|ticket| ticket.rank < passed)];
                if !here.is_empty() {
                    let policies = selected.policies()?;
                    found.extend(here.iter().map(|t| policies[(t.rank - first) as usize].clone()));
                }
                if found.len() < tickets.len() { Ok(()) } else { Err(Stopped) }
            });
        if found.len() < tickets.len() {
            walked?;
            unreachable!("a stretch has fewer sorters than were counted in it");
        }
        Ok(found)
    }
}

/// Tells the choices of a head's mirror image, and its opening.
struct Mirror {
    /// One for each view of the head.
    views: Vec<MirrorView>,
    /// How many of them an opening fixes.
    opened: usize,
}

/// One view, as the image plays it.
struct MirrorView {
    /// The view that it mirrors.
    source: usize,
    /// For each choice there, the image's choice, and its place among those allowed.
    images: [(Choice, usize); MOST_CHOICES],
    choices: usize,
}

impl Mirror {
    fn new(views: &Views, openings: &Openings) -> Option<Self> {
        if !views.is_mirrored || !views.have_policies() {
            return None;
        }
        let of_view = |view: usize| {
            let (allowed, images) = (views.allowed[view], [(Choice::First, 0); _]);
            let mut mirrored = MirrorView { source: 0, images, choices: allowed.len() };
            for (place, choice) in allowed.iter().enumerate() {
                let (source, image) = views.mirror(view, choice);
                mirrored.source = source;
                mirrored.images[image.index()] = (choice, place);
            }
            mirrored
        };
        let opened = openings.choices(0).count();
        let mirror = Self { views: (0..views.head).map(of_view).collect(), opened };
        // With many views the stretches are whole openings, and nothing asks about the later views.
        let asked = if views.are_many() { opened } else { views.head };
        mirror.views[..asked].iter().all(|view| view.source < views.head).then_some(mirror)
    }

    fn choice(&self, head: &[Choice], view: usize) -> Choice {
        let MirrorView { source, images, .. } = &self.views[view];
        images[head[*source].index()].0
    }

    fn opening(&self, head: &[Choice]) -> usize {
        self.views[..self.opened]
            .iter()
            .fold(0, |index, view| index * view.choices + view.images[head[view.source].index()].1)
    }
}
