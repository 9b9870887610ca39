//! The patterns nearest to some centres, each kept once, and the walks that lead out from them.
//!
//! A depth-first search meets a pattern once for each path to it, which ruins it on puzzles with
//! few moves and long solutions. Beginning at the rim of a ball spares it those repeats.

use cardinal_core::{Stop, Stopped};
use rustc_hash::FxHashMap;

use super::moves::{Moves, fingerprint};
use crate::puzzle::Piece;

/// The most bytes of a ball. It is fixed, because the units of a search are dealt from a ball.
pub(super) const BALL_BYTES: usize = 16 << 20;
/// A member's own size and its entry in the index, with room for both lists to grow.
const BYTES_BESIDE_PATTERN: usize = 96;

pub(super) struct Ball<'a> {
    moves: Moves<'a>,
    width: usize,
    /// The members' patterns, one after another.
    patterns: Vec<Piece>,
    members: Vec<Member>,
    by_fingerprint: FxHashMap<u64, u32>,
    /// Where the members at each distance begin, and where the last end.
    layer_starts: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Member {
    fingerprint: u64,
    /// The member that it was first reached from, and the step.
    parent: Option<(u32, u16)>,
}

/// A pattern that a walk may go on to.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub fingerprint: u64,
    /// The cost that is left to spend there.
    pub left: usize,
    step: usize,
}

/// What is done on a walk.
pub(super) trait Visitor {
    /// Keeps the branches that are worth following.
    fn sift(&mut self, branches: &mut Vec<Branch>);

    /// Whether this pattern, reached with nothing left, is the one sought.
    fn is_goal(&self, pattern: &[Piece]) -> bool;
}

impl<'a> Ball<'a> {
    /// As many whole layers as fit, up to `most_radius`.
    pub fn new(
        moves: Moves<'a>,
        centres: &[Vec<Piece>],
        most_radius: usize,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let mut ball = Self {
            moves,
            width: centres[0].len(),
            patterns: vec![],
            members: vec![],
            by_fingerprint: FxHashMap::default(),
            layer_starts: vec![0],
        };
        for centre in centres {
            ball.add(centre, Member { fingerprint: fingerprint(centre), parent: None });
        }
        ball.layer_starts.push(ball.members.len());
        while ball.radius() < most_radius && ball.add_layer(stop)? {}
        Ok(ball)
    }

    pub fn radius(&self) -> usize {
        self.layer_starts.len() - 2
    }

    /// About how many patterns lie at a distance, if the layers go on growing as the last did.
    pub fn estimated_layer(&self, distance: usize) -> f64 {
        let radius = self.radius();
        if distance <= radius {
            return self.layer(distance).len() as f64;
        }
        let within = |distance: usize| self.layer_starts[distance + 1] as f64;
        let growth = match radius {
            0 | 1 => self.moves.costs.len() as f64,
            // Over two layers, since every other is empty if all steps cost two.
            _ => (within(radius) / within(radius - 2)).sqrt(),
        };
        (radius..distance).fold(within(radius), |patterns, _| patterns * growth)
    }

    /// The members from which walks of a `length` set out.
    pub fn starts(&self, length: usize) -> std::ops::Range<usize> {
        if length <= self.radius() {
            return self.layer(length);
        }
        let longest_step = self.moves.costs.iter().copied().max().unwrap_or(1);
        self.layer_starts[(self.radius() + 1).saturating_sub(longest_step)]..self.members.len()
    }

    fn layer(&self, distance: usize) -> std::ops::Range<usize> {
        self.layer_starts[distance]..self.layer_starts[distance + 1]
    }

    fn pattern(&self, member: usize) -> &[Piece] {
        &self.patterns[member * self.width..][..self.width]
    }

    fn contains(&self, pattern: &[Piece], fingerprint: u64) -> bool {
        let member = self.by_fingerprint.get(&fingerprint);
        member.is_some_and(|&member| self.pattern(member as usize) == pattern)
    }

    /// If two patterns share a fingerprint, one may be added again. That only wastes a little work.
    fn add(&mut self, pattern: &[Piece], member: Member) {
        if !self.contains(pattern, member.fingerprint) {
            self.by_fingerprint.insert(member.fingerprint, self.members.len() as u32);
            self.patterns.extend_from_slice(pattern);
            self.members.push(member);
        }
    }

    /// Adds nothing, and says so, if the layer would not fit.
    fn add_layer(&mut self, stop: &Stop) -> Result<bool, Stopped> {
        // A list that grows has room to spare. Stored runs depend on the radius, and so on this.
        const BYTES_FOR_A_SLOT: usize = 6;
        let most_members = BALL_BYTES / (self.width * BYTES_FOR_A_SLOT + BYTES_BESIDE_PATTERN);
        let distance = self.radius() + 1;
        let before = self.members.len();
        let mut next = vec![];
        for step in 0..self.moves.costs.len() {
            stop.check()?;
            let Some(nearer) = distance.checked_sub(self.moves.costs[step]) else { continue };
            for parent in self.layer(nearer) {
                if self.moves.apply(self.pattern(parent), step, &mut next) {
                    let known = self.members[parent].fingerprint;
                    let fingerprint =
                        self.moves.fingerprint_after(self.pattern(parent), known, step);
                    self.add(
                        &next,
                        Member { fingerprint, parent: Some((parent as u32, step as u16)) },
                    );
                }
                if self.members.len() > most_members {
                    self.by_fingerprint.retain(|_, member| (*member as usize) < before);
                    self.patterns.truncate(before * self.width);
                    self.members.truncate(before);
                    return Ok(false);
                }
            }
        }
        self.layer_starts.push(self.members.len());
        Ok(true)
    }

    fn path_to(&self, member: usize) -> Vec<usize> {
        let parent = |member: usize| self.members[member].parent;
        let links = std::iter::successors(parent(member), |&(member, _)| parent(member as usize));
        let mut path: Vec<usize> = links.map(|(_, step)| step.into()).collect();
        path.reverse();
        path
    }
}

/// One thread's walks from a ball. Between them, they reach every pattern at a given distance.
pub(super) struct Walker<'a, V> {
    ball: &'a Ball<'a>,
    stop: &'a Stop,
    pub visitor: V,
    /// The steps beyond the ball.
    path: Vec<usize>,
    /// Lists to be used again.
    spare: Vec<(Vec<Branch>, Vec<Piece>)>,
}

impl<'a, V: Visitor> Walker<'a, V> {
    pub fn new(ball: &'a Ball<'a>, visitor: V, stop: &'a Stop) -> Self {
        Self { ball, stop, visitor, path: vec![], spare: vec![] }
    }

    /// Takes the walks of this `length` that set out from a member, until one reaches the goal.
    pub fn walk(&mut self, start: usize, length: usize) -> Result<Option<Vec<usize>>, Stopped> {
        let ball = self.ball;
        let distance = ball.layer_starts.partition_point(|&first| first <= start) - 1;
        let pattern = ball.pattern(start);
        let fingerprint = ball.members[start].fingerprint;
        self.path.clear();
        let arrives = if distance == length {
            let mut itself = vec![Branch { fingerprint, left: 0, step: 0 }];
            self.visitor.sift(&mut itself);
            !itself.is_empty() && self.visitor.is_goal(pattern)
        } else {
            let leaves_ball = |&step: &usize| distance + ball.moves.costs[step] > ball.radius();
            let steps: Vec<_> = (0..ball.moves.costs.len()).filter(leaves_ball).collect();
            self.descend(pattern, fingerprint, length - distance, &steps)?
        };
        Ok(arrives.then(|| [ball.path_to(start), self.path.clone()].concat()))
    }

    fn descend(
        &mut self,
        pattern: &[Piece],
        fingerprint: u64,
        left: usize,
        steps: &[usize],
    ) -> Result<bool, Stopped> {
        self.stop.check()?;
        let moves = &self.ball.moves;
        let (mut branches, mut next) = self.spare.pop().unwrap_or_default();
        branches.clear();
        // All are sifted together, so that their look-ups wait for memory at the same time.
        branches.extend(steps.iter().filter(|&&step| moves.costs[step] <= left).map(|&step| {
            Branch {
                fingerprint: moves.fingerprint_after(pattern, fingerprint, step),
                left: left - moves.costs[step],
                step,
            }
        }));
        self.visitor.sift(&mut branches);
        for &Branch { fingerprint, left, step } in &branches {
            let is_legal = moves.apply(pattern, step, &mut next);
            if !is_legal || self.path.is_empty() && self.ball.contains(&next, fingerprint) {
                continue;
            }
            self.path.push(step);
            let arrives = match left {
                0 => self.visitor.is_goal(&next),
                _ => self.descend(&next, fingerprint, left, &moves.followers[step])?,
            };
            if arrives {
                return Ok(true);
            }
            self.path.pop();
        }
        self.spare.push((branches, next));
        Ok(false)
    }
}
