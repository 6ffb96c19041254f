//! Sorts a cell of code into questions, tests, helpers, and examples to be shown.

use super::blanks::{has_blank, has_placeholder, is_placeholder, is_unfinished};
use super::cells::{CellRole, SourceCell};
use super::checks::{has_check, is_checkers_name};
use super::drafter::Drafter;
use super::machinery::PlainCode;
use super::markers::CellVersions;
use super::prose::ProseBlock;
use super::python::{WrittenCall, WrittenFunction, assigned, comments, has_word, words_of};
use super::revealing::Revealing;
use super::scope::{Visibility, names_in_code};
use crate::base::Cancel;
use crate::course::checking::check::fenced;
use crate::formats::graph::{self, Export};
use crate::formats::notebook::MimeBundle;
use crate::syntax::code::{has_code, has_definition};
use crate::syntax::parts::{Part, parts};
use crate::syntax::python::tokens;

const SHOWN_OUTPUT_LINES: usize = 40;
const DRAWN_NODES: usize = 30;

/// A cell's Python, without the notebook's machinery.
pub struct CellCode<'a> {
    pub cell: &'a SourceCell<'a>,
    /// What students may see.
    pub students: &'a str,
    pub instructors: &'a str,
    /// The statements of each.
    pub shown: Vec<Part<'a>>,
    pub all: Vec<Part<'a>>,
    /// Whether the notebook says that some of it is a solution.
    pub is_marked: bool,
}

impl CellCode<'_> {
    pub fn visibility(&self, part: Part) -> Visibility {
        let is_shown = !self.is_marked || part.is_import() || self.students.contains(part.text.trim());
        if is_shown { Visibility::Public } else { Visibility::Secret }
    }
}

impl Drafter<'_> {
    pub fn take_code(&mut self, cell: &SourceCell, versions: &CellVersions) {
        let plain = PlainCode::of(&versions.students);
        let mut instructors = PlainCode::of(&versions.instructors).code;
        let title = words_of(plain.prose.lines().next().unwrap_or_default());
        let offers_answer =
            has_word(&title, &["answer", "answers"]) && has_word(&title, &["see", "show", "reveal"]);
        let is_titled_solution = offers_answer || has_word(&title, &["solution", "solutions"]);
        let is_answer = matches!(cell.role, CellRole::Answer | CellRole::ManualAnswer);
        let is_released = has_blank(&instructors) || !has_code(&instructors) || has_only_stubs(&instructors);
        let is_students = is_released || self.only_tests(&instructors);
        let is_revealed = self.revealing == Revealing::Answer || (self.revealing.is_on() && !is_students);
        let is_all_secret =
            !is_released && (is_titled_solution || is_revealed || (is_answer && !versions.has_solution()));
        if !plain.commands.is_empty() {
            self.leave_to_do(cell, "A lesson runs no shell commands or magics. Put what this fetches or makes beside the lesson, or in a `python given` block.", &plain.commands);
        }
        if !is_titled_solution {
            self.add_prose(cell, &plain.prose);
        }
        let mut students = if is_all_secret { String::new() } else { plain.code };
        let is_room = !is_all_secret
            && !versions.has_solution()
            && !has_definition(&instructors)
            && (has_placeholder(&instructors) || !has_code(&instructors));
        if let Some(heading) = is_room.then(|| self.missing_heading()).flatten() {
            instructors = format!("{heading}\n    # Your code here\n\n{instructors}");
            students = instructors.clone();
        }
        let code = CellCode {
            cell,
            students: &students,
            instructors: &instructors,
            shown: parts(&students),
            all: parts(&instructors),
            is_marked: is_all_secret || versions.has_solution(),
        };
        let is_tests = matches!(cell.role, CellRole::Tests | CellRole::HiddenTests);
        if cell.role == CellRole::ManualAnswer {
            self.take_written(&code);
        } else if is_tests || !self.take_questions(&code) {
            self.take_other(&code, plain.had_machinery);
        }
        self.take_tests(cell, &PlainCode::of(&versions.hidden_tests).code, Visibility::Secret);
        for &part in &code.all {
            self.defined.add(part);
        }
        self.revealing = self.revealing.after_code(is_students);
    }

    fn only_tests(&self, code: &str) -> bool {
        let all = parts(code);
        all.iter().any(|&part| self.is_test(part))
            && all.iter().all(|&part| self.is_test(part) || part.definition().is_none())
    }

    /// A cell that defines nothing for a task.
    fn take_other(&mut self, code: &CellCode, had_machinery: bool) {
        let CellCode { cell, instructors: text, .. } = code;
        let is_about_student = names_in_code(text).iter().any(|name| self.tasks.contains_key(*name));
        let has_tests = parts(text).iter().any(|&part| self.is_test(part));
        // Jupyter adds an empty cell whenever the last one is run.
        let is_last = self.lab.cells.last().is_some_and(|last| last.number == cell.number);
        let is_spare = is_last && text.trim().is_empty() && !self.story.contains('?');
        let is_question =
            !has_code(text) && self.pending.iter().any(ProseBlock::asks) && !had_machinery && !is_spare;
        match cell.role {
            CellRole::HiddenTests => self.take_tests(cell, text, Visibility::Secret),
            CellRole::Tests => self.take_tests(cell, text, Visibility::Public),
            _ if (self.revealing.is_on() || cell.role == CellRole::Folded) && code.is_marked => {
                self.leave_to_do(cell, "This looks like a solution, so students are not shown it. Put it in a `python solution` block.", text);
            }
            _ if code.is_marked || cell.role == CellRole::Answer => self.take_written(code),
            _ if has_tests && (is_about_student || !self.is_worked_example(text)) => {
                if has_placeholder(text) && !is_about_student {
                    self.take_written(code);
                } else {
                    self.take_tests(cell, text, Visibility::Public);
                    self.show_pictures(cell, text);
                }
            }
            _ if is_question || has_placeholder(text) || has_blank(text) => self.take_written(code),
            _ => self.take_example(cell, text, had_machinery),
        }
    }

    /// Whether all that its tests try is in plain sight.
    fn is_worked_example(&self, text: &str) -> bool {
        let own: Vec<&str> = parts(text).into_iter().flat_map(Part::names_bound).collect();
        let is_hidden = |name: &&str| self.survey.checkers.contains(*name) && name.contains(char::is_numeric);
        let names = names_in_code(text);
        let needs = self
            .scope
            .needs(names.iter().copied().filter(|name| !own.contains(name) && !is_checkers_name(name)));
        needs.secret.is_empty() && needs.unknown.is_none() && !names.iter().any(is_hidden)
    }

    pub fn is_test(&self, part: Part) -> bool {
        let is_checker = |name: &str| is_checkers_name(name) && !self.tasks.contains_key(name);
        let is_suite = |name: &str| words_of(name).first().is_some_and(|first| first == "test");
        let tries_student = || {
            names_in_code(part.text).iter().any(|name| self.tasks.contains_key(*name))
                || tokens(part.text).take(30).any(|word| self.tasks.contains_key(word))
        };
        part.definition().is_none_or(|name| is_suite(name) && tries_student())
            && has_check(part.text, &is_checker)
    }

    /// Checkers hold the answers, so they are never shown.
    pub fn is_checker(&self, part: Part) -> bool {
        let is_made = assigned(part).is_some_and(|(_, value)| {
            WrittenCall::of(&value).is_some_and(|call| is_checkers_name(call.name))
        });
        let makes_one = tokens(part.text).filter(|&word| word == "def").count() > 1;
        is_checkers_name(part.key)
            && (self.survey.checkers.contains(part.key)
                || is_made
                || (part.function().is_some() && (makes_one || !part.gives_result())))
    }

    /// An answer that only a person can judge. Comments before each placeholder are questions of their own.
    fn take_written(&mut self, code: &CellCode) {
        let kept = code.shown.iter().filter(|&&part| !self.is_test(part)).flat_map(|part| part.text.lines());
        let outline: Vec<&str> =
            kept.filter(|line| !line.starts_with("raise NotImplementedError") && *line != "...").collect();
        // What stands under a placeholder may be somebody's answer.
        let is_whole = code.is_marked || has_blank(code.students);
        let cut = outline.iter().position(|line| !is_whole && has_placeholder(line)).unwrap_or(outline.len());
        let doubtful = outline[cut..].join("\n");
        let is_harmless = |line: &str| {
            !has_code(line)
                || matches!(tokens(line).collect::<Vec<_>>()[..], ["print", "(", _, ")"] | ["pass"])
        };
        let is_doubtful = !doubtful.lines().all(is_harmless);
        let outline = outline[..if is_doubtful { cut } else { outline.len() }].join("\n");
        let model = if code.is_marked { code.instructors } else { "" };
        if has_code(&outline) {
            self.add_written(code.cell, vec![fenced("python", &format!("{}\n", outline.trim()))], model);
        } else {
            self.take_commented_questions(code.cell, &outline, model);
        }
        if is_doubtful {
            self.leave_to_do(code.cell, "This may be an answer, so students are not shown it. If it is their outline, move it to the `ask` above.", &doubtful);
        }
        for &part in &code.all {
            match self.is_test(part) {
                true => self.take_tests(code.cell, part.text, Visibility::Public),
                false => self.scope.add(part, Visibility::Secret),
            }
        }
    }

    fn take_commented_questions(&mut self, cell: &SourceCell, outline: &str, model: &str) {
        let lines: Vec<&str> = comments(outline).filter(|line| !line.is_empty()).collect();
        let mut questions: Vec<&[&str]> =
            lines.split(|line| is_placeholder(line)).filter(|lines| !lines.is_empty()).collect();
        if questions.len() < 2 {
            let more = questions.pop().unwrap_or_default();
            return self.add_written(cell, more.iter().map(|line| line.to_string()).collect(), model);
        }
        self.flush();
        for question in questions {
            self.add_written(cell, vec![question.join(" ")], model);
        }
    }

    fn take_example(&mut self, cell: &SourceCell, text: &str, had_machinery: bool) {
        let (checkers, shown): (Vec<Part>, Vec<Part>) =
            parts(text).into_iter().partition(|&part| self.is_checker(part));
        let is_set_up = |part: &Part| {
            part.is_import()
                || !has_code(part.text)
                || (had_machinery && assigned(*part).is_some_and(|(_, value)| tokens(&value).count() == 1))
        };
        let is_only_comments = !has_code(text) && !had_machinery && !text.trim().is_empty();
        let is_asked_about = self.pending.last().is_some_and(|last| last.text.contains('?'));
        let rests_on_student = !self.scope.needs(names_in_code(text)).secret.is_empty();
        for &part in &shown {
            self.take_statement(cell, part, Visibility::Public);
        }
        if !had_machinery
            && cell.role != CellRole::Folded
            && shown.iter().all(|part| !part.key.is_empty() || !has_code(part.text))
        {
            self.fresh_helpers.extend(
                shown
                    .iter()
                    .flat_map(|part| part.names_bound())
                    .filter(|&name| name != "*")
                    .map(String::from),
            );
        }
        if !checkers.is_empty()
            || had_machinery
            || cell.role == CellRole::Folded
            || shown.iter().any(|part| part.is_import()) && shown.iter().all(is_set_up)
        {
            self.left_out.insert(cell.number);
        }
        if cell.role != CellRole::Folded && (is_only_comments || !shown.iter().all(is_set_up)) {
            let code: String = shown.iter().map(|part| part.text).collect();
            self.show(fenced("python", &format!("{}\n", code.trim_matches('\n').trim_end())));
        }
        // It would be what the solution printed.
        if !rests_on_student && !had_machinery {
            self.show_output(cell, is_asked_about);
        }
        if !rests_on_student {
            self.show_pictures(cell, text);
        }
    }

    fn show_output(&mut self, cell: &SourceCell, is_asked_about: bool) {
        let outputs = || cell.saved.outputs.iter();
        let results = outputs().filter(|output| output.data.0.len() == 1);
        let shown = results.filter_map(|output| output.data.text("text/plain")).map(|text| text + "\n");
        let printed: String = outputs().map(|output| output.text.clone()).chain(shown).collect();
        let is_plain = !printed.contains('\u{1b}')
            && printed.len() <= SHOWN_OUTPUT_LINES * 100
            && printed.lines().count() <= SHOWN_OUTPUT_LINES;
        let has_printed = !printed.trim().is_empty();
        let is_rich = |data: &MimeBundle| {
            data.0.contains_key("text/html") && data.0.keys().all(|kind| !kind.starts_with("image/"))
        };
        if !is_plain || outputs().any(|output| is_rich(&output.data)) {
            self.leave_to_do(cell, "Its output is long, or more than plain text, and is left out. Put in the prose any of it that students need.", "");
        } else if is_asked_about && has_printed {
            self.leave_to_do(cell, "This output may answer the question above, so students are not shown it. Move it to the prose if they should see it.", &printed);
        } else if has_printed {
            self.show(format!("That prints:\n\n{}", fenced("text", &format!("{}\n", printed.trim_end()))));
        }
    }

    pub fn show_pictures(&mut self, cell: &SourceCell, code: &str) {
        let saved: Vec<_> =
            cell.saved.outputs.iter().filter_map(|output| self.images.copy_from(&output.data)).collect();
        let words: Vec<&str> = tokens(code).collect();
        let is_drawing = |part: &Part| {
            part.definition().is_none()
                && !part.is_import()
                && tokens(part.text).any(|word| word == "plt" || word.starts_with("draw"))
        };
        if saved.is_empty() && parts(code).iter().any(is_drawing) {
            match graph_picture(code).filter(|_| words.contains(&"nx")) {
                Some(block) => self.show(block),
                None => self.leave_to_do(cell, "This draws a picture that the notebook did not keep. Run it, save the notebook and import again, or add an image.", ""),
            }
        }
        for image in saved {
            match image {
                Ok(name) => self.show(format!("![What the code draws]({name})")),
                Err(error) => {
                    self.leave_to_do(cell, &format!("Its picture was not copied. {}", error.message()), "")
                }
            }
        }
    }
}

fn has_only_stubs(code: &str) -> bool {
    let functions = Vec::from_iter(parts(code).into_iter().filter_map(WrittenFunction::of));
    !functions.is_empty() && functions.iter().all(is_unfinished)
}

/// A block that draws the small graph which this code makes, if all of that is understood.
fn graph_picture(code: &str) -> Option<String> {
    let cancel = Cancel::default();
    let loaded = graph::read(code.as_bytes(), "", Default::default(), &cancel).ok()?;
    let is_whole = !code.contains("weight") && loaded.graph.node_count() <= DRAWN_NODES;
    let json = graph::write(&loaded.graph, Export::Json, &cancel).ok().filter(|_| is_whole)?.bytes;
    let lists = String::from_utf8(json).ok()?.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    Some(fenced("hanoi picture", &format!("graph {lists}; draw graph\n")))
}
