//! Wording numbers that may have hundreds of digits.

use num_bigint::BigUint;

use crate::base::text::{commas, counted};

/// Numbers up to this many binary digits, about 30 decimal ones, are written in full.
const WRITTEN_BITS: u64 = 100;

pub fn number(value: &BigUint) -> String {
    let bits = value.bits();
    if bits <= WRITTEN_BITS {
        return commas(value);
    }
    match value.count_ones() {
        1 => format!("2^{}", bits - 1),
        ones if ones == bits => format!("2^{bits} - 1"),
        _ => format!("about {}", scientific(value)),
    }
}

/// A number as one term of a sum.
pub fn term(value: &BigUint) -> String {
    let written = number(value);
    if written.contains(' ') { format!("({written})") } else { written }
}

/// Such as "1.07 x 10^301", for a number of at least three digits.
pub fn scientific(value: &BigUint) -> String {
    let digits = value.to_string();
    format!("{}.{} x 10^{}", &digits[..1], &digits[1..3], digits.len() - 1)
}

pub fn moves(count: &BigUint) -> String {
    amount(count, "move")
}

pub fn steps(count: &BigUint) -> String {
    amount(count, "step")
}

pub fn amount(count: &BigUint, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if *count == BigUint::from(1u8) { "" } else { "s" })
}

/// A length of time, in the largest unit that suits it.
pub fn duration(seconds: &BigUint) -> String {
    const YEAR: u128 = 31_557_600;
    const UNITS: [(u128, &str); 7] = [
        (YEAR * 1_000_000_000_000, "trillion years"),
        (YEAR * 1_000_000_000, "billion years"),
        (YEAR * 1_000_000, "million years"),
        (YEAR, "years"),
        (86_400, "days"),
        (3_600, "hours"),
        (60, "minutes"),
    ];
    if *seconds > BigUint::from(UNITS[0].0 * 1_000) {
        return format!("about {} years", scientific(&(seconds / YEAR)));
    }
    match UNITS.iter().find(|(length, _)| *seconds >= BigUint::from(length * 2)) {
        Some((length, unit)) => format!("about {} {unit}", commas((seconds + length / 2) / length)),
        None => counted(seconds, "second"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hanoi::tower_moves;

    #[test]
    fn huge_numbers_are_shortened() {
        assert_eq!(number(&tower_moves(64)), "18,446,744,073,709,551,615");
        assert_eq!(number(&tower_moves(1000)), "2^1000 - 1");
        assert_eq!(number(&(tower_moves(1000) - 5u8)), "about 1.07 x 10^301");
    }

    #[test]
    fn time_is_given_in_a_fitting_unit() {
        let times = [1, 3, 10, 20, 64].map(|disks| duration(&tower_moves(disks)));
        assert_eq!(
            times,
            ["1 second", "7 seconds", "about 17 minutes", "about 12 days", "about 585 billion years"]
        );
    }
}
