//! Scrambles that can be read, but that may have been meant otherwise.

/// A warning, if `scramble` is such a one for a cube with so many `layers`.
pub(super) fn warning(scramble: &str, layers: usize) -> Option<String> {
    repetition(scramble).or_else(|| other_facelets(scramble, layers))
}

/// Cubers write `(R U)x6` for six times, and x is a rotation too.
fn repetition(scramble: &str) -> Option<String> {
    let after_bracket = scramble.split([')', ']']).skip(1);
    let mut amounts = after_bracket
        .filter_map(|rest| rest.strip_prefix('x')?.split(|c: char| !c.is_ascii_digit()).next());
    amounts.find(|amount| !amount.is_empty()).map(|amount| {
        format!("`x{amount}` is read as a rotation; to repeat a bracket, write (R U){amount}")
    })
}

/// The stickers of a cube that is not read from stickers, or of another than the one to be solved.
fn other_facelets(scramble: &str, layers: usize) -> Option<String> {
    let words = || scramble.split([' ', ',']);
    let letters: String = words().collect();
    let meant = (letters.len() / 6).isqrt();
    let has_every_colour = letters.len() == 6 * meant * meant
        && "URFDLB".chars().all(|face| letters.matches(face).count() == meant * meant);
    let look_like_facelets = meant >= 2 && has_every_colour && words().all(|word| word.len() != 1);
    let are_read_as_facelets = meant == layers && layers <= 3;
    (look_like_facelets && !are_read_as_facelets).then(|| {
        format!(
            "these letters are read as moves, though they look like the facelets of a \
             {meant}x{meant}x{meant}; only a 2x2x2 or a 3x3x3 is read from its own facelets"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rotation_just_after_a_bracket_is_doubted() {
        assert!(warning("F (R U R' U')x6 F'", 3).unwrap().contains("write (R U)6"));
        assert!(warning("[R, U]x2", 4).is_some());
        for plain in ["(R U)6", "(R U) x2", "(R U)x R", "x2 (R U)"] {
            assert_eq!(warning(plain, 3), None, "{plain}");
        }
    }

    #[test]
    fn facelets_that_are_read_as_moves_are_doubted() {
        let solved = |layers: usize| {
            String::from_iter("URFDLB".chars().flat_map(|face| vec![face; layers * layers]))
        };
        for (meant, layers, is_doubted) in
            [(3, 2, true), (2, 3, true), (4, 4, true), (3, 3, false), (2, 2, false)]
        {
            assert_eq!(
                warning(&solved(meant), layers).is_some(),
                is_doubted,
                "{meant} on {layers}"
            );
        }
        assert_eq!(warning(&"U R F D L B ".repeat(4), 3), None);
    }
}
