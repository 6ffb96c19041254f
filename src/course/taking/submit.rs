//! `submit`: the student's code as an attempt at the open task. `trace case` opens the case that it failed.

use super::attempt::{Judged, judged};
use crate::base::markup::Role;
use crate::base::random::derive_seed;
use crate::base::text::listed;
use crate::base::{Kind, Result};
use crate::course::own_code::offers;
use crate::formats::evidence::{Attempt, Evidence};
use crate::formats::python::Record;
use crate::formats::work::TaskWork;
use crate::lesson::function::{
    Blame, CaseToTrace, ExaminedCode, FailedCase, FunctionSpec, Sitting, SittingPurpose,
};
use crate::render::block::{Code, InText};
use crate::render::figure::Drawing;
use crate::render::{Block, BlockWriter, Report, Summary, Value, View};
use crate::session::open_task::OpenTask;
use crate::session::{Session, Turn};
use crate::syntax::Args;
use crate::syntax::borrowed::own_code;
use crate::syntax::merge::Contents;
use crate::syntax::python::tokens;
use crate::topics::Shell;
use crate::topics::python::call::{run_or_start, show_borrowed};
use crate::topics::stepping::trace::{Stepped, open_run};

const RETRIED_INPUTS: usize = 5;

pub struct Submitted {
    judged: Judged,
    case: Option<String>,
    blame: Option<Blame>,
    /// The line of the exception, if the case ended in one.
    raised_on: Option<usize>,
    to_step: Option<CaseToTrace>,
    can_be_traced: bool,
    /// As it was run.
    source: String,
    notes: Vec<String>,
}

impl Report for Submitted {
    fn summary(&self) -> Summary {
        let mut summary = self.judged.summary();
        if let (Some(Value::Text(feedback)), Some(blame)) = (summary.get("feedback"), &self.blame) {
            let feedback = format!("{feedback} {}", blame.in_words());
            summary = summary.with("feedback", feedback);
        }
        summary
            .with("case", self.case.as_deref())
            .with("mistake", self.judged.mistake())
            .with("blame", self.blame.as_ref().map(Blame::summary))
    }
}

impl View for Submitted {
    fn show(&self, writer: &mut BlockWriter) {
        self.judged.show(writer);
        if let Some(line) = self.raised_on {
            writer.add(Block::Code(Code::of_source(&self.source, line..=line, Some(line))));
        }
        if let Some(blame) = &self.blame {
            writer.gap();
            blame.show(writer);
        }
        show_borrowed(writer, &self.source);
        writer.notes(&self.notes);
        let Some(CaseToTrace { board, graph, .. }) = &self.to_step else { return };
        if let Some(position) = board.as_ref().filter(|_| self.blame.is_none()) {
            writer.figure(Drawing::Boards(vec![("at the start", position.clone())]));
        }
        if let Some(named) = graph {
            writer.figure_as(named.drawing(), InText::Sketch);
        }
        if self.can_be_traced {
            writer.tell(Role::Faint, "`trace case` shows that call, a step at a time.");
        }
    }
}

pub fn submit(turn: &mut Turn, args: &mut Args) -> Result<Submitted> {
    args.end()?;
    let open = turn.session.task.clone().ok_or_else(|| turn.session.no_task())?;
    let (function, advice) = (open.function()?, offers::written_elsewhere(turn.session));
    let ExaminedCode { submission, case, failure, blame } =
        match (function.examine(&turn.session.shell, &sitting(turn.session, &open)), &advice) {
            (Err(error), Some(advice)) if error.kind == Kind::State => return Err(error.hint(advice)),
            (examined, _) => examined?,
        };
    let source = submission.source.clone();
    let last_trial = submission.trials.last();
    let raised = last_trial.as_ref().and_then(|trial| trial.raised.as_ref());
    let raised_on = raised.and_then(|raised| raised.line);
    let is_unknown_name = raised.is_some_and(|raised| raised.kind == "NameError");
    let lends_nothing = open.is_in_test || turn.session.practice().is_some();
    let unborrowed = (is_unknown_name && lends_nothing)
        .then(|| "Your other code is put away here, so write any helper again.".to_string());
    let caret = failure.as_ref().and_then(|_| mistaken_power(&open, &source));
    // One call alone would show nothing wrong.
    let fails_later =
        last_trial.is_some_and(|trial| trial.second_value.is_some() || trial.reordered_value.is_some());
    let judged = judged(turn, Evidence::Code(Box::new(submission)), None)?;
    turn.session.shell.close_activity();
    let mut to_step = None;
    // Under `mastery`, another instance has taken its place.
    if let Some(still_open) = &mut turn.session.task {
        still_open.failed_case.clone_from(&failure);
        to_step = failure
            .as_ref()
            .map(|failed| function.set_up_case(failed, &mut turn.session.shell))
            .transpose()?;
    }
    Ok(Submitted {
        judged,
        case,
        blame,
        raised_on,
        notes: advice
            .into_iter()
            .chain(overruled(function, &source))
            .chain(unborrowed)
            .chain(caret)
            .collect(),
        source,
        to_step,
        can_be_traced: !fails_later && failure.as_ref().is_some_and(FailedCase::can_be_traced),
    })
}

/// Each submission has inputs of its own. A step that has waited for Python must get the same ones again.
fn sitting(session: &Session, open: &OpenTask) -> Sitting {
    let work = session.work_on_task();
    let (count, last_seed) =
        (work.map_or(0, TaskWork::attempt_count), open.failed_case.as_ref().map(|failed| failed.seed));
    let seed =
        derive_seed(open.seed.into(), &[&session.shell.program.source, &format!("{count} {last_seed:?}")]);
    let failed_draw = |attempt: &Attempt| match &attempt.evidence {
        Evidence::Code(code) if !attempt.correct && attempt.version == Some(open.task.version) => {
            code.trials.last()?.draw()
        }
        _ => None,
    };
    let logged =
        work.iter().flat_map(|work| work.attempts.iter().rev()).filter_map(failed_draw).take(RETRIED_INPUTS);
    let latest = open.failed_case.as_ref().and_then(|failed| failed.other.as_ref()?.drawn);
    Sitting {
        retried: latest.into_iter().chain(logged).collect(),
        ..Sitting::new(&open.start.context.python, SittingPurpose::Submitting, seed as u32)
    }
}

/// The shell's own algebra has `^` for a power.
fn mistaken_power(open: &OpenTask, source: &str) -> Option<String> {
    let has_caret = |code: &str| tokens(code).any(|word| word.starts_with('^'));
    let is_needed = open.instance.model_code.as_ref().is_none_or(|solution| has_caret(&solution.text));
    (has_caret(own_code(source)) && !is_needed)
        .then(|| "In Python, `^` is not a power. Multiply, or write `**`.".into())
}

/// Says so, if the student has defined something that the task gives.
fn overruled(function: &FunctionSpec, source: &str) -> Option<String> {
    let (own, given) = (Contents::of(own_code(source)), Contents::of(&function.code.given));
    let mut names = function.code.given_names();
    names.retain(|name| own.has(name) && !own.runs_as(&given, name));
    let names = listed(names.iter().map(|name| format!("`{name}`")), "and");
    (!names.is_empty()).then(|| format!("The task gives {names}, so yours was not used."))
}

pub fn trace_case(turn: &mut Turn, args: &mut Args) -> Result<Stepped> {
    args.end()?;
    let open = turn.session.task.as_ref().ok_or_else(|| turn.session.no_task())?;
    let failed = open.failed_case.as_ref().ok_or_else(|| {
        Kind::State.error("No case has failed.").hint("`submit` looks for one. `trace call` opens any call.")
    })?;
    // If the run fails or must wait, the board and the graph stay as they were.
    let (function, mut shell) = (open.function()?, turn.session.shell.clone());
    let CaseToTrace { call, .. } = function.set_up_case(failed, &mut shell)?;
    let record = if failed.overrun.is_some() { Record::Start } else { Record::All };
    let drawn = function.drawn_arguments(failed);
    if drawn.is_some() {
        open.start.context.python.python()?;
    }
    let run = run_or_start(&shell, &mut Args::of(&call), record, drawn)?;
    let stepped = open_run(&mut shell, run, failed.blamed)?;
    turn.session.shell = shell;
    Ok(stepped)
}

/// Runs a command on a call, which in a task may need another board or graph than the one that is there.
pub fn try_call<R>(
    turn: &mut Turn,
    args: &mut Args,
    command: fn(&mut Shell, &mut Args) -> Result<R>,
) -> Result<R> {
    let task = turn.session.task.as_ref().and_then(|open| Some((open, open.instance.goal.function()?)));
    let Some((open, function)) = task else { return command(&mut turn.session.shell, args) };
    // If the run fails or must wait, the board and the graph stay as they were.
    let mut shell = turn.session.shell.clone();
    let remark = function.set_up_call(args.rest().trim(), &open.start, &mut shell)?;
    let reply = command(&mut shell, args)?;
    turn.session.shell = shell;
    turn.show(|writer| writer.notes(remark.as_slice()))?;
    Ok(reply)
}
