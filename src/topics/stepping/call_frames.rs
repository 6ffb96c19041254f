//! One frame of a trace of a student's own function: the stack, their lines, their variables and what has happened.

use std::ops::RangeInclusive;

use super::moment::{Motion, Paused};
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted, excerpt};
use crate::formats::python::{Event, EventKind};
use crate::render::block::{CallStack, Code, InText};
use crate::render::block_writer::fits;
use crate::render::figure::{Figure, Mark, Marks, NodeNumber, NodeState};
use crate::render::{Block, BlockWriter};
use crate::topics::python::CallRun;
use crate::topics::python::call::show_outcome;
use crate::topics::python::run::RecordedCall;
use crate::topics::search::NamedGraph;

const SHOWN_CALLS: usize = 5;
const SHOWN_READS: usize = 12;

/// How much of a frame is shown.
#[derive(Clone, Copy)]
struct FrameSize {
    code_lines: usize,
    has_drawing: bool,
}

/// The first of these that fits the screen is used, or else the last.
const ROOMS: [FrameSize; 4] = [
    FrameSize { code_lines: 9, has_drawing: true },
    FrameSize { code_lines: 5, has_drawing: true },
    FrameSize { code_lines: 3, has_drawing: true },
    FrameSize { code_lines: 5, has_drawing: false },
];

/// What is in view at one step of a trace or quiz.
pub struct Focus<'a> {
    run: &'a CallRun,
    /// After how many events the stack is shown.
    pub stack_at: usize,
    call: Option<&'a RecordedCall>,
    line: Option<usize>,
    pub variables: &'a [(String, String)],
}

impl<'a> Focus<'a> {
    /// A quiz shows the running call as it began, and no line, which would hint at the answer.
    pub fn of(run: &'a CallRun, at: usize, is_quiz: bool) -> Focus<'a> {
        let Some(index) = at.checked_sub(1).filter(|_| !is_quiz) else {
            let call = run.running(at).map(|index| &run.calls[index]);
            let variables = call.map_or(&[][..], |call| &run.events()[call.begins].variables);
            return Focus { run, stack_at: at, call, line: None, variables };
        };
        let Event { kind, variables, line, start, .. } = &run.events()[index];
        Focus {
            run,
            // A call that is ending is shown on the stack one last time, beside its own line and variables.
            stack_at: if kind.leaves_call() { index } else { at },
            call: run.call_of(index),
            line: if *kind == EventKind::Call { Some(*start) } else { *line },
            variables,
        }
    }

    /// The running function, or the first before it has begun. Of a long one, the `most` lines around the current one.
    pub fn code(&self, most: usize) -> Option<Code> {
        let (source, call) = (&self.run.recording.source, self.call.or(self.run.calls.first())?);
        let (first, last) = function_lines(source, self.run.events()[call.begins].start).into_inner();
        let lines = self.line.map_or(first..=last, |current| {
            let top = current.saturating_sub(most / 2).min((last + 1).saturating_sub(most)).max(first);
            top..=last.min(top.saturating_add(most - 1))
        });
        Some(Code::of_source(source, lines, self.line))
    }

    /// Short ones share a line, so that a queue or a dict stands out on a line of its own.
    pub fn variable_lines(&self) -> Vec<Line> {
        const SHORT: usize = 12;
        let line = |(name, value): &(String, String)| {
            Line::of(Role::Name, name).with(Role::Plain, format!(" = {value}"))
        };
        let own = self.variables.iter().filter(|(name, value)| name != value);
        let (short, mut long): (Vec<_>, Vec<_>) =
            own.partition(|(_, value)| value.len() <= SHORT && !value.contains(['[', '{']));
        // The queue matters most, and the last lines may be out of sight.
        long.sort_by_key(|(_, value)| value.starts_with('{'));
        let shared = (!short.is_empty()).then(|| Line::joined(short.into_iter().map(line), ", "));
        shared.into_iter().chain(long.into_iter().map(line)).collect()
    }

    /// A search that is one loop has better uses for the room.
    pub fn needs_stack(&self) -> bool {
        !self.run.reads_graph() || self.run.unfinished(self.stack_at).len() > 1
    }

    fn show(&self, writer: &mut BlockWriter, now: &Paused, room: FrameSize) {
        let (run, at) = (self.run, now.activity.index());
        let stack = CallStack { calls: call_stack(run, self.stack_at).folded(SHOWN_CALLS), note: None };
        if !run.moves.is_empty() {
            writer.add(Block::Paused { position: now.board.position.clone(), stack });
        } else if self.needs_stack() {
            writer.add(Block::Stack(stack));
        }
        if let Some(named) = run.graph.as_ref().filter(|_| room.has_drawing) {
            writer.figure_as(graph_as_read(run, named, at), InText::PlainSketch);
        }
        if let Some(explored) = explored(run, at) {
            writer.paragraph(explored);
        }
        if let Some(code) = self.code(room.code_lines).filter(|_| self.call.is_some()) {
            writer.gap();
            writer.add(Block::Code(code));
            writer.gap();
        }
        for line in self.variable_lines() {
            writer.paragraph(line);
        }
    }
}

pub fn frame(writer: &mut BlockWriter, run: &CallRun, now: &Paused, motion: Motion) {
    let fitting =
        ROOMS.into_iter().find(|&room| fits(writer, |writer| frame_in(writer, run, now, motion, room)));
    frame_in(writer, run, now, motion, fitting.unwrap_or(ROOMS[ROOMS.len() - 1]));
}

fn frame_in(writer: &mut BlockWriter, run: &CallRun, now: &Paused, motion: Motion, room: FrameSize) {
    let (at, is_done) = (now.activity.index(), now.activity.is_done());
    writer.tell(Role::Heading, format!("Step {} of {}", commas(at), commas(run.events().len())));
    if let Some(index) = at.checked_sub(1) {
        let focus = Focus::of(run, at, false);
        writer.on_stage(|writer| focus.show(writer, now, room));
        let is_last_return = is_done
            && run.events()[index].kind != EventKind::Yield
            && focus.stack_at == index
            && run.recording.outcome.limit.is_none();
        if !is_last_return {
            writer.paragraph(Line::plain(explanation(run, index, motion)));
        }
    } else if !is_done {
        let call = &run.recording.expression;
        writer.paragraph(Line::plain(format!("Nothing has happened yet. The call is {call}.")));
    }
    if is_done {
        show_outcome(writer, &run.recording);
    }
}

/// What a quiz shows before its question.
pub fn setting(writer: &mut BlockWriter, run: &CallRun, now: &Paused) {
    let focus = Focus::of(run, now.activity.index(), true);
    writer.on_stage(|writer| focus.show(writer, now, ROOMS[ROOMS.len() - 1]));
}

/// The nodes whose lists have been read, with the latest picked out.
pub fn explored(run: &CallRun, at: usize) -> Option<Line> {
    let mut nodes = run.nodes_read(at).map(excerpt);
    let latest = nodes.next_back()?;
    let hidden = nodes.len().saturating_sub(SHOWN_READS);
    let skipped = if hidden > 0 { format!("({} more) ", commas(hidden)) } else { String::new() };
    let shown: Vec<_> = nodes.rev().take(SHOWN_READS).collect();
    let earlier: String = shown.iter().rev().map(|name| format!("{name}, ")).collect();
    Some(
        Line::of(Role::Faint, format!("Explored: {skipped}"))
            .with(Role::Name, earlier)
            .with(Role::Current, latest),
    )
}

/// The nodes whose lists have been read are numbered in that order, and the others in those lists are waiting.
pub fn graph_as_read(run: &CallRun, named: &NamedGraph, at: usize) -> Figure {
    let (read, mut marks, mut turn) = (run.lit_nodes(at), Marks::default(), 0);
    for &node in &read {
        let mark = marks.nodes.entry(node).or_insert(NodeState::Waiting.into());
        if mark.number.is_some() {
            continue;
        }
        turn += 1;
        (mark.state, mark.number) = (NodeState::Done, Some(NodeNumber::Turn(turn)));
        for &next in named.graph.neighbors(node) {
            marks.nodes.entry(next).or_insert(Mark { parent: Some(node), ..NodeState::Waiting.into() });
        }
    }
    if let Some(&latest) = read.last() {
        marks.nodes.entry(latest).and_modify(|mark| mark.state = NodeState::Current);
    }
    Figure::from(named.drawing()).marked(marks)
}

pub fn call_stack(run: &CallRun, at: usize) -> CallStack {
    let stack = run.stack(at);
    let line = |(depth, call): (usize, &&RecordedCall)| {
        let label = excerpt(&run.label(call)).into_owned();
        match stack.get(depth + 1).and_then(|inner| run.events()[inner.begins].line) {
            Some(line) => Line::of(Role::Name, label).with(Role::Faint, format!(" at line {line}")),
            None => Line::of(Role::Current, label).with(Role::Faint, " <- now"),
        }
    };
    let calls = stack.iter().enumerate().map(line).collect();
    CallStack { calls, note: stack.is_empty().then(|| Line::plain("(empty)")) }
}

/// From its first line, which may be a decorator, to the last that is indented under it.
fn function_lines(source: &str, first: usize) -> RangeInclusive<usize> {
    let margin = |line: &str| line.len() - line.trim_start().len();
    let numbered = (1..).zip(source.lines()).skip(first.saturating_sub(1));
    let mut lines =
        numbered.filter(|(_, line)| !line.trim().is_empty() && !line.trim_start().starts_with(['@', '#']));
    let Some((header, text)) = lines.next() else { return first..=first };
    let body =
        lines.take_while(|(_, line)| margin(line) > margin(text) || line.trim_start().starts_with(')'));
    first..=body.last().map_or(header, |(number, _)| number)
}

pub(super) fn explanation(run: &CallRun, index: usize, motion: Motion) -> String {
    let (event, call) = (&run.events()[index], run.call_of(index));
    let label = call.map(|call| run.label(call)).unwrap_or_default();
    let caller = call.and_then(|call| call.caller).map(|caller| run.label(&run.calls[caller]));
    match event.kind {
        EventKind::Call => match caller {
            Some(caller) => format!("{caller} calls {label}, and waits for it."),
            None => format!("Call {label}."),
        },
        EventKind::Resume => format!("{label} carries on from where it yielded."),
        EventKind::Yield => {
            format!(
                "{label} yields {}{}, and waits.",
                event.text,
                caller.map(|name| format!(" to {name}")).unwrap_or_default()
            )
        }
        EventKind::Return if call.is_some_and(|call| run.is_generator(call)) => {
            format!("{label} has no more to yield.")
        }
        EventKind::Return if motion == Motion::Leapt => {
            let begins = call.map_or(index, |call| call.begins);
            let moves = run.moves_made(index) - run.moves_made(begins);
            let made =
                if moves > 0 { format!(" made {} and", counted(moves, "move")) } else { String::new() };
            format!("Stepped over {label}, which{made} returned {}.", event.text)
        }
        EventKind::Return => {
            format!(
                "{label} returns {}{}.",
                event.text,
                caller.map(|name| format!(" to {name}")).unwrap_or_default()
            )
        }
        EventKind::Raise => format!("An exception ends {label}."),
        EventKind::Move => format!("Move {}.", run.moves[run.moves_made(index)]),
        EventKind::Read => match event.taken.as_deref() {
            Some([queue, before, after]) => {
                format!(
                    "{queue} was {before}. Taking a node left {after}. The graph is read: {}.",
                    event.found
                )
            }
            None => format!("The graph is read: {}.", event.found),
        },
    }
}
