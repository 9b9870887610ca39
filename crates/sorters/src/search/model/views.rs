//! The views of a space in the searches' fixed order, and the choices that each is allowed.
//!
//! Views come by how many cards they show, then with the larger left, middle and right top first.
//! A policy is a slice with one [`Choice`] for each. Its last few views are the *tail*, and those
//! before them are the *head*.

use std::cmp::Reverse;

use cardinal_core::UnitList;
use cardinal_core::tree::Openings;
use num_bigint::BigUint;

use super::choice::{Choice, ChoiceSet, MOST_CHOICES};
use crate::{Constraints, Move, Space, Stack, Table, View};

/// The most views in the tail: three cards can be shown in six orders.
pub const TAIL: usize = 6;

/// More views than any sight but the exact one has.
const MANY_VIEWS: usize = 40;

/// A choice for each view of the tail. A shorter tail is padded with [`Choice::First`].
pub type Completion = [Choice; TAIL];
/// A set of choices for each view of the tail.
pub type TailSets = [ChoiceSet; TAIL];

#[derive(Clone, Debug)]
pub struct Views {
    pub space: Space,
    pub list: Vec<View>,
    /// For each view, the legal moves that the constraints allow.
    pub allowed: Vec<ChoiceSet>,
    /// How many views the head has.
    pub head: usize,
    /// Whether swapping the middle and right stacks pairs each sorter with another that is as fast,
    /// and the two differ in the first view. Its first choice then stands for both.
    pub is_mirrored: bool,
}

impl Views {
    pub fn new(space: Space, constraints: &Constraints) -> Self {
        let mut list = Vec::from_iter(space.views());
        list.sort_by_key(|view| (view.legal_moves().count(), Reverse(*view)));
        let allowed_in = |&view: &View| {
            let choices = Choice::ALL.into_iter().zip(view.legal_moves());
            choices.filter(|&(_, step)| constraints.allows(view, step)).map(|pair| pair.0).collect()
        };
        let full_views = list.iter().filter(|view| view.legal_moves().count() == MOST_CHOICES);
        let is_symmetric = |&view: &View| {
            view.legal_moves().all(|step| {
                constraints.allows(view, step)
                    == constraints.allows(mirror_view(view), mirror_move(step))
            })
        };
        Self {
            space,
            allowed: list.iter().map(allowed_in).collect(),
            head: list.len() - full_views.count().min(TAIL),
            is_mirrored: space.middle.is_none()
                && matches!(list.first(), Some(View([_, 0, 0])))
                && list.iter().all(is_symmetric),
            list,
        }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether a dead end can be too long to walk out of.
    pub fn are_many(&self) -> bool {
        self.len() > MANY_VIEWS
    }

    /// How many moves are legal in `view`, whether they are allowed or not.
    pub fn legal_moves(&self, view: usize) -> usize {
        self.list[view].legal_moves().count()
    }

    /// Whether every view is allowed some move.
    pub fn have_policies(&self) -> bool {
        self.allowed.iter().all(|choices| !choices.is_empty())
    }

    /// Whether `policy` makes an allowed choice in every view.
    pub fn allow(&self, policy: &[Choice]) -> bool {
        policy.len() == self.len()
            && self.allowed.iter().zip(policy).all(|(choices, &choice)| choices.contains(choice))
    }

    pub fn policies(&self) -> BigUint {
        self.allowed.iter().map(|choices| choices.len()).product()
    }

    /// The ways to choose for the views from `first` on, if that number fits.
    pub fn policies_from(&self, first: usize) -> Option<u128> {
        let mut sizes = self.allowed[first..].iter().map(|choices| choices.len() as u128);
        sizes.try_fold(1, u128::checked_mul)
    }

    pub fn tail_sets(&self) -> TailSets {
        let padding = ChoiceSet::only(Choice::First);
        std::array::from_fn(|view| self.allowed.get(self.head + view).copied().unwrap_or(padding))
    }

    /// At least `wanted` ways to choose for the first views of the head, if there are so many.
    pub fn openings(&self, wanted: usize) -> Openings {
        self.openings_with(self.allowed[..self.head].iter().map(|choices| choices.len()), wanted)
    }

    /// Like [`Views::openings`], but with only one of each two mirror images.
    pub fn openings_up_to_mirror(&self, wanted: usize) -> Openings {
        let size =
            |view: usize| if view == 0 && self.is_mirrored { 1 } else { self.allowed[view].len() };
        self.openings_with((0..self.head).map(size), wanted)
    }

    fn openings_with(&self, sizes: impl Iterator<Item = usize>, wanted: usize) -> Openings {
        if self.have_policies() {
            Openings::new(sizes, wanted)
        } else {
            Openings::new([0], usize::MAX)
        }
    }

    /// The choices that one of `openings` makes for the first views.
    pub fn opening(&self, openings: &Openings, index: usize) -> Vec<Choice> {
        let places = openings.choices(index);
        self.allowed.iter().zip(places).map(|(choices, place)| choices.nth(place)).collect()
    }

    /// Says which moves `openings` choose among, in which views, and whether each stands for a pair.
    pub fn describe_openings(&self, openings: &Openings, list: &mut UnitList) {
        if openings.count() == 0 {
            return;
        }
        list.add(&self.is_mirrored);
        for (view, _) in openings.choices(0).enumerate() {
            let allowed = self.allowed[view];
            let steps = (0..allowed.len()).map(|place| self.step(view, allowed.nth(place)));
            let moves: Vec<_> = steps.map(|step| [step.from as u8, step.to as u8]).collect();
            list.add(&(self.list[view].0, moves));
        }
    }

    /// The view and the choice that mirror these. Ask [`Views::is_mirrored`] first.
    pub fn mirror(&self, view: usize, choice: Choice) -> (usize, Choice) {
        let image = mirror_view(self.list[view]);
        let step = mirror_move(self.step(view, choice));
        let number = self.list.iter().position(|&other| other == image);
        let index = image.legal_moves().position(|other| other == step);
        let (number, index) = number.zip(index).expect("the space is its own mirror image");
        (number, Choice::ALL[index])
    }

    /// The whole policy that has this head and this tail.
    pub fn policy(&self, head: &[Choice], tail: &Completion) -> Vec<Choice> {
        [head, &tail[..self.len() - self.head]].concat()
    }

    /// The policy that makes each view's first allowed choice.
    pub fn first_policy(&self) -> Vec<Choice> {
        self.allowed.iter().map(|choices| choices.nth(0)).collect()
    }

    pub fn table(&self, policy: &[Choice]) -> Table {
        let rows = self.list.iter().zip(policy).enumerate();
        let moves = rows.map(|(number, (&view, &choice))| (view, self.step(number, choice)));
        Table { sight: self.space.sight, middle: self.space.middle, moves: moves.collect() }
    }

    /// A choice that the view does not have can only come from a false ledger. It becomes some
    /// other move, and the policy then fails its replay.
    fn step(&self, view: usize, choice: Choice) -> Move {
        self.list[view].legal_moves().nth(choice.index()).unwrap_or(Move::ALL[0])
    }
}

fn mirror_view(View([left, middle, right]): View) -> View {
    View([left, right, middle])
}

fn mirror_move(step: Move) -> Move {
    let image = |stack: Stack| [Stack::Left, Stack::Right, Stack::Middle][stack as usize];
    Move { from: image(step.from), to: image(step.to) }
}
