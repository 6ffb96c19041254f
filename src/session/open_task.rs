//! A task that has been set up, and how it is put to the student.

use std::cell::OnceCell;
use std::rc::Rc;

use super::exhibit::Exhibit;
use super::task_view::TaskView;
use crate::base::{Kind, Result};
use crate::formats::evidence::{Attempt, Evidence};
use crate::formats::save::Budget;
use crate::formats::stamp::Stamp;
use crate::formats::work::Drawn;
use crate::lesson::description::{Description, Form};
use crate::lesson::function::{FailedCase, FunctionSpec};
use crate::lesson::goal::{AnswerKey, Answerer, Judging};
use crate::lesson::mixed_lines::MixedLines;
use crate::lesson::{Foreseen, Instance, Task, Verdict};
use crate::render::stage::PaneKind;
use crate::render::{BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::topics::{Powers, Shell};

#[derive(Clone)]
pub struct OpenTask {
    pub task: Rc<Task>,
    pub instance: Rc<Instance>,
    /// Such as "Task 2 of 8".
    pub heading: String,
    /// Its place among the lesson's tasks, from 1.
    pub number: usize,
    pub key: Rc<dyn AnswerKey>,
    pub description: Rc<Description>,
    /// One for each `wrong` answer, read when they are first needed.
    pub foreseen_spellings: OnceCell<Vec<Option<String>>>,
    pub rules: Rules,
    pub start: Shell,
    /// The shell to begin with in place of `start`, if the student has come back to work half done.
    pub resumed: Option<Shell>,
    pub seed: u32,
    /// In a task whose help steps down, the mixed lines and the solution count too.
    pub hints_given: usize,
    pub last_feedback: String,
    /// That of the last `submit`.
    pub failed_case: Option<FailedCase>,
    /// An instructor may type anything.
    pub is_unguarded: bool,
    /// Then it has no hints, and none of the student's other code.
    pub is_in_test: bool,
    /// On work that was done under its ids for another question.
    pub remarks: Vec<String>,
    /// Why the function that it is about is not the student's newest.
    pub code_remark: Option<String>,
}

/// Which commands may run while a task is open.
#[derive(Clone)]
pub struct Rules {
    pub refused: Powers,
    /// The commands that `allow:` names, whatever their powers.
    pub exempt: Vec<&'static str>,
    /// What those commands can do, which then counts towards the goal.
    pub allowed: Powers,
}

impl OpenTask {
    /// Of the word graph.
    pub fn edition(&self) -> u32 {
        self.start.context.built_in.edition
    }

    /// Whether another seed could have given another question.
    pub fn is_random(&self) -> bool {
        self.task.has_variables() || self.start.has_used_seed()
    }

    /// Whether another instance takes its place once it has been worked out. A random setup alone keeps its one.
    pub fn is_replaceable(&self) -> bool {
        self.is_random() && (self.task.has_variables() || self.task.has_mastery)
    }

    pub fn drawn(&self) -> Drawn {
        self.task.drawn(self.seed)
    }

    /// What tells one of the task's instances from the others.
    pub fn identity<'a>(&self, drawn: &'a Drawn) -> (&'a str, Option<u32>) {
        (&drawn.values, self.start.has_used_seed().then_some(drawn.seed))
    }

    pub fn is_among(&self, instances: &[Drawn]) -> bool {
        let own = self.drawn();
        instances.iter().any(|other| self.identity(other) == self.identity(&own))
    }

    pub fn first_shell(&self) -> &Shell {
        self.resumed.as_ref().unwrap_or(&self.start)
    }

    /// The live shell and `grade` both come here.
    pub fn judge(&self, evidence: &Evidence, budget: &mut Budget) -> Result<Verdict> {
        let cancel = &self.start.context.cancel;
        let verdict =
            self.key.judge(evidence, &mut Judging { allowed: self.rules.allowed, budget, cancel })?;
        if verdict.correct || self.instance.foreseen.is_empty() {
            return Ok(verdict);
        }
        let spelled = self.key.spelled(evidence);
        let spell = |wrong| self.key.spelled(&self.read_foreseen(wrong).ok()?);
        let spellings =
            self.foreseen_spellings.get_or_init(|| self.instance.foreseen.iter().map(spell).collect());
        let mut foreseen = self.instance.foreseen.iter().zip(spellings);
        Ok(match foreseen.find(|(_, spelling)| spelled.is_some() && **spelling == spelled) {
            Some((wrong, _)) => {
                Verdict::mistaken(&wrong.mistake, wrong.why.clone().unwrap_or(verdict.feedback))
            }
            None => verdict,
        })
    }

    pub fn read_foreseen(&self, wrong: &Foreseen) -> Result<Evidence> {
        self.key.read_answer(&mut Args::of(&wrong.answer.text), Answerer::Author)
    }

    /// The function that the student must write.
    pub fn function(&self) -> Result<&FunctionSpec> {
        let none =
            || Kind::State.error("This task does not ask for a function.").hint("`task` shows it again.");
        self.instance.goal.function().ok_or_else(none)
    }

    /// It is the lesson's Python, and so needs leave to run.
    pub fn given_code(&self) -> Result<&str> {
        let given = self.instance.goal.function().map_or("", |function| &function.code.given);
        if !given.is_empty() {
            self.start.context.python.python()?;
        }
        Ok(given)
    }

    /// Whether its hints are followed by the lines of its solution, mixed up, and then by the solution.
    pub fn has_help_in_steps(&self) -> bool {
        self.instance.function_name().is_some() && self.instance.model_code.is_some()
    }

    /// How many of those steps the student has taken.
    pub fn steps_of_help(&self) -> usize {
        if self.has_help_in_steps() { self.hints_given } else { 0 }
    }

    /// The mixed lines, once the student has come to them.
    pub fn offered_lines(&self) -> Option<MixedLines> {
        let is_past_hints = self.steps_of_help() > self.instance.hints.len();
        is_past_hints.then(|| MixedLines::of(&self.instance, self.seed))?
    }

    /// `misses` is how many came before it, under `mastery`.
    pub fn attempt(&self, evidence: Evidence, correct: bool, misses: u32) -> Attempt {
        let version = Some(self.task.version);
        Attempt {
            seed: self.seed,
            edition: self.edition(),
            version,
            misses,
            correct,
            evidence,
            was_shown: false,
            time: Stamp::UNKNOWN,
        }
    }

    /// The right answers so far, if the shell has the run of questions that this task sets, finished or not.
    pub fn answers_in<'a>(&self, shell: &'a Shell) -> Option<&'a [String]> {
        (self.description.questioner?.answers_in)(&self.start, shell)
    }

    pub fn has_finished_proof_in(&self, shell: &Shell) -> bool {
        let is_proof = matches!(self.description.form, Form::Proof) && self.answers_in(shell).is_some();
        is_proof && shell.draft().is_some_and(|draft| draft.is_finished())
    }

    /// Whether the shell's open question is one of this task's.
    pub fn is_asking_in(&self, shell: &Shell) -> bool {
        let is_asking = self.description.questioner.is_some_and(|questioner| (questioner.is_asking)(shell));
        is_asking && self.answers_in(shell).is_some()
    }

    /// How to answer at the prompt.
    pub fn instructions(&self, shell: &Shell) -> &str {
        match (self.description.questioner, self.description.instructions_if_allowed) {
            (Some(questioner), _) if !self.is_asking_in(shell) => questioner.how_to_reopen,
            (_, Some((power, instructions))) if self.rules.allowed.contains(power) => instructions,
            _ => &self.description.instructions,
        }
    }

    /// What goes with the question, for a student whose shell is `live`.
    pub fn exhibit(&self, live: &Shell) -> Exhibit {
        Exhibit::of(&self.instance, &self.description, &self.start, live)
    }

    pub fn is_about_code(&self) -> bool {
        matches!(self.description.form, Form::Code) || self.rules.allowed.contains(Powers::RUNS_CODE)
    }

    /// What the question is about, if the student has since moved the disks or chosen another graph.
    pub fn lost_exhibit(&self, live: &Shell) -> Option<Exhibit> {
        // Code is judged on cases of its own.
        (!self.is_about_code()).then(|| self.exhibit(live)).filter(|exhibit| exhibit.is_gone_from(live))
    }

    pub fn view<'a>(&'a self, shell: &'a Shell) -> TaskView<'a> {
        let kept =
            shell.towers.kept_solutions().filter(|_| self.rules.allowed.contains(Powers::REPLAYS_KEPT));
        TaskView {
            heading: &self.heading,
            id: &self.task.id,
            instance: &self.instance,
            exhibit: self.exhibit(shell),
            kept_sizes: kept.map(|solution| solution.disks()).collect(),
            instructions: self.instructions(shell),
            remarks: &self.remarks,
            sequences: self.start.sequences(),
            code_remark: self.code_remark.as_deref(),
            hints_given: self.steps_of_help(),
            lines: self.offered_lines(),
            has_hints: !self.is_in_test,
            lacks_python: self.instance.function_name().is_some()
                && !self.start.context.python.is_installed(),
        }
    }

    /// The task as it is put to a student whose shell is `shell`.
    pub fn posed(&self, shell: &Shell) -> PosedTask {
        let mut shell = shell.clone();
        // Otherwise each reply would keep alive the one before it.
        shell.last = None;
        PosedTask { open: self.clone(), shell }
    }
}

pub struct PosedTask {
    open: OpenTask,
    shell: Shell,
}

impl PosedTask {
    pub fn is_random(&self) -> bool {
        self.open.is_random()
    }
}

impl Report for PosedTask {
    fn summary(&self) -> Summary {
        let OpenTask { task, instance, .. } = &self.open;
        Summary::of("task", task.id.as_str())
            .with("ask", instance.ask.as_str())
            .list("options", instance.options.iter().map(|option| option.text.as_str()))
    }
}

impl View for PosedTask {
    fn show(&self, writer: &mut BlockWriter) {
        self.open.view(&self.shell).show(writer);
    }

    fn is_long_read(&self) -> bool {
        true
    }

    fn pane(&self) -> Option<PaneKind> {
        Some(PaneKind::Task)
    }
}
