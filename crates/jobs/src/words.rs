//! Numbers and lists inside sentences.

use std::fmt::Display;

use cardinal_report::abbreviated;

/// In seconds.
pub(crate) const YEAR: f64 = 365.25 * 86_400.0;

/// Such as `1 move` or `1,024 moves`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = abbreviated(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Such as `1, 0 and 2`.
pub(crate) fn listed(items: &[impl Display]) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match &items[..] {
        [before @ .., last] if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => items.concat(),
    }
}

/// A length of time in the unit that suits it, from `0.04 s` to `3.1e12 years`.
pub(crate) fn spell_seconds(seconds: f64) -> String {
    match seconds {
        ..10.0 => format!("{seconds:.2} s"),
        ..120.0 => format!("{seconds:.0} s"),
        ..7_200.0 => format!("{:.1} minutes", seconds / 60.0),
        ..172_800.0 => format!("{:.1} hours", seconds / 3_600.0),
        ..YEAR => format!("{:.1} days", seconds / 86_400.0),
        _ if seconds < 1e4 * YEAR => format!("{:.1} years", seconds / YEAR),
        _ => format!("{:.1e} years", seconds / YEAR),
    }
}

/// Such as `1`, `n` or `n³`.
pub(crate) fn power_of_n(degree: u32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raised = |digit: u8| RAISED[usize::from(digit - b'0')];
    match degree {
        0 => "1".into(),
        1 => "n".into(),
        _ => std::iter::once('n').chain(degree.to_string().bytes().map(raised)).collect(),
    }
}
