//! A stack of pancakes of different sizes. The move `5F` turns over the top five.

use crate::PuzzleError;
use crate::puzzle::definition::{Definition, Named, Role};
use crate::puzzle::frame::{Frame, Set};
use crate::puzzle::transformation::Piece;

/// `height` is as the user wrote it.
pub(super) fn stack(height: &str) -> Result<Definition, PuzzleError> {
    let Ok(height @ 2..) = height.parse::<u8>() else {
        let limit = format!("a stack has 2 to {} pancakes, as in pancake:9", u8::MAX);
        return Err(PuzzleError::Unsupported(limit));
    };
    let solved = (0..height).map(|kind| Piece { kind, ways: 1, orientation: 0 }).collect();
    let pancakes = Set { name: "pancakes".into(), orientations: 1, solved };
    let frame = Frame { sets: vec![pancakes], ..Frame::default() };
    let flip = |count: u8| {
        let mut effect = frame.identity();
        effect.0[..count.into()].reverse();
        Named { name: format!("{count}F"), effect, role: Role::Turn }
    };
    let moves = (2..=height).map(flip).collect();
    Ok(Definition { frame, moves, ..Definition::default() })
}
