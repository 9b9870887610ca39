//! Between the text of moves and the steps of a puzzle, for cubes and for puzzles with named moves.

use crate::ReadError;
use crate::puzzle::{Definition, Motion, NCube, Puzzle, Transformation};
use crate::scramble::{self, Twist};
use crate::solver::grip::Grip;

pub(super) enum Notation {
    Cube(NCube),
    Named(Box<Definition>),
}

impl Notation {
    pub fn motion(&self, text: &str) -> Result<Motion, ReadError> {
        match self {
            Self::Cube(cube) => cube.motion(text),
            Self::Named(definition) => definition.motion(text),
        }
    }

    /// The effect that stands for `effect` in `puzzle`, which may count up to rotation.
    pub fn held(&self, effect: Transformation, puzzle: &Puzzle) -> Transformation {
        match self {
            Self::Cube(cube) => cube.with_anchor_home(effect, puzzle),
            Self::Named(_) => effect,
        }
    }

    pub fn spell(&self, path: &[usize], puzzle: &Puzzle) -> String {
        let by_hand = match self {
            Self::Cube(cube) => spell_for_hand(*cube, path, puzzle),
            Self::Named(_) => None,
        };
        by_hand.unwrap_or_else(|| puzzle.spell(path))
    }
}

/// The usual moves for `path`, if some steps of the puzzle are others, made to spare its anchor.
fn spell_for_hand(cube: NCube, path: &[usize], puzzle: &Puzzle) -> Option<String> {
    let size = cube.size;
    let steps = puzzle.steps.iter().map(|step| scramble::read(&step.name, size).ok());
    let steps: Vec<Vec<Twist>> = steps.collect::<Option<_>>()?;
    let is_rotation = |twist: &Twist| twist.layers.len() == size;
    let spares_core =
        size % 2 == 1 && puzzle.is_up_to_rotation() && steps.iter().flatten().any(is_rotation);
    if puzzle.frame.held.is_none() && !spares_core {
        return None;
    }
    let mut grip = Grip::new(size);
    let mut names = vec![];
    for twists in path.iter().map(|&step| &steps[step]) {
        // A power of `(M Rv)` is read as that pair several times.
        let turns: Vec<_> = twists.iter().filter(|twist| !is_rotation(twist)).collect();
        let twist = turns.first()?.power(turns.len() as i32)?;
        names.push(grip.perform_twist(&twist, turns.len() < twists.len()).name(size));
    }
    Some(names.join(" "))
}
