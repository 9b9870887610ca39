//! The `cube` commands.

mod bounds;
mod choice;
mod choice_in_words;
mod comparison;
mod count;
mod measure;
mod positions;
mod solve;
mod stages;
mod sweep;

pub(crate) use bounds::Bounds;
use cardinal_cube::{CountError, Metric, Turn};
pub(crate) use count::Count;
pub(crate) use solve::Solve;

use crate::Error;
use crate::question::one_of;
use crate::words::counted;

const TURN_HELP: &str = "What turns on a big cube, in Hoey's words. A slab is any one layer (today's \
    \"slice move\"); a slice is a cut, which turns all the layers on one side of it [default: slab]";

/// The size in a name such as `4x4x4`.
fn cube_size(name: &str) -> Option<usize> {
    let sides: Vec<_> =
        name.split(['x', 'X', '×']).map(|side| side.parse().ok()).collect::<Option<_>>()?;
    (matches!(sides.len(), 2 | 3) && sides.iter().all(|&side| side == sides[0])).then(|| sides[0])
}

fn cube_name(size: usize) -> String {
    format!("{size}x{size}x{size}")
}

/// Such as `8 half turns`.
fn turns(count: usize, metric: Metric) -> String {
    counted(count, metric.unit())
}

/// What is a move and what is a position, on an NxNxN cube.
fn convention(size: usize, metric: Metric, turn: Turn) -> String {
    let moved = match (size, turn) {
        (..=3, _) => "a face",
        (_, Turn::Slab) => "a slab, which is any one layer",
        (_, Turn::Slice) => "a slice, which is all the layers on one side of a cut",
    };
    let cost = match metric {
        Metric::Half => "any angle costs one",
        Metric::Quarter => "a half turn costs two",
    };
    let held = if size.is_multiple_of(2) {
        "Positions are counted up to rotation"
    } else {
        "The centre slabs never turn"
    };
    format!("A move turns {moved}, and {cost}. {held}.")
}

impl From<CountError> for Error {
    fn from(error: CountError) -> Self {
        match error {
            CountError::Run(error) => error.into(),
            CountError::WrongSum(..) | CountError::WrongAntipodes(_) => {
                Self::Inconsistent(error.to_string())
            }
            _ => Self::refused(error),
        }
    }
}
