//! Takes out of a cell what only works the notebook: shell lines, magics, installing, and Colab's forms.

use super::blanks::with_brackets_closed;
use crate::syntax::parts::{Part, parts};
use crate::syntax::python::{tokens, whole_lines};

/// These change nothing that a lesson has.
const NEEDLESS: [&str; 16] = [
    "pip",
    "pip3",
    "conda",
    "apt",
    "config",
    "matplotlib",
    "load_ext",
    "reload_ext",
    "autoreload",
    "capture",
    "reset",
    "xmode",
    "ls",
    "pwd",
    "time",
    "timeit",
];
/// Code that names one of these sets up Colab or a grader.
const TOOLS: [&str; 7] = ["google.colab", "otter", "nose", "nbgrader", "okpy", "client.api", "grader.export"];

#[derive(Default)]
pub struct PlainCode {
    pub code: String,
    /// A form's title and words, as Markdown.
    pub prose: String,
    /// Lines that do something which a lesson cannot, such as fetch a file.
    pub commands: String,
    pub had_machinery: bool,
}

impl PlainCode {
    pub fn of(cell: &str) -> PlainCode {
        let mut plain = PlainCode::default();
        let first = cell.trim_start().strip_prefix("%%").map(command_of);
        if first.is_some_and(|magic| !NEEDLESS.contains(&magic)) {
            return PlainCode { commands: cell.into(), ..plain };
        }
        let python: String =
            whole_lines(&with_brackets_closed(cell)).into_iter().map(|line| plain.python_in(line)).collect();
        for part in parts(&python) {
            match is_machinery(part) {
                true => plain.had_machinery = true,
                false => plain.code += part.text,
            }
        }
        plain
    }

    fn python_in(&mut self, line: &str) -> String {
        let (margin, text) = line.split_at(line.len() - line.trim_start().len());
        let form = text.strip_prefix('#').and_then(|comment| comment.trim_start().strip_prefix('@'));
        if let Some(title) = form.and_then(|form| form.strip_prefix("title")) {
            let title = title.split('{').next().unwrap_or_default().trim();
            self.prose.extend((!title.is_empty()).then(|| format!("**{title}**\n\n")));
        } else if let Some(words) = form.and_then(|form| form.strip_prefix("markdown")) {
            self.prose.extend([words.trim(), "\n"]);
        } else if let Some((_, tried)) = text.split_once("AUTOTEST ").filter(|_| text.starts_with("###")) {
            // nbgrader compares each of these with the solution's.
            return tried.split(';').map(|expression| format!("{margin}{}\n", expression.trim())).collect();
        } else if let Some(timed) = text.strip_prefix("%time ") {
            return format!("{margin}{timed}");
        } else if text.starts_with(['!', '%']) {
            self.had_machinery = true;
            let command = command_of(text.trim_start_matches(['!', '%']));
            if !NEEDLESS.contains(&command) && !text.contains("pip install") {
                self.commands.extend([text.trim_end(), "\n"]);
            }
        } else {
            return without_field(line);
        }
        String::new()
    }
}

fn command_of(line: &str) -> &str {
    line.split([' ', '\n', '-']).find(|word| !word.is_empty()).unwrap_or_default()
}

/// An empty field of a form is a blank.
fn without_field(line: &str) -> String {
    let Some((code, _)) = line.split_once("#@param").or_else(|| line.split_once("# @param")) else {
        return line.into();
    };
    match code.trim_end().strip_suffix("\"\"").or_else(|| code.trim_end().strip_suffix("''")) {
        Some(target) => format!("{target}...\n"),
        None => format!("{}\n", code.trim_end()),
    }
}

fn is_machinery(part: Part) -> bool {
    let words: Vec<&str> = tokens(part.text).filter(|&word| word != "\n").collect();
    let spaced = format!(" {} ", words.join(" ").replace(" . ", ".").replace(['\'', '"', '('], " "));
    let is_named = |tool: &&str| [" ", "."].iter().any(|after| spaced.contains(&format!(" {tool}{after}")));
    let can_set_up = part.is_import() || matches!(words[..], ["if" | "try" | "grader" | "ok", ..]);
    (can_set_up && TOOLS.iter().any(is_named)) || spaced.starts_with(" grader.check_all")
}
