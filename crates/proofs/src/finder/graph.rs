//! The finite graph in which every loop of every large deck leaves a closed walk.
//!
//! An edge is a *scene*: a picture just before a move, which also shows the card that the move
//! uncovers. It takes one token from each of its source and its pop's label, and gives one to each
//! of its target and its push's label. Nodes and labels are numbered together, as *stations*.

use cardinal_sorters::{Card, Family, Move, Sight, View};
use rustc_hash::FxHashMap;

use super::picture::{DECK, LEFT, Lens, MIDDLE, Picture, RIGHT};

#[derive(Clone, Copy, Debug)]
pub(super) struct Scene {
    pub picture: Picture,
    pub step: Move,
    /// What the policy sees.
    pub view: View,
    /// The edge of the coarser graph that this one refines.
    pub parent: u32,
}

/// The four stations of an edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub source: u32,
    pub target: u32,
    pub pop: u32,
    pub push: u32,
}

pub(super) struct Graph {
    pub lens: Lens,
    pub scenes: Vec<Scene>,
    pub edges: Vec<Edge>,
    pub stations: usize,
}

impl Graph {
    pub fn new(lens: Lens, scenes: Vec<Scene>) -> Self {
        let mut nodes = FxHashMap::with_capacity_and_hasher(scenes.len() / 2, Default::default());
        let mut labels = FxHashMap::with_capacity_and_hasher(scenes.len() / 8, Default::default());
        let mut stations = 0;
        let mut number = |known: &mut FxHashMap<Picture, u32>, picture| {
            *known.entry(picture).or_insert_with(|| {
                stations += 1;
                stations - 1
            })
        };
        let edge = |scene: &Scene| {
            let (from, to) = (scene.step.from as usize, scene.step.to as usize);
            let after = scene.picture.after(from, to);
            Edge {
                source: number(&mut nodes, scene.picture.trimmed(from, &lens)),
                target: number(&mut nodes, after.trimmed(to, &lens)),
                pop: number(&mut labels, scene.picture.label(from, &lens)),
                push: number(&mut labels, after.label(to, &lens)),
            }
        };
        let edges = scenes.iter().map(edge).collect();
        Self { lens, scenes, edges, stations: stations as usize }
    }

    /// The graph with one card in each window and no names. Nothing if a member of the family can
    /// fail without a loop, for want of a rule or of room.
    pub fn of_family(family: &Family, sight: Sight, large_from: Card) -> Option<Self> {
        let middle = family.first().middle;
        let known_low = match sight {
            Sight::Exact => family.first().named_cards().last().map_or(0, |&card| card as u8),
            Sight::Low => 2,
            Sight::Order | Sight::High => 0,
        };
        let known_high = sight == Sight::High;
        let lens = Lens {
            windows: [1; 3],
            runs: [false; 3],
            turns: [false; 3],
            known_low,
            known_high,
            names: 0,
        };

        let mut nodes = vec![Picture::default()];
        for stack in [LEFT, MIDDLE, RIGHT] {
            for index in 0..nodes.len() {
                { nodes[index] }.each_top(stack, &lens, |picture| nodes.push(picture));
            }
        }
        let is_large =
            |picture: &Picture| picture.whole_deck().is_none_or(|cards| cards >= large_from);
        let fits = |picture: &Picture| {
            let holds_all = picture.top(LEFT) == 0 && picture.top(RIGHT) == 0;
            let least =
                picture.shown(MIDDLE).len() as Card + Card::from(picture.hides_cards(MIDDLE));
            middle.is_none_or(|room| room >= if holds_all { large_from } else { least })
        };
        let mut scenes = vec![];
        for node in nodes.iter().filter(|node| is_large(node) && fits(node) && !node.is_goal()) {
            let view = sight.view(node.tops(), DECK.into());
            family.moves_for(view).next()?;
            for step in family.moves_for(view) {
                // Some start has the middle just full under this view.
                if step.to as usize == MIDDLE
                    && middle.is_some_and(|room| room == 0 || node.top(MIDDLE) != 0)
                {
                    return None;
                }
                node.each_deeper(step.from as usize, &lens, |picture| {
                    if is_large(&picture) && fits(&picture) {
                        scenes.push(Scene { picture, step, view, parent: 0 });
                    }
                });
            }
        }
        Some(Self::new(lens, scenes))
    }

    /// The label of an edge's pop, as a certificate spells it.
    pub fn pop_text(&self, edge: u32) -> String {
        let Scene { picture, step, .. } = self.scenes[edge as usize];
        picture.label(step.from as usize, &self.lens).text()
    }
}
