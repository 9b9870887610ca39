//! Holds the counting bounds to Hoey's post and to published counts.

use super::*;
use crate::Metric::{Half, Quarter};
use crate::Turn::{Slab, Slice};

fn counting(size: usize, metric: Metric, turn: Turn) -> Counting {
    Counting::new(size, metric, turn).unwrap()
}

#[test]
fn cubes_have_their_published_numbers_of_positions() {
    let count = |size, supergroup| positions::positions(size, supergroup).to_string();
    assert_eq!(count(2, false), "3674160");
    assert_eq!(count(3, false), "43252003274489856000");
    assert_eq!(count(4, false), "7401196841564901869874093974498574336000000000");
    assert_eq!(
        count(5, false),
        "282870942277741856536180333107150328293127731985672134721536000000000000000"
    );
    assert_eq!(count(3, true), "88580102706155225088000");
    assert_eq!(count(4, true), "707195371192426622240452051915172831683411968000000000");
}

#[test]
fn slabs_in_quarter_turns_give_hoeys_bounds_up_to_ten_layers() {
    let bounds = (3..=10).map(|size| counting(size, Quarter, Slab).bound(false).some_need);
    assert_eq!(bounds.collect::<Vec<_>>(), [21, 37, 59, 81, 111, 138, 175, 208]);
}

#[test]
fn slices_and_the_supergroup_give_hoeys_bounds() {
    assert_eq!(counting(4, Quarter, Slice).bound(false).some_need, 41);
    assert_eq!(counting(3, Quarter, Slab).bound(true).some_need, 25);
}

#[test]
fn half_of_the_positions_need_18_half_turns() {
    let bound = counting(3, Half, Slab).bound(false);
    assert_eq!((bound.some_need, bound.half_need, bound.nine_tenths_need), (18, 18, 17));
    assert!((bound.shares[17] - 0.4618).abs() < 1e-4);
}

#[test]
fn nine_tenths_of_the_positions_need_20_quarter_turns() {
    let bound = counting(3, Quarter, Slab).bound(false);
    assert_eq!(bound.nine_tenths_need, 20);
    assert!((bound.shares[19] - 0.0982).abs() < 1e-4);
}

#[test]
fn sequences_are_as_many_as_positions_until_two_first_coincide() {
    let begins = |size, metric, counts: &[u32]| {
        let sequences = counting(size, metric, Slab).sequences().take(counts.len());
        sequences.eq(counts.iter().map(|&count| BigUint::from(count)))
    };
    assert!(begins(2, Half, &[1, 9, 54]));
    assert!(begins(3, Half, &[1, 18, 243, 3240]));
    assert!(begins(3, Quarter, &[1, 12, 114, 1068, 10011]));
    assert!(begins(4, Half, &[1, 36, 999]));
    assert!(begins(4, Quarter, &[1, 24, 450, 8328]));
}

#[test]
fn shares_rise_to_one_even_where_counts_overflow_a_float() {
    let shares = counting(20, Half, Slab).bound(false).shares;
    assert!(shares.is_sorted() && shares[0] > 0.0);
    assert!((1e-3..1.0).contains(shares.last().unwrap()));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for size in [0, 1, LARGEST_CUBE + 1] {
        assert_eq!(Counting::new(size, Half, Slab), Err(UnsupportedSize(size)));
    }
}
