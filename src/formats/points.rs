//! What a task is worth, and what a student has earned.

use std::fmt;
use std::iter::Sum;

use crate::base::limits;

/// In hundredths, so that every sum is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    pub const NONE: Points = Points(0);
    pub const ONE: Points = Points(100);

    /// Such as `2`, `0.5` or `.25`, or `1,5` as most of the world's spreadsheets write it. Further decimals are
    /// refused unless they are zeros, since `1,000` may be a thousand.
    pub fn parse(text: &str) -> Option<Points> {
        let (whole, decimals) = text.trim().split_once(['.', ',', '٫']).unwrap_or((text.trim(), ""));
        let is_grouped = decimals.len() == 3 && !whole.trim_start_matches('0').is_empty();
        let digits = format!("{whole}{:0<2}", decimals.trim_end_matches('0'));
        let is_number =
            whole.len() + decimals.len() > 0 && digits.bytes().all(|digit| digit.is_ascii_digit());
        let hundredths: u64 = digits.parse().ok()?;
        limits::POINTS.check(hundredths.div_ceil(100)).ok()?;
        (is_number && !is_grouped && digits.len() == whole.len() + 2).then_some(Points(hundredths))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(all: I) -> Points {
        Points(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}.{:02}", self.0 / 100, self.0 % 100);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_read_as_any_spreadsheet_writes_them_or_not_at_all() {
        let read = |text| Points::parse(text).map(|points| points.to_string());
        for (text, expected) in [
            ("10", "10"),
            (" 1,5 ", "1.5"),
            (".25", "0.25"),
            ("2.50", "2.5"),
            ("0", "0"),
            ("3.", "3"),
            ("0.500", "0.5"),
        ] {
            assert_eq!(read(text).as_deref(), Some(expected), "{text}");
        }
        for text in ["", ".", "-1", "+1", "1/2", "1,000", "0.333", "1.2.3", "1e2", "50%", "01-May", "1001"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
