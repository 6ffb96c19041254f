//! The panes of the stage: which there are, which has the focus, and what each shows.

use super::exhibit::Exhibit;
use super::open_task::OpenTask;
use super::state::Session;
use crate::hanoi::Position;
use crate::lesson::Showing;
use crate::lesson::description::Material;
use crate::render::Block;
use crate::render::figure::Drawing;
use crate::render::stage::{Pane, PaneKind};
use crate::topics::python::Interpreter;
use crate::topics::search::pictures;
use crate::topics::search::query::Query;
use crate::topics::towers::pane::live_board;
use crate::topics::{Powers, Shell, proofs, stepping};

/// In the order of their tabs.
pub fn present(session: &Session) -> Vec<PaneKind> {
    let (shell, subject) = (&session.shell, subject_of_task(session));
    let has_python = !matches!(shell.context.python, Interpreter::Missing);
    let all = [
        (PaneKind::Task, subject == Some(PaneKind::Task)),
        (PaneKind::Board, true),
        (PaneKind::Graph, true),
        (PaneKind::Path, shell.graphs().last_path().is_some_and(|path| path.distance().is_some())),
        (PaneKind::Code, has_python || subject == Some(PaneKind::Code)),
        (PaneKind::Call, shell.activity().is_some_and(|open| open.pane() == PaneKind::Call)),
        (PaneKind::Proof, shell.draft().is_some()),
    ];
    all.into_iter().filter_map(|(pane, is_present)| is_present.then_some(pane)).collect()
}

/// The one that was last brought into view, or the next best if that has gone.
pub fn focus(session: &Session) -> PaneKind {
    let (shell, present) = (&session.shell, present(session));
    let choices = match shell.focus {
        Some(PaneKind::Task) => [subject_of_task(session), None],
        Some(PaneKind::Call) => [Some(PaneKind::Call), Some(PaneKind::Code)],
        Some(pane) => [Some(pane), subject(session)],
        None => [
            subject(session),
            shell.draft().map(|_| PaneKind::Proof).or(shell.graphs().chosen().map(|_| PaneKind::Graph)),
        ],
    };
    choices.into_iter().flatten().find(|pane| present.contains(pane)).unwrap_or(PaneKind::Board)
}

/// Follows a reply that is about this pane. One that has the board beside it keeps the focus as the disks move.
pub fn bring_into_view(session: &mut Session, pane: PaneKind) {
    let has_board_in_view = pane == PaneKind::Board
        && subject(session) != Some(PaneKind::Board)
        && match focus(session) {
            PaneKind::Graph => pictures::has_board_beside(&session.shell),
            PaneKind::Code => subject(session) == Some(PaneKind::Code),
            _ => false,
        };
    if !has_board_in_view {
        session.shell.focus = Some(pane);
    }
}

/// The pane of the open trace or quiz, or else the one that the open task is about.
pub fn subject(session: &Session) -> Option<PaneKind> {
    let activity = session.shell.activity().filter(|open| open.quiz.is_none() || open.is_open_quiz());
    activity.map(|open| open.pane()).or_else(|| subject_of_task(session))
}

fn subject_of_task(session: &Session) -> Option<PaneKind> {
    let open = session.task.as_ref()?;
    Some(if open.is_about_code() { PaneKind::Code } else { material_pane(open) })
}

/// The pane that holds a task's board, graph or proof.
pub fn material_pane(open: &OpenTask) -> PaneKind {
    match &open.description.material {
        Material::Board { .. } => PaneKind::Board,
        Material::Proof(_) => PaneKind::Proof,
        Material::Quiz(quiz) => quiz.pane(),
        Material::Route(_) if open.instance.showing == Showing::Usual => PaneKind::Graph,
        _ => match open.exhibit(&open.start) {
            Exhibit::Board(_) if !refused(Some(open)).contains(Powers::MOVES_BY_HAND) => PaneKind::Board,
            Exhibit::Graph(_) => PaneKind::Graph,
            _ => PaneKind::Task,
        },
    }
}

/// What the task keeps back.
pub fn refused(task: Option<&OpenTask>) -> Powers {
    task.filter(|open| !open.is_unguarded)
        .map_or(Powers::empty(), |open| open.rules.refused - open.rules.allowed)
}

/// The two ends of the path that a task asks for, if that is pressed out on its graph.
pub fn route(open: &OpenTask) -> Option<&Query> {
    match &open.description.material {
        Material::Route(ends) if open.instance.showing == Showing::Usual && !open.is_about_code() => {
            Some(ends)
        }
        _ => None,
    }
}

/// `None` if the shell has nothing for that pane. The student's code is kept with their progress, and not here.
pub fn contents(kind: PaneKind, shell: &Shell, task: Option<&OpenTask>) -> Option<Pane> {
    if let Some(activity) = shell.activity().filter(|open| open.pane() == kind) {
        return Some(stepping::pane::pane(shell, activity, refused(task)));
    }
    let may_list = !refused(task).contains(Powers::LISTS_EDGES);
    Some(match kind {
        PaneKind::Task => task_pane(task?),
        PaneKind::Board => board_pane(shell, task),
        PaneKind::Graph => match task.and_then(route) {
            Some(ends) => pictures::route_pane(ends, may_list),
            None => pictures::graph_pane(shell, may_list, task.is_none()),
        },
        PaneKind::Path => Pane::Path { figure: pictures::of_path(shell.graphs().last_path()?).ok()? },
        PaneKind::Proof => proofs::pane::pane(shell.draft()?),
        PaneKind::Code | PaneKind::Call => return None,
    })
}

pub fn board_pane(shell: &Shell, task: Option<&OpenTask>) -> Pane {
    let mut board = live_board(shell);
    // Any other task has the board only to think with.
    let is_game = task.is_none_or(|open| matches!(open.description.material, Material::Board { .. }));
    board.target = board.target.filter(|_| is_game);
    Pane::Board { board, goal: task.and_then(goal), is_free: task.is_none() }
}

fn goal(open: &OpenTask) -> Option<Position> {
    match &open.description.material {
        Material::Board { target } if !target.is_solved() => Some(target.clone()),
        _ => None,
    }
}

fn task_pane(open: &OpenTask) -> Pane {
    let (figure, lists) = match open.exhibit(&open.start) {
        Exhibit::Board(board) => (Some(Drawing::Board(board).into()), None),
        Exhibit::Picture(named) => (Some(named.drawing().into()), None),
        Exhibit::Other(figure) | Exhibit::Large(figure) => (Some(figure), None),
        Exhibit::Lists(named) => (None, Some(Block::Neighbours(named.graph).into())),
        _ => (None, None),
    };
    Pane::Task { figure, lists }
}
