//! The blocks of Python that come with a function task, other than its starter.

use crate::lesson::fields::{Fields, GIVEN, JUDGE, MODEL_CODE, WRONG_CODE};
use crate::lesson::source_lines::{Problem, Script};
use crate::syntax::parts::parts;
use crate::syntax::python::{TokenKind, Tokenizer};

/// Code with none of these, and no store into an item or a field, changes nothing that it is given.
const CHANGING_WORDS: [&str; 29] = [
    "add",
    "append",
    "appendleft",
    "clear",
    "del",
    "discard",
    "extend",
    "heapify",
    "heappop",
    "heappush",
    "import",
    "insert",
    "insort",
    "pop",
    "popitem",
    "popleft",
    "remove",
    "reverse",
    "setdefault",
    "shuffle",
    "sort",
    "update",
    "difference_update",
    "intersection_update",
    "+=",
    "-=",
    "*=",
    "|=",
    "&=",
];

#[derive(Clone, Debug, Default)]
pub struct TaskCode {
    /// Either may be empty.
    pub given: String,
    pub judge: String,
    pub solution: Option<String>,
    pub wrong: Vec<WrongProgram>,
}

/// A program that the author expects some students to write.
#[derive(Clone, Debug)]
pub struct WrongProgram {
    pub code: Script,
    /// Its opening comment.
    pub why: String,
}

impl TaskCode {
    pub fn of(fields: &Fields) -> Result<TaskCode, Problem> {
        let text = |key| fields.first(key).map(|block| block.text.trim_end().to_string());
        let code = TaskCode {
            given: text(GIVEN).unwrap_or_default(),
            judge: text(JUDGE).unwrap_or_default(),
            solution: text(MODEL_CODE),
            wrong: fields.all(WRONG_CODE).map(WrongProgram::of).collect::<Result<_, _>>()?,
        };
        match fields.first(JUDGE) {
            Some(judge) if !code.has_inputs() && !code.has_check() => Err(Problem::new(
                judge.line,
                "A judge defines `inputs(size, random)`, `check(args, result, printed)`, or both.",
            )),
            _ => Ok(code),
        }
    }

    pub fn given_names(&self) -> Vec<&str> {
        names_set_by(&self.given)
    }

    pub fn has_inputs(&self) -> bool {
        names_set_by(&self.judge).contains(&"inputs")
    }

    pub fn has_check(&self) -> bool {
        names_set_by(&self.judge).contains(&"check")
    }

    /// Going by its text alone, for when it may not be run.
    pub fn could_solution_change_its_input(&self) -> bool {
        let words: Vec<_> = Tokenizer::new(self.solution.as_deref().unwrap_or_default()).collect();
        let stores_item = words.windows(2).any(|pair| pair[0].text == "]" && pair[1].text == "=");
        let stores_field = words.windows(3).any(|three| three[0].text == "." && three[2].text == "=");
        let changes =
            words.iter().any(|word| word.kind != TokenKind::String && CHANGING_WORDS.contains(&word.text));
        stores_item || stores_field || changes
    }
}

impl WrongProgram {
    fn of(block: &Script) -> Result<WrongProgram, Problem> {
        let comments = block.text.trim_start().lines().map_while(|line| line.strip_prefix('#'));
        let why = comments.map(str::trim).collect::<Vec<_>>().join(" ");
        match why.is_empty() {
            true => Err(Problem::new(block.line, "A wrong program begins with a comment.")
                .hint("It is said to a student whose code behaves the same.")),
            false => Ok(WrongProgram { code: block.clone(), why }),
        }
    }
}

fn names_set_by(code: &str) -> Vec<&str> {
    parts(code).into_iter().flat_map(|part| part.names_bound()).collect()
}
