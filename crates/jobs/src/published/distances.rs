//! Published tables of positions by distance, each with its source.

use cardinal_cube::Metric::{self, Half, Quarter};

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

/// A published table of a built-in puzzle with all its pieces and moves.
pub(crate) struct Whole {
    pub puzzle: &'static str,
    /// As `--metric` spells it.
    pub metric: &'static str,
    pub source: &'static str,
    pub at_distance: &'static [u128],
}

const TWSEARCH: &str = "Tomas Rokicki's runs of twsearch";

#[rustfmt::skip]
pub(crate) const POSITIONS: &[Whole] = &[
    Whole { puzzle: "megaminx", metric: "ht", source: TWSEARCH, at_distance: &[
        1, 48, 1536, 43520, 1180800, 31471080, 832172660, 21924152694, 576581907888,
    ] },
    Whole { puzzle: "megaminx", metric: "qt", source: TWSEARCH, at_distance: &[
        1, 24, 408, 6208, 90144, 1280160, 17975460, 250871064, 3489240564, 48432813942,
    ] },
    Whole { puzzle: "3x3x3", metric: "stm", source: "Domain of the Cube, post 200", at_distance: &[
        1, 27, 501, 9175, 164900, 2912447, 50839041, 879457304,
    ] },
];

#[rustfmt::skip]
pub(crate) const CLASSES: &[Whole] = &[
    Whole { puzzle: "3x3x3", metric: "ht", source: "OEIS A080638", at_distance: &[
        1, 2, 9, 75, 934, 12077, 159131, 2101575, 27762103, 366611212, 4838564147, 63818720716,
        841134600018, 11076115427897,
    ] },
];

/// Positions with no symmetry come in classes of 48. The others have all been solved, which fixes
/// each count modulo 48, even where nobody knows the count.
pub(crate) const CUBE_SYMMETRIES: u128 = 48;
const SYMMETRIC: &str = "the residues modulo 48 that cube20.org's symmetric positions give";

#[rustfmt::skip]
pub(crate) const RESIDUES: &[Whole] = &[
    Whole { puzzle: "3x3x3", metric: "ht", source: SYMMETRIC, at_distance: &[
        1, 18, 3, 24, 39, 12, 22, 12, 40, 3, 4, 20, 24, 36, 46, 41, 39, 10, 33, 11, 42,
    ] },
    Whole { puzzle: "3x3x3", metric: "qt", source: SYMMETRIC, at_distance: &[
        1, 12, 18, 12, 27, 0, 0, 0, 11, 24, 10, 16, 21, 20, 38, 12, 27, 0, 12, 12,
    ] },
];
