//! A call that has been run, with its moves checked, and its state after any number of events.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::base::{Kind, Result};
use crate::formats::python::{CallOutcome, Event, EventKind, MoveAsked, Raised, Recording};
use crate::formats::save::read_position;
use crate::formats::stored::damaged;
use crate::graph::{Builder, NodeId};
use crate::hanoi::{DiskMove, Move, Peg, Position};
use crate::syntax::python::Parameters;
use crate::topics::search::NamedGraph;

/// The type of the exception that a move against the rules is reported as.
pub const ILLEGAL_MOVE: &str = "IllegalMove";

const GENERATOR: &str = "generator";

pub struct CallRun {
    pub recording: Recording,
    pub moves: Vec<DiskMove>,
    /// In the order that they began. Each time that a generator is resumed, it is here again.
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

#[derive(Default)]
pub struct RecordedCall {
    /// The indices of its first and last events.
    pub begins: usize,
    pub ends: Option<usize>,
    pub caller: Option<usize>,
    /// The index of the call that it carries on, or else its own. Only that one has the rest.
    pub first: usize,
    pub inner: Vec<usize>,
    /// The indices of the events in which it yields, and of the one in which it ends for good.
    pub yields: Vec<usize>,
    pub finishes: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct RunState {
    running: Option<usize>,
    moves_made: usize,
}

impl CallRun {
    pub fn new(mut recording: Recording) -> Result<CallRun> {
        let moves = checked_moves(&mut recording.outcome, read_position(&recording.start)?);
        let (mut first_calls, mut reads, mut numbered) = (Vec::new(), Vec::new(), Vec::new());
        let (mut calls, mut after, mut state) = (Vec::<RecordedCall>::new(), Vec::new(), RunState::default());
        for (index, event) in recording.outcome.events.iter().enumerate() {
            match (event.kind, state.running) {
                (EventKind::Call | EventKind::Resume, caller) => {
                    let (index_of_call, is_new) = (calls.len(), event.kind == EventKind::Call);
                    if is_new {
                        numbered.push(index_of_call);
                        let outer = caller.map(|caller| calls[caller].first);
                        outer.map_or(&mut first_calls, |outer| &mut calls[outer].inner).push(index_of_call);
                    }
                    let first = if is_new { numbered.last() } else { numbered.get(event.of) };
                    let first = *first.ok_or_else(|| damaged("a run's events do not fit together"))?;
                    calls.push(RecordedCall { begins: index, caller, first, ..RecordedCall::default() });
                    state.running = Some(index_of_call);
                }
                (kind, Some(running)) if kind.leaves_call() => {
                    calls[running].ends = Some(index);
                    state.running = calls[running].caller;
                    let first = calls[running].first;
                    match kind {
                        EventKind::Yield => calls[first].yields.push(index),
                        _ => calls[first].finishes = Some(index),
                    }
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

    /// Counting from 0, and not counting a generator again when it is resumed.
    pub fn numbered(&self, number: usize) -> Option<&RecordedCall> {
        self.calls.iter().filter(|call| self.events()[call.begins].kind == EventKind::Call).nth(number)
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

    /// Whether an earlier call had the same function and arguments as the one with this index. One that was cut short may not have.
    pub fn is_repeat(&self, index: usize) -> bool {
        let find_all = || {
            let mut met = HashSet::new();
            let beginnings = self.calls.iter().map(|call| &self.events()[call.begins]);
            beginnings
                .map(|event| {
                    event.kind == EventKind::Call
                        && !met.insert((event.start, event.of, &event.text, &event.variables))
                        && event.is_whole()
                })
                .collect()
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
        let is_end = self.events()[index].kind.leaves_call();
        Some(&self.calls[self.running(if is_end { index } else { index + 1 })?])
    }

    /// If the next event is a call, the number of events once that has ended.
    pub fn leap_from(&self, at: usize) -> Option<usize> {
        self.events().get(at).filter(|event| event.kind.enters_call())?;
        Some(self.call_of(at)?.ends.map_or(self.events().len(), |last| last + 1))
    }

    /// Those of the function that an event calls.
    pub fn parameters(&self, call: &Event) -> Parameters<'_> {
        Parameters::of(&self.recording.source, call.start, &call.text)
    }

    /// Such as `fib(3)`.
    pub fn label(&self, call: &RecordedCall) -> String {
        let event = &self.events()[call.begins];
        format!("{}({})", event.text, self.parameters(event).spelled(&event.variables).join(", "))
    }

    /// A generator gives its items by yielding them, and this is none of those.
    pub fn returned(&self, call: &RecordedCall) -> Option<&str> {
        let end = &self.events()[call.finishes?];
        (end.kind == EventKind::Return).then_some(&end.text)
    }

    pub fn is_generator(&self, call: &RecordedCall) -> bool {
        self.events()[self.calls[call.first].begins].found == GENERATOR
    }

    /// The items that a call has given in the first `at` events.
    pub fn yielded(&self, call: &RecordedCall, at: usize) -> Vec<&str> {
        call.yields
            .iter()
            .take_while(|&&index| index < at)
            .map(|&index| self.events()[index].text.as_str())
            .collect()
    }
}

pub fn drawable(lists: &[(String, Vec<String>)]) -> Result<NamedGraph> {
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
                outcome.raised = Some(Raised {
                    kind: ILLEGAL_MOVE.into(),
                    message,
                    line,
                    is_of_syntax: false,
                    scene: Box::default(),
                });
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
