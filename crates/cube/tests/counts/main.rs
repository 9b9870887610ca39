//! Holds every method to published tables, to the others, and to a plain search on stickers.

mod stickers;

use cardinal_core::{Runner, Settings};
use cardinal_cube::Metric::{Half, Quarter};
use cardinal_cube::{Count, Method, Metric, NCube, Play, Positions, Turn};

fn play(metric: Metric, moves: Option<&str>, omit: &[&str]) -> Play {
    let mut play = Play::new(metric);
    play.moves = moves.map(String::from);
    play.omit = omit.iter().map(ToString::to_string).collect();
    play
}

fn count(cube: NCube, play: &Play, depth: Option<usize>, method: Option<Method>) -> Positions {
    let mut count = Count::new(cube.puzzle(play).unwrap(), depth);
    count.method = method;
    count.run(&mut Runner::new(Settings::default())).unwrap()
}

#[test]
fn every_size_agrees_with_the_search_on_stickers() {
    for (size, depth) in [(2, 6), (3, 4), (4, 3), (5, 3), (6, 2), (9, 2)] {
        for (metric, quarters) in [(Half, &[1, 2, 3][..]), (Quarter, &[1, 3])] {
            for (turn, method) in [(Turn::Slab, None), (Turn::Slice, Some(Method::Sorted))] {
                let mut cube = NCube::new(size);
                cube.turn = turn;
                let plain =
                    stickers::at_distance(size as i32, turn == Turn::Slice, quarters, depth);
                let found = count(cube, &Play::new(metric), Some(depth), method);
                assert_eq!(found.at_distance, plain, "{size} {metric} {turn}");
            }
        }
    }
}

#[test]
fn products_equal_layers_on_move_sets_with_less_symmetry() {
    for (moves, metric, depth) in [
        ("U,R", Half, 10),
        ("<U, R’, F>", Quarter, 7),
        ("U D R2 L2 F2 B2", Half, 6),
        ("U2,D2,R2,L2,F2,B2", Half, 9),
        ("U,D,R,F2", Half, 6),
    ] {
        let [products, sorted] = [Method::Products, Method::Sorted].map(|method| {
            count(NCube::new(3), &play(metric, Some(moves), &[]), Some(depth), Some(method))
        });
        assert_eq!(products.at_distance, sorted.at_distance, "{moves}");
    }
}

#[test]
fn ten_quarter_turns_reach_what_cube20_publishes() {
    let found = count(NCube::new(3), &Play::new(Quarter), Some(10), None);
    assert_eq!(found.at_distance[7..], [8_221_632, 76_843_595, 717_789_576, 6_701_836_858]);
}

#[test]
fn whole_groups_end_where_they_are_published_to() {
    let squares = Some("U2,D2,R2,L2,F2,B2");
    for (size, play, order, diameter, farthest) in [
        (2, Play::new(Quarter), 3_674_160, 14, 276),
        (2, Play::new(Half), 3_674_160, 11, 2644),
        (3, play(Half, None, &["edges"]), 88_179_840, 11, 64_736),
        (3, play(Half, Some("U,R"), &[]), 73_483_200, 20, 54),
        (3, play(Half, squares, &[]), 663_552, 15, 144),
        (3, play(Quarter, squares, &[]), 663_552, 30, 144),
    ] {
        let found = count(NCube::new(size), &play, None, None);
        assert_eq!(
            (found.method, found.whole, found.order),
            (Some(Method::Grid), true, Some(order))
        );
        assert_eq!(found.at_distance[diameter..], [farthest]);
    }
}

#[test]
fn a_long_permutation_is_searched_whole_in_two_parts() {
    let mut unoriented = play(Half, None, &["corners"]);
    unoriented.omit_orientations = vec!["edges".into()];
    let edges = count(NCube::new(3), &unoriented, None, None);
    assert_eq!(edges.at_distance[8..], [310_957_078, 94_443_600, 4132]);
    assert!(edges.group.unwrap().order > 1);
}

#[test]
fn edges_the_supergroup_and_the_4x4x4_have_their_known_counts() {
    let edges = count(NCube::new(3), &play(Quarter, None, &["corners"]), Some(5), None);
    assert_eq!(edges.at_distance, [1, 12, 114, 1068, 9819, 89_392]);
    let mut marked = NCube::new(3);
    marked.supergroup = true;
    assert_eq!(count(marked, &Play::new(Half), Some(5), None).at_distance[4..], [43_239, 575_256]);
    assert_eq!(
        count(NCube::new(4), &Play::new(Half), Some(4), None).at_distance[3..],
        [27_186, 738_096]
    );
}
