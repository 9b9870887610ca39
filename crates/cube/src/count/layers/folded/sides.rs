//! What the row and the column of a position each tell of it.
//!
//! Each side sees the position with some colours made alike, and between them they see everything.
//! The column also skips the points of which the row tells all.

use rustc_hash::{FxHashMap, FxHashSet};

use super::colours::{Colours, Symmetry};
use crate::puzzle::Piece;

/// What the column sees of one orbit. The row sees the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Share {
    Nothing,
    Places,
    Twists,
    /// The pieces of these kinds, in the order in which they lie.
    Pieces(Vec<u16>),
}

impl Share {
    /// What the row sees of a piece, and what the column sees.
    fn views(&self, piece: Piece) -> [Option<Piece>; 2] {
        let place = Some(Piece { ways: 1, orientation: 0, ..piece });
        let twist = Some(Piece { kind: 0, ..piece });
        match self {
            Self::Places => [twist, place],
            Self::Twists => [place, twist],
            Self::Pieces(kinds) if kinds.contains(&piece.kind) => [None, Some(piece)],
            Self::Nothing | Self::Pieces(_) => [Some(piece), None],
        }
    }
}

pub(super) struct Sides {
    /// For each colour, the first of those that the row cannot tell from it.
    pub row: Vec<u8>,
    /// The same for the column.
    pub column: Vec<u8>,
    /// Whether the column sees a point of each colour. The row's view of the colour decides that.
    pub is_in_column: Vec<bool>,
}

impl Sides {
    /// With one share for each orbit.
    pub fn new(puzzle: &Colours, shares: &[Share]) -> Self {
        let views: Vec<_> =
            puzzle.colours.iter().map(|colour| shares[colour.orbit].views(colour.piece)).collect();
        let [row, column] = [0, 1].map(|side| {
            let mut firsts = FxHashMap::default();
            let colours = (0..=u8::MAX).zip(&puzzle.colours).zip(&views);
            colours
                .map(|((number, colour), views)| {
                    *firsts.entry((colour.track, views[side])).or_insert(number)
                })
                .collect()
        });
        Self { row, column, is_in_column: views.iter().map(|[_, seen]| seen.is_some()).collect() }
    }

    /// The symmetries under which a row's image is a row, and a column's a column.
    pub fn keeping<'a>(&self, puzzle: &'a Colours) -> Vec<&'a Symmetry> {
        let keeps = |symmetry: &&Symmetry| {
            let renamed = |colour: usize| usize::from(symmetry.renaming[colour]);
            (0..puzzle.colours.len()).all(|colour| {
                let stay_alike =
                    |side: &[u8]| side[renamed(colour)] == side[renamed(side[colour].into())];
                stay_alike(&self.row)
                    && stay_alike(&self.column)
                    && self.is_in_column[colour] == self.is_in_column[renamed(colour)]
            })
        };
        puzzle.symmetries.iter().filter(keeps).collect()
    }
}

/// Whether the product of any two is among them. The weights of the rows rest on that.
pub(super) fn is_group(symmetries: &[&Symmetry]) -> bool {
    let members: FxHashSet<&[usize]> = symmetries.iter().map(|member| &*member.moves).collect();
    symmetries.iter().all(|first| {
        symmetries.iter().all(|next| {
            let product: Vec<usize> = first.moves.iter().map(|&step| next.moves[step]).collect();
            members.contains(&*product)
        })
    })
}
