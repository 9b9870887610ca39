//! Finds generators of a puzzle's symmetries, by individualization and refinement, as nauty does.
//!
//! Moves and points get *marks* that no symmetry changes. One of the moves that still look alike is
//! then singled out, and the marks are refined, until all moves differ. The moves that were singled
//! out are the *base*. A symmetry is known by what it makes of them, so singling out other moves in
//! their place, and matching the marks, proposes one. Each is then put to the proof.

use rustc_hash::FxHashSet;

use super::points::{Points, orbits, then};
use super::proof::Colouring;
use super::search::{Found, MOST_WORK, digest, mix};

/// Marks are refined at most so often. They travel one move in each round.
const MOST_ROUNDS: usize = 64;

pub(super) struct Generators {
    /// Those that move an early move of the base come first. A cube's rotations are among them,
    /// and the symmetries that only exchange inner layers come last.
    pub found: Vec<Found>,
    /// Whether they generate every symmetry.
    pub is_complete: bool,
}

impl Generators {
    pub fn of(points: &Points, colouring: &Colouring) -> Self {
        let mut finder = Finder::new(points, colouring);
        let is_complete = finder.choose_base().and_then(|()| finder.climb()).is_some();
        finder.found.reverse();
        Self { found: finder.found, is_complete }
    }
}

#[derive(Clone)]
struct Marks {
    moves: Vec<u64>,
    points: Vec<u64>,
}

impl Marks {
    fn like(&self, mark: u64) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).filter(move |&step| self.moves[step] == mark)
    }

    fn moves_in_order(&self) -> Vec<usize> {
        let mut steps: Vec<usize> = (0..self.moves.len()).collect();
        steps.sort_by_key(|&step| self.moves[step]);
        steps
    }
}

/// Its methods give nothing once the work has passed its limit.
struct Finder<'a> {
    points: &'a Points,
    colouring: &'a Colouring,
    /// The distinct moves. A move is known here by its place in this list.
    steps: Vec<usize>,
    /// For each move, the points that it changes, each with its source.
    arrows: Vec<Vec<(u32, u32)>>,
    base: Vec<usize>,
    /// The marks once each number of the base's moves are singled out.
    path: Vec<Marks>,
    found: Vec<Found>,
    work: u64,
}

impl<'a> Finder<'a> {
    fn new(points: &'a Points, colouring: &'a Colouring) -> Self {
        let steps = points.distinct_moves();
        let arrows = |&step: &usize| {
            (0..).zip(points.moves[step].iter().copied()).filter(|(to, from)| to != from).collect()
        };
        let arrows = steps.iter().map(arrows).collect();
        Self {
            points,
            colouring,
            steps,
            arrows,
            base: vec![],
            path: vec![],
            found: vec![],
            work: 0,
        }
    }

    fn choose_base(&mut self) -> Option<()> {
        let moves = self.steps.iter().map(|&step| self.points.costs[step].into()).collect();
        let mut marks =
            self.refined(Marks { moves, points: vec![0; self.points.colours.len()] })?;
        while let Some(step) = self.next_of_base(&marks) {
            let next = self.singling_out(&marks, step)?;
            self.base.push(step);
            self.path.push(std::mem::replace(&mut marks, next));
        }
        self.path.push(marks);
        Some(())
    }

    /// The first of the fewest moves that look alike, unless all differ. One that commutes with the whole
    /// base tells little, and a wrong guess at its image would show only much later.
    fn next_of_base(&self, marks: &Marks) -> Option<usize> {
        let effect = |step: usize| &self.points.moves[self.steps[step]];
        let commute =
            |one, other| then(effect(one), effect(other)) == then(effect(other), effect(one));
        let tells_little = |step| self.base.iter().all(|&other| commute(step, other));
        let steps = marks.moves_in_order();
        let cells = steps.chunk_by(|&one, &other| marks.moves[one] == marks.moves[other]);
        let cells = cells.filter(|cell| cell.len() > 1);
        cells.min_by_key(|cell| (tells_little(cell[0]), cell.len(), cell[0])).map(|cell| cell[0])
    }

    /// Goes up the stabilizer chain. Of the symmetries that fix the base before one of its moves, it
    /// needs one for each place to which those so far cannot take that move.
    fn climb(&mut self) -> Option<()> {
        for (level, step) in self.base.clone().into_iter().enumerate().rev() {
            let marks = self.path[level].clone();
            let mut orbits = self.orbits();
            for other in marks.like(marks.moves[step]) {
                if orbits[other] != orbits[step] && self.completes(&marks, other, level)? {
                    orbits = self.orbits();
                }
            }
        }
        Some(())
    }

    fn orbits(&self) -> Vec<usize> {
        let place = |step: usize| self.steps.partition_point(|&other| other < step);
        orbits(self.steps.len(), self.found.len(), |found, step| place(self.found[found].0[step].1))
    }

    /// Looks for one symmetry that takes the base's move at `level` to `step`, and keeps it.
    fn completes(&mut self, marks: &Marks, step: usize, level: usize) -> Option<bool> {
        let marks = self.singling_out(marks, step)?;
        let model = &self.path[level + 1];
        if digest(&marks.moves) != digest(&model.moves) {
            return Some(false);
        }
        let Some(&next) = self.base.get(level + 1) else { return Some(self.proves(&marks)) };
        for other in marks.like(model.moves[next]) {
            if self.completes(&marks, other, level + 1)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Renames each move as the one that has its mark, and keeps that if it is a symmetry.
    fn proves(&mut self, marks: &Marks) -> bool {
        let pairs = self.path[self.base.len()].moves_in_order().into_iter();
        let pairs = pairs.zip(marks.moves_in_order());
        let mut renaming: Vec<_> =
            pairs.map(|(old, new)| (self.steps[old], self.steps[new])).collect();
        renaming.sort_unstable();
        let sources = self.colouring.realize(self.points, &renaming, &mut self.work);
        sources.map(|sources| self.found.push((renaming, sources))).is_some()
    }

    fn singling_out(&mut self, marks: &Marks, step: usize) -> Option<Marks> {
        let mut marks = marks.clone();
        marks.moves[step] = mix(!marks.moves[step]);
        self.refined(marks)
    }

    /// Colour refinement: each mark takes in those of its arrows, until that tells no more apart.
    fn refined(&mut self, mut marks: Marks) -> Option<Marks> {
        let kinds = |marks: &[u64]| marks.iter().collect::<FxHashSet<_>>().len();
        let mut told_apart = 0;
        for _ in 0..MOST_ROUNDS {
            let old = marks.points.clone();
            for (mark, arrows) in marks.moves.iter_mut().zip(&self.arrows) {
                let own = mix(*mark ^ 1 << 40);
                for &(to, from) in arrows {
                    let (to, from) = (to as usize, from as usize);
                    let arrow = mix(mix(own ^ old[to]) ^ old[from]);
                    marks.points[to] = marks.points[to].wrapping_add(arrow);
                    marks.points[from] = marks.points[from].wrapping_add(arrow.rotate_left(32));
                    *mark = mark.wrapping_add(arrow);
                }
                self.work += arrows.len() as u64;
            }
            self.work += old.len() as u64;
            let moves = kinds(&marks.moves);
            let before = std::mem::replace(&mut told_apart, moves + kinds(&marks.points));
            if moves == marks.moves.len() || told_apart == before || self.work > MOST_WORK {
                break;
            }
        }
        (self.work <= MOST_WORK).then_some(marks)
    }
}
