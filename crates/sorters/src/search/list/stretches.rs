//! Cuts the walk under each opening into stretches, and tells in which one a sorter lies.
//!
//! A stretch is a node a few levels under an opening. They are numbered in the order of the walk, so
//! cutting finer changes no sorter's number, and only shortens the way to it.

use cardinal_core::tree::Openings;
use cardinal_core::{Stop, Stopped};

use crate::search::enumerate::{Branching, Node, Walk};
use crate::search::model::{Choice, Graphs, MOST_CHOICES};

/// How many levels under its opening a stretch begins, where the walk is cut at all.
pub const LEVELS: usize = 2;

/// The top of the walk, as a decision tree on the choices of a head.
pub struct Stretches<'a> {
    graphs: &'a Graphs,
    openings: &'a Openings,
    levels: usize,
    /// One for each opening.
    trees: Vec<Tree>,
    /// For each opening, the number of its first stretch. Last, the number of them all.
    firsts: Vec<usize>,
}

#[derive(Default)]
enum Tree {
    #[default]
    Pruned,
    Stretch(usize),
    /// A view, and what follows each of its choices.
    Fork(usize, Box<[Tree; MOST_CHOICES]>),
}

impl<'a> Stretches<'a> {
    pub fn new(
        graphs: &'a Graphs,
        openings: &'a Openings,
        levels: usize,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let mut stretches = Self { graphs, openings, levels, trees: vec![], firsts: vec![0] };
        for opening in 0..openings.count() {
            stop.check()?;
            let (first, mut nodes) = (stretches.firsts[opening], vec![]);
            let tree = stretches.cut(opening, first, &mut nodes);
            stretches.trees.push(tree);
            stretches.firsts.push(first + nodes.len());
        }
        Ok(stretches)
    }

    pub fn count(&self) -> usize {
        self.firsts[self.trees.len()]
    }

    /// The stretch of a sorter of `opening`, which makes the choice `chosen` in each view of the head.
    pub fn of_sorter(&self, opening: usize, chosen: impl Fn(usize) -> Choice) -> usize {
        let mut tree = &self.trees[opening];
        loop {
            match tree {
                Tree::Fork(view, branches) => tree = &branches[chosen(*view).index()],
                Tree::Stretch(stretch) => return *stretch,
                Tree::Pruned => unreachable!("the walk prunes no sorter"),
            }
        }
    }

    /// The node under which a stretch lies.
    pub fn node(&self, stretch: usize) -> Node {
        let opening = self.firsts.partition_point(|&first| first <= stretch) - 1;
        let mut nodes = vec![];
        self.cut(opening, 0, &mut nodes);
        nodes.swap_remove(stretch - self.firsts[opening])
    }

    /// Lists the `nodes` of an opening's stretches, and numbers them from `first`.
    fn cut(&self, opening: usize, first: usize, nodes: &mut Vec<Node>) -> Tree {
        let mut walk = Walk::new(self.graphs, Branching::Cheapest);
        let top = walk.open(&self.graphs.views.opening(self.openings, opening));
        top.map_or(Tree::Pruned, |top| descend(&mut walk, top, self.levels, first, nodes))
    }
}

fn descend(
    walk: &mut Walk,
    node: Node,
    levels: usize,
    first: usize,
    nodes: &mut Vec<Node>,
) -> Tree {
    if levels == 0 || node.open == 0 {
        nodes.push(node);
        return Tree::Stretch(first + nodes.len() - 1);
    }
    let mut children = vec![];
    walk.expand(&node, &mut children);
    let Some(view) = children.first().map(|child| child.last_view) else { return Tree::Pruned };
    let mut branches = Box::<[Tree; MOST_CHOICES]>::default();
    // The walk takes them from the end.
    for child in children.into_iter().rev() {
        let choice = child.chains.choices()[view].expect("a child has made its choice");
        branches[choice.index()] = descend(walk, child, levels - 1, first, nodes);
    }
    Tree::Fork(view, branches)
}
