//! Backtracking with pruning: walks a tree, cuts it into units, and estimates its size.
//!
//! A unit is an *opening*: one choice at each of the first few levels. Openings are numbered like
//! the readings of an odometer, whether or not they lead anywhere, so better pruning never changes
//! which units exist. `examples/queens.rs` is a whole search.

use rand::Rng;

use crate::{Stop, Stopped};

/// A tree whose nodes are made on demand.
pub trait Tree {
    /// A partial solution.
    type Node;

    /// Adds the children of `node` to `children`. What the tree counts, it keeps in `self`.
    fn expand(&mut self, node: Self::Node, children: &mut Vec<Self::Node>) -> Result<(), Stopped>;

    /// Expands every node under `root`, depth first and in order.
    fn walk(&mut self, root: Self::Node, stop: &Stop) -> Result<(), Stopped> {
        let mut open = vec![root];
        while let Some(node) = open.pop() {
            stop.check()?;
            let siblings = open.len();
            self.expand(node, &mut open)?;
            open[siblings..].reverse();
        }
        Ok(())
    }

    /// Follows `width` random paths down from `root`: at each level, that many of all their children.
    /// One path is Knuth's probe (1975). More make the estimate steadier, since they share their luck.
    ///
    /// After each expansion, `visit` is told how many nodes that one stands for. Anything that is
    /// summed with those weights is an unbiased estimate of its sum over the whole tree.
    fn probe(
        &mut self,
        root: Self::Node,
        width: usize,
        random: &mut impl Rng,
        mut visit: impl FnMut(&mut Self, f64),
    ) -> Result<(), Stopped> {
        let (mut level, mut weight) = (vec![root], 1.0);
        while !level.is_empty() {
            let mut children = vec![];
            for node in level {
                self.expand(node, &mut children)?;
                visit(self, weight);
            }
            weight *= f64::max(1.0, children.len() as f64 / width as f64);
            while children.len() > width {
                children.swap_remove(random.random_range(0..children.len()));
            }
            level = children;
        }
        Ok(())
    }
}

/// The ways to make the first few choices.
#[derive(Clone, Debug)]
pub struct Openings {
    arities: Vec<usize>,
}

impl Openings {
    /// Takes levels, each with the given number of choices, until there are `wanted` openings.
    pub fn new(arities: impl IntoIterator<Item = usize>, wanted: usize) -> Self {
        let mut count = 1;
        let needed = |&arity: &usize| {
            let before = count;
            count *= arity;
            before < wanted
        };
        Self { arities: arities.into_iter().take_while(needed).collect() }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.arities.iter().product()
    }

    /// The choices of one opening. The first level changes slowest.
    pub fn choices(&self, index: usize) -> impl Iterator<Item = usize> {
        self.arities.iter().scan(self.count(), move |stride, &arity| {
            *stride /= arity;
            Some(index / *stride % arity)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The ways to write a number as a sum of ones and twos.
    #[derive(Default)]
    struct Stairs {
        ways: u32,
    }

    impl Tree for Stairs {
        type Node = u32;

        fn expand(&mut self, left: u32, children: &mut Vec<u32>) -> Result<(), Stopped> {
            self.ways += u32::from(left == 0);
            children.extend([1, 2].into_iter().filter_map(|step| left.checked_sub(step)));
            Ok(())
        }
    }

    #[test]
    fn probes_average_to_what_a_walk_counts() {
        let mut stairs = Stairs::default();
        stairs.walk(20, &Stop::default()).unwrap();
        assert_eq!(std::mem::take(&mut stairs.ways), 10_946);

        let (mut random, mut sum) = (ChaCha8Rng::seed_from_u64(1), 0.0);
        for _ in 0..20_000 {
            let add = |stairs: &mut Stairs, weight| {
                sum += weight * f64::from(std::mem::take(&mut stairs.ways));
            };
            stairs.probe(20, 2, &mut random, add).unwrap();
        }
        assert!((sum / 20_000.0 / 10_946.0 - 1.0).abs() < 0.05, "{sum}");
    }

    #[test]
    fn openings_run_like_an_odometer() {
        let openings = Openings::new([2, 3, 4], 5);
        let all: Vec<Vec<_>> =
            (0..openings.count()).map(|i| openings.choices(i).collect()).collect();
        assert_eq!(all, [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]]);
    }
}
