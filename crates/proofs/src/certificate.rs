//! A proof as it is stored: the finder writes it, and the checker reads it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use cardinal_sorters::{Card, Stack};
use serde::{Deserialize, Serialize};

/// The version of the certificate's form.
pub(crate) const FORMAT: u32 = 1;
/// That of a certificate which is given the small decks. A reader of the first would misread its claim.
pub(crate) const FORMAT_WITH_GIVEN_DECKS: u32 = 2;

/// Under `low` and `high`, a loop that moves only the two cards known by value shows in one of these decks.
pub(crate) const GIVEN_DECKS: RangeInclusive<Card> = 3..=5;

/// What the checker refuses to go past. docs/proofs.md states them.
pub(crate) mod limits {
    /// The least `large_from`. A first scene shows up to four cards.
    pub const LEAST_LARGE: u8 = 5;
    /// The largest deck that is played from every start.
    pub const PLAYED_CARDS: usize = 7;
    /// The largest card that a rule may mention under exact sight.
    pub const MENTIONED_CARD: usize = 8;
    pub const DEPTH: usize = 12;
    /// In one graph.
    pub const SCENES: usize = 500_000;
    /// In the graphs of all the steps together.
    pub const WORK: usize = 100_000_000;
    /// In one component, for a nesting step.
    pub const NESTED_NODES: usize = 20_000;
    pub const LINKS: usize = 4_000_000;
}

/// A proof that a policy sorts every deck from some size upward. docs/proofs.md explains it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certificate {
    pub(crate) format: u32,
    /// The text of a policy file, with its sight and its middle. Its rules may offer several moves.
    pub(crate) policy: String,
    /// The claim is about decks of this many cards or more.
    pub(crate) from_cards: Card,
    /// The steps are about decks of this many cards or more. Smaller ones are played.
    pub(crate) large_from: Card,
    /// Whether the steps are about the policy with its middle and right stacks swapped.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) mirrored: bool,
    /// Whether the claim is only about the members that sort the [`GIVEN_DECKS`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) given_small_decks: bool,
    pub(crate) steps: Vec<Step>,
}

/// One way to rule out moves. Inner steps work on the finer pictures of their outer step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Step {
    /// An integer for each label. Those not listed weigh nothing.
    Weights(BTreeMap<String, i32>),
    /// Follow one stack exactly: its pushes and pops nest like brackets.
    Nesting(Side),
    /// Name any card that comes into sight.
    Follow(Vec<Step>),
    /// Name the largest or the smallest card that ever plays a role.
    Extreme { end: End, role: Role, steps: Vec<Step> },
    /// Name a card that the policy knows by its value.
    Card { card: u8, steps: Vec<Step> },
    /// Either the loop empties the stack, or it exposes a card there that it never moves.
    Floor { stack: Side, emptied: Vec<Step>, floored: Vec<Step> },
    /// Show one more card of the stack.
    Deepen { stack: Side, steps: Vec<Step> },
    /// Tell whether the hidden part of the stack rises or falls.
    Runs { stack: Side, steps: Vec<Step> },
    /// Tell that too, and of a stack that does neither, whether it rises to its first hidden card.
    Turns { stack: Side, steps: Vec<Step> },
}

/// For some moves, views or scenes, each spelled as text, the places whose cards play the role. A view
/// or a scene may be followed by ` : ` and a move, and then counts for that move alone.
/// `L1` is the top of the left stack, and `R2` the second card of the right.
pub(crate) type Role = BTreeMap<String, Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum End {
    Largest,
    Smallest,
}

/// A stack, as a certificate spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    Left,
    Middle,
    Right,
}

impl Side {
    pub fn stack(self) -> Stack {
        Stack::ALL[self as usize]
    }
}
