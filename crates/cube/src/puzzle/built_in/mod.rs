//! The puzzles that need no file.

mod cubies;
mod ncube;
mod pancakes;
mod solids;
#[cfg(test)]
mod tests;

pub use ncube::NCube;

use super::definition::Definition;
use crate::PuzzleError;

impl Definition {
    /// The puzzle called `megaminx`, `pyraminx`, `skewb` or `pancake:N`, or nothing for another name.
    pub fn built_in(name: &str) -> Option<Result<Self, PuzzleError>> {
        match name {
            "megaminx" => Some(Ok(Self {
                lacks: Some("`R++` and `D--` carry the centres along, and are not among them"),
                ..solids::megaminx()
            })),
            "pyraminx" => Some(Ok(Self {
                lacks: Some("leave out the tips u, l, r and b, which move nothing else"),
                ..solids::pyraminx()
            })),
            "skewb" => Some(Ok(solids::skewb())),
            _ => name.strip_prefix("pancake:").map(pancakes::stack),
        }
    }
}
