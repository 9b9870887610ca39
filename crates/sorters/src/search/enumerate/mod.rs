//! Finds the policies that sort the base: a walk over the head, and ways to close the tail.

mod bitsliced;
mod blocks;
mod bulk;
mod chains;
mod completions;
mod determinant;
mod lookahead;
mod memo;
mod short_cut;
mod spanning_trees;
mod walk;

pub use chains::Chains;
pub use completions::Completions;
pub use lookahead::Lookahead;
pub use short_cut::ShortCut;
pub use spanning_trees::{Score, SpanningTrees};
pub use walk::{Books, Branching, Node, Walk};
