//! Figures that others have published. Results are compared with them, and never made from them.

use cardinal_cube::Metric::{self, Half, Quarter};
use cardinal_cube::Turn;

pub(crate) const WINKLER: &str = "Peter Winkler's Puzzled column (CACM, June 2014)";
pub(crate) const THREE_CARD_POLICIES: &str = "1.64×10¹⁸";
pub(crate) const THREE_CARD_SORTERS: (&str, u64) = (
    "\"All solutions to the Immobilizer Problem\", as Code Golf question 204455 quotes it",
    14_287_056_546,
);

/// The moves of Chiba's policy from a reversed deck, by the formula in Winkler's column.
pub(crate) fn chiba_from_reversed(cards: u64) -> u64 {
    (4 * cards.pow(3) + 3 * cards.pow(2) - 7 * cards) / 6
}

/// Positions by distance.
pub(crate) struct CubeTable {
    /// The layers, the metric, the moves (empty for all) and the set of pieces left out.
    pub puzzle: (usize, Metric, &'static str, Option<&'static str>),
    pub source: &'static str,
    pub at_distance: &'static [u128],
}

const CUBE20: &str = "cube20.org (Rokicki, Kociemba, Davidson and Dethridge)";
const CUBE_LOVERS: &str = "the Cube-Lovers archive";

/// Big cubes are turned by slabs here.
#[rustfmt::skip]
pub(crate) const CUBE_TABLES: &[CubeTable] = &[
    CubeTable { puzzle: (3, Half, "", None), source: CUBE20, at_distance: &[
        1, 18, 243, 3240, 43239, 574908, 7618438, 100803036, 1332343288, 17596479795, 232248063316,
        3063288809012, 40374425656248, 531653418284628, 6989320578825358, 91365146187124313,
    ] },
    CubeTable { puzzle: (3, Quarter, "", None), source: CUBE20, at_distance: &[
        1, 12, 114, 1068, 10011, 93840, 878880, 8221632, 76843595, 717789576, 6701836858,
        62549615248, 583570100997, 5442351625028, 50729620202582, 472495678811004, 4393570406220123,
        40648181519827392, 368071526203620348,
    ] },
    CubeTable { puzzle: (2, Half, "", None), source: "OEIS A079761", at_distance: &[
        1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644,
    ] },
    CubeTable { puzzle: (2, Quarter, "", None), source: "OEIS A079762", at_distance: &[
        1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536, 90280, 276,
    ] },
    CubeTable { puzzle: (3, Half, "", Some("edges")), source: CUBE_LOVERS, at_distance: &[
        1, 18, 243, 2874, 28000, 205416, 1168516, 5402628, 20776176, 45391616, 15139616, 64736,
    ] },
    CubeTable { puzzle: (3, Quarter, "", Some("corners")), source: CUBE_LOVERS, at_distance: &[
        1, 12, 114, 1068, 9819, 89392, 807000, 7209384,
    ] },
    CubeTable { puzzle: (3, Half, "R,U", None), source: CUBE_LOVERS, at_distance: &[
        1, 6, 18, 54, 162, 486, 1457, 4360, 13016, 38482, 113094, 328920, 942351, 2616973, 6774848,
        15105592, 24231019, 19421274, 3843568, 47465, 54,
    ] },
    CubeTable { puzzle: (3, Half, "B2,D2,F2,L2,R2,U2", None), source: CUBE_LOVERS, at_distance: &[
        1, 6, 27, 120, 519, 1932, 6484, 20310, 55034, 113892, 178495, 179196, 89728, 16176, 1488,
        144,
    ] },
    CubeTable { puzzle: (3, Half, "B2,D,F2,L2,R2,U", None), source: SECOND_PHASE.source, at_distance: SECOND_PHASE.at_distance },
    CubeTable { puzzle: (4, Half, "", None), source: "Bruce Norskog's count of the 4x4x4", at_distance: &[
        1, 36, 999, 27186, 738096,
    ] },
];

/// The cosets of one of Kociemba's phases, by distance.
pub(crate) struct PhaseTable {
    pub source: &'static str,
    pub at_distance: &'static [u128],
}

const REID: &str = "Michael Reid's search of the first phase (Cube-Lovers, 1995)";

#[rustfmt::skip]
const SECOND_PHASE: PhaseTable = PhaseTable { source: "Domain of the Cube, post 51", at_distance: &[
    1, 10, 67, 456, 3079, 19948, 123074, 736850, 4185118, 22630733, 116767872, 552538680, 2176344160,
    5627785188, 7172925794, 3608731814, 224058996, 1575608, 1352,
] };

/// The phases in order, as far as we know of a table.
#[rustfmt::skip]
pub(crate) fn kociemba_phases(metric: Metric) -> &'static [PhaseTable] {
    match metric {
        Half => &[PhaseTable { source: REID, at_distance: &[
            1, 4, 50, 592, 7156, 87236, 1043817, 12070278, 124946368, 821605960, 1199128738, 58202444,
            476,
        ] }, SECOND_PHASE],
        Quarter => &[PhaseTable { source: REID, at_distance: &[
            1, 4, 34, 312, 2772, 24996, 225949, 2017078, 17554890, 139132730, 758147361, 1182378518,
            117594403, 14072,
        ] }],
    }
}

pub(crate) const HOEY: &str = "Dan Hoey's post to Cube-Lovers of 8 January 1992";

/// The moves that some position needs, by Hoey's count.
pub(crate) fn hoey_lower_bound(
    size: usize,
    metric: Metric,
    turn: Turn,
    supergroup: bool,
) -> Option<usize> {
    match (size, metric, turn, supergroup) {
        (3, Half, _, false) => Some(18),
        (3, Quarter, _, false) => Some(21),
        (4, Quarter, Turn::Slice, false) => Some(41),
        (4..=10, Quarter, Turn::Slab, false) => Some([37, 59, 81, 111, 138, 175, 208][size - 4]),
        _ => None,
    }
}

/// The 3x3x3's diameter, the upper bound that Hoey knew, and who proved the diameter.
pub(crate) fn cube_diameter(metric: Metric) -> (usize, usize, &'static str) {
    match metric {
        Half => (20, 50, "Rokicki, Kociemba, Davidson and Dethridge, 2010"),
        Quarter => (26, 97, "Rokicki and Davidson, 2014"),
    }
}
