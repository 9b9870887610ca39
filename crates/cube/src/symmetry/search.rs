//! Lists the renamings of the moves that are symmetries, one by one. That is too slow for a puzzle
//! with very many moves, where [`generators`](super::generators) serve.
//!
//! A symmetry keeps the shape of every pair of moves, such as the cycles of their product, and the
//! [`Trace`] that all the moves so far leave on the points. On real puzzles that leaves few renamings
//! besides the true ones, and each is then put to the proof.

use super::points::{Permutation, Points, then};
use super::proof::Colouring;

/// The steps that a search may take: well under a second. They are counted and not timed, because
/// stored runs depend on the group that is found.
pub(super) const MOST_WORK: u64 = 1 << 27;

/// A symmetry as it is found: each distinct move with its new name, and the points' permutation.
pub(super) type Found = (Vec<(usize, usize)>, Permutation);

/// A group of at most `most` symmetries, with the identity first, and whether there are no others.
pub(super) fn group(points: &Points, colouring: &Colouring, most: usize) -> (Vec<Found>, bool) {
    let mut search = Search::new(points, colouring, most);
    if most == 1 || !search.prepare() {
        return (search.found, false);
    }
    // Those that fix the first few moves form a group. It grows as fewer are fixed, and if it
    // outgrows the limits, the last whole one is still a group.
    for fixed in (0..search.steps.len()).rev() {
        let whole_group = search.found.len();
        let trace = search.traces[fixed].clone();
        if search.extend(&mut (0..fixed).collect(), &trace, fixed + 1).is_none() {
            search.found.truncate(whole_group);
            return (search.found, false);
        }
    }
    (search.found, true)
}

/// Whether some symmetry is found that exchanges the moves before `middle` with the others.
pub(super) fn exchanges(points: &Points, middle: usize) -> bool {
    let colouring = Colouring::of(points);
    let mut search = Search::new(points, &colouring, 1);
    if search.prepare() {
        let later = search.steps.partition_point(|&step| step < middle);
        let blank = search.traces[0].clone();
        let _ends_with_the_first = search.extend(&mut vec![], &blank, later);
    }
    let crosses = |&(old, new): &(usize, usize)| (old < middle) != (new < middle);
    search.found.get(1).is_some_and(|(renaming, _)| renaming.iter().all(crosses))
}

struct Search<'a> {
    points: &'a Points,
    colouring: &'a Colouring,
    /// The distinct moves. The search knows a move by its place in this list.
    steps: Vec<usize>,
    /// The shape of each ordered pair.
    shapes: Vec<u64>,
    /// For each number of moves, the trace of the first so many.
    traces: Vec<Trace>,
    found: Vec<Found>,
    most: usize,
    work: u64,
}

impl<'a> Search<'a> {
    fn new(points: &'a Points, colouring: &'a Colouring, most: usize) -> Self {
        let steps = points.distinct_moves();
        let identity = (0..points.colours.len() as u32).collect();
        let found = vec![(steps.iter().map(|&step| (step, step)).collect(), identity)];
        Self { points, colouring, steps, shapes: vec![], traces: vec![], found, most, work: 0 }
    }

    /// Measures the moves, unless that alone would be too much work.
    fn prepare(&mut self) -> bool {
        let Self { points, steps, .. } = self;
        if (steps.len().pow(2) * points.colours.len()) as u64 > MOST_WORK {
            return false;
        }
        for &first in &*steps {
            self.shapes.extend(steps.iter().map(|&second| shape(points, first, second)));
        }
        let mut trace = Trace::blank(points.colours.len());
        for &step in &*steps {
            let next = trace.after(&points.moves[step]);
            self.traces.push(std::mem::replace(&mut trace, next));
        }
        self.traces.push(trace);
        true
    }

    /// Finds the symmetries that begin with `names` and go on with `least_name` or a later one.
    /// The named moves leave `trace`. Gives nothing once a limit is passed.
    fn extend(&mut self, names: &mut Vec<usize>, trace: &Trace, least_name: usize) -> Option<()> {
        let count = self.steps.len();
        if names.len() == count {
            let pairs = self.steps.iter().zip(&*names);
            let renaming: Vec<_> = pairs.map(|(&old, &new)| (old, self.steps[new])).collect();
            let sources = self.colouring.realize(self.points, &renaming, &mut self.work);
            self.found.extend(sources.map(|sources| (renaming, sources)));
        }
        let old = names.len();
        for new in (least_name..count).filter(|_| old < count) {
            names.push(new);
            let keeps_shapes = names.iter().enumerate().all(|(other, &name)| {
                self.work += 1;
                (name != new || other == old)
                    && self.shapes[other * count + old] == self.shapes[name * count + new]
            });
            if keeps_shapes {
                let trace = trace.after(&self.points.moves[self.steps[new]]);
                self.work += trace.marks.len() as u64;
                if trace.digest == self.traces[old + 1].digest {
                    self.extend(names, &trace, 0)?;
                }
            }
            names.pop();
        }
        (self.found.len() <= self.most && self.work <= MOST_WORK).then_some(())
    }
}

/// A digest of what no symmetry changes in two moves: their costs, how many points they both move,
/// and the lengths of the cycles of their product. Equal digests only let a renaming be tried.
fn shape(points: &Points, first: usize, second: usize) -> u64 {
    let one = &points.moves[first];
    let other = &points.moves[second];
    let moves_both =
        |&point: &usize| one[point] as usize != point && other[point] as usize != point;
    let overlap = (0..one.len()).filter(moves_both).count() as u64;
    let costs = u64::from(points.costs[first]) << 8 | u64::from(points.costs[second]);
    mix(costs << 48 | overlap << 24).wrapping_add(digest(&cycle_lengths(&then(one, other))))
}

/// What some moves, in order, have shown of each point.
#[derive(Clone)]
struct Trace {
    /// A long product of the moves.
    scramble: Permutation,
    /// For each point, a digest of which moves move it, where to, and of its cycles in the scrambles.
    marks: Vec<u64>,
    /// Of the marks, whatever the order of the points.
    digest: u64,
}

impl Trace {
    fn blank(points: usize) -> Self {
        Self { scramble: (0..points as u32).collect(), marks: vec![0; points], digest: 0 }
    }

    fn after(&self, step: &[u32]) -> Self {
        // The old scramble comes twice, so that a move is not undone by its inverse next.
        let scramble = then(&then(&self.scramble, step), &self.scramble);
        let mut marks = cycle_lengths(&scramble);
        for (point, mark) in marks.iter_mut().enumerate() {
            let source = step[point] as usize;
            let own = mix(*mark << 1 | u64::from(source == point));
            *mark = mix(mix(own ^ self.marks[point]) ^ self.marks[source]);
        }
        Self { scramble, digest: digest(&marks), marks }
    }
}

/// For each point, the length of its cycle.
fn cycle_lengths(permutation: &[u32]) -> Vec<u64> {
    let mut lengths = vec![0; permutation.len()];
    for start in 0..permutation.len() {
        if lengths[start] == 0 {
            let next =
                |&point: &usize| Some(permutation[point] as usize).filter(|&next| next != start);
            let cycle = || std::iter::successors(Some(start), next);
            let length = cycle().count() as u64;
            cycle().for_each(|point| lengths[point] = length);
        }
    }
    lengths
}

/// A sum, so that the order does not matter.
pub(super) fn digest(marks: &[u64]) -> u64 {
    marks.iter().fold(0, |sum, &mark| sum.wrapping_add(mix(mark)))
}

pub(super) fn mix(bits: u64) -> u64 {
    let mixed = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}
