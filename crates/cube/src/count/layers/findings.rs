//! What a layered search keeps in its ledger.

use cardinal_core::Session;
use cardinal_core::layered::Census;
use serde::{Deserialize, Serialize};

use crate::count::question::{Group, Method, Positions, announcement};

/// Ledgers hold these fields by position, so none may be added or moved.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Findings {
    method: Option<Method>,
    at_distance: Vec<u128>,
    whole: bool,
    /// How many symmetries a finished search used. Only a folded grid uses any.
    symmetries: Option<u128>,
    farthest: Vec<String>,
}

impl Findings {
    pub fn new(method: Method, layers: &Census, farthest: Vec<String>) -> Self {
        Self {
            method: Some(method),
            at_distance: layers.at_distance.iter().map(|&count| count.into()).collect(),
            whole: layers.exhausted,
            symmetries: None,
            farthest,
        }
    }

    pub fn under(self, symmetries: usize) -> Self {
        Self { symmetries: Some(symmetries as u128), ..self }
    }

    /// Shows and keeps the count of each layer as it becomes final.
    pub fn reporter<'a>(method: Method, session: &'a Session<Self>) -> impl FnMut(&Census) + 'a {
        move |layers| {
            let distance = layers.at_distance.len() - 1;
            session.announce(announcement(distance, layers.at_distance[distance].into()));
            session.publish(&Self::new(method, layers, vec![]));
        }
    }
}

impl From<Findings> for Positions {
    fn from(Findings { method, at_distance, whole, symmetries, farthest }: Findings) -> Self {
        let group = symmetries.map(|order| Group {
            order: order as usize,
            inversion: false,
            is_subgroup: true,
        });
        Self { method, at_distance, whole, farthest, group, ..Self::default() }
    }
}
