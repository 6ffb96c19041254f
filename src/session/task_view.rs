//! A task as the student meets it, the verdict on an attempt, a solution's mixed lines, and an instance worked out.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::exhibit::Exhibit;
use crate::base::markup::{Line, Role};
use crate::base::text::listed;
use crate::induction::definition::Sequences;
use crate::lesson::mixed_lines::{HOW_TO_ARRANGE, MixedLines, letter_of};
use crate::lesson::{Instance, Showing, Verdict};
use crate::render::block::Code;
use crate::render::{Block, BlockWriter, View, maths};
use crate::topics::proofs::draft::ProofDraft;
use crate::topics::proofs::from_code::rereading::of_code;
use crate::topics::proofs::sequences::{definition_line, show_code};
use crate::topics::proofs::write_up::show_whole;

const NO_PYTHON: &str = "This task needs Python, and there is none here. `skip` goes on without it. To do it, install Python or use the web site.";

pub struct TaskView<'a> {
    pub heading: &'a str,
    pub id: &'a str,
    pub instance: &'a Instance,
    pub exhibit: Exhibit,
    /// The heights of the towers whose solutions may be used.
    pub kept_sizes: Vec<usize>,
    pub instructions: &'a str,
    /// On work that was done under this task's id for another question.
    pub remarks: &'a [String],
    /// As the setup left them.
    pub sequences: &'a Sequences,
    pub code_remark: Option<&'a str>,
    /// These are shown again, for a task in which `hint` never goes back to them.
    pub hints_given: usize,
    pub lines: Option<MixedLines>,
    pub has_hints: bool,
    /// It asks for code, and none can be run here.
    pub lacks_python: bool,
}

impl View for TaskView<'_> {
    fn show(&self, writer: &mut BlockWriter) {
        writer.add(Block::TaskDetails(writer.collect(|writer| {
            self.show_question(writer);
            self.show_details(writer);
        })));
        writer.narrate(|writer| show_hints(writer, self.instance, self.hints_given));
        if let Some(lines) = &self.lines {
            lines.show(writer);
        }
    }
}

impl TaskView<'_> {
    fn show_question(&self, writer: &mut BlockWriter) {
        writer.paragraph(Line::of(Role::Heading, self.heading).with(Role::Faint, format!(" ({})", self.id)));
        writer.markdown(&self.instance.ask);
        self.show_notes(writer);
        if !self.kept_sizes.is_empty() {
            writer.tell(
                Role::Faint,
                format!("Solutions kept, by number of disks: {}.", listed(&self.kept_sizes, "and")),
            );
        }
    }

    pub fn show_notes(&self, writer: &mut BlockWriter) {
        for remark in self.remarks {
            writer.paragraph(Line::of(Role::Faint, remark));
        }
        if let Some(remark) = self.code_remark {
            writer.tell(Role::Faint, remark);
        }
        if self.lacks_python {
            writer.tell(Role::Warning, NO_PYTHON);
        }
        show_functions(writer, self.instance, self.sequences, matches!(self.exhibit, Exhibit::Proof(_)));
    }

    /// The board, graph or options that go with the question.
    pub fn show_material(&self, writer: &mut BlockWriter) {
        self.exhibit.show(writer);
        for option in self.instance.options.iter() {
            let letter = Line::of(Role::Strong, format!("  {}) ", option.letter));
            writer.item(letter, maths::sentence(&option.text));
        }
    }

    fn show_details(&self, writer: &mut BlockWriter) {
        self.show_material(writer);
        if !self.lacks_python {
            let help = if self.has_hints { "`hint` or `skip`" } else { "`skip`" };
            writer.tell(Role::Faint, format!("{} Stuck? Try {help}.", self.instructions));
        }
    }
}

/// The code that a task's sequences were read from. A proof gives their definitions itself.
pub fn show_functions(writer: &mut BlockWriter, instance: &Instance, sequences: &Sequences, has_proof: bool) {
    for (sequence, _) in of_code(sequences).filter(|_| instance.showing != Showing::Nothing) {
        show_code(writer, sequence);
        if !has_proof {
            writer.paragraph(definition_line(sequence).with(Role::Plain, "."));
        }
    }
}

/// The first `count` of those that are written.
pub fn show_hints(writer: &mut BlockWriter, instance: &Instance, count: usize) {
    for (index, hint) in instance.hints.iter().enumerate().take(count) {
        writer.lead(Role::Hypothesis, &hint_heading(index, instance), hint);
    }
}

pub fn hint_heading(index: usize, instance: &Instance) -> String {
    format!("Hint {} of {}:", index + 1, instance.hints.len())
}

impl View for MixedLines {
    fn show(&self, writer: &mut BlockWriter) {
        writer.lead(Role::Hypothesis, "More help:", self.advice());
        writer.on_stage(|writer| {
            for (index, line) in self.lines.iter().enumerate() {
                writer
                    .row(Line::of(Role::Strong, format!("  {}) ", letter_of(index))).with(Role::Plain, line));
            }
            writer.say(HOW_TO_ARRANGE);
        });
        let kept = Vec::from_iter(self.kept_names().iter().map(|name| format!("`{name}`")));
        if !kept.is_empty() {
            writer.tell(Role::Faint, format!("You also get {} from the starter.", listed(&kept, "and")));
        }
    }
}

/// Keeps in view what a question is about, once the student has changed their own board or graph.
pub fn show_lost_exhibit(writer: &mut BlockWriter, exhibit: &Exhibit) {
    let details = writer.collect(|writer| {
        writer.tell(Role::Warning, "The question is still about this, which `retry` brings back:");
        exhibit.show(writer);
    });
    writer.add(Block::TaskDetails(details));
}

impl View for Verdict {
    fn show(&self, writer: &mut BlockWriter) {
        let (role, opening) = if self.correct { (Role::Good, "Correct!") } else { (Role::Bad, "Not yet.") };
        writer.verdict(role, opening, &self.feedback);
    }
}

pub struct Worked {
    /// In Markdown.
    pub working: Option<String>,
    /// As it would be typed.
    pub answer: Option<String>,
    /// A function task's solution.
    pub code: Option<String>,
    /// A proof task's, which is shown in place of `answer`.
    pub proof: Option<Rc<ProofDraft>>,
    /// In Markdown, if the instance is not the open one.
    pub earlier_question: Option<String>,
}

impl Worked {
    /// All that the lesson has written about how to do it.
    pub fn as_written(instance: &Instance) -> Option<Worked> {
        let (working, code) = (instance.worked.clone(), instance.model_code.as_ref());
        let code = code.map(|code| code.text.trim_end().to_string());
        (working.is_some() || code.is_some()).then_some(Worked {
            working,
            answer: None,
            code,
            proof: None,
            earlier_question: None,
        })
    }

    pub fn is_of_this_instance(&self) -> bool {
        self.earlier_question.is_none()
    }
}

impl Display for Worked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answer = self.answer.iter().map(|answer| format!("For that one, you would give `{answer}`."));
        let earlier = self.earlier_question.iter().map(|question| format!("An earlier one was: {question}"));
        let working = self.working.clone().or_else(|| self.code.clone());
        f.write_str(&earlier.chain(working).chain(answer).collect::<Vec<_>>().join(" "))
    }
}

impl View for Worked {
    fn show(&self, writer: &mut BlockWriter) {
        if let Some(question) = &self.earlier_question {
            writer.tell(Role::Hypothesis, "Look at another one:");
            writer.markdown(question);
        }
        writer.tell(Role::Hypothesis, "Worked out:");
        if let Some(working) = &self.working {
            writer.markdown(working);
        }
        if let Some(code) = &self.code {
            writer.add(Block::Code(Code::whole(code)));
        }
        if let Some(draft) = &self.proof {
            show_whole(writer, &draft.proof);
        } else if let Some(answer) = &self.answer {
            writer.say(format!("For that one, you would give `{answer}`."));
        }
    }
}
