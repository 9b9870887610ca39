//! Reads move names as cubers type them: `U,R`, `<U, R>`, `U R2 F’`.
//!
//! This module knows only the spelling. What a name means is up to each puzzle.

/// Word processors and phones turn an apostrophe into any of these.
const PRIMES: [char; 7] = ['\'', '’', '‘', '′', '´', '`', 'ʼ'];

/// The words of a list of moves.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;<>⟨⟩{}".contains(c))
        .filter(|word| !word.is_empty())
}

/// Whether `c` marks an inverse.
pub(crate) fn is_prime(c: char) -> bool {
    PRIMES.contains(&c)
}

/// The power that a suffix stands for: 1 for none, 2 for `2`, -1 for `'`, -2 for `2'`.
pub(crate) fn power(suffix: &str) -> Option<i32> {
    let (digits, sign) = suffix.strip_suffix(is_prime).map_or((suffix, 1), |digits| (digits, -1));
    match digits {
        "" => Some(sign),
        "²" => Some(2 * sign),
        _ if digits.bytes().all(|c| c.is_ascii_digit()) => {
            digits.parse::<i32>().ok().map(|amount| amount * sign)
        }
        _ => None,
    }
}

/// The usual suffix for a `power` of a move of the given `order`: the shorter way round.
pub(crate) fn suffix(power: usize, order: usize) -> String {
    match (power, order - power) {
        (1, _) => String::new(),
        (_, 1) => "'".to_owned(),
        (forth, back) if forth <= back => forth.to_string(),
        (_, back) => format!("{back}'"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_split_at_commas_spaces_and_angle_brackets() {
        let found: Vec<_> = words("<U, R’>  F2").collect();
        assert_eq!(found, ["U", "R’", "F2"]);
    }

    #[test]
    fn a_suffix_is_an_amount_and_then_a_prime() {
        let powers = ["", "2", "'", "’", "2'", "'2", "-1", "99999999999"].map(power);
        assert_eq!(powers, [Some(1), Some(2), Some(-1), Some(-1), Some(-2), None, None, None]);
    }

    #[test]
    fn powers_are_written_the_shorter_way_round() {
        assert_eq!([1, 2, 3, 4].map(|power| suffix(power, 5)), ["", "2", "2'", "'"]);
        assert_eq!([1, 2, 3].map(|power| suffix(power, 4)), ["", "2", "'"]);
    }
}
