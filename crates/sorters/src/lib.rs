//! Conway's Immobilizer: sorting cards on three stacks with no memory.

mod game;

pub use game::{
    Card, Cards, Move, Outcome, Sight, Simulator, Space, SpaceError, Stack, State, Table, View,
};
