//! What a student sees when they run a cell: the question if it is their own, the verdict, hints, and the lesson's next words.

use super::cell_run::{CellContent, CellRun, SetTask};
use super::layout::{self, is_personal, starter_in_cell};
use super::markdown::prose_in_cell;
use super::rewording::InNotebook;
use super::wording::how_to_answer;
use super::work::LabWork;
use crate::base::error::forgiving;
use crate::base::markup::{Line, Role};
use crate::base::{Error, Kind, Result, limits};
use crate::course::taking::hint::hint;
use crate::course::taking::log::log;
use crate::course::taking::unfinished::keep_place;
use crate::formats::lab::CellRecord;
use crate::formats::status::{Score, Status};
use crate::formats::time::Time;
use crate::formats::work::HelpTaken;
use crate::lesson::Task;
use crate::lesson::description::Form;
use crate::render::block_writer::blocks_of;
use crate::render::{Audience, Block, BlockWriter, Complaint, Output, Summary, Value};
use crate::session::open_task::OpenTask;
use crate::session::runner::Runner;
use crate::session::{Session, Stop};
use crate::syntax::Args;
use crate::syntax::lab_cell::{CellAnswer, CheckLine, LabCell};

const NO_NAME: &str = "Type your name in the first cell, and run that cell again.";

pub struct CheckedCell {
    /// `None` while there is no work on the task.
    pub record: Option<CellRecord>,
    pub summary: Summary,
    /// As the run left it.
    pub session: Session,
}

impl LabWork {
    pub fn greet(&self, writer: &mut BlockWriter) {
        let overview = self.overview();
        let player = self.player.as_set(&overview);
        let statuses =
            Vec::from_iter(player.lesson.tasks().map(|(_, task)| player.claimed_status(task, &overview)));
        let score = Score::of(statuses.iter().copied());
        match self.student.as_str() {
            "" => writer.lead(Role::Warning, "Your name is missing.", NO_NAME),
            name => writer.lead(Role::Good, &format!("Ready, {name}."), "Do the tasks in any order."),
        }
        if score != Score::default() {
            writer.say(format!("You have {}.", score.out_of(statuses.len())));
        }
    }

    /// `computed` is what the kernel made of the cell's answer.
    pub fn check(
        &mut self,
        cell: LabCell,
        (check, answer): (CheckLine, Option<CellAnswer>),
        computed: Option<&str>,
        output: &mut dyn Output,
    ) -> Result<CheckedCell> {
        let set = self.set(&check.task, &self.overview())?;
        let mut content = self.content(&set, cell, answer.as_ref())?;
        let own = answer.as_ref().filter(|own| own.may_be_computed && set.instance.function_name().is_none());
        // Words that are put together line by line are all in the cell already.
        let needs_python = own.is_some_and(|own| set.instance.is_judged() || !own.text.is_empty());
        if let Some(computed) = computed.filter(|_| needs_python)
            && !self.is_right(&set, &content)?
        {
            limits::PYTHON_BYTES.check(computed.len())?;
            content = CellContent::of_answer(&set, computed);
        }
        let has_failed = needs_python && computed.is_none() && matches!(content, CellContent::Nothing);
        self.save_content(&set, &content);
        let (mut run, output) = (self.begin(&set)?, &mut InNotebook { output, check: &check });

        let is_own = is_personal(&run.open);
        if is_own && self.student.is_empty() && !self.work_on(&set.task).is_begun() {
            let opening = "This task is different for each student.";
            run.turn(output).show(|writer| writer.lead(Role::Warning, opening, NO_NAME))?;
            return Ok(self.conclude(&set, run, None, Summary::default()));
        }
        if is_own {
            keep_place(&mut run.turn(output))?;
        }
        let to_mend = starter_to_mend(&set).filter(|_| matches!(content, CellContent::Nothing));
        run.costs_nothing = to_mend.is_some();
        let fault = match run.judge(to_mend.as_ref().unwrap_or(&content)) {
            Err(error) if error.is_halt() => return Err(error),
            _ if has_failed => Some(
                Kind::Syntax
                    .error("Python could not work out `answer`, so nothing was judged.")
                    .hint("Run those lines in a cell of their own, to see where they stop."),
            ),
            judged => judged.err(),
        };
        let summary = Summary::of("is_python", set.instance.function_name().is_some() || fault.is_some());
        let summary = summary.and(run.last.summary.clone());
        let judged_cell = fault.is_none().then(|| cell.fingerprint());
        show_question(&mut run, &set, &content, output)?;
        show_verdict(&mut run, &content, fault, output)?;
        if answer.is_none() && set.instance.function_name().is_none() {
            run.turn(output)
                .warn("This cell needs a line such as `answer = \"...\"`, above its `lab.check`.");
        }
        // What was judged stays, even if what follows is interrupted.
        self.keep(&run, None);

        let has_more_help = give_hints(&mut run, check.hints, output)?;
        self.keep(&run, None);
        self.show_way_on(&mut run, &set, has_more_help, output)?;
        run_commands(&mut run, &check.then, output)?;
        self.keep(&run, None);
        let ever = self.work_on(&set.task);
        // Only a trace takes the place of the lesson's next words.
        if ever.status(ever.claims_done()) != Status::Open
            && run.session.shell.activity().is_none_or(|open| open.quiz.is_some())
        {
            layout::blocks(
                &self.player,
                &layout::afterword(&self.player.lesson, &set.task),
                &mut Vec::new(),
            )?
            .into_iter()
            .try_for_each(|block| output.output.show(block))?;
        }
        Ok(self.conclude(&set, run, judged_cell, summary))
    }

    /// The `n` of a formula, or the `b` of a choice, may also be a variable that another cell has left behind.
    fn is_right(&self, set: &SetTask, typed: &CellContent) -> Result<bool> {
        let mut run = self.begin(set)?;
        forgiving(run.judge(typed))?;
        Ok(run.work().claims_done())
    }

    fn show_way_on(
        &self,
        run: &mut CellRun,
        set: &SetTask,
        has_more_help: bool,
        output: &mut InNotebook,
    ) -> Result<()> {
        let (now, ever) = (run.work(), self.work_on(&set.task));
        let (check, is_open) = (output.check, now.status(now.claims_done()) == Status::Open);
        let has_hints = has_more_help && !run.open.is_in_test && set.instance.is_judged();
        let is_stuck = ever.status(ever.claims_done()) == Status::Open && (check.hints > 0 || !has_hints);
        let may_skip = is_stuck
            && check.then.is_empty()
            && !layout::afterword(&self.player.lesson, &set.task).is_empty();
        run.turn(output.output).show(|writer| {
            if ever.claims_done() && !now.claims_done() {
                writer.tell(Role::Good, "You got this task right earlier, and that still counts.");
            } else if ever.written().is_some() && now.written().is_none() {
                writer.tell(Role::Faint, "What you wrote here earlier is still kept for your teacher.");
            }
            if is_open && has_hints {
                let line =
                    CheckLine { hints: check.hints + 1, then: String::new(), ..check.clone() }.written();
                writer.tell(Role::Faint, format!("Stuck? For a hint, change the last line to `{line}`."));
            }
            if may_skip {
                let line = CheckLine { then: "skip".into(), ..check.clone() }.written();
                writer.tell(Role::Faint, format!("To read on without it, change the last line to `{line}`."));
            }
            if self.student.is_empty() && !now.attempts.is_empty() {
                writer.tell(Role::Warning, format!("This work has no name on it yet. {NO_NAME}"));
            }
        })
    }

    /// For the first cell. A task's own cell loses its record if it is run before that one.
    pub fn all_records(&self) -> impl Iterator<Item = CellRecord> {
        self.player.lesson.tasks().filter_map(|(_, task)| self.record_of(task))
    }

    fn record_of(&self, task: &Task) -> Option<CellRecord> {
        let (lesson, task) = (self.player.lesson.id.clone(), task.id.clone());
        let work = self.progress.lessons.task(&lesson, &task)?.clone();
        Some(CellRecord { student: self.student.clone(), lesson, task, cell: None, time: None, work })
    }

    fn conclude(&self, set: &SetTask, run: CellRun, cell: Option<u32>, summary: Summary) -> CheckedCell {
        let time = self.player.context.clock.as_deref().map(Time::now);
        let record = self.record_of(&set.task).map(|record| CellRecord { cell, time, ..record });
        let work = self.work_on(&set.task);
        let summary =
            summary.with("task", set.task.id.as_str()).with("status", work.status(work.claims_done()).name());
        CheckedCell { record, summary, session: run.session }
    }
}

/// One with no gap to fill has a slip in it, which its verdict helps to find.
fn starter_to_mend(set: &SetTask) -> Option<CellContent> {
    let starter = starter_in_cell(&set.task).filter(|_| set.instance.function_name().is_some())?;
    let has_gap =
        ["...", "___", "pass", "NotImplemented", "TODO", "None"].iter().any(|gap| starter.contains(gap));
    (!has_gap && starter.contains("return"))
        .then_some(CellContent::Code { source: starter, is_from_other_cell: false })
}

/// As much of it as the notebook's own text could not have.
fn show_question(
    run: &mut CellRun,
    set: &SetTask,
    content: &CellContent,
    output: &mut dyn Output,
) -> Result<()> {
    let (open, is_open) = (run.open.clone(), run.session.task.is_some());
    run.turn(output).show(|writer| {
        let view = open.view(&open.start);
        if is_personal(&open) {
            writer.markdown(&prose_in_cell(open.instance.question(), &set.player, &mut Vec::new()));
            show_starter(set, content, writer);
        }
        view.show_notes(writer);
        // Colab shows a drawing only in an output.
        let material = writer.collect(|writer| view.show_material(writer));
        let needs_picture = is_open && material.iter().any(|shown| shown.block.is_picture());
        if (is_personal(&open) || needs_picture) && !is_in_steps(&open) {
            view.show_material(writer);
        }
        if let CellContent::Code { is_from_other_cell: true, .. } = content {
            writer.tell(Role::Faint, "This checks the function that you wrote in another cell.");
        }
    })
}

fn show_verdict(
    run: &mut CellRun,
    content: &CellContent,
    fault: Option<Error>,
    output: &mut dyn Output,
) -> Result<()> {
    let (open, shell, line) = (run.open.clone(), run.session.shell.clone(), run.last_line.clone());
    let (is_unfinished, is_wrong) = (is_in_steps(&open) && run.session.task.is_some(), run.is_wrong());
    let (mut reply, is_at_fault) = (std::mem::take(&mut run.last.said.blocks), is_wrong || fault.is_some());
    // The student sees only this run, so it shows where their lines have come to, as well as what the last one did.
    let mut standing = Vec::new();
    if is_unfinished {
        standing =
            blocks_of(Audience::Watcher, shell.style, |writer| open.view(&shell).show_material(writer));
        let says_more = is_wrong && !matches!(open.description.form, Form::Quiz);
        reply.retain(|shown| says_more || (fault.is_none() && matches!(shown.block, Block::Verdict { .. })));
        standing.retain(|_| !(says_more && matches!(open.description.form, Form::Moves)));
    }
    for block in if is_at_fault { [standing, reply] } else { [reply, standing] }.concat() {
        output.show(block)?;
    }
    if let Some(error) = fault {
        output.complain(Complaint::of_error(&error));
    }
    let costs_nothing = run.costs_nothing;
    run.turn(output).show(|writer| match content {
        _ if costs_nothing => {
            writer.tell(Role::Faint, "That is the code as it was given, so it does not count as a try.")
        }
        CellContent::Nothing if is_at_fault => {}
        CellContent::Nothing => writer.lead(Role::Strong, "Not begun.", how_to_answer(&open)),
        _ if is_unfinished && is_at_fault => {
            writer.paragraph(Line::of(Role::Faint, "It stopped at this line: ").with(Role::Command, line));
        }
        _ if is_unfinished => writer.tell(Role::Faint, "Add the next line, and run the cell again."),
        _ => {}
    })
}

fn is_in_steps(open: &OpenTask) -> bool {
    matches!(open.description.form, Form::Moves | Form::Quiz | Form::Proof)
}

/// One that differs between students could not be put in the cell.
fn show_starter(set: &SetTask, content: &CellContent, writer: &mut BlockWriter) {
    let is_wanted = matches!(content, CellContent::Nothing) && starter_in_cell(&set.task).is_none();
    if let Some(starter) = set.instance.starter.as_ref().filter(|_| is_wanted) {
        writer.say("Copy this into the cell, to begin with:");
        writer.markdown(&format!("~~~~python\n{starter}\n~~~~"));
    }
}

/// The first `count`, so that a cell which is run again takes no more. Returns whether there may be others.
fn give_hints(run: &mut CellRun, count: usize, output: &mut dyn Output) -> Result<bool> {
    if run.session.task.is_none() {
        let (task, is_helped) = (run.open.task.clone(), count > 0 && !run.open.is_in_test);
        if is_helped {
            log(&mut run.turn(output), &task, |work, _| work.note_help(HelpTaken::Hints))?;
        }
        return Ok(false);
    }
    let mut last_text = String::new();
    for _ in 0..count {
        run.keeping_reply(|turn| hint(turn, &mut Args::of("")).and_then(|reply| turn.tell(&*reply)))?;
        let is_used_up = matches!(run.last.summary.get("hint"), Some(Value::Null));
        if is_used_up || run.last.said.text == last_text {
            let text = if run.open.is_in_test {
                "This is a test, so there are no hints."
            } else {
                "There are no more hints."
            };
            return run.turn(output).show(|writer| writer.say(text)).map(|()| false);
        }
        last_text.clone_from(&run.last.said.text);
        for block in std::mem::take(&mut run.last.said.blocks) {
            output.show(block)?;
        }
    }
    Ok(run.work().help_taken() < Some(HelpTaken::Solution))
}

/// Those of `then`.
fn run_commands(run: &mut CellRun, commands: &str, output: &mut dyn Output) -> Result<()> {
    if commands.trim().is_empty() {
        return Ok(());
    }
    run.session.task.get_or_insert_with(|| run.open.clone());
    let mut runner = Runner::default();
    runner.start_line(commands, None);
    match runner.finish(&mut run.turn(output)) {
        Err(stop) if stop.is_halt() => Err(Stop::into_error(stop)),
        // A failure has been shown.
        _ => Ok(()),
    }
}
