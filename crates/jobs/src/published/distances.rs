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
    /// A big cube is turned by slabs, unless its name goes on with ` by slices`.
    pub puzzle: &'static str,
    /// As `--metric` spells it.
    pub metric: &'static str,
    pub source: &'static str,
    pub at_distance: &'static [u128],
}

const CAYLEYPY: &str = "the growth tables of CayleyPy";
const TWSEARCH: &str = "Tomas Rokicki's runs of twsearch";

#[rustfmt::skip]
pub(crate) const POSITIONS: &[Whole] = &[
    Whole { puzzle: "megaminx", metric: "ht", source: TWSEARCH, at_distance: &[
        1, 48, 1536, 43520, 1180800, 31471080, 832172660, 21924152694, 576581907888,
    ] },
    Whole { puzzle: "megaminx", metric: "qt", source: TWSEARCH, at_distance: &[
        1, 24, 408, 6208, 90144, 1280160, 17975460, 250871064, 3489240564, 48432813942,
    ] },
    Whole { puzzle: "5x5x5", metric: "ht", source: TWSEARCH, at_distance: &[
        1, 36, 1026, 28812, 806988, 22560614, 630305787, 17604983902,
    ] },
    Whole { puzzle: "5x5x5", metric: "qt", source: TWSEARCH, at_distance: &[
        1, 24, 468, 9000, 172914, 3320104, 63720846, 1222609944, 23454116988,
    ] },
    Whole { puzzle: "5x5x5 by slices", metric: "ht", source: TWSEARCH, at_distance: &[
        1, 36, 1026, 28836, 810831, 22782408, 639784436, 17964154272,
    ] },
    Whole { puzzle: "5x5x5 by slices", metric: "qt", source: TWSEARCH, at_distance: &[
        1, 24, 468, 9000, 173106, 3329640, 64042980, 1231760280, 23690232655,
    ] },
    Whole { puzzle: "7x7x7", metric: "ht", source: TWSEARCH, at_distance: &[
        1, 54, 2349, 100668, 4300416, 183378742, 7814856173,
    ] },
    Whole { puzzle: "7x7x7", metric: "qt", source: TWSEARCH, at_distance: &[
        1, 36, 1062, 30900, 896805, 25995032, 753067320, 21809244456,
    ] },
    Whole { puzzle: "7x7x7 by slices", metric: "ht", source: TWSEARCH, at_distance: &[
        1, 54, 2349, 100764, 4323564, 185451102, 7952634423,
    ] },
    Whole { puzzle: "7x7x7 by slices", metric: "qt", source: TWSEARCH, at_distance: &[
        1, 36, 1062, 30900, 899109, 26162712, 761292420, 22152185256,
    ] },
    Whole { puzzle: "9x9x9", metric: "ht", source: TWSEARCH, at_distance: &[
        1, 72, 4212, 242784, 13950471, 800297634, 45884966437,
    ] },
    Whole { puzzle: "9x9x9", metric: "qt", source: TWSEARCH, at_distance: &[
        1, 48, 1896, 73872, 2869524, 111307632, 4315108566,
    ] },
    Whole { puzzle: "lrx:8", metric: "qt", source: CAYLEYPY, at_distance: &[
        1, 3, 6, 12, 23, 44, 80, 142, 247, 411, 662, 1019, 1481, 2059, 2745, 3465, 4126, 4633, 4913,
        4777, 4163, 3079, 1612, 488, 94, 25, 6, 3, 1,
    ] },
    Whole { puzzle: "lrx:14", metric: "qt", source: CAYLEYPY, at_distance: &[
        1, 3, 6, 12, 24, 48, 91, 171, 321, 589, 1075, 1950, 3491, 6210, 10986, 19263, 33514, 57769,
        98159, 163941, 269338, 435449, 691859, 1080005, 1659436, 2512942, 3746333, 5498978, 7963527,
        11386406, 16058844, 22353988, 30759714, 41839872, 56238352, 74757850, 98340264, 127996579,
        164875626, 210268514, 265518647, 332061277, 411414715, 504958674, 614075484, 740272276,
        884534812, 1047413235, 1229737728, 1431700846, 1652211880, 1890258403, 2144499030,
        2411711632, 2688028475, 2969737924, 3251282972, 3525714941, 3786625399, 4026316754,
        4235611752, 4406074739, 4529134791, 4595116230, 4595217203, 4521988761, 4367186737,
        4123660173, 3785800928, 3347488055, 2805032872, 2167875057, 1486173810, 866316389,
        416461908, 164327289, 54789051, 16347103, 4650644, 1305284, 367812, 107719, 34044, 11050,
        3538, 1133, 379, 110, 25, 6, 3, 1,
    ] },
    Whole { puzzle: "lx:8", metric: "qt", source: CAYLEYPY, at_distance: &[
        1, 2, 3, 5, 8, 13, 21, 34, 54, 86, 133, 195, 275, 379, 514, 685, 901, 1170, 1492, 1850,
        2217, 2586, 2947, 3276, 3534, 3649, 3589, 3343, 2865, 2167, 1358, 688, 239, 31, 9, 1,
    ] },
    Whole { puzzle: "lx:13", metric: "qt", source: CAYLEYPY, at_distance: &[
        1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 609, 984, 1581, 2497, 3833, 5688, 8184,
        11499, 15887, 21692, 29371, 39526, 52947, 70677, 94085, 124970, 165710, 219429, 290144,
        382797, 503135, 657420, 852050, 1093327, 1387676, 1742419, 2166842, 2673090, 3276739,
        3997082, 4857331, 5885016, 7112651, 8578509, 10326940, 12407745, 14874185, 17779536,
        21172696, 25094320, 29575807, 34642464, 40319707, 46639061, 53640294, 61369640, 69878033,
        79219867, 89447804, 100600466, 112682761, 125643257, 139356902, 153621347, 168183931,
        182805270, 197318307, 211626905, 225632289, 239128497, 251743421, 262963606, 272214735,
        278948531, 282666343, 282864640, 278983775, 270498694, 257103859, 238871747, 216404000,
        190913761, 163857592, 136340523, 109059287, 82851613, 58971633, 38727380, 23027854,
        12117906, 5505115, 2116872, 690533, 197328, 50286, 11727, 2772, 654, 158, 40, 2,
    ] },
    Whole { puzzle: "burnt-pancake:5", metric: "qt", source: CAYLEYPY, at_distance: &[
        1, 5, 20, 80, 280, 680, 1214, 1127, 389, 40, 4,
    ] },
    Whole { puzzle: "topspin:8", metric: "qt", source: CAYLEYPY, at_distance: &[
        1, 3, 6, 12, 23, 44, 85, 148, 244, 389, 621, 996, 1584, 2484, 3764, 5452, 6968, 7138, 6292,
        3036, 848, 166, 16,
    ] },
    Whole { puzzle: "reversals:7", metric: "qt", source: CAYLEYPY, at_distance: &[
        1, 21, 266, 1563, 2539, 648, 2,
    ] },
    Whole { puzzle: "star:7", metric: "qt", source: CAYLEYPY, at_distance: &[
        1, 6, 30, 135, 460, 1110, 1689, 1254, 340, 15,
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
