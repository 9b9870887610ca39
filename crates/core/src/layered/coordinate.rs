//! Numbers the values that one feature of a state can take, and tabulates the moves on them.

use std::collections::HashMap;
use std::hash::Hash;

use rustc_hash::FxBuildHasher;

/// A table of what each move does to the numbers `0..len`. Each move permutes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coordinate {
    len: usize,
    images: Vec<Vec<u32>>,
}

impl Coordinate {
    /// A coordinate with a single value, for a grid that needs only one other.
    pub fn constant(moves: usize) -> Self {
        Self { len: 1, images: vec![vec![0]; moves] }
    }

    /// Numbers every value that `moves` moves can reach from `start`, which gets 0.
    ///
    /// Returns the table and the numbering, or `None` once `allows` refuses the number of values so far.
    pub fn explore<T: Clone + Eq + Hash>(
        start: T,
        moves: usize,
        allows: impl Fn(usize) -> bool,
        apply: impl Fn(&T, usize) -> T,
    ) -> Option<(Self, HashMap<T, u32, FxBuildHasher>)> {
        let mut numbers = HashMap::default();
        numbers.insert(start.clone(), 0);
        let mut waiting = std::collections::VecDeque::from([start]);
        let mut images = vec![vec![]; moves];
        while let Some(value) = waiting.pop_front() {
            for (step, images) in images.iter_mut().enumerate() {
                let unused = numbers.len() as u32;
                images.push(*numbers.entry(apply(&value, step)).or_insert_with_key(|image| {
                    waiting.push_back(image.clone());
                    unused
                }));
            }
            if !allows(numbers.len()) {
                return None;
            }
        }
        images.iter_mut().for_each(Vec::shrink_to_fit);
        Some((Self { len: numbers.len(), images }, numbers))
    }

    /// The pairs of values that can be reached from (0, 0), if `allows` accepts so many.
    pub fn join(&self, other: &Self, allows: impl Fn(usize) -> bool) -> Option<Self> {
        if self.len == 1 {
            return allows(other.len).then(|| other.clone());
        }
        let apply = |&(a, b): &(u32, u32), step| (self.after(a, step), other.after(b, step));
        Self::explore((0, 0), self.images.len(), allows, apply).map(|(joined, _)| joined)
    }

    /// How many values there are.
    pub fn size(&self) -> usize {
        self.len
    }

    /// The value that move number `step` makes of `value`.
    #[inline]
    pub fn after(&self, value: u32, step: usize) -> u32 {
        self.images[step][value as usize]
    }

    pub(super) fn moves(&self) -> usize {
        self.images.len()
    }

    pub(super) fn images(&self, step: usize) -> &[u32] {
        &self.images[step]
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.images.len() * self.len * size_of::<u32>()) as u64
    }

    /// Whether move `back` undoes move `forth`.
    pub(super) fn undoes(&self, back: usize, forth: usize) -> bool {
        (0..self.len as u32).all(|value| self.after(self.after(value, forth), back) == value)
    }
}
