//! A call that has been run, with its moves checked, and its state after any number of events.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::base::{Kind, Result};
use crate::formats::python::{CallOutcome, Event, EventKind, MoveAsked, Raised, Recording};
use crate::formats::save::read_position;
use crate::formats::stored::damaged;
use crate::graph::{Builder, NodeId};
use crate::hanoi::{DiskMove, Move, Peg, Position};
use crate::topics::search::NamedGraph;

/// The type of the exception that a move against the rules is reported as.
pub const ILLEGAL_MOVE: &str = "IllegalMove";

pub struct CallRun {
    pub recording: Recording,
    pub moves: Vec<DiskMove>,
    /// In the order that they began.
    pub calls: Vec<RecordedCall>,
    /// Those that no call of the student's made.
    pub first_calls: Vec<usize>,
    /// The one that it read, if that can be drawn.
    pub graph: Option<NamedGraph>,
    /// One for each event.
    after: Vec<RunState>,
    /// The indices of the events that read the graph.
    reads: Vec<usize>,
    /// One for each call.
    repeats: OnceCell<Vec<bool>>,
}

pub struct RecordedCall {
    /// The indices of its first and last events.
    pub begins: usize,
    pub ends: Option<usize>,
    pub caller: Option<usize>,
    pub inner: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct RunState {
    running: Option<usize>,
    moves_made: usize,
}

impl CallRun {
    pub fn new(mut recording: Recording) -> Result<CallRun> {
        let moves = checked_moves(&mut recording.outcome, read_position(&recording.start)?);
        let (mut first_calls, mut reads) = (Vec::new(), Vec::new());
        let (mut calls, mut after, mut state) = (Vec::<RecordedCall>::new(), Vec::new(), RunState::default());
        for (index, event) in recording.outcome.events.iter().enumerate() {
            match (event.kind, state.running) {
                (EventKind::Call, caller) => {
                    let number = calls.len();
                    state.running = Some(number);
                    caller.map_or(&mut first_calls, |caller| &mut calls[caller].inner).push(number);
                    calls.push(RecordedCall { begins: index, ends: None, caller, inner: Vec::new() });
                }
                (EventKind::Return | EventKind::Raise, Some(running)) => {
                    calls[running].ends = Some(index);
                    state.running = calls[running].caller;
                }
                (EventKind::Move, _) if state.moves_made < moves.len() => state.moves_made += 1,
                (EventKind::Read, _) => reads.push(index),
                _ => return Err(damaged("a run's events do not fit together")),
            }
            after.push(state);
        }
        let graph = recording.outcome.graph.as_deref().map(drawable).transpose()?;
        Ok(CallRun { recording, moves, calls, first_calls, graph, after, reads, repeats: OnceCell::new() })
    }

    pub fn events(&self) -> &[Event] {
        &self.recording.outcome.events
    }

    fn state(&self, at: usize) -> RunState {
        at.checked_sub(1).map_or_else(RunState::default, |last| self.after[last])
    }

    /// After `at` events.
    pub fn moves_made(&self, at: usize) -> usize {
        self.state(at).moves_made
    }

    /// The index of the innermost call after `at` events.
    pub fn running(&self, at: usize) -> Option<usize> {
        self.state(at).running
    }

    /// The indices of the calls that have begun and not ended after `at` events, innermost first.
    pub fn unfinished(&self, at: usize) -> Vec<usize> {
        std::iter::successors(self.running(at), |&index| self.calls[index].caller).collect()
    }

    /// Those calls, outermost first.
    pub fn stack(&self, at: usize) -> Vec<&RecordedCall> {
        self.unfinished(at).into_iter().rev().map(|index| &self.calls[index]).collect()
    }

    /// Whether an earlier call had the same arguments as the one with this index. One that was cut short may not have.
    pub fn is_repeat(&self, index: usize) -> bool {
        let find_all = || {
            let mut met = HashSet::new();
            let beginnings = self.calls.iter().map(|call| &self.events()[call.begins]);
            beginnings.map(|event| !met.insert((&event.text, &event.variables)) && event.is_whole()).collect()
        };
        self.repeats.get_or_init(find_all)[index]
    }

    pub fn reads_graph(&self) -> bool {
        !self.reads.is_empty()
    }

    /// The nodes whose lists are read in the first `at` events, in order.
    pub fn nodes_read(&self, at: usize) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        let reads = &self.reads[..self.reads.partition_point(|&index| index < at)];
        reads.iter().map(|&index| self.events()[index].text.as_str())
    }

    /// The same nodes in the graph that can be drawn.
    pub fn lit_nodes(&self, at: usize) -> Vec<NodeId> {
        let Some(named) = &self.graph else { return Vec::new() };
        self.nodes_read(at).filter_map(|name| named.graph.find(name)).collect()
    }

    /// The call in which the event with this index happens. For a call or a return, that is the call itself.
    pub fn call_of(&self, index: usize) -> Option<&RecordedCall> {
        let is_end = matches!(self.events()[index].kind, EventKind::Return | EventKind::Raise);
        Some(&self.calls[self.running(if is_end { index } else { index + 1 })?])
    }

    /// If the next event is a call, the number of events once that has ended.
    pub fn leap_from(&self, at: usize) -> Option<usize> {
        self.events().get(at).filter(|event| event.kind == EventKind::Call)?;
        Some(self.call_of(at)?.ends.map_or(self.events().len(), |last| last + 1))
    }

    /// Such as `fib(3)`.
    pub fn label(&self, call: &RecordedCall) -> String {
        let event = &self.events()[call.begins];
        let arguments: Vec<&str> = event.variables.iter().map(|(_, value)| value.as_str()).collect();
        format!("{}({})", event.text, arguments.join(", "))
    }

    pub fn returned(&self, call: &RecordedCall) -> Option<&str> {
        let end = &self.events()[call.ends?];
        (end.kind == EventKind::Return).then_some(&end.text)
    }
}

fn drawable(lists: &[(String, Vec<String>)]) -> Result<NamedGraph> {
    let mut builder = Builder::default();
    for (name, neighbours) in lists {
        builder.list(name, neighbours)?;
    }
    Ok(NamedGraph::new("graph", builder.build()))
}

/// The moves that the rules allow. The first that they do not is an exception, at which the run is cut off.
fn checked_moves(outcome: &mut CallOutcome, mut board: Position) -> Vec<DiskMove> {
    let mut moves = Vec::new();
    for asked in &outcome.moves {
        match play(&mut board, &asked.pegs[0], &asked.pegs[1]) {
            Ok(made) => moves.push(made),
            Err(error) => {
                let MoveAsked { pegs: [from, to], line, so_far } = asked.clone();
                let message = format!("move({from}, {to}) is refused. {}", error.message);
                outcome.raised =
                    Some(Raised { kind: ILLEGAL_MOVE.into(), message, line, is_of_syntax: false });
                (outcome.value, outcome.limit) = (None, None);
                (outcome.calls, outcome.depth) = (so_far.calls, so_far.depth);
                outcome.printed = outcome.printed.chars().take(so_far.printed).collect();
                outcome.events.truncate(so_far.events);
                break;
            }
        }
    }
    outcome.moves.truncate(moves.len());
    moves
}

/// Makes a move whose pegs are given as Python prints them.
pub fn play(board: &mut Position, from: &str, to: &str) -> Result<DiskMove> {
    let peg = |text: &str| {
        text.parse()
            .ok()
            .and_then(Peg::new)
            .ok_or_else(|| Kind::IllegalMove.error("The pegs are 0, 1 and 2."))
    };
    board.play(Move { from: peg(from)?, to: peg(to)? })
}
