//! Stacks of numbered cards, frame by frame. The frames come ready: no rule of any game is here.

use serde::Serialize;

/// Stacks of cards at one moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    pub(crate) caption: String,
    /// Each top first.
    pub(crate) stacks: Vec<Vec<u32>>,
    pub(crate) highlight: Option<u32>,
}

impl Frame {
    /// Stacks from left to right, each top first. A caption may have several short lines.
    pub fn new<C: Into<u32>>(
        caption: impl Into<String>,
        stacks: impl IntoIterator<Item = impl IntoIterator<Item = C>>,
    ) -> Self {
        let stacks = stacks.into_iter().map(|stack| stack.into_iter().map(C::into).collect());
        Self { caption: caption.into(), stacks: stacks.collect(), highlight: None }
    }

    /// Draws the eye to one card, such as the one that moves.
    #[must_use]
    pub fn highlight(self, card: impl Into<u32>) -> Self {
        Self { highlight: Some(card.into()), ..self }
    }

    pub(crate) fn highlights(&self, card: u32) -> bool {
        self.highlight == Some(card)
    }

    /// The number of cards in the tallest stack.
    pub(crate) fn height(&self) -> usize {
        self.stacks.iter().map(Vec::len).max().unwrap_or(0)
    }
}

/// Frames drawn side by side, in as many rows as it takes.
#[derive(Clone, Debug, PartialEq)]
pub struct Filmstrip {
    pub(crate) title: String,
    pub(crate) frames: Vec<Frame>,
}

impl Filmstrip {
    /// The frames, in order.
    pub fn new(title: impl Into<String>, frames: impl IntoIterator<Item = Frame>) -> Self {
        Self { title: title.into(), frames: frames.into_iter().collect() }
    }
}

/// A named run of frames for a [`Player`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trace {
    pub(crate) name: String,
    pub(crate) frames: Vec<Frame>,
    pub(crate) loops_to: Option<usize>,
}

impl Trace {
    /// The start, and then a frame for each move.
    pub fn new(name: impl Into<String>, frames: impl IntoIterator<Item = Frame>) -> Self {
        Self { name: name.into(), frames: frames.into_iter().collect(), loops_to: None }
    }

    /// Says that the last frame repeats an earlier one, from which the player then goes on.
    #[must_use]
    pub fn looping_to(self, frame: usize) -> Self {
        Self { loops_to: Some(frame).filter(|frame| frame + 1 < self.frames.len()), ..self }
    }
}

/// Traces that the reader of a page chooses among and steps through.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub(crate) title: String,
    pub(crate) traces: Vec<Trace>,
}

impl Player {
    /// The page opens on the first trace. Those with no frames are left out.
    pub fn new(title: impl Into<String>, traces: impl IntoIterator<Item = Trace>) -> Self {
        let traces = traces.into_iter().filter(|trace| !trace.frames.is_empty());
        Self { title: title.into(), traces: traces.collect() }
    }
}
