//! What a trace has just done, in few enough words to be read while it plays.

use super::activity::{Activity, Subject};
use super::call_frames;
use super::moment::Motion;
use crate::base::text::{counted, excerpt, listed};
use crate::formats::python::EventKind;
use crate::graph::{DfsEvent, NodeId};
use crate::hanoi::{Plan, SolverEvent};
use crate::render::numbers::moves;
use crate::topics::python::CallRun;
use crate::topics::search::run::{Search, Traversal};
use crate::topics::towers::solve::{NOTHING_TO_DO, purpose};

/// More than this are only counted.
const NAMED_NEWCOMERS: usize = 4;

pub fn caption(trace: &Activity) -> String {
    match (&trace.subject, trace.index().checked_sub(1)) {
        (Subject::Solver(plan), _) => of_solver(plan, trace),
        (Subject::Search(search), None) => {
            format!("The search starts at {}.", excerpt(search.name(search.start)))
        }
        (Subject::Search(search), _) if trace.is_done() => outcome(search),
        (Subject::Search(search), Some(last)) => of_search(search, last),
        (Subject::Call(run), None) => format!("Ready to run {}.", excerpt(&run.recording.expression)),
        (Subject::Call(run), Some(last)) => of_call(run, last),
    }
}

fn of_solver(plan: &Plan, trace: &Activity) -> String {
    match plan.moment(&trace.at).event {
        None if trace.is_done() => NOTHING_TO_DO.into(),
        _ if trace.is_done() => format!("The run is over, after {}.", moves(&plan.length())),
        None => "Nothing has happened yet.".into(),
        Some(SolverEvent::Call(call)) => format!("Call {call}: {}.", purpose(&call)),
        Some(SolverEvent::Move(made)) => {
            format!("Move disk {} from peg {} to peg {}.", made.disk, made.from, made.to)
        }
        Some(SolverEvent::Return(call)) => format!("Return from {call}, which took {}.", moves(&call.moves)),
    }
}

fn of_call(run: &CallRun, index: usize) -> String {
    match &run.events()[index] {
        // The queue is among the variables on the stage.
        event if event.kind == EventKind::Read => format!("The graph is read: {}.", event.found),
        _ => call_frames::explanation(run, index, Motion::Stepped),
    }
}

fn of_search(search: &Search, event: usize) -> String {
    let name = |node: NodeId| excerpt(search.name(node));
    match &search.run {
        Traversal::Bfs(bfs) => {
            let joining = match bfs.round(event + 1).newly_seen {
                [] => "Nobody joins".into(),
                &[only] => format!("{} joins", name(only)),
                many if many.len() > NAMED_NEWCOMERS => format!("{} join", counted(many.len(), "node")),
                few => format!("{} join", listed(few.iter().map(|&node| name(node)), "and")),
            };
            format!("Take {} from the queue. {joining}.", name(bfs.order()[event]))
        }
        Traversal::Dfs(dfs) => match dfs.events()[event] {
            DfsEvent::Enter(node) => format!("Visit {}.", name(node)),
            DfsEvent::Leave(node) => format!("{} has no unseen neighbour left, so go back.", name(node)),
        },
    }
}

fn outcome(search: &Search) -> String {
    let (method, explored) = (search.method().initials(), counted(search.order().len(), "node"));
    match (search.target, search.path()) {
        (None, _) => format!("{method} reached {explored}."),
        (_, None) => format!("{method} explored {explored}. There is no path."),
        (_, Some(path)) => {
            format!("{method} explored {explored}, and found a path of {}.", counted(path.len() - 1, "step"))
        }
    }
}
