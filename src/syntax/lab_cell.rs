//! The text of a code cell in a shared notebook. It is read without Python, so a saved cell means what it meant when it ran.

use std::ops::Range;

use nom::Offset;

use super::parts::{Part, parts};
use super::python::{self, PyValue, TokenKind, Tokenizer, is_keyword, tokens};
use crate::base::random::derive_seed;
use crate::base::{Error, Kind, Result};

const CHECK: &str = "lab.check(";
const OPENING: &str = "lab = Lab(";
pub const ANSWER: &str = "answer";
pub const NAME: &str = "my_name";
/// Opens a cell whose code is the lesson's, and so is never taken for the student's.
pub const GIVEN_HEADING: &str = "# Given to you.";

/// The comment with which a task's cell is handed out has one of these.
const INSTRUCTIONS: [&str; 2] = ["between the quotes", "Run this cell"];

/// A line such as `lab.check("total", hints=1)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CheckLine {
    /// A task's id, or a pool's name.
    pub task: String,
    pub hints: usize,
    /// Commands to run afterwards.
    pub then: String,
}

impl CheckLine {
    fn read(line: &str) -> Option<CheckLine> {
        let words: Vec<&str> = tokens(line.trim().strip_prefix(CHECK)?).collect();
        let text = |word| if let Ok(PyValue::Text(text)) = python::parse(word) { Some(text) } else { None };
        let mut arguments = words.strip_suffix(&[")"])?.split(|&word| word == ",");
        let [task] = arguments.next()? else { return None };
        let mut check = CheckLine { task: text(task)?, ..CheckLine::default() };
        for argument in arguments {
            match argument {
                ["hints" | "hint", "=", count] => check.hints = count.parse().ok()?,
                ["then", "=", commands] => check.then = text(commands)?,
                [] => {}
                _ => return None,
            }
        }
        Some(check)
    }

    pub fn written(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let hints = (self.hints > 0).then(|| format!(", hints={}", self.hints));
        let then = (!self.then.is_empty()).then(|| format!(", then={}", quoted(&self.then)));
        format!("{CHECK}{}{}{})", quoted(&self.task), hints.unwrap_or_default(), then.unwrap_or_default())
    }
}

fn is_check(line: &str) -> bool {
    line.trim_start().starts_with(CHECK)
}

fn unreadable_check() -> Error {
    Kind::Syntax.error("The line with `lab.check` cannot be read.").hint(
        r#"It is one line, such as `lab.check("NAME")` or `lab.check("NAME", hints=1)`, with the task's name in quotes."#,
    )
}

/// What a student gave as `answer`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellAnswer {
    /// Without its quotes, and otherwise as it was typed, so that `2^5` and `\frac` are not Python's. Empty if a later
    /// line changes it.
    pub text: String,
    /// It has a name in it, or another line changes it, so only the notebook's kernel may know what it comes to.
    pub may_be_computed: bool,
    /// Where the text, with its quotes, stands in the cell.
    span: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct LabCell<'a>(pub &'a str);

impl<'a> LabCell<'a> {
    /// Each with the answer that comes between it and the one before, as cells can be merged.
    pub fn checks(self) -> Vec<Result<(CheckLine, Option<CellAnswer>)>> {
        let mut start = 0;
        let read = |line: &str| {
            let above = LabCell(&self.0[start..self.0.offset(line)]);
            start = self.0.offset(line) + line.len();
            Ok((CheckLine::read(line).ok_or_else(unreadable_check)?, above.value_of(ANSWER)))
        };
        self.0.lines().filter(|line| is_check(line)).map(read).collect()
    }

    pub fn check_count(self) -> usize {
        self.0.lines().filter(|line| is_check(line)).count()
    }

    pub fn has_check(self) -> bool {
        self.check_count() > 0
    }

    /// Whether it carries the lesson.
    pub fn is_first(self) -> bool {
        self.0.lines().any(|line| line.starts_with(OPENING))
    }

    pub fn is_given(self) -> bool {
        self.0.starts_with(GIVEN_HEADING)
    }

    /// What is last assigned to a name, even if Python could not read it.
    pub fn value_of(self, name: &str) -> Option<CellAnswer> {
        let assigned = |part: &'a str| {
            let line = part.lines().find(|line| !line.starts_with('#'))?;
            let after = line.strip_prefix(name)?.trim_start().strip_prefix('=')?;
            Some(part[part.offset(after)..].trim())
        };
        let all = parts(self.0.trim_start());
        let last = all.iter().rposition(|part| assigned(part.text).is_some());
        let changes_it = |part: &Part| {
            part.definition().is_none()
                && part.called().is_none()
                && [part.names_bound(), part.names_changed()].concat().contains(&name)
        };
        if all[last.map_or(0, |last| last + 1)..].iter().any(changes_it) {
            return Some(CellAnswer { text: String::new(), may_be_computed: true, span: 0..0 });
        }
        let typed = assigned(all[last?].text)?;
        let (start, words) = (self.0.offset(typed), Vec::from_iter(Tokenizer::new(typed).without_comments()));
        let expression = words.last().map_or("", |last| &typed[..last.span().end]);
        let quoted = match &words[..] {
            [only] if only.kind == TokenKind::String => between_quotes(expression),
            _ if python::parse(&format!("({expression})")).is_ok() => None,
            // Its own quotes or line breaks have ended it early.
            _ => between_quotes(&self.0[start..]),
        };
        let has_name = words.iter().any(|word| word.kind == TokenKind::Name && !is_keyword(word.text));
        let may_be_computed = quoted.is_none() && (has_name || typed.starts_with(['f', 'F']));
        let (text, length) = quoted.unwrap_or_else(|| (expression.trim().into(), expression.len()));
        Some(CellAnswer { text, may_be_computed, span: start..start + length })
    }

    /// All that the student has written in it: their answer, and whatever is outside its quotes, in comments too.
    pub fn all_writing(self, answer: Option<&CellAnswer>) -> String {
        let (text, span) = answer.map_or(("", 0..0), |answer| (&*answer.text, answer.span.clone()));
        if self.check_count() != 1 {
            return text.into();
        }
        let is_instruction =
            |line: &str| line.starts_with('#') && INSTRUCTIONS.iter().any(|words| line.contains(words));
        let instruction = self.0.lines().map(str::trim).find(|line| is_instruction(line));
        let is_own = |line: &&str| {
            let is_python = *line == ANSWER
                || line.contains(CHECK)
                || ["print(", "import "].iter().any(|start| line.starts_with(start));
            Some(*line) != instruction && !is_python
        };
        let bare = |line: &'a str| {
            let after_name = line
                .strip_prefix(ANSWER)
                .and_then(|rest| rest.trim_start_matches([' ', '+']).strip_prefix('='));
            after_name.unwrap_or(line).trim_matches(['#', '"', '\'', ' '])
        };
        let lines = self.0[..span.start].lines().chain(self.0[span.end..].lines()).map(str::trim);
        let outside = Vec::from_iter(
            lines.filter(is_own).map(bare).filter(|line| line.contains(char::is_alphanumeric)),
        );
        let between = if text.is_empty() || outside.is_empty() { "" } else { "\n\n[Outside the quotes:]\n" };
        [text, between, &outside.join("\n")].concat()
    }

    /// Its Python. The lines that only a notebook could run are left empty, so that the others keep their numbers.
    pub fn code(self) -> String {
        let mut code = String::new();
        for part in parts(self.0) {
            let is_own_line = |line: &str| part.key.is_empty() && line.starts_with(['%', '!']);
            for line in part.text.lines() {
                code.extend([if is_check(line) || is_own_line(line) { "" } else { line }, "\n"]);
            }
        }
        code.trim_end().to_string()
    }

    /// The same for two cells unless the student has changed one.
    pub fn fingerprint(self) -> u32 {
        derive_seed(0, &Vec::from_iter(self.0.trim().lines().map(str::trim_end))) as u32
    }
}

/// From the quotes that open the text to the last that could close it, and the length of that with its quotes.
fn between_quotes(text: &str) -> Option<(String, usize)> {
    const QUOTES: [(&str, &str); 6] =
        [(r#"""""#, r#"""""#), ("'''", "'''"), ("\"", "\""), ("'", "'"), ("“", "”"), ("‘", "’")];
    let quoted = text.strip_prefix(['r', 'R']).unwrap_or(text);
    let (rest, closing) =
        QUOTES.iter().find_map(|(opening, closing)| Some((quoted.strip_prefix(opening)?, closing)))?;
    let (inside, after) = rest.rsplit_once(closing).unwrap_or((rest, ""));
    Some((inside.replace("\\\"", "\"").replace("\\'", "'").trim().to_string(), text.len() - after.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(source: &str) -> (String, bool) {
        let cell = format!("# Your answer:\n{source}\nlab.check('a')");
        let CellAnswer { text, may_be_computed, .. } = LabCell(&cell).checks().remove(0).unwrap().1.unwrap();
        (text, may_be_computed)
    }

    #[test]
    fn an_answer_is_what_was_typed_whether_or_not_python_can_read_it() {
        for (source, text) in [
            ("answer = \"7\"  # or \"8\"\nprint(\"hm\")", "7"),
            ("answer=2^5 - 1 # moves", "2^5 - 1"),
            ("answer = 1,023", "1,023"),
            ("answer = ['a',\n  'b']", "['a',\n  'b']"),
            ("answer = \"a\", \"b\"", "\"a\", \"b\""),
            ("answer = \"\"\"\nOne \\frac.\n\nanswer = 2\n\"\"\"", "One \\frac.\n\nanswer = 2"),
            ("answer = \"\"\"He said \"no\"\"\"\"", "He said \"no\""),
            ("answer = \"It is \"so\",\nI think\"", "It is \"so\",\nI think"),
            ("answer = \"\"\"\nNever\nclosed", "Never\nclosed"),
            ("answer = “b”", "b"),
            ("answer = 1\nanswer = True", "True"),
            ("answer = 2^3\ndisplay(answer)", "2^3"),
            ("answer =", ""),
        ] {
            assert_eq!(answer(source), (text.into(), false), "{source}");
        }
    }

    #[test]
    fn an_answer_that_has_a_name_may_be_computed_and_one_that_is_changed_later_must_be() {
        assert_eq!(answer("answer = len(path) - 1"), ("len(path) - 1".into(), true));
        for source in [
            "answer = 0\nfor n in range(9):\n    answer = 2 * answer + 1\nprint(answer)",
            "answer = 1000\nanswer += 23",
            "answer = []\nanswer.append('A')",
            "if True:\n    answer = 7",
        ] {
            assert_eq!(answer(source), (String::new(), true), "{source}");
        }
    }

    #[test]
    fn no_writing_in_a_cell_is_left_out() {
        let (apart, together) = ("One\n\n[Outside the quotes:]\ntwo", "One\ntwo");
        for (source, wanted) in [
            ("answer = \"One\"\n\"two\"", apart),
            ("answer = \"\"\"\nOne\n\"\"\" two", apart),
            ("# two\nanswer = \"One\"", apart),
            ("answer = 'One'\nanswer += ' two'", together),
            ("answer = \"\"\nOne\ntwo", together),
            ("One\n# two", together),
            ("import math\nanswer = 'One'\nprint(answer)\nanswer\n# lab.check('a', hints=1)", "One"),
        ] {
            let source = format!("# Write between the quotes.\n{source}\nlab.check('a')");
            let (_, answer) = LabCell(&source).checks().remove(0).unwrap();
            assert_eq!(LabCell(&source).all_writing(answer.as_ref()), wanted, "{source}");
        }
    }

    #[test]
    fn a_check_line_is_read_as_it_is_written() {
        let check = CheckLine { task: "it's \"so\"".into(), hints: 2, then: "call f('a')".into() };
        assert_eq!(CheckLine::read(&format!("  {}  # go", check.written())), Some(check));
        for broken in ["lab.check(a)", "lab.check('a', 7)", "lab.check('a',", "lab.check('a', hints=-1)"] {
            assert!(LabCell(broken).checks()[0].is_err(), "{broken}");
        }
    }

    #[test]
    fn merged_cells_keep_their_own_answers() {
        let checks =
            LabCell("answer = 1\nlab.check('a')\nlab.check('b')\nanswer = 3\nlab.check('c')").checks();
        let answers = Vec::from_iter(checks.into_iter().map(|check| check.unwrap().1.map(|own| own.text)));
        assert_eq!(answers, [Some("1".into()), None, Some("3".into())]);
    }

    #[test]
    fn code_keeps_its_line_numbers_without_the_notebooks_own_lines() {
        let cell = LabCell("%time 1\ndef f(n):\n    return (n\n% 2)\n!ls\nlab.check('f')\n");
        assert_eq!(cell.code(), "\ndef f(n):\n    return (n\n% 2)");
    }
}
