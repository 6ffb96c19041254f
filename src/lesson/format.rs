//! Reads a lesson's Markdown into prose and live blocks.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::task::{self, Task};
use super::{Block, Demo, Lesson, Problem, Recorded, Script};
use crate::base::text::{excerpt, near};
use crate::syntax::word::is_quote;

/// The newest lesson format. A release must go on reading every earlier one.
pub const FORMAT: u64 = 1;

struct Fence {
    info: String,
    body: String,
    bytes: Range<usize>,
    lines: Range<usize>,
    is_closed: bool,
}

impl Lesson {
    /// `text` must be tidy. Reports every problem that it can, so that an author mends them in one go.
    pub fn parse(text: &str, origin: &str) -> Result<Lesson, Vec<Problem>> {
        let stem = Path::new(origin).file_stem().unwrap_or_default().to_string_lossy();
        let mut reader = Reader {
            lesson: Lesson {
                id: stem.into_owned(),
                title: String::new(),
                origin: origin.to_string(),
                folder: None,
                seed: 0,
                blocks: Vec::new(),
                text: text.to_string(),
            },
            problems: Vec::new(),
            task_lines: HashMap::new(),
        };
        let body = reader.front_matter(text).map_err(|problem| vec![problem])?;
        reader.body(body, 1 + line_breaks(&text[..text.len() - body.len()]));
        let Reader { mut lesson, mut problems, .. } = reader;
        if lesson.blocks.is_empty() && problems.is_empty() {
            problems.push(Problem::new(1, "This lesson is empty."));
        }
        if lesson.title.is_empty() {
            lesson.title = first_heading(body).unwrap_or_else(|| lesson.id.clone());
        }
        if problems.is_empty() { Ok(lesson) } else { Err(problems) }
    }
}

struct Reader {
    lesson: Lesson,
    problems: Vec<Problem>,
    task_lines: HashMap<String, usize>,
}

impl Reader {
    /// Returns what follows the front matter.
    fn front_matter<'a>(&mut self, text: &'a str) -> Result<&'a str, Problem> {
        let is_rule = |line: &&str| line.trim_end() == "---";
        let lines: Vec<&str> = text.split_inclusive('\n').skip_while(|line| line.trim().is_empty()).collect();
        if !lines.first().is_some_and(is_rule) {
            return Ok(text);
        }
        let Some(end) = lines[1..].iter().position(is_rule) else { return Ok(text) };
        let first_line = 2 + text.lines().count() - lines.len();
        for (number, line) in (first_line..).zip(&lines[1..=end]) {
            if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
                self.setting(number, line)?;
            }
        }
        let body_length: usize = lines[end + 2..].iter().map(|line| line.len()).sum();
        Ok(&text[text.len() - body_length..])
    }

    /// Fails only for a newer format, whose other keys may mean anything.
    fn setting(&mut self, line: usize, text: &str) -> Result<(), Problem> {
        let (key, value) = text.split_once(':').unwrap_or((text, ""));
        // As in YAML, a comment may follow a value.
        let value = value.split_once(" # ").map_or(value, |(value, _)| value);
        let value = value.trim().trim_matches(is_quote);
        let problem = match (key.trim().to_ascii_lowercase().as_str(), value.parse::<u64>()) {
            ("format", Ok(format)) if format > FORMAT => {
                let message = format!("This lesson is from a newer version of hanoi (format {format}).");
                return Err(Problem::new(line, message).hint("Update hanoi to open it."));
            }
            ("format", Ok(1..)) => return Ok(()),
            ("seed", Ok(seed)) => {
                self.lesson.seed = seed;
                return Ok(());
            }
            ("id", _) if !value.is_empty() => {
                self.lesson.id = value.to_string();
                return Ok(());
            }
            ("title", _) => {
                self.lesson.title = value.to_string();
                return Ok(());
            }
            ("id", _) => Problem::new(line, "The lesson's id is empty."),
            (key @ ("format" | "seed"), _) => {
                Problem::new(line, format!("`{key}` must be a whole number, such as 1."))
            }
            (key, _) => {
                Problem::new(line, format!("The front matter has an unknown key \"{}\".", excerpt(key)))
                    .hint("Its keys are `id`, `format`, `title` and `seed`.")
            }
        };
        self.problems.push(problem);
        Ok(())
    }

    fn body(&mut self, text: &str, first_line: usize) {
        let mut prose_start = 0;
        for fence in fences(text, first_line) {
            let mut words = fence.info.split_whitespace();
            let kind = words.next().unwrap_or_default().to_ascii_lowercase();
            if !["hanoi", "task", "output"].contains(&kind.as_str()) {
                let meant = near(&kind, ["hanoi", "task", "output"], 1).pop();
                let problem = |meant| {
                    Problem::new(
                        fence.lines.start,
                        format!("This block is marked \"{kind}\". Did you mean `{meant}`?"),
                    )
                };
                self.problems.extend(meant.map(problem));
                continue;
            }
            self.prose(&text[prose_start..fence.bytes.start]);
            prose_start = fence.bytes.end;
            if let Err(problem) = self.live_block(&kind, words.collect(), &fence) {
                self.problems.push(problem);
            }
        }
        self.prose(&text[prose_start..]);
    }

    fn prose(&mut self, text: &str) {
        // A block inside a quote or a list leaves its margin behind.
        if !text.trim_matches(|c: char| c.is_whitespace() || c == '>').is_empty() {
            self.lesson.blocks.push(Block::Prose(text.to_string()));
        }
    }

    fn live_block(&mut self, kind: &str, options: Vec<&str>, fence: &Fence) -> Result<(), Problem> {
        let line = fence.lines.start;
        let is_swallowing = kind != "output" && fence.body.lines().any(|line| line.starts_with("```"));
        if !fence.is_closed || is_swallowing {
            return Err(Problem::new(line, format!("This {kind} block is never closed."))
                .hint("End it with a line of three backticks."));
        }
        let keeps_going = kind == "hanoi" && options == ["keep-going"];
        if !options.is_empty() && !keeps_going {
            return Err(Problem::new(
                line,
                format!("A {kind} block does not take \"{}\".", excerpt(&options.join(" "))),
            ));
        }
        let script = Script { text: fence.body.clone(), line: line + 1 };
        match (kind, self.lesson.blocks.last_mut()) {
            ("hanoi", _) => {
                self.lesson.blocks.push(Block::Demo(Demo { commands: script, keeps_going, output: None }))
            }
            ("task", _) => match task::parse(&script) {
                Ok(task) => self.task(task)?,
                Err(problems) => self.problems.extend(problems),
            },
            (_, Some(Block::Demo(Demo { output: output @ None, .. }))) => {
                *output = Some(Recorded { text: script.text, lines: fence.lines.clone() });
            }
            _ => return Err(Problem::new(line, "An output block must come straight after a hanoi block.")),
        }
        Ok(())
    }

    fn task(&mut self, task: Task) -> Result<(), Problem> {
        if let Some(first) = self.task_lines.insert(task.id.to_lowercase(), task.id_line) {
            return Err(Problem::new(
                task.id_line,
                format!("The id \"{}\" is repeated: line {first} has it too.", task.id),
            )
            .hint("Progress is saved by id, so each task needs its own."));
        }
        self.lesson.blocks.push(Block::Task(Rc::new(task)));
        Ok(())
    }
}

fn line_breaks(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

fn fences(text: &str, first_line: usize) -> Vec<Fence> {
    let (mut found, mut open) = (Vec::new(), None);
    let (mut line, mut counted_to) = (first_line, 0);
    for (event, bytes) in Parser::new(text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                line += line_breaks(&text[counted_to..bytes.start]);
                counted_to = bytes.start;
                let lines = line..line + text[bytes.clone()].lines().count();
                open = Some(Fence {
                    info: info.to_string(),
                    body: String::new(),
                    bytes,
                    lines,
                    is_closed: false,
                });
            }
            (Event::Text(body), Some(fence)) => fence.body.push_str(&body),
            (Event::End(TagEnd::CodeBlock), Some(fence)) => {
                fence.is_closed = fence.lines.len() > fence.body.lines().count() + 1;
                found.extend(open.take());
            }
            _ => {}
        }
    }
    found
}

fn first_heading(text: &str) -> Option<String> {
    let mut title = String::new();
    for event in Parser::new(text).skip_while(|event| !matches!(event, Event::Start(Tag::Heading { .. }))) {
        match event {
            Event::Text(words) | Event::Code(words) => title.push_str(&words),
            Event::End(TagEnd::Heading(_)) => break,
            _ => {}
        }
    }
    (!title.is_empty()).then_some(title)
}
