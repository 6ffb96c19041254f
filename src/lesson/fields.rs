//! The `key: value` lines of a `task` block, and the prose in them.

use super::source_lines::{Problem, Script};
use crate::base::text::{excerpt, listed, near};

const KEYS: [&str; 26] = [
    "id",
    "ask",
    "goal",
    "solution",
    "setup",
    "show",
    "draft",
    "hint",
    "worked",
    "option",
    "wrong",
    "why",
    "vary",
    "let",
    "mastery",
    "allow",
    "refuse",
    "case",
    "hidden",
    "compare",
    "must",
    "leaps",
    "hypothesis",
    "pool",
    "revise",
    "points",
];
/// The labels of the blocks of code that may follow a task, which are then taken as fields of it.
pub const STARTER: &str = "python starter";
pub const MODEL_CODE: &str = "python solution";
pub const GIVEN: &str = "python given";
pub const JUDGE: &str = "python judge";
pub const WRONG_CODE: &str = "python wrong";
pub const CODE_BLOCKS: [&str; 5] = [STARTER, MODEL_CODE, GIVEN, JUDGE, WRONG_CODE];
const FENCES: [&str; 2] = ["```", "~~~"];

#[derive(Clone, Debug)]
pub struct Field {
    pub key: &'static str,
    /// A line that continues it keeps its indentation.
    pub value: Script,
}

#[derive(Clone, Debug)]
pub struct Fields(pub Vec<Field>);

impl Fields {
    pub fn read(block: &Script, problems: &mut Vec<Problem>) -> Fields {
        let margin = block.text.lines().find(|line| !line.trim().is_empty()).map_or(0, indentation);
        let mut fields: Vec<Field> = Vec::new();
        for (line, text) in (block.line..).zip(block.text.lines()) {
            let is_indented = indentation(text) > margin;
            let says_nothing = text.trim().is_empty() || text.trim_start().starts_with('#');
            match fields.last_mut() {
                // Even a blank line or a comment adds a line, so that those after it keep their numbers.
                Some(continued) if is_indented || says_nothing => {
                    continued.value.text.push('\n');
                    continued.value.text.push_str(if is_indented { text.trim_end() } else { "" });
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
        Fields(fields)
    }

    pub fn all(&self, key: &'static str) -> impl Iterator<Item = &Script> {
        self.0.iter().filter(move |field| field.key == key).map(|field| &field.value)
    }

    pub fn first(&self, key: &'static str) -> Option<&Script> {
        self.all(key).next()
    }

    /// For a key whose value is `yes` or `no`.
    pub fn is_yes(&self, key: &'static str) -> Result<bool, Problem> {
        let Some(value) = self.first(key) else { return Ok(false) };
        yes_or_no(&value.text)
            .ok_or_else(|| Problem::new(value.line, format!("`{key}` must be `yes` or `no`.")))
    }

    /// In commands, a continued line is a new line.
    pub fn commands(&self, key: &'static str) -> Vec<Script> {
        let unindented = |text: &str| text.split('\n').map(str::trim).collect::<Vec<_>>().join("\n");
        self.all(key).map(|script| Script { text: unindented(&script.text), line: script.line }).collect()
    }
}

pub fn yes_or_no(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "yes" | "true" => Some(true),
        "no" | "false" => Some(false),
        _ => None,
    }
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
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

/// In prose, a continued line is more of the same one.
pub fn sentence(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Like [`sentence`], but the spaces inside a line are kept, since they may be in quotes.
pub fn one_line(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Blank lines part paragraphs. Only lists, tables and fenced code keep their line breaks.
pub fn markdown(text: &str) -> String {
    let (mut parts, mut prose, mut lines) = (Vec::new(), String::new(), text.lines());
    while let Some(line) = lines.next() {
        let Some(fence) = fence_of(line) else {
            prose.extend([line.trim(), "\n"]);
            continue;
        };
        parts.extend(paragraphs(&std::mem::take(&mut prose)));
        let mut code = vec![line.trim_start()];
        for inside in lines.by_ref().take_while(|inside| !inside.trim_start().starts_with(fence)) {
            code.push(inside.get(indentation(inside).min(indentation(line))..).unwrap_or(inside));
        }
        code.push(fence);
        parts.push(code.join("\n"));
    }
    parts.extend(paragraphs(&prose));
    parts.join("\n\n")
}

/// The backticks or tildes with which a line opens a block of code.
fn fence_of(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let info = line.trim_start_matches(['`', '~']);
    let is_fence = FENCES.iter().any(|fence| line.starts_with(fence)) && !info.contains('`');
    is_fence.then(|| &line[..line.len() - info.len()])
}

/// Whether a block of code in this text runs to its end, as when its last fence has closed the task instead.
pub fn has_open_fence(text: &str) -> bool {
    text.lines().filter_map(fence_of).count() % 2 == 1
}

fn paragraphs(text: &str) -> Vec<String> {
    let keeps_lines = |text: &str| ["- ", "* ", "1. ", "|"].iter().any(|start| text.starts_with(start));
    let paragraph = |text: &str| if keeps_lines(text) { text.to_string() } else { sentence(text) };
    text.split("\n\n").map(str::trim).filter(|text| !text.is_empty()).map(paragraph).collect()
}
