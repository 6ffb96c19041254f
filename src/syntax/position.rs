//! Positions: `12 0 -`, `12/0/-` and `0-9,11 10 -`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::multi::{many1_count, separated_list1};
use nom::sequence::{delimited, preceded};

use super::failure::{Parsed, spaces};
use crate::base::text::counted;
use crate::base::{Kind, Result, limits};
use crate::hanoi::{Peg, Position};

/// Digits as written, and the end of the range that they start.
type DiskRange<'a> = (&'a str, Option<&'a str>);

fn dash(input: &str) -> Parsed<'_, char> {
    one_of("-–—−").parse(input)
}

fn peg(input: &str) -> Parsed<'_, Vec<DiskRange<'_>>> {
    let item = (digit1, opt(preceded(dash, digit1)));
    alt((separated_list1((char(','), spaces), item), dash.map(|_| Vec::new()))).parse(input)
}

fn gap(input: &str) -> Parsed<'_, ()> {
    let slash = delimited(spaces, char('/'), spaces).map(drop);
    alt((slash, many1_count(satisfy(char::is_whitespace)).map(drop))).parse(input)
}

fn shape(text: &str) -> Option<[Vec<DiskRange<'_>>; 3]> {
    let (_, (first, (), second, (), third)) =
        all_consuming((peg, gap, peg, gap, peg)).parse(text.trim()).ok()?;
    Some([first, second, third])
}

/// `None` if the text does not even have the shape of a position.
pub fn parse(text: &str) -> Option<Result<Position>> {
    shape(text).map(|pegs| read(&pegs))
}

fn read(pegs: &[Vec<DiskRange>; 3]) -> Result<Position> {
    let whole_numbers = pegs.iter().any(|items| items.len() > 1 || items.iter().any(|item| item.1.is_some()));
    let mut places: Vec<Option<Peg>> = Vec::new();
    for (peg, items) in Peg::ALL.into_iter().zip(pegs) {
        let mut above = None;
        for &item in items {
            for disk in disks(item, whole_numbers)? {
                places.resize(places.len().max(disk + 1), None);
                if places[disk].replace(peg).is_some() {
                    return Err(Kind::Syntax
                        .error(format!("This position has disk {disk} twice."))
                        .hint(FORMS));
                }
                if let Some(larger) = above.replace(disk).filter(|&above| above > disk) {
                    return Err(upside_down(larger, disk));
                }
            }
        }
    }
    match places.iter().position(Option::is_none) {
        Some(missing) => Err(Kind::Syntax
            .error(format!(
                "Disk {missing} is missing: a position with {} has each of disks 0 to {} once.",
                counted(places.len(), "disk"),
                places.len() - 1
            ))
            .hint(FORMS)),
        None => Ok(Position::new(places.into_iter().flatten().collect())),
    }
}

pub const FORMS: &str =
    "A position lists each peg from the top, as in `12 0 -`, or `0-9,11 10 -` past 10 disks.";

fn upside_down(larger: usize, smaller: usize) -> crate::base::Error {
    Kind::Syntax
        .error(format!("This position has disk {larger} on top of the smaller disk {smaller}."))
        .hint(FORMS)
}

fn disks((first, last): DiskRange, whole_numbers: bool) -> Result<Vec<usize>> {
    if !whole_numbers {
        return Ok(first.bytes().map(|digit| usize::from(digit - b'0')).collect());
    }
    let disk = |digits: &str| {
        digits
            .parse()
            .ok()
            .filter(|&disk: &usize| disk < limits::DISKS.max)
            .ok_or_else(|| limits::DISKS.exceeded())
    };
    let (first, last) = (disk(first)?, disk(last.unwrap_or(first))?);
    if first > last { Err(upside_down(first, last)) } else { Ok((first..=last).collect()) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::hanoi::testing::{seeded, two_positions};

    fn reprint(text: &str) -> String {
        parse(text).unwrap().map_or_else(|error| error.message, |position| position.to_string())
    }

    #[test]
    fn both_forms_are_read() {
        assert_eq!(reprint("12/0/-"), "12 0 -");
        assert_eq!(reprint("1,2 0 –"), "12 0 -");
        assert_eq!(reprint("0-9 - -"), "0123456789 - -");
        assert_eq!(reprint("0,1,2,3,4,5,6,7,8,9,12 10,11 -"), "0-9,12 10,11 -");
        assert_eq!(reprint("- - -"), "- - -");
        assert!(parse("2^3 - 1").is_none());
    }

    #[test]
    fn each_fault_is_named() {
        assert!(reprint("10 - -").contains("disk 1 on top of the smaller disk 0"));
        assert!(reprint("01 1 -").contains("disk 1 twice"));
        assert!(reprint("02 - -").contains("Disk 1 is missing"));
        assert!(reprint("0-1000 - -").contains("limit of 1,000 disks"));
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn what_prints_parses_back((position, _) in two_positions(30)) {
            prop_assert_eq!(parse(&position.to_string()), Some(Ok(position)));
        }

        #[test]
        fn whatever_parses_prints_as_itself(text in "[0-3,/ -]{0,12}") {
            if let Some(Ok(position)) = parse(&text) {
                prop_assert_eq!(parse(&position.to_string()), Some(Ok(position)));
            }
        }
    }
}
