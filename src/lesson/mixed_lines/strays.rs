//! Choosing the lines that do not belong.

use super::code_line::{CodeLine, code_lines, reads_the_same};
use super::slips::KINDS_OF_SLIP;
use crate::base::random::Random;
use crate::syntax::parts::{Part, parts};
use crate::syntax::python::{is_in_brackets, tokens};

const MOST_STRAYS: usize = 2;
/// A solution of no more lines than this is given only one that is made up.
const SHORT_SOLUTION: usize = 5;

/// One or two lines that the `solution` lacks. Real mistakes from `wrong_programs`, such as a starter that is to be
/// mended, come before any that are made up.
pub fn stray_lines(solution: &[Part], wrong_programs: &[&str], random: &mut Random) -> Vec<String> {
    let right = Vec::from_iter(solution.iter().flat_map(|part| code_lines(part.text)));
    let is_new = |text: &str, strays: &[String]| {
        !right.iter().map(|line| &line.text).chain(strays).any(|known| reads_the_same(known, text))
    };
    let mut strays = Vec::new();
    for mistake in wrong_programs.iter().flat_map(|program| mistakes_in(program, solution, &right)) {
        if strays.len() < MOST_STRAYS && is_new(&mistake, &strays) {
            strays.push(mistake);
        }
    }

    let wanted = if right.len() <= SHORT_SOLUTION { 1 } else { MOST_STRAYS };
    let mut unspoilt = Vec::from_iter(0..right.len());
    random.shuffle(&mut unspoilt);
    for slips_of in KINDS_OF_SLIP {
        unspoilt.retain(|&index| {
            let mut slips = slips_of(&right, index);
            random.shuffle(&mut slips);
            let slip = slips.into_iter().find(|slip| strays.len() < wanted && is_new(slip, &strays));
            let is_unspoilt = slip.is_none();
            strays.extend(slip);
            is_unspoilt
        });
    }
    strays
}

/// The lines in which a wrong program differs from the solution. If there are many, it goes about the task in another
/// way, and nothing tells which of them are wrong.
fn mistakes_in(program: &str, solution: &[Part], right: &[CodeLine]) -> Vec<String> {
    let shared = parts(program).into_iter().filter(|part| solution.iter().any(|own| own.key == part.key));
    let mut lines = Vec::from_iter(shared.flat_map(|part| code_lines(part.text)).map(|line| line.text));
    lines.retain(|text| !has_gap(text) && !right.iter().any(|line| reads_the_same(&line.text, text)));
    let has_other_parameters = lines.iter().any(|text| text.starts_with("def "));
    if lines.len() > MOST_STRAYS || has_other_parameters { Vec::new() } else { lines }
}

/// Whether it marks a place for the student to fill in.
fn has_gap(line: &str) -> bool {
    let words = Vec::from_iter(tokens(line));
    let is_blank = |word: &&str| {
        ["pass", "?", "TODO", "NotImplementedError"].contains(word)
            || (word.len() > 1 && word.chars().all(|letter| letter == '_'))
    };
    let stops_short = matches!(
        words[..],
        ["return"] | [.., "=" | "+" | "-" | "*"] | [.., "if" | "while" | "in" | "==", ":"]
    );
    stops_short
        || is_in_brackets(line)
        || words.iter().any(is_blank)
        || words.windows(3).any(|dots| dots == ["."; 3])
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLUTION: &str = "def f(n):\n  if n <= 0:\n    return ''\n  return 'a' + f(n - 2)";

    fn strays_with(program: &str) -> Vec<String> {
        stray_lines(&parts(SOLUTION), &[program], &mut Random::new(1))
    }

    #[test]
    fn a_real_mistake_comes_before_one_that_is_made_up() {
        let starter =
            "def f(n):\n  if n == 0:\n    return \"\"\n  return 'a'+f(n-2)\ndef helper():\n  return 7";
        assert_eq!(strays_with(starter), ["if n == 0:"]);
    }

    #[test]
    fn gaps_and_other_ways_to_do_it_are_no_mistakes() {
        for body in ["...", "pass", "return ...", "return ___", "if :", "x =", "a = 1\n  b = 2\n  c = 3"] {
            assert_eq!(strays_with(&format!("def f(n):\n  {body}")), strays_with(""), "{body}");
        }
        assert_eq!(strays_with("").len(), 1);
    }
}
