//! The lines of a function task's solution, mixed up with one or two that do not belong, for a student to put in order.

mod arrangement;
pub mod code_line;
mod slips;
mod strays;

use super::instance::Instance;
use crate::base::random::{Random, derive_seed};
use crate::syntax::merge::Contents;
use crate::syntax::parts::{Part, parts};
pub use arrangement::{HOW_TO_ARRANGE, PlacedLine, letter_of, looks_like_arrangement, read_arrangement};
use code_line::code_lines;
use strays::stray_lines;

/// One for each letter.
const MOST_LINES: usize = 26;
const INDENT: &str = "    ";

pub struct MixedLines {
    /// In the order of their letters.
    pub lines: Vec<String>,
    /// How many of them do not belong.
    pub strays: usize,
    /// What the starter already has right, which goes above and below the lines.
    kept_above: String,
    kept_below: String,
}

impl MixedLines {
    /// `None` if there is no solution, or it has too few lines or too many.
    pub fn of(instance: &Instance, seed: u32) -> Option<MixedLines> {
        let starter = instance.starter.as_deref().unwrap_or_default();
        let foreseen = instance.goal.function()?.code.wrong.iter().map(|program| program.code.text.as_str());
        let wrong_programs: Vec<&str> = std::iter::once(starter).chain(foreseen).collect();
        MixedLines::of_code(&instance.model_code.as_ref()?.text, starter, &wrong_programs, seed)
    }

    fn of_code(solution: &str, starter: &str, wrong_programs: &[&str], seed: u32) -> Option<MixedLines> {
        let SplitSolution { above, to_mix, below } = SplitSolution::of(solution, starter)?;
        let right =
            Vec::from_iter(to_mix.iter().flat_map(|part| code_lines(part.text)).map(|line| line.text));
        // A string that runs over several lines cannot be shown as one.
        if !(2..=MOST_LINES).contains(&right.len()) || right.iter().any(|line| line.contains('\n')) {
            return None;
        }
        let mut random = Random::new(derive_seed(seed.into(), &["lines"]));
        let mut lines = [right.clone(), stray_lines(&to_mix, wrong_programs, &mut random)].concat();
        lines.truncate(MOST_LINES);
        random.shuffle(&mut lines);
        if lines.iter().filter(|line| right.contains(line)).eq(&right) {
            lines.reverse();
        }
        let joined = |kept: &[Part]| String::from_iter(kept.iter().map(|part| part.text));
        Some(MixedLines {
            strays: lines.len() - right.len(),
            lines,
            kept_above: joined(&above),
            kept_below: joined(&below),
        })
    }

    /// What to do with them.
    pub fn advice(&self) -> String {
        let strays = match self.strays {
            0 => "",
            1 => " One does not belong.",
            _ => " Two do not belong.",
        };
        format!("Put the lines of a solution in order, and indent them.{strays}")
    }

    /// The names of what is kept from the starter.
    pub fn kept_names(&self) -> Vec<&str> {
        parts(&self.kept_above)
            .into_iter()
            .chain(parts(&self.kept_below))
            .filter_map(Part::definition)
            .collect()
    }

    /// One line of text for each that was placed.
    pub fn arranged(&self, placed: &[PlacedLine]) -> String {
        Vec::from_iter(placed.iter().map(|line| INDENT.repeat(line.depth) + &self.lines[line.index]))
            .join("\n")
    }

    /// The whole program, with what is kept from the starter.
    pub fn program(&self, arranged: &str) -> String {
        let spaced = Vec::from_iter(parts(arranged).iter().map(|part| part.text.trim_end())).join("\n\n");
        let pieces = [self.kept_above.trim(), &spaced, self.kept_below.trim()];
        Vec::from_iter(pieces.into_iter().filter(|piece| !piece.is_empty())).join("\n\n")
    }
}

/// A solution's top-level parts. Those that are just as in the starter are not mixed.
struct SplitSolution<'a> {
    above: Vec<Part<'a>>,
    to_mix: Vec<Part<'a>>,
    below: Vec<Part<'a>>,
}

impl<'a> SplitSolution<'a> {
    fn of(solution: &'a str, starter: &str) -> Option<SplitSolution<'a>> {
        let (given, written) = (Contents::of(starter), Contents::of(solution));
        let is_given = |part: &Part| written.runs_as(&given, part.identity());
        let mut above = parts(solution);
        let below = above.split_off(above.iter().rposition(|part| !is_given(part))? + 1);
        let between = above.split_off(above.iter().position(|part| !is_given(part))?);
        // Any other statement may need what comes before it, so the student has to place it.
        let can_go_above = |part: &Part| is_given(part) && (part.function().is_some() || part.is_import());
        let (moved, to_mix): (Vec<_>, Vec<_>) = between.into_iter().partition(can_go_above);
        above.extend(moved);
        Some(SplitSolution { above, to_mix, below })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_starter_has_right_is_kept_around_the_lines() {
        let starter = "import math\ndef f(n):\n  ...\ndef g():  # given\n  return 2";
        let solution = "import math\ndef f(n):\n  return g()\ndef g():\n  return 2";
        let mixed = MixedLines::of_code(solution, starter, &[starter], 0).unwrap();
        assert_eq!((mixed.lines.len(), mixed.strays, mixed.kept_names()), (3, 1, vec!["g"]));
        assert_eq!(
            mixed.program("def f(n):\n    return 1"),
            "import math\n\ndef f(n):\n    return 1\n\ndef g():\n  return 2"
        );
    }

    #[test]
    fn the_lines_are_never_already_in_order() {
        for seed in 0..50 {
            let lines = MixedLines::of_code("def f(n):\n  return n", "", &[], seed).unwrap().lines;
            let place = |text| lines.iter().position(|line| line == text).unwrap();
            assert!(place("return n") < place("def f(n):"));
        }
    }

    #[test]
    fn there_must_be_something_to_order_and_a_letter_for_each_line() {
        let count = |code: &str| MixedLines::of_code(code, "", &[], 0).map(|mixed| mixed.lines.len());
        let long = |lines: usize| format!("def f(n):{}", "\n  n += 1".repeat(lines - 1));
        assert_eq!([count("def f(n): return n"), count(&long(26)), count(&long(27))], [None, Some(26), None]);
    }
}
