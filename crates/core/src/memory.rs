//! Amounts of memory in messages, rounded so that they stay true.

use bytesize::ByteSize;

/// A need of memory, such as `40.5 MiB`. It is rounded up, so that it suffices as a budget.
pub fn spell_need(bytes: u64) -> String {
    spell(bytes, u128::div_ceil)
}

/// A budget, rounded down, so that one which falls short never looks equal to the need.
pub(crate) fn spell_budget(bytes: u64) -> String {
    spell(bytes, |dividend, divisor| dividend / divisor)
}

/// In tenths of the largest binary unit that `bytes` holds.
fn spell(bytes: u64, divide: fn(u128, u128) -> u128) -> String {
    let unit = 1024_u128.pow(bytes.max(1).ilog(1024));
    let tenths = divide(10 * u128::from(bytes), unit);
    ByteSize((tenths * unit).div_ceil(10).try_into().unwrap_or(u64::MAX)).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_need_that_is_read_back_suffices_and_differs_from_a_smaller_budget() {
        let sizes = (0..50).flat_map(|power| [1, 3, 7, 41, 1023].map(|odd: u64| odd << power));
        for need in sizes.flat_map(|size| [size, size + 1, size + size / 97]) {
            let read_back = spell_need(need).parse::<ByteSize>().unwrap().0;
            assert!((need..=need + need / 10).contains(&read_back), "{need}: {read_back}");
            assert_ne!(spell_need(need), spell_budget(need - 1));
        }
        assert_eq!(spell_need(42_362_471), "40.5 MiB");
    }
}
