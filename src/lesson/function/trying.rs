//! Gives a student's own call of a task's function the board or graph that it asks for. A failed case, or the call
//! before, may have left another.

use crate::base::error::forgiving;
use crate::base::{Result, limits};
use crate::formats::python::{EventKind, Record};
use crate::hanoi::{Peg, Position};
use crate::syntax::Args;
use crate::syntax::python::{PyValue, reading};
use crate::topics::Shell;
use crate::topics::python::call::run_or_start;
use crate::topics::search::choose::choose;
use crate::topics::towers::play;

/// What the function is first given, in the order of its parameters. Only Python can say, so the start of the call is
/// run to find out.
pub fn arguments_of(call: &str, function: &str, live: &Shell) -> Result<Vec<String>> {
    let run = forgiving(run_or_start(live, &mut Args::of(call), Record::Start, None))?;
    let mut events = run.iter().flat_map(|run| run.events());
    let first = events.find(|event| event.kind == EventKind::Call && event.text == function);
    Ok(first.iter().flat_map(|call| &call.variables).map(|(_, value)| value.clone()).collect())
}

/// Says what it changed, if the disks were not ready to be moved.
pub fn tower_for(arguments: &[String], live: &mut Shell) -> Result<Option<String>> {
    let number = |index: usize| arguments.get(index)?.parse::<usize>().ok();
    let disks = number(0).filter(|&disks| disks <= limits::DISKS.max);
    let (Some(disks), Some(from)) = (disks, number(1).and_then(Peg::new)) else { return Ok(None) };
    let board = live.game().position();
    if disks <= board.disks() && (0..disks).all(|disk| board.peg_of(disk) == from) {
        return Ok(None);
    }
    let tower = set_tower(disks, from, live)?;
    Ok(Some(format!("For this call, the disks start at \"{tower}\".")))
}

pub fn set_tower(disks: usize, peg: Peg, shell: &mut Shell) -> Result<Position> {
    Ok(play::new(shell, &mut Args::of(&format!("\"{}\"", Position::tower(disks, peg))))?.board.position)
}

/// Says so, if the call names nodes that the task's graph has and the live one has not.
pub fn graph_for(arguments: &[String], start: &Shell, live: &mut Shell) -> Option<String> {
    let name = |argument: &String| match reading::from_repr(argument)? {
        PyValue::Text(name) => Some(name),
        _ => None,
    };
    let names: Vec<String> = arguments.iter().filter_map(name).collect();
    let has_them = |shell: &Shell| {
        let network = shell.graphs().for_code();
        network.stored().is_none_or(|named| names.iter().all(|name| named.graph.find(name).is_some()))
    };
    if has_them(live) || !has_them(start) {
        return None;
    }
    choose(live, start.graphs().for_code(), Vec::new());
    Some("For this call, `graph` is the task's own graph again.".into())
}
