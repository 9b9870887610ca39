//! Sorts corner states into classes that have equally many positions at every distance.
//!
//! Turning or mirroring the whole cube, or undoing a position, keeps its distance. Each such map
//! carries all the positions with one corner state onto those with another, so one state can be
//! counted for its class, and nothing need be known of what the maps do to edges.

use std::array::from_fn;
use std::cmp::Reverse;
use std::sync::OnceLock;

use super::corners::{self, PLACINGS, Placing, TWISTS, rank, unrank};
use super::generators::Generators;
use crate::cubie::Corners;
use crate::face::Face::{self, B, D, F, L, R, U};

/// The faces of each corner slot, clockwise from its U or D sticker.
const SLOTS: [[Face; 3]; 8] =
    [[U, R, F], [U, F, L], [U, L, B], [U, B, R], [D, F, R], [D, L, F], [D, B, L], [D, R, B]];

/// Where a symmetry of the cube takes each sticker of each slot, and whether to invert as well.
#[derive(Clone, Copy)]
struct Symmetry {
    stickers: [[(u8, u8); 3]; 8],
    inverts: bool,
}

impl Symmetry {
    /// The 48 symmetries, each with and without inversion.
    fn all() -> impl Iterator<Item = Self> {
        let axes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        (0..96).map(move |number: usize| {
            let image = |face: Face| {
                let reversed = number >> face.axis() & 1;
                Face::ALL[2 * axes[number / 16][face.axis()] + (face as usize & 1 ^ reversed)]
            };
            let stickers = SLOTS.map(|faces| {
                let faces = faces.map(image);
                let slot =
                    SLOTS.iter().position(|slot| faces.iter().all(|face| slot.contains(face)));
                let slot = slot.expect("corners go to corners");
                let sticker = |face| SLOTS[slot].iter().take_while(|&&other| other != face).count();
                faces.map(|face| (slot as u8, sticker(face) as u8))
            });
            Self { stickers, inverts: number & 8 != 0 }
        })
    }

    fn keeping(moves: &[Corners]) -> Vec<Self> {
        Self::all()
            .filter(|map| moves.iter().all(|&turn| moves.contains(&map.apply(turn))))
            .collect()
    }

    fn apply(&self, state: Corners) -> Corners {
        let mut image = state;
        for slot in 0..8 {
            let (to, shown) = self.stickers[slot][usize::from(state.orientations[slot])];
            let (piece, home) = self.stickers[usize::from(state.pieces[slot])][0];
            image.pieces[usize::from(to)] = piece;
            image.orientations[usize::from(to)] = (3 + shown - home) % 3;
        }
        if self.inverts { image.inverse() } else { image }
    }
}

/// A corner permutation that stands for `size` of them.
pub(super) struct Class {
    pub placing: Placing,
    pub size: u32,
    stabilizer: Vec<Symmetry>,
    twists: OnceLock<Twists>,
}

/// What a class knows of each twist.
pub(super) struct Twists {
    /// How many twists it stands for. Nought, if a lesser one stands for it.
    pub weights: [u8; TWISTS],
    /// Given as the twist of each piece, the same as the twist in each slot.
    pub by_slot: [u16; TWISTS],
}

impl Class {
    /// The classes of the permutations that the moves reach, under the symmetries that keep the
    /// moves. Larger classes come first. Stored runs depend on this order.
    pub fn all(generators: &Generators) -> Vec<Self> {
        let moves: Vec<Corners> = generators.effects.iter().map(|cube| cube.corners).collect();
        let symmetries = Symmetry::keeping(&moves);

        let mut unclaimed = reachable(&moves);
        let mut classes = vec![];
        for number in 0..PLACINGS {
            if !unclaimed[number] {
                continue;
            }
            let placing = unrank(number);
            let mut stabilizer = vec![];
            for symmetry in &symmetries {
                let image =
                    symmetry.apply(Corners { pieces: placing, orientations: [0; 8] }).pieces;
                unclaimed[rank(image)] = false;
                stabilizer.extend((image == placing).then_some(symmetry));
            }
            let size = (symmetries.len() / stabilizer.len()) as u32;
            classes.push(Self { placing, size, stabilizer, twists: OnceLock::new() });
        }
        classes.sort_by_key(|class| Reverse(class.size));
        classes
    }

    /// The symmetries that were used, without inversion.
    pub fn symmetries(&self) -> usize {
        self.size as usize * self.stabilizer.len() / 2
    }

    pub fn twists(&self) -> &Twists {
        self.twists.get_or_init(|| {
            let mut weights = [0; TWISTS];
            let mut claimed = [false; TWISTS];
            let by_slot = from_fn(|twist| {
                let orientations = corners::orientations(twist as u16);
                // The first symmetry is the identity, and for most classes it is the only one.
                weights[twist] = u8::from(!std::mem::replace(&mut claimed[twist], true));
                let maps = if weights[twist] == 0 { &[] } else { &self.stabilizer[1..] };
                for symmetry in maps {
                    let image = symmetry.apply(Corners { pieces: self.placing, orientations });
                    let image = usize::from(corners::twist(image.orientations));
                    weights[twist] += u8::from(!std::mem::replace(&mut claimed[image], true));
                }
                corners::twist(self.placing.map(|piece| orientations[usize::from(piece)]))
            });
            Twists { weights, by_slot }
        })
    }
}

/// For each rank, whether the moves can make that permutation.
fn reachable(moves: &[Corners]) -> Vec<bool> {
    let mut reached = vec![false; PLACINGS];
    let mut open = vec![unrank(0)];
    reached[0] = true;
    while let Some(placing) = open.pop() {
        let next = moves.iter().map(|turn| turn.pieces.map(|slot| placing[usize::from(slot)]));
        open.extend(next.filter(|&next| !std::mem::replace(&mut reached[rank(next)], true)));
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::face::Move;

    #[test]
    fn the_654_classes_and_their_twists_cover_every_corner_state() {
        let classes = Class::all(&Generators::new(&Move::all().collect::<Vec<_>>()));
        let states =
            |class: &Class| class.size * class.twists().weights.map(u32::from).iter().sum::<u32>();
        assert_eq!(classes.len(), 654);
        assert_eq!(classes.iter().map(states).sum::<u32>(), 88_179_840);
    }
}
