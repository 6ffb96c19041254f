//! `call`: runs an expression with the student's code, the live board and the current graph.

use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::explaining;
use super::overrun::past_limit;
use super::program::syntax_error;
use super::run::{CallRun, ILLEGAL_MOVE};
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted, excerpt, listed};
use crate::base::{Kind, Result, limits};
use crate::formats::harness::HarnessJob;
use crate::formats::python::{
    CallJob, CallOutcome, DrawnArguments, Limits, Lists, Overrun, Raised, Record, Recording, Source,
};
use crate::render::block::Code;
use crate::render::stage::PaneKind;
use crate::render::{Block, BlockWriter, Report, Summary, View};
use crate::syntax::Args;
use crate::syntax::borrowed::sections;
use crate::topics::Shell;
use crate::topics::search::NamedGraph;
use crate::topics::towers::played::{BoardChange, Played, played};

pub const LIMITS: Limits = Limits {
    steps: limits::PYTHON_STEPS.max,
    depth: limits::PYTHON_DEPTH.max,
    printed: limits::PYTHON_PRINTED.max,
    moves: limits::PYTHON_MOVES.max,
    reads: None,
    events: limits::PYTHON_EVENTS.max,
    first_events: FIRST_EVENTS,
    memory: limits::PYTHON_MEMORY.max,
    seconds: limits::PYTHON_SECONDS.max,
    seconds_in_all: limits::PYTHON_SECONDS.max,
    drawn: limits::DRAWN_NODES.max,
};

/// Enough of a run to see its mistake.
pub const FIRST_EVENTS: usize = 400;

/// So few steps that even slow ones do not meet the clock.
const START_LIMITS: Limits = Limits { events: FIRST_EVENTS, steps: 20_000, ..LIMITS };

pub struct Called {
    pub run: Rc<CallRun>,
    /// If it moved any disks.
    pub played: Option<Played>,
    /// Whether moves had been made on the board before it.
    pub began_part_way: bool,
}

impl Report for Called {
    fn summary(&self) -> Summary {
        let CallOutcome { value, printed, calls, depth, raised, .. } = &self.run.recording.outcome;
        Summary::of("value", value.as_deref())
            .with("printed", printed.as_str())
            .with("calls", *calls)
            .with("depth", *depth)
            .with("raised", raised.as_ref().map(raised_summary))
            .and(self.played.as_ref().map(Played::summary).unwrap_or_default())
    }
}

pub fn raised_summary(Raised { kind, message, line, .. }: &Raised) -> Summary {
    Summary::of("type", kind.as_str()).with("message", message.as_str()).with("line", *line)
}

/// Changes nothing. A run that passes a limit is an error.
pub fn run_call(shell: &Shell, args: &mut Args, record: Record) -> Result<CallRun> {
    let run = run_or_start(shell, args, record, None)?;
    match run.recording.outcome.limit {
        Some(overrun) => Err(past_limit(overrun, Some(&run.recording.outcome))),
        None => Ok(run),
    }
}

/// Of a run that passes a limit, this gives the start.
pub fn run_or_start(
    shell: &Shell,
    args: &mut Args,
    record: Record,
    arguments: Option<DrawnArguments>,
) -> Result<CallRun> {
    if args.is_empty() {
        return Err(args.missing("a call, such as `fact(5)`,"));
    }
    shell.context.python.python()?;
    let (span, source, expression) =
        (args.span(), shell.program.to_run(&shell.context.files)?, args.take_verbatim());
    let graph = graph_if_named(shell, &[&source, &shell.program.given, expression])?;
    let start = shell.game().position();
    let job = CallJob {
        source: Source::new(&source, &shell.program.given),
        expression,
        arguments,
        disks: start.disks(),
        graph: graph.as_ref().map(lists),
        record,
        limits: if record == Record::Start { START_LIMITS } else { LIMITS },
    };
    let outcome: CallOutcome = shell.context.python.ask(&HarnessJob::Call(job), &shell.context.cancel)?;
    match outcome.raised.as_ref().filter(|raised| outcome.calls == 0 && raised.is_of_syntax) {
        Some(fault @ Raised { line: Some(_), .. }) => return Err(syntax_error(fault, &source)),
        Some(fault) => {
            return Err(Kind::Syntax
                .error(format!("Python cannot read that call: {}.", fault.message))
                .at(span));
        }
        None => {}
    }
    CallRun::new(Recording { expression: expression.into(), start: start.to_string(), outcome, source })
}

/// A large graph takes a while to send, and most code has no use for it.
pub fn graph_if_named(shell: &Shell, code: &[&str]) -> Result<Option<NamedGraph>> {
    let is_named = code.iter().any(|text| text.contains("graph"));
    is_named.then(|| shell.graphs().for_code().in_memory(&shell.context.cancel)).transpose()
}

pub fn lists(NamedGraph { graph, .. }: &NamedGraph) -> Lists<'_> {
    let neighbours = graph.nodes().flat_map(|node| graph.neighbors(node));
    Lists {
        nodes: graph.nodes().map(|node| graph.name(node)).collect(),
        lengths: graph.nodes().map(|node| graph.neighbors(node).len()).collect(),
        neighbours: BASE64_STANDARD
            .encode(neighbours.flat_map(|node| node.to_le_bytes()).collect::<Vec<u8>>()),
    }
}

pub fn call(shell: &mut Shell, args: &mut Args) -> Result<Called> {
    let run = run_call(shell, args, Record::Nothing)?;
    let began_part_way = shell.game().position() != shell.game().start();
    shell.towers.follow_moves(&run.moves, 0, run.moves.len())?;
    let mut played = (!run.moves.is_empty()).then(|| played(shell, BoardChange::Ran(run.moves.len())));
    if let (Some(played), Some(_)) = (&mut played, &run.recording.outcome.raised) {
        played.win = None;
    }
    Ok(Called { run: Rc::new(run), played, began_part_way })
}

/// Names what a run of this source took from elsewhere.
pub fn show_borrowed(writer: &mut BlockWriter, source: &str) {
    for (is_lessons, lender) in [(false, "your other code"), (true, "the lesson")] {
        let given = sections(source)
            .into_iter()
            .filter(|section| section.is_lessons == is_lessons)
            .flat_map(|section| section.gives);
        let names: Vec<String> = given.map(|name| format!("`{}`", name.replace('*', "import *"))).collect();
        if !names.is_empty() {
            writer.tell(Role::Faint, format!("Borrowed from {lender}: {}.", listed(names, "and")));
        }
    }
}

impl View for Called {
    fn show(&self, writer: &mut BlockWriter) {
        show_outcome(writer, &self.run.recording);
        if let Some(played) = &self.played {
            played.show(writer);
        }
        let Recording { start, outcome: CallOutcome { calls, depth, raised, .. }, .. } = &self.run.recording;
        let (calls, depth) = (*calls, *depth);
        if raised.as_ref().is_some_and(|raised| raised.kind == ILLEGAL_MOVE) {
            let remedy = match self.began_part_way {
                true => ", from earlier moves. `reset` puts them back",
                false => ". `new N` gives you another tower",
            };
            writer.tell(Role::Faint, format!("The disks began at \"{start}\"{remedy}."));
        }
        if calls > 1 {
            let size =
                format!("{} of your functions, at most {} deep.", counted(calls, "call"), commas(depth));
            writer.tell(Role::Faint, format!("{size} `trace call` shows each."));
        }
        show_borrowed(writer, &self.run.recording.source);
    }

    fn pane(&self) -> Option<PaneKind> {
        self.played.as_ref()?.pane()
    }
}

/// What it printed, and then its value or its exception.
pub fn show_outcome(writer: &mut BlockWriter, Recording { source, expression, outcome, .. }: &Recording) {
    for line in outcome.printed.lines() {
        writer.row(Line::plain(line.replace('\t', "    ")));
    }
    if let Some(value) = outcome.value.as_ref().filter(|value| *value != "None" || outcome.moves.is_empty()) {
        writer.paragraph(
            Line::of(Role::Name, expression).with(Role::Plain, " returns ").with(Role::Strong, value),
        );
    }
    if let Some(overrun) = outcome.limit {
        writer.tell(Role::Warning, "The run goes on and on. This is as far as it is shown.");
        if overrun != Overrun::Events {
            writer.say(past_limit(overrun, Some(outcome)).to_string());
        }
        let values: Vec<String> = outcome
            .last_variables
            .iter()
            .filter(|(name, value)| name != value)
            .map(|(name, value)| format!("{name} = {}", excerpt(value)))
            .collect();
        if !values.is_empty() {
            writer.paragraph(Line::plain(format!("When it was stopped: {}.", values.join(", "))));
        }
    }
    if let Some(raised) = &outcome.raised {
        let place = raised.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        let what = Line::of(Role::Bad, format!("{}{place}:", raised.kind));
        writer.paragraph(what.with(Role::Plain, format!(" {}", raised.message)));
        match raised.line {
            Some(line) => writer.add(Block::Code(Code::of_source(source, line..=line, Some(line)))),
            None if source.is_empty() => {
                writer.tell(Role::Faint, "You have no code yet. Type `def` and a function, or `edit`.")
            }
            None => {}
        }
    }
    if let Some(advice) = advice_on(outcome) {
        writer.say(advice);
    }
}

fn advice_on(CallOutcome { value, raised, pitfalls, .. }: &CallOutcome) -> Option<String> {
    let meets_none = value.as_deref() == Some("None") || explaining::trips_on_none(raised.as_ref());
    let pitfall = || pitfalls.iter().find_map(|pitfall| explaining::of_pitfall(pitfall, meets_none));
    let cause = raised.as_ref().and_then(explaining::of_exception).or_else(pitfall).map(|slip| slip.why);
    let sentences: Vec<String> = raised.iter().filter_map(explaining::values_at_hand).chain(cause).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
