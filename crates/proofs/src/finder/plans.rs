//! What to try, in what order, and for how long.
//!
//! The order comes from trials on samples of the census: each tactic stands where the proofs that it
//! adds cost less than those of the next.

use super::picture::Lens;
use super::refinement::Refinement::{Deepen, Runs};
use super::roles::Grain::{Move, Scene, View};
use super::tactics::Tactic::{Card, Closer, Extreme, Floor, Follow, Nesting, Weights};
use super::tactics::{Plan, Tactic};
use crate::certificate::Side::{Left, Middle, Right};

const WEIGHTS: Tactic = Weights(1500);
const COUNTING: Plan = &[Nesting, WEIGHTS];
/// All that one name can do.
const ONE_NAME: Plan = &[
    Follow(&[]),
    Extreme(Scene, &[]),
    Nesting,
    Follow(&[Nesting]),
    Extreme(Scene, &[Nesting]),
    Extreme(View, COUNTING),
];
const CHEAP_EXTREME: Tactic = Extreme(Scene, &[]);
const FLOORS: Tactic = Floor(
    Left,
    &[CHEAP_EXTREME, Nesting, Floor(Middle, &[CHEAP_EXTREME, Nesting, Floor(Right, ONE_NAME)])],
);
const COUNTED_VIEWS: Plan = &[Extreme(View, COUNTING)];
const COUNTED_SCENES: Plan = &[Extreme(Scene, COUNTING)];

/// Every tactic. A greater effort takes more of them.
const LADDER: Plan = &[
    Extreme(Move, &[]),
    Follow(&[]),
    Extreme(View, &[]),
    Extreme(Scene, &[]),
    // Effort 1.
    Nesting,
    Card(&[Nesting]),
    Extreme(View, &[Nesting]),
    // Effort 2.
    Card(COUNTING),
    Extreme(View, COUNTING),
    // Effort 3.
    Follow(COUNTING),
    Extreme(Scene, COUNTING),
    FLOORS,
    // Effort 4.
    Closer(Runs(Left), &[Closer(Runs(Middle), &[Closer(Runs(Right), COUNTED_VIEWS)])]),
    Extreme(View, &[Nesting, WEIGHTS, Follow(&[Nesting]), Extreme(Scene, &[Nesting])]),
    // Effort 5.
    Closer(Deepen(Right), COUNTED_VIEWS),
    Closer(Deepen(Left), COUNTED_VIEWS),
    Closer(Deepen(Middle), COUNTED_VIEWS),
    Closer(Runs(Left), &[Closer(Runs(Middle), &[Closer(Runs(Right), COUNTED_SCENES)])]),
    // Effort 6.
    Card(ONE_NAME),
    Follow(ONE_NAME),
    Extreme(Scene, ONE_NAME),
    Closer(Deepen(Left), &[Closer(Deepen(Middle), &[Closer(Deepen(Right), ONE_NAME)])]),
];

/// For each effort from 0: how many tactics it takes, and the millions of edges that it may look at.
/// A core looks at some 200 million a second.
const ROUNDS: [(usize, u64); 10] = [
    (4, 20),
    (7, 50),
    (9, 100),
    (12, 250),
    (14, 500),
    (18, 1000),
    (22, 2000),
    (22, 8000),
    (22, 32_000),
    (22, 128_000),
];

/// The tactics of one effort, and its budget.
pub(super) fn round(effort: u32, lens: &Lens) -> (Plan, u64) {
    let (tactics, millions) = ROUNDS[effort as usize];
    // Cards that are known by value make every graph several times larger.
    let scale = if lens.known_cards().next().is_some() && effort <= 3 { 3 } else { 1 };
    (&LADDER[..tactics], scale * millions * 1_000_000)
}

/// A try at all that is left of a proof, which leaves no trace if it fails.
pub(super) struct Sally {
    /// Whether the lens of turns is in force. It counts peaks and valleys, which merging lessens.
    pub under_turns: bool,
    pub plan: Plan,
    pub budget: u64,
}

/// The sally of one effort, if it has one.
pub(super) fn sally(effort: u32) -> Option<Sally> {
    const PLAN: Plan = &[
        Extreme(Move, &[]),
        Nesting,
        Weights(6000),
        Extreme(View, &[]),
        Follow(&[]),
        Extreme(Scene, &[]),
        Extreme(View, COUNTING),
    ];
    (effort == 4).then_some(Sally { under_turns: true, plan: PLAN, budget: 500_000_000 })
}

/// What comes before a last resort, and its budget.
pub(super) const QUICK: (Plan, u64) =
    (&[Nesting, Extreme(View, &[]), CHEAP_EXTREME, WEIGHTS], 100_000_000);

/// Of those that were tried on policies left open under `order`, these proved the most for their cost.
pub(super) const LAST_RESORTS: [Sally; 2] = {
    const E: Tactic = CHEAP_EXTREME;
    const FLOORS: Tactic =
        Floor(Left, &[E, Nesting, Floor(Middle, &[E, Nesting, Floor(Right, &[E, Nesting])])]);
    const COUNTED_FLOORS: Tactic = Floor(
        Left,
        &[
            E,
            Nesting,
            WEIGHTS,
            Floor(Middle, &[E, Nesting, WEIGHTS, Floor(Right, &[E, Nesting, WEIGHTS])]),
        ],
    );
    const TWO_NAMES: Tactic = Extreme(Scene, &[Nesting, E]);
    [
        Sally { under_turns: true, plan: &[Nesting, E, WEIGHTS, FLOORS], budget: 40_000_000 },
        Sally {
            under_turns: false,
            plan: &[Nesting, E, WEIGHTS, COUNTED_FLOORS, TWO_NAMES],
            budget: 100_000_000,
        },
    ]
};
