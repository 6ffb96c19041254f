//! The open task, and how commands become attempts at it.

use std::rc::Rc;

use super::rules::Rules;
use crate::app::Reply;
use crate::app::session::Session;
use crate::app::table::Entry;
use crate::base::{Error, Kind, Result};
use crate::files::save::{Budget, Save};
use crate::files::work::{Attempt, Evidence};
use crate::lesson::{Key, Script, Task, Verdict};
use crate::shell::game::{self, Board};
use crate::shell::stepping::quiz;
use crate::shell::{Report, Shell, Summary, Value, induction};
use crate::syntax::Args;
use crate::view::{Page, View};

#[derive(Clone)]
pub struct OpenTask {
    pub task: Rc<Task>,
    /// Its place among the lesson's tasks, and how many there are.
    number: (usize, usize),
    pub key: Key,
    pub rules: Rules,
    pub start: Shell,
    pub seed: u32,
    pub hints_given: usize,
    pub last_feedback: String,
    /// An instructor may type anything.
    pub is_unguarded: bool,
}

impl OpenTask {
    pub(super) fn new(
        task: Rc<Task>,
        number: (usize, usize),
        key: Key,
        rules: Rules,
        start: Shell,
        seed: u32,
    ) -> OpenTask {
        OpenTask {
            task,
            number,
            key,
            rules,
            start,
            seed,
            hints_given: 0,
            last_feedback: String::new(),
            is_unguarded: false,
        }
    }

    /// Whether the shell's open or just finished quiz is the one that this task sets.
    pub fn is_quiz_of(&self, shell: &Shell) -> bool {
        let Key::Quiz(opened) = &self.key else { return false };
        opened
            .activity()
            .zip(shell.activity())
            .is_some_and(|(set, live)| live.quiz.is_some() && set.subject.is_same_run(&live.subject))
    }

    /// The commands of the task's `solution`, worked out if it is `auto`.
    pub(super) fn model_solution(&self) -> Result<Vec<Script>> {
        if !self.task.is_solved_automatically() {
            return Ok(self.task.solution.clone());
        }
        let line = self.task.solution[0].line;
        Ok(self.key.solution()?.into_iter().map(|text| Script { text, line }).collect())
    }

    /// The task as it is put to a student whose shell is `shell`.
    pub fn posed(&self, shell: &Shell) -> Posed {
        let mut shell = shell.clone();
        shell.last = None;
        Posed { open: self.clone(), shell }
    }
}

pub struct Posed {
    open: OpenTask,
    shell: Shell,
}

impl Report for Posed {
    fn summary(&self) -> Summary {
        let task = &self.open.task;
        Summary::of("task", task.id.as_str())
            .with("ask", task.ask.as_str())
            .list("options", task.options.iter().map(|option| option.text.as_str()))
    }
}

impl View for Posed {
    fn show(&self, page: &mut Page) {
        let OpenTask { task, number, key, rules, .. } = &self.open;
        page.task(task, *number, key, rules.allowed_powers(), &self.shell);
    }
}

/// A command's reply, with what it meant for the task.
struct Judged {
    reply: Option<Rc<dyn Reply>>,
    task: String,
    /// `None` part way through a quiz, which gives its own.
    verdict: Option<Verdict>,
}

impl Report for Judged {
    fn summary(&self) -> Summary {
        let marks = self.verdict.as_ref().map(|verdict| {
            Summary::of("correct", verdict.correct).with("feedback", verdict.feedback.as_str())
        });
        let own = self.reply.as_ref().map(|reply| reply.summary()).unwrap_or_default();
        let is_done = self.verdict.as_ref().is_some_and(|verdict| verdict.correct);
        own.and(marks.unwrap_or_default()).with("task", self.task.as_str()).with("task_done", is_done)
    }
}

impl View for Judged {
    fn show(&self, page: &mut Page) {
        self.reply.iter().for_each(|reply| reply.show(page));
        self.verdict.iter().for_each(|verdict| page.verdict(verdict));
    }
}

impl Session<'_> {
    /// Takes a command as an attempt if it brought the board to the goal, or gave what the task asks for.
    pub(in crate::app) fn judge_after(
        &mut self,
        entry: &Entry,
        reply: Rc<dyn Reply>,
        before: Option<Board>,
    ) -> Result<Rc<dyn Reply>> {
        let (Some(open), Some(before)) = (&self.task, before) else { return Ok(reply) };
        let game = self.shell.game();
        let given = |key: &str| match [open.key.command(), "answer"]
            .contains(&entry.name)
            .then(|| reply.summary().get(key).cloned())
        {
            Some(Some(Value::Text(text))) => Some(text),
            _ => None,
        };
        let evidence = match &open.key {
            Key::Board { target, .. }
                if game.position() == target
                    && (before.position != *target || before.moves_made != *game.moves_made()) =>
            {
                Some(Evidence::Game(Save::of(game, [])))
            }
            Key::Formula => given("formula").map(Evidence::Formula),
            Key::Recursion(_) => given("body").map(Evidence::Recursion),
            _ => None,
        };
        match evidence {
            Some(evidence) => self.attempt(evidence, Some(reply)),
            None => Ok(reply),
        }
    }

    fn attempt(&mut self, evidence: Evidence, reply: Option<Rc<dyn Reply>>) -> Result<Rc<dyn Reply>> {
        let open = self.task.as_mut().ok_or_else(no_task)?;
        let cancel = &self.shell.context.cancel;
        let verdict =
            open.key.judge(&evidence, open.rules.allowed_powers(), &mut Budget::new(cancel), cancel)?;
        open.last_feedback.clone_from(&verdict.feedback);
        let (task, seed) = (open.task.id.clone(), open.seed);
        self.log(&task, |work| work.log(Attempt { seed, correct: verdict.correct, evidence }));
        if verdict.correct {
            self.close_task();
        }
        Ok(Rc::new(Judged { reply, task, verdict: Some(verdict) }))
    }

    fn answer_quiz(&mut self, args: &mut Args) -> Result<Rc<dyn Reply>> {
        let text = args.rest().to_string();
        let asked = Rc::new(quiz::answer(&mut self.shell, args)?);
        let Some(open) = self.task.as_ref().filter(|open| open.is_quiz_of(&self.shell)) else {
            return Ok(asked);
        };
        let (task, seed) = (open.task.id.clone(), open.seed);
        let mut answers = asked.now.activity.quiz.clone().unwrap_or_default().answers;
        if asked.now.activity.is_done() {
            return self.attempt(Evidence::Quiz(answers), Some(asked));
        }
        if matches!(asked.feedback, Some((false, _))) {
            answers.push(text);
            self.log(&task, |work| {
                work.log(Attempt { seed, correct: false, evidence: Evidence::Quiz(answers) })
            });
        }
        Ok(Rc::new(Judged { reply: Some(asked), task, verdict: None }))
    }

    pub(in crate::app) fn repeat_task(&mut self) -> Result<()> {
        let posed = self.task.as_ref().map(|open| open.posed(&self.shell));
        self.show(|page| posed.iter().for_each(|posed| posed.show(page)))
    }

    /// The error for a command that needs a task when none is open.
    pub(super) fn no_task(&self) -> Error {
        match self.unread_lesson.is_empty() {
            true => no_task(),
            false => Kind::State
                .error("No task is open yet: there is more to read first.")
                .hint("Press Enter to read on."),
        }
    }
}

fn no_task() -> Error {
    Kind::State.error("No task is open.").hint("`learn` lists the lessons.")
}

pub(in crate::app) fn answer(session: &mut Session, args: &mut Args) -> Result<Rc<dyn Reply>> {
    match session.task.as_ref().map(|open| &open.key) {
        _ if session.shell.is_quizzing() => session.answer_quiz(args),
        None if session.unread_lesson.is_empty() => session.answer_quiz(args),
        None => Err(session.no_task()),
        Some(Key::Formula) => Ok(Rc::new(induction::guess(&mut session.shell, args)?)),
        Some(Key::Recursion(_)) => Ok(Rc::new(induction::try_body(&mut session.shell, args)?)),
        Some(key) => session.attempt(key.read_answer(args)?, None),
    }
}

/// Where a quiz is asking for a move, making one is the natural way to answer.
pub(in crate::app) fn make_move(session: &mut Session, args: &mut Args) -> Result<Rc<dyn Reply>> {
    match session.shell.activity() {
        Some(open) if open.is_open_quiz() && open.plan().is_some() => session.answer_quiz(args),
        _ => Ok(Rc::new(game::make_move(&mut session.shell, args)?)),
    }
}

pub fn retry(session: &mut Session, args: &mut Args) -> Result<Posed> {
    args.end()?;
    let open = session.task.clone().ok_or_else(|| session.no_task())?;
    session.adopt(open.start.clone().with_solutions_of(&session.shell));
    Ok(open.posed(&session.shell))
}
