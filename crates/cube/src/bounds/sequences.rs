//! Counts the move sequences that are not obviously redundant, length by length.
//!
//! Turns about one axis commute, so a shortest sequence is a string of settings with no two
//! neighbours on one axis. If p(z) counts the settings of an axis, p/(3 − 2p) counts such strings.

use std::collections::VecDeque;

use num_bigint::BigUint;
use rayon::prelude::*;

/// How many sequences have length 0, 1, 2 and so on: no fewer than the positions at that distance.
#[derive(Clone, Debug)]
pub struct Sequences {
    settings: Vec<BigUint>,
    /// The latest counts, newest first: as many as the next one depends on.
    recent: VecDeque<BigUint>,
    length: usize,
}

impl Sequences {
    pub(super) fn new(settings: Vec<BigUint>) -> Self {
        Self { settings, recent: VecDeque::new(), length: 0 }
    }
}

impl Iterator for Sequences {
    type Item = BigUint;

    fn next(&mut self) -> Option<BigUint> {
        let terms = self.settings[1..].par_iter().zip(&self.recent).with_min_len(16);
        let extended: BigUint = terms.map(|(settings, shorter)| settings * shorter).sum();
        // A sequence goes on about either other axis; the empty one has a third to choose from.
        let count = 2_u8 * extended + self.settings.get(self.length).unwrap_or(&BigUint::ZERO);
        self.recent.push_front(count.clone());
        self.recent.truncate(self.settings.len() - 1);
        self.length += 1;
        Some(count)
    }
}
