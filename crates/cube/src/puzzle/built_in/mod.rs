//! The puzzles that need no file.

mod cubies;
mod families;
mod ncube;
mod solids;
#[cfg(test)]
mod tests;

pub use ncube::NCube;

use self::families::FAMILIES;
use super::definition::Definition;
use crate::PuzzleError;

impl Definition {
    /// The puzzle called `megaminx`, `pyraminx`, `skewb`, or a family and a size such as `pancake:9`.
    /// Nothing for another name.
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
            _ => {
                let (family, size) = name.split_once(':')?;
                Some(FAMILIES.iter().find(|known| known.name == family)?.member(size))
            }
        }
    }

    /// The name of each family, and a sentence that says what its moves are.
    #[doc(hidden)]
    pub fn families() -> impl Iterator<Item = (&'static str, &'static str)> {
        FAMILIES.iter().map(|family| (family.name, family.about))
    }
}
