//! Dealing tricks.
