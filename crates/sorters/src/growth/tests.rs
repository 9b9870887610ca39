//! Laws are found where they hold, and nowhere else.

use super::*;

fn law(values: impl IntoIterator<Item = u64>) -> Option<Growth> {
    Growth::of_exact(&(1..).zip(values).collect::<Vec<_>>())
}

fn polynomial(values: impl IntoIterator<Item = u64>) -> Option<(String, RangeInclusive<Card>)> {
    match law(values)? {
        ref growth @ Growth::Polynomial { ref seen, .. } => {
            Some((growth.to_string(), seen.clone()))
        }
        _ => None,
    }
}

#[test]
fn infelds_worst_case_is_quadratic_from_two_cards() {
    assert_eq!(polynomial([2, 6, 19, 38, 63, 94, 131]), Some(("3n² − 2n − 2".into(), 2..=7)));
}

#[test]
fn fractions_stay_exact() {
    let found = polynomial([0, 5, 19, 46, 90, 155, 245]);
    assert_eq!(found, Some(("(2/3)n³ + (1/2)n² − (7/6)n".into(), 1..=7)));
}

#[test]
fn each_parity_may_have_its_own_polynomial() {
    let law = "(1/4)n² for even n and (1/4)n² − 1/4 for odd n";
    assert_eq!(polynomial((1..=8).map(|n| n * n / 4)), Some((law.into(), 1..=8)));
}

#[test]
fn a_polynomial_needs_two_sizes_beyond_those_that_fit_it() {
    assert_eq!(polynomial([1, 4, 9, 16]), None);
    assert_eq!(polynomial([1, 4, 9, 16, 25]), Some(("n²".into(), 1..=5)));
    assert_eq!(polynomial([0, 0, 0]), Some(("0".into(), 1..=3)));
}

#[test]
fn a_polynomial_that_would_turn_negative_is_no_law() {
    assert_eq!(polynomial([17, 34, 61, 103, 162, 237]), None);
    assert_eq!(polynomial((1..=10).map(|n| 100 * n * n - n * n * n)), None);
}

#[test]
fn a_doubling_is_found_under_a_line() {
    let worst: Vec<_> = (3..).zip([20, 44, 92, 189, 382, 767, 1536]).collect();
    let found = Growth::of_exact(&worst).unwrap();
    assert_eq!((found.to_string(), found.seen()), ("3·2ⁿ + n − 9".into(), 5..=9));
    assert_eq!(law((1..=8).map(|n| 3_u64.pow(n) / 2)).unwrap().to_string(), "(1/2)·3ⁿ − 1/2");
    assert_eq!(law((1..=40).map(|n| 1 << n)).unwrap().to_string(), "2ⁿ");
}

#[test]
fn a_linear_recurrence_needs_two_sizes_beyond_those_that_fit_it() {
    let fibonacci = [1, 2, 3, 5, 8, 13];
    assert_eq!(law(fibonacci).unwrap().to_string(), "a(n) = a(n−1) + a(n−2)");
    assert!(!law(fibonacci[..5].to_vec()).is_some_and(|law| law.is_exact()));
    let by_thirds = law((1..=20).map(|n| 5 * n + n / 3)).unwrap();
    assert_eq!(by_thirds.to_string(), "a(n) = a(n−1) + a(n−3) − a(n−4)");
}

#[test]
fn a_recurrence_that_would_turn_negative_is_no_law() {
    let overtaken = (1..=12).map(|n| 1000 * 2_u64.pow(n) - 3_u64.pow(n));
    assert!(!law(overtaken).is_some_and(|law| law.is_exact()));
}

#[test]
fn rough_values_that_multiply_are_not_called_a_power() {
    let means: Vec<_> = (3..).zip([11.26, 23.79, 44.53, 79.20, 138.21, 240.36, 420.0]).collect();
    assert_eq!(Growth::of_estimates(&means).unwrap().to_string(), "1.74ⁿ");
    assert_eq!(Growth::of_estimates(&[(4, 44.0), (5, 92.0), (6, 189.0)]), None);
}

#[test]
fn a_coincidence_at_the_end_is_no_law() {
    assert_eq!(polynomial([1, 2, 4, 8, 16, 32, 48]), None);
    assert_eq!(polynomial((1..=40).map(|n| 1 << n)), None);
}

#[test]
fn other_sequences_get_the_exponent_of_their_larger_half() {
    let growth = law((1..=40).map(|n| (1e3 * f64::from(n).powf(2.5)) as u64)).unwrap();
    assert_eq!(growth.to_string(), "n^2.50");
    assert!(matches!(growth, Growth::Power { seen, .. } if seen == (21..=40)));
    assert_eq!(law([0, 3, 7]), None);
}

#[test]
fn each_kind_of_formula_foretells_later_values() {
    let fibonacci = |n: u64| (0..n).fold((1, 1), |(this, next), _| (next, this + next)).0;
    let sequences: [&dyn Fn(u64) -> u64; 4] =
        [&|n| 3 * n * n + 1, &|n| n * n / 2, &|n| (3 << n) + n * n, &fibonacci];
    for sequence in sequences {
        let values: Vec<_> = (1..=10).map(|cards: Card| (cards, sequence(cards.into()))).collect();
        let law = Growth::of_exact(&values).unwrap();
        assert_eq!(law.foretell(&values, 11), Some(sequence(11)), "{law}");
        assert_eq!(law.foretell(&values, 20), Some(sequence(20)), "{law}");
    }
}
