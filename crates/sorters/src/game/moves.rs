//! The three stacks and the six moves between them.

use std::fmt;

/// One of the three places for cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stack {
    /// Where the sorted deck must end.
    Left,
    /// The stack that a space may limit.
    Middle,
    /// The third stack.
    Right,
}

impl Stack {
    /// From left to right.
    pub const ALL: [Self; 3] = [Self::Left, Self::Middle, Self::Right];
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["left", "middle", "right"][*self as usize])
    }
}

/// Takes the top card of one stack to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The stack that loses its top card.
    pub from: Stack,
    /// The stack that gains it.
    pub to: Stack,
}

impl Move {
    /// Every move, by source and then by destination.
    pub const ALL: [Self; 6] = {
        use Stack::{Left, Middle, Right};
        [
            Self { from: Left, to: Middle },
            Self { from: Left, to: Right },
            Self { from: Middle, to: Left },
            Self { from: Middle, to: Right },
            Self { from: Right, to: Left },
            Self { from: Right, to: Middle },
        ]
    };
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} to {}", self.from, self.to)
    }
}
