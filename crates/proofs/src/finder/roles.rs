//! Roles: which shown cards of which scenes take part in a contest for the largest or the smallest.

use cardinal_sorters::Move;
use rustc_hash::FxHashMap;

use super::case::Case;
use super::picture::Picture;
use crate::certificate::{End, Role};

/// A set of shown places, with four bits for each stack from its top down.
pub(super) type Places = u16;

pub(super) fn place(stack: usize, depth: usize) -> Places {
    1 << (4 * stack + depth)
}

/// The shown places whose card is `wanted`.
pub(super) fn places_where(picture: &Picture, wanted: impl Fn(u8) -> bool) -> Places {
    let mut places = 0;
    for stack in 0..3 {
        for (depth, &card) in picture.shown(stack).iter().enumerate() {
            places |= place(stack, depth) * Places::from(wanted(card));
        }
    }
    places
}

/// How the shown cards of a scene compare with its newest name.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    pub named: Places,
    larger: Places,
    smaller: Places,
}

impl Standing {
    pub fn new(picture: &Picture, name: u8) -> Self {
        Self {
            named: places_where(picture, |card| card == name),
            larger: places_where(picture, |card| card > name),
            smaller: places_where(picture, |card| card < name),
        }
    }

    /// The places whose cards beat the named one.
    pub fn beyond(self, end: End) -> Places {
        if end == End::Largest { self.larger } else { self.smaller }
    }
}

/// How finely a role tells scenes apart. The coarser, the easier it is to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    Move,
    View,
    Scene,
}

/// The edges of a case, sorted into the kinds that a role treats alike.
pub(super) struct Kinds {
    grain: Grain,
    /// For each edge of the graph.
    pub kind_of: Vec<u32>,
    /// One edge of each kind.
    examples: Vec<u32>,
}

impl Kinds {
    pub fn new(case: &Case, grain: Grain) -> Self {
        let mut kind_of = vec![0; case.graph.edges.len()];
        let (mut examples, mut known) = (vec![], FxHashMap::default());
        for edge in case.edges() {
            let scene = case.scene(edge);
            let mut new_kind = || {
                examples.push(edge);
                examples.len() as u32 - 1
            };
            kind_of[edge as usize] = match grain {
                Grain::Move => *known.entry((scene.step, None)).or_insert_with(new_kind),
                Grain::View => {
                    *known.entry((scene.step, Some(scene.view))).or_insert_with(new_kind)
                }
                Grain::Scene => new_kind(),
            };
        }
        Self { grain, kind_of, examples }
    }

    /// For each kind, every place that a role of this grain may use.
    pub fn widest_role(&self, case: &Case) -> Vec<Places> {
        let tops = place(0, 0) | place(1, 0) | place(2, 0);
        let of_kind = |&edge: &u32| {
            let shown = places_where(&case.scene(edge).picture, |_| true);
            match self.grain {
                Grain::Move => place(case.scene(edge).step.from as usize, 0),
                Grain::View => shown & tops,
                Grain::Scene => shown,
            }
        };
        self.examples.iter().map(of_kind).collect()
    }

    /// As a certificate spells it. In a family, a view or a picture does not tell the move.
    pub fn spell(&self, case: &Case, role: &[Places], in_family: bool) -> Role {
        // Moves that no edge makes are listed too, so that the role reads as "the card moved".
        if self.grain == Grain::Move && role.iter().all(|&places| places != 0) {
            return Move::ALL
                .map(|step| (step.to_string(), spell_places(place(step.from as usize, 0))))
                .into();
        }
        let entry = |(&edge, &places): (&u32, &Places)| {
            let scene = case.scene(edge);
            let kind = match self.grain {
                Grain::Move => scene.step.to_string(),
                Grain::View if in_family => format!("{} : {}", scene.view, scene.step),
                Grain::Scene if in_family => format!("{} : {}", scene.picture.text(), scene.step),
                Grain::View => scene.view.to_string(),
                Grain::Scene => scene.picture.text(),
            };
            (kind, spell_places(places))
        };
        self.examples.iter().zip(role).filter(|(_, places)| **places != 0).map(entry).collect()
    }
}

fn spell_places(places: Places) -> Vec<String> {
    let bits = (0..12).filter(|bit| places >> bit & 1 == 1);
    bits.map(|bit| format!("{}{}", ["L", "M", "R"][bit / 4], bit % 4 + 1)).collect()
}
