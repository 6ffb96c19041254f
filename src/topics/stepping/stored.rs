//! The open trace or quiz as an exported shell holds it, and the way back.

use std::rc::Rc;

use super::activity::{Activity, Quiz, Subject};
use crate::base::Result;
use crate::formats::save::read_position;
use crate::formats::shell::{ActivityState, QuizState, SubjectState};
use crate::formats::stored::damaged;
use crate::hanoi::Plan;
use crate::syntax::expression::digits;
use crate::topics::python::CallRun;
use crate::topics::search::run::{Method, Search};
use crate::topics::search::stored::{GraphExporter, GraphImporter};
use crate::topics::towers::state::position_with;

/// `runs` lists each run of a student's code once, however many shells share it.
pub fn export(activity: &Activity, graphs: &mut GraphExporter, runs: &mut Vec<Rc<CallRun>>) -> ActivityState {
    let subject = match &activity.subject {
        Subject::Solver(plan) => {
            SubjectState::Solver { start: plan.start().to_string(), target: plan.target().to_string() }
        }
        Subject::Call(run) => {
            let known = runs.iter().position(|listed| Rc::ptr_eq(listed, run));
            SubjectState::Call(known.unwrap_or_else(|| {
                runs.push(run.clone());
                runs.len() - 1
            }))
        }
        Subject::Search(search) => match search.method() {
            Method::Bfs => SubjectState::Bfs(graphs.query(&search.query)),
            Method::Dfs => SubjectState::Dfs(graphs.query(&search.query)),
        },
    };
    ActivityState {
        subject,
        at: activity.at.to_string(),
        leaps: activity.leaps.iter().map(|(from, to)| (from.to_string(), to.to_string())).collect(),
        quiz: activity.quiz.as_ref().map(|quiz| QuizState {
            answers: quiz.answers.clone(),
            mistakes: quiz.mistakes,
            asks_for_list: quiz.asks_for_list,
            is_brisk: quiz.is_brisk,
        }),
    }
}

/// A search is run again. An earlier release may have kept one that this does not show, which is let go.
pub fn import(
    state: &ActivityState,
    graphs: &GraphImporter,
    runs: &[Rc<CallRun>],
) -> Result<Option<Activity>> {
    let search = |query, method| -> Result<Subject> {
        Ok(Subject::Search(Rc::new(Search::new(graphs.query(query)?, method, &graphs.context.cancel)?)))
    };
    let subject = match &state.subject {
        SubjectState::Solver { start, target } => {
            let start = read_position(start)?;
            Subject::Solver(Rc::new(Plan::new(&start, &position_with(target, start.disks())?)))
        }
        SubjectState::Call(index) => {
            Subject::Call(runs.get(*index).ok_or_else(|| damaged("a run is missing"))?.clone())
        }
        SubjectState::Bfs(query) => search(query, Method::Bfs)?,
        SubjectState::Dfs(query) => search(query, Method::Dfs)?,
    };
    let at = digits(&state.at)?;
    let mut leaps = Vec::new();
    for (from, to) in &state.leaps {
        leaps.push((digits(from)?, digits(to)?));
    }
    let events = subject.events();
    if !leaps.iter().flat_map(|(from, to)| [from, to]).chain([&at, &events]).is_sorted() {
        return Err(damaged("a trace is past its end"));
    }
    let quiz = state.quiz.as_ref().map(|quiz| Quiz {
        answers: quiz.answers.clone(),
        mistakes: quiz.mistakes,
        asks_for_list: quiz.asks_for_list,
        is_brisk: quiz.is_brisk,
        was_nudged: false,
    });
    let activity = Activity { subject, at, leaps, quiz };
    let is_fit = activity.search().is_none_or(|search| search.is_fit_up_to(activity.index()));
    Ok(is_fit.then_some(activity))
}
