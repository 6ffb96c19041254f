//! Reads a lesson's Markdown into prose and live blocks.

mod fence;
mod front_matter;
mod links;
pub mod to_do;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::document::{Demo, DemoKind, Lesson, LessonBlock, Recorded};
use super::fields::{CODE_BLOCKS, Field, yes_or_no};
use super::source_lines::{Problem, Script};
use super::task::{self, Task};
use crate::base::text::{excerpt, near};
use crate::formats::notebook::is_notebook;
use crate::syntax::word::is_quote;
use fence::{Fence, FenceMarking, KEEP_GOING, code_key, fences, first_line_of};
use front_matter::{KEYS, Setting};
use links::LinkDefinitions;

/// The newest lesson format. A release must go on reading every earlier one.
pub const FORMAT: u64 = 1;

impl Lesson {
    /// `text` must be tidy. Reports every problem that it can, so that an author mends them in one go.
    pub fn parse(text: &str, origin: &str) -> Result<Lesson, Vec<Problem>> {
        Lesson::parse_as(&stem_of(origin), text, origin)
    }

    /// `id` stands unless the text has its own.
    pub(super) fn parse_as(id: &str, text: &str, origin: &str) -> Result<Lesson, Vec<Problem>> {
        let mut reader = LessonReader {
            lesson: Lesson {
                id: id.to_string(),
                title: String::new(),
                origin: origin.to_string(),
                folder: None,
                carried: None,
                seed: 0,
                is_test: false,
                blocks: Vec::new(),
                text: text.to_string(),
            },
            problems: Vec::new(),
            task_lines: HashMap::new(),
        };
        if is_notebook(text.as_bytes()) {
            let advice =
                format!("Make a lesson of it with `hanoi import {origin} -o {}.md`.", reader.lesson.id);
            return Err(vec![Problem::new(1, "This is a notebook, and not a lesson.").hint(advice)]);
        }
        let (settings, body) = front_matter::split(text);
        for setting in &settings {
            reader.setting(setting).map_err(|problem| vec![problem])?;
        }
        reader.body(body, first_line_of(body, text));
        let LessonReader { mut lesson, mut problems, .. } = reader;
        if lesson.blocks.is_empty() && problems.is_empty() {
            problems.push(Problem::new(1, "This lesson is empty."));
        }
        if lesson.title.is_empty() {
            lesson.title = first_heading(body).unwrap_or_else(|| lesson.id.clone());
        }
        if problems.is_empty() { Ok(lesson) } else { Err(problems) }
    }

    /// If not, its id is the name of its file.
    pub fn states_its_id(&self) -> bool {
        front_matter::split(&self.text).0.iter().any(|setting| setting.key == "id")
    }

    /// What was passed over, though the author may have meant it to count. It is no concern of a student's.
    pub fn warnings(&self) -> Vec<Problem> {
        let (settings, body) = front_matter::split(&self.text);
        let unknown = settings.iter().filter(|setting| !setting.is_known()).map(unknown_key);
        let fences = fences(body, first_line_of(body, &self.text));
        let doubts = self.tasks().flat_map(|(_, task)| task.doubts());
        unknown.chain(fences.iter().filter_map(near_miss)).chain(doubts).collect()
    }
}

pub(super) fn stem_of(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn unknown_key(Setting { line, key, .. }: &Setting) -> Problem {
    let hint = match near(key, KEYS, 1).pop() {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => "The keys that hanoi reads are `id`, `format`, `title`, `seed` and `hints`.".into(),
    };
    Problem::new(
        *line,
        format!("The front matter has an unknown key \"{}\", which is ignored.", excerpt(key)),
    )
    .hint(hint)
}

fn near_miss(fence: &Fence) -> Option<Problem> {
    let meant = match fence.marking() {
        FenceMarking::NearMiss(meant) => meant,
        _ if code_key(fence).is_none() && fence.label.contains(' ') => {
            near(&fence.label, CODE_BLOCKS, 1).pop()?
        }
        _ => return None,
    };
    let message = format!(
        "This block is marked \"{}\", so it is shown but not run. Did you mean `{meant}`?",
        excerpt(&fence.label)
    );
    Some(Problem::new(fence.lines.start, message))
}

/// Markdown from elsewhere, with each fenced block closed and marked so that a lesson takes it for prose.
pub fn inert(markdown: &str) -> String {
    let mut text = markdown.to_string();
    for fence in fences(markdown, 1).iter().rev() {
        let opening = markdown[fence.bytes.clone()].lines().next().unwrap_or_default();
        let marks = &opening[..opening.len() - opening.trim_start().trim_start_matches(['`', '~']).len()];
        let is_indented = fence.bytes.start > 0 && !markdown[..fence.bytes.start].ends_with('\n');
        // A list or a quote closes the blocks inside it.
        if !fence.is_closed && !is_indented {
            text.insert_str(fence.bytes.end, &format!("\n{marks}"));
        }
        let is_prose = matches!(fence.marking(), FenceMarking::Prose);
        if !is_prose || code_key(fence).is_some() || near_miss(fence).is_some() {
            let language = if fence.label.starts_with("python") { "python" } else { "text" };
            text.replace_range(fence.bytes.start + marks.len()..fence.bytes.start + opening.len(), language);
        }
    }
    text
}

struct LessonReader {
    lesson: Lesson,
    problems: Vec<Problem>,
    task_lines: HashMap<String, usize>,
}

impl LessonReader {
    /// Fails only for a newer format, whose other keys may mean anything.
    fn setting(&mut self, setting: &Setting) -> Result<(), Problem> {
        let (line, value) = (setting.line, setting.value.trim_matches(is_quote));
        let problem = match (setting.key.as_str(), value.parse::<u64>()) {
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
            ("hints", _) if let Some(has_hints) = yes_or_no(value) => {
                self.lesson.is_test = !has_hints;
                return Ok(());
            }
            ("hints", _) => Problem::new(line, "`hints` must be `yes` or `no`."),
            ("id", _) => Problem::new(line, "The lesson's id is empty."),
            (key @ ("format" | "seed"), _) => {
                Problem::new(line, format!("`{key}` must be a whole number, such as 1."))
            }
            _ => return Ok(()),
        };
        self.problems.push(problem);
        Ok(())
    }

    fn body(&mut self, text: &str, first_line: usize) {
        let (links, mut prose_start) = (LinkDefinitions::within(text), 0);
        let mut missed = None;
        let mut fences = fences(text, first_line).into_iter().peekable();
        while let Some(fence) = fences.next() {
            let before = &text[prose_start..fence.bytes.start];
            let missed_just_before = std::mem::replace(&mut missed, near_miss(&fence));
            match fence.marking() {
                FenceMarking::Live(kind, options) => {
                    if kind != "output" || !shows_nothing(before) {
                        self.prose(&links.applied_to(before));
                    }
                    prose_start = fence.bytes.end;
                    let mut code = Vec::new();
                    while let Some(next) = fences.next_if(|next| {
                        kind == "task"
                            && code_key(next).is_some()
                            && shows_nothing(&text[prose_start..next.bytes.start])
                    }) {
                        prose_start = next.bytes.end;
                        let value = Script { text: next.body.clone(), line: next.lines.start + 1 };
                        code.extend(code_key(&next).map(|key| Field { key, value }));
                    }
                    let code_texts = code.iter().map(|field| field.value.text.as_str());
                    if let Some(stand_in) = to_do::stand_in(&fence, code_texts) {
                        self.prose(&stand_in);
                    } else if let Err(problem) = self.live_block(kind, options, &fence, code, &links) {
                        // An output block is stranded when the block above it was not taken for commands.
                        self.problems.extend(missed_just_before.filter(|_| kind == "output"));
                        self.problems.push(problem);
                    }
                }
                FenceMarking::Misspelt(meant) => {
                    let message = format!(
                        "This block is marked \"{}\". Did you mean `{meant}`?",
                        excerpt(&fence.label)
                    );
                    self.problems.push(Problem::new(fence.lines.start, message));
                }
                FenceMarking::NearMiss(_) | FenceMarking::Prose => {}
            }
        }
        self.prose(&links.applied_to(&text[prose_start..]));
    }

    fn prose(&mut self, text: &str) {
        if !is_margin(text) {
            self.lesson.blocks.push(LessonBlock::Prose(text.to_string()));
        }
    }

    fn live_block(
        &mut self,
        kind: &str,
        options: Vec<&str>,
        fence: &Fence,
        code: Vec<Field>,
        links: &LinkDefinitions,
    ) -> Result<(), Problem> {
        let line = fence.lines.start;
        let is_swallowing = kind != "output" && fence.body.lines().any(|line| line.starts_with("```"));
        if !fence.is_closed || is_swallowing {
            return Err(Problem::new(line, format!("This {kind} block is never closed."))
                .hint("End it with a line of three backticks."));
        }
        let demo_kind = match (kind, &options[..]) {
            (_, []) => DemoKind::Usual,
            ("hanoi", [KEEP_GOING]) => DemoKind::KeepGoing,
            ("hanoi", ["picture"]) => DemoKind::Picture,
            _ => {
                let message = format!("A {kind} block does not take \"{}\".", excerpt(&options.join(" ")));
                let options = "The only options are those of `hanoi keep-going` and `hanoi picture`.";
                return Err(Problem::new(line, message).hint(options));
            }
        };
        let script = Script { text: fence.body.clone(), line: line + 1 };
        match (kind, self.lesson.blocks.last_mut()) {
            ("hanoi", _) => self.lesson.blocks.push(LessonBlock::Demo(Demo {
                commands: script,
                kind: demo_kind,
                output: None,
            })),
            ("task", _) => match task::parse(&script, code, &|prose| links.applied_to(prose)) {
                Ok(task) => self.task(task)?,
                Err(problems) => self.problems.extend(problems),
            },
            (_, Some(LessonBlock::Demo(Demo { output: output @ None, .. }))) => {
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
        self.lesson.blocks.push(LessonBlock::Task(Rc::new(task)));
        Ok(())
    }
}

/// A block inside a quote or a list leaves its margin behind.
fn is_margin(text: &str) -> bool {
    text.trim_matches(|c: char| c.is_whitespace() || c == '>').is_empty()
}

/// Whether prose holds only comments and the definitions of links.
fn shows_nothing(prose: &str) -> bool {
    let mut parts = prose.split("<!--");
    let first = parts.next().unwrap_or_default();
    let uncommented: String =
        parts.map(|part| part.split_once("-->").map_or("", |(_, after)| after)).collect();
    [first, &uncommented].into_iter().all(|text| is_margin(text) || Parser::new(text).next().is_none())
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
