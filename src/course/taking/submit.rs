//! `submit`: the student's code as an attempt at the open task. `trace case` opens the case that it failed.

use super::attempt::{Judged, judged};
use crate::base::markup::Role;
use crate::base::{Kind, Result};
use crate::course::own_code::offers;
use crate::formats::evidence::Evidence;
use crate::formats::python::{Overrun, Record};
use crate::lesson::function::{CaseToTrace, ExaminedCode, FailedCase};
use crate::render::block::InText;
use crate::render::figure::Drawing;
use crate::render::{BlockWriter, Report, Summary, View};
use crate::session::Turn;
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::python::call::show_borrowed;
use crate::topics::stepping::trace::{Stepped, trace_recorded};

pub struct Submitted {
    judged: Judged,
    case: Option<String>,
    to_step: Option<CaseToTrace>,
    can_be_traced: bool,
    /// As it was run.
    source: String,
    advice: Option<String>,
}

impl Report for Submitted {
    fn summary(&self) -> Summary {
        self.judged.summary().with("case", self.case.as_deref()).with("mistake", self.judged.mistake())
    }
}

impl View for Submitted {
    fn show(&self, writer: &mut BlockWriter) {
        self.judged.show(writer);
        show_borrowed(writer, &self.source);
        writer.notes(self.advice.as_slice());
        let Some(CaseToTrace { board, graph, .. }) = &self.to_step else { return };
        if let Some(position) = board {
            writer.figure(Drawing::Boards(vec![("at the start", position.clone())]));
        }
        if let Some(named) = graph {
            writer.figure_as(named.drawing(), InText::Sketch);
        }
        if self.can_be_traced {
            writer.tell(Role::Faint, "`trace case` steps through that call.");
        }
    }
}

impl FailedCase {
    /// These would leave a trace with nothing to show.
    pub fn can_be_traced(self) -> bool {
        !matches!(self.overrun, Some(Overrun::Crash | Overrun::Memory))
    }
}

pub fn submit(turn: &mut Turn, args: &mut Args) -> Result<Submitted> {
    args.end()?;
    let open = turn.session.task.clone().ok_or_else(|| turn.session.no_task())?;
    let advice = offers::written_elsewhere(turn.session);
    let ExaminedCode { evidence, case, failure } =
        match (open.function().and_then(|function| function.examine(&turn.session.shell)), &advice) {
            (Err(error), Some(advice)) if error.kind == Kind::State => return Err(error.hint(advice)),
            (examined, _) => examined?,
        };
    let source = if let Evidence::Code(code) = &evidence { code.source.clone() } else { String::new() };
    let judged = judged(turn, evidence, None)?;
    turn.session.shell.close_activity();
    let mut to_step = None;
    // Under `mastery`, another instance has taken its place.
    if let Some(still_open) = &mut turn.session.task {
        still_open.failed_case = failure;
        to_step = failure
            .map(|failed| open.function()?.set_up_case(failed.index, &mut turn.session.shell))
            .transpose()?;
    }
    Ok(Submitted {
        judged,
        case,
        source,
        advice,
        to_step,
        can_be_traced: failure.is_some_and(FailedCase::can_be_traced),
    })
}

pub fn trace_case(turn: &mut Turn, args: &mut Args) -> Result<Stepped> {
    args.end()?;
    let open = turn.session.task.as_ref().ok_or_else(|| turn.session.no_task())?;
    let failed = open.failed_case.ok_or_else(|| {
        Kind::State.error("No case has failed.").hint("`submit` looks for one. `trace call` opens any call.")
    })?;
    // If the run fails or must wait, the board and the graph stay as they were.
    let mut shell = turn.session.shell.clone();
    let CaseToTrace { call, .. } = open.function()?.set_up_case(failed.index, &mut shell)?;
    let record = if failed.overrun.is_some() { Record::Start } else { Record::All };
    let stepped = trace_recorded(&mut shell, &mut Args::of(&call), record)?;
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
