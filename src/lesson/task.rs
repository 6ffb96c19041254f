//! A `task` block: `key: value` lines.

use super::goal::Goal;
use super::options::Choice;
use super::{Problem, Script, goals};
use crate::base::limits;
use crate::base::text::{excerpt, listed, near};

const SINGLE_KEYS: [&str; 3] = ["id", "ask", "goal"];
const KEYS: [&str; 10] =
    ["id", "ask", "goal", "solution", "setup", "hint", "option", "why", "allow", "refuse"];

#[derive(Debug)]
pub struct Task {
    pub id: String,
    pub id_line: usize,
    pub ask: String,
    pub setup: Vec<Script>,
    pub goal: Box<dyn Goal>,
    pub goal_line: usize,
    pub options: Vec<Choice>,
    pub hints: Vec<String>,
    /// Never empty.
    pub solution: Vec<Script>,
    pub allow: Vec<Script>,
    pub refuse: Vec<Script>,
}

impl Task {
    pub fn is_solved_automatically(&self) -> bool {
        matches!(&self.solution[..], [only] if only.text.eq_ignore_ascii_case("auto"))
    }
}

struct Field {
    key: &'static str,
    value: Script,
}

pub(super) fn parse(block: &Script) -> Result<Task, Vec<Problem>> {
    let mut problems = Vec::new();
    let fields = fields(block, &mut problems);
    let all = |key: &'static str| {
        fields.iter().filter(move |field| field.key == key).map(|field| field.value.clone())
    };
    for key in SINGLE_KEYS {
        if let Some(repeat) = all(key).nth(1) {
            problems.push(Problem::new(repeat.line, format!("This task already has `{key}`.")));
        }
    }
    let options = options(&fields, &mut problems);
    if !problems.is_empty() {
        return Err(problems);
    }
    let required = ["id", "ask", "goal", "solution"];
    let [Some(id), Some(ask), Some(goal), Some(_)] = required.map(|key| all(key).next()) else {
        let missing =
            required.into_iter().filter(|key| all(key).next().is_none()).map(|key| format!("`{key}`"));
        return Err(vec![Problem::new(
            block.line - 1,
            format!("This task needs {}.", listed(missing, "and")),
        )]);
    };
    Ok(Task {
        id: sentence(&id.text),
        id_line: id.line,
        ask: paragraphs(&ask.text),
        setup: all("setup").collect(),
        goal: goals::parse(&sentence(&goal.text), &options)
            .map_err(|error| vec![Problem { line: goal.line, error }])?,
        goal_line: goal.line,
        options,
        hints: all("hint").map(|hint| sentence(&hint.text)).collect(),
        solution: all("solution").collect(),
        allow: all("allow").collect(),
        refuse: all("refuse").collect(),
    })
}

/// In commands a continued line is a new line, but in prose it is more of the same one.
fn sentence(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Blank lines part paragraphs, and only a paragraph that is a list keeps its line breaks.
fn paragraphs(text: &str) -> String {
    let is_list = |text: &str| ["- ", "* ", "1. "].iter().any(|bullet| text.starts_with(bullet));
    let paragraph = |text: &str| if is_list(text) { text.to_string() } else { sentence(text) };
    text.split("\n\n").map(str::trim).map(paragraph).collect::<Vec<_>>().join("\n\n")
}

fn fields(block: &Script, problems: &mut Vec<Problem>) -> Vec<Field> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let margin = block.text.lines().find(|line| !line.trim().is_empty()).map_or(0, indent);
    let mut fields: Vec<Field> = Vec::new();
    for (line, text) in (block.line..).zip(block.text.lines()) {
        let is_indented = indent(text) > margin;
        let says_nothing = text.trim().is_empty() || text.trim_start().starts_with('#');
        match fields.last_mut() {
            // Even a blank line or a comment adds a line, so that those after it keep their numbers.
            Some(continued) if is_indented || says_nothing => {
                continued.value.text.push('\n');
                continued.value.text.push_str(if is_indented { text.trim() } else { "" });
            }
            _ if says_nothing => {}
            _ => match field(line, text) {
                Ok(field) => fields.push(field),
                Err(problem) => problems.push(problem),
            },
        }
    }
    for Field { key, value } in &mut fields {
        value.text.truncate(value.text.trim_end().len());
        if value.text.is_empty() && !["setup", "allow", "refuse"].contains(key) {
            problems.push(Problem::new(value.line, format!("`{key}` has no value.")));
        }
    }
    fields
}

fn field(line: usize, text: &str) -> Result<Field, Problem> {
    let (key, value) = text.split_once(':').ok_or_else(|| {
        Problem::new(line, "This line is not `key: value`.")
            .hint("To continue the line above, indent this one.")
    })?;
    let known = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key.trim()));
    let key = known.ok_or_else(|| unknown_key(line, key.trim()))?;
    Ok(Field { key, value: Script { text: value.trim().to_string(), line } })
}

fn unknown_key(line: usize, key: &str) -> Problem {
    let hint = match near(key, KEYS, 1).pop() {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => format!("The keys are {}. To continue the line above, indent this one.", listed(KEYS, "and")),
    };
    Problem::new(line, format!("A task has no key \"{}\".", excerpt(key))).hint(hint)
}

fn options(fields: &[Field], problems: &mut Vec<Problem>) -> Vec<Choice> {
    let mut options: Vec<Choice> = Vec::new();
    for Field { key, value } in fields {
        let letter = ('a'..='z').nth(options.len());
        match (*key, letter, options.last_mut()) {
            ("option", Some(letter), _) => {
                options.push(Choice { letter, text: sentence(&value.text), why: None })
            }
            ("option", None, _) => {
                problems.push(Problem { line: value.line, error: limits::OPTIONS.exceeded() })
            }
            ("why", _, Some(Choice { why: why @ None, .. })) => *why = Some(sentence(&value.text)),
            ("why", ..) => {
                problems.push(Problem::new(value.line, "Each `why` must follow its own `option`."))
            }
            _ => {}
        }
    }
    options
}
