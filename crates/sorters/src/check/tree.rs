//! Follows every start at once, by walking backwards from the goal.
//!
//! Playing forwards needs a table of all states, to share work and to notice loops, and misses the
//! cache at each move. But a state has one successor, so those that reach the goal form a tree, and a
//! state's depth is its number of moves. Undoing moves visits each of them once, with no table. Those
//! never visited are the starts that fail.

use std::sync::Mutex;

use cardinal_core::Stopped;
use rayon::Scope;

use super::Checker;
use super::board::Board;
use crate::game::Packed;
use crate::{Card, Move};

/// How many states a task visits before it shares what is left: a few milliseconds' worth.
const BATCH: u64 = 1 << 18;

/// A state's depth, and the state.
type Node = (u64, Packed);

/// The size and shape of a part of the tree.
#[derive(Clone, Copy, Default)]
pub(super) struct Tree {
    pub(super) states: u64,
    pub(super) total_depth: u128,
    /// Ties go to the greatest packed state, so that threads cannot change the answer.
    pub(super) deepest: Node,
}

struct Walk<'a> {
    checker: &'a Checker<'a>,
    board: Board,
    stage: String,
    starts: u64,
    tree: Mutex<Tree>,
}

impl Checker<'_> {
    pub(super) fn walk_back_from_goal(&self, cards: Card, starts: u64) -> Result<Tree, Stopped> {
        let board = Board::new(self.policy, self.space, cards);
        let (stage, tree) = (format!("{cards} cards"), Mutex::default());
        let walk = Walk { checker: self, board, stage, starts, tree };
        rayon::scope(|scope| walk.explore(vec![(0, walk.board.goal)], scope));
        self.stop.check()?;
        Ok(walk.tree.into_inner().expect("no task panicked"))
    }
}

impl Walk<'_> {
    fn explore<'s>(&'s self, mut open: Vec<Node>, scope: &Scope<'s>) {
        if open.is_empty() || self.checker.stop.check().is_err() {
            return;
        }
        self.record(visit_batch(&self.board, &mut open));
        let newer = open.split_off(open.len() / 2);
        for half in [open, newer] {
            scope.spawn(move |scope| self.explore(half, scope));
        }
    }

    fn record(&self, part: Tree) {
        let mut tree = self.tree.lock().expect("no task panicked");
        tree.states += part.states;
        tree.total_depth += part.total_depth;
        tree.deepest = tree.deepest.max(part.deepest);
        (self.checker.progress)(&self.stage, tree.states as f64 / self.starts as f64);
    }
}

/// Visits up to [`BATCH`] states, depth first, and leaves in `open` those still to visit.
fn visit_batch(board: &Board, open: &mut Vec<Node>) -> Tree {
    let mut tree = Tree::default();
    while tree.states < BATCH
        && let Some(node @ (depth, state)) = open.pop()
    {
        tree.states += 1;
        tree.total_depth += u128::from(depth);
        if depth >= tree.deepest.0 {
            tree.deepest = tree.deepest.max(node);
        }
        for step in Move::ALL {
            let before = state.after(Move { from: step.to, to: step.from });
            if board.move_in(before) == Some(step)
                && state.has_card_on(step.to)
                && board.allows(before)
                && before != board.goal
            {
                open.push((depth + 1, before));
            }
        }
    }
    tree
}
