//! Numbers as people read them. Both forms work on digits, so no size is too large.

use std::fmt::Display;

/// Puts commas between the thousands. A sign, a fraction and a unit stay as they are.
///
/// ```
/// assert_eq!(cardinal_report::grouped(14_287_056_546_u64), "14,287,056,546");
/// assert_eq!(cardinal_report::grouped("-1234.5678 s"), "-1,234.5678 s");
/// ```
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let start = text.find(|c: char| c.is_ascii_digit() || c == '.').unwrap_or(text.len());
    let digits = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    for from_end in (3..digits).step_by(3) {
        text.insert(start + digits - from_end, ',');
    }
    text
}

/// A whole number to three figures, once it has more than fifteen digits; else [`grouped`].
///
/// ```
/// assert_eq!(cardinal_report::abbreviated(1_641_562_064_176_545_792_u64), "1.64×10¹⁸");
/// assert_eq!(cardinal_report::abbreviated(9_996_000_000_000_000_u64), "1.00×10¹⁶");
/// assert_eq!(cardinal_report::abbreviated(3_674_160), "3,674,160");
/// ```
pub fn abbreviated(number: impl Display) -> String {
    let digits = number.to_string();
    if digits.len() <= 15 || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return grouped(digits);
    }
    let leading = digits.bytes().take(4).fold(0, |sum, digit| 10 * sum + u32::from(digit - b'0'));
    let (figures, exponent) = match (leading + 5) / 10 {
        1000 => (100, digits.len()),
        figures => (figures, digits.len() - 1),
    };
    format!("{}.{:02}×10{}", figures / 100, figures % 100, superscript(exponent))
}

/// An exponent in raised digits.
pub(crate) fn superscript(exponent: impl Display) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize]);
    exponent.to_string().chars().map(raise).collect()
}
