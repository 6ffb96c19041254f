//! The open trace or quiz on the stage.

use super::activity::{Activity, Subject};
use super::call_frames::{Focus, call_stack, explored, graph_as_read};
use super::caption::caption;
use super::question::Question;
use super::{quiz, search_frames, solver_frames, tree};
use crate::base::markup::{Line, Role};
use crate::graph::NodeId;
use crate::hanoi::Plan;
use crate::render::Block;
use crate::render::figure::{Figure, Marks};
use crate::render::stage::{
    CallPane, Content, DIGITS, NodeListLabels, NodeRow, OpenQuestion, Pane, SearchLayer, SearchPane, Stepper,
    key_rows,
};
use crate::topics::puzzles::figures;
use crate::topics::python::CallRun;
use crate::topics::search::run::{Method, Search, Standing};
use crate::topics::search::{marks, pictures};
use crate::topics::towers::pane::live_board;
use crate::topics::{Powers, Shell};

const CODE_LINES: usize = 200;
/// Where the graph is too large to draw, only this many of the nodes seen are marked.
const MARKS_WITHOUT_PICTURE: usize = 60;
const WAITING_NODES: usize = 40;
const LAYERS: usize = 12;
const NODES_IN_A_LAYER: usize = 12;

/// `refused` is what the open task keeps back.
pub fn pane(shell: &Shell, activity: &Activity, refused: Powers) -> Pane {
    match &activity.subject {
        Subject::Solver(plan) => solver_pane(shell, activity, plan, refused),
        Subject::Search(search) => Pane::Search(search_pane(activity, search, refused)),
        Subject::Call(run) => Pane::Call(call_pane(shell, activity, run)),
    }
}

pub fn stepper(trace: &Activity) -> Stepper {
    Stepper {
        event: trace.at.to_string(),
        events: trace.subject.events().to_string(),
        is_done: trace.is_done(),
        caption: caption(trace),
    }
}

fn solver_pane(shell: &Shell, activity: &Activity, plan: &Plan, refused: Powers) -> Pane {
    let moment = plan.moment(&activity.at);
    let may_look_ahead =
        activity.quiz.is_none() && !refused.intersects(Powers::REVEALS_SOLUTION | Powers::COUNTS);
    Pane::Solver {
        board: live_board(shell),
        stack: Block::Stack(solver_frames::call_stack(&moment.stack)).into(),
        code: solver_frames::code(plan, &moment)
            .filter(|_| may_look_ahead)
            .map(|code| Block::Code(code).into()),
        tree: may_look_ahead.then(|| tree::steady_figure(activity)),
    }
}

fn search_pane(activity: &Activity, search: &Search, refused: Powers) -> SearchPane {
    let (at, is_secret, network) = (activity.index(), activity.is_secret(), &search.query.network);
    let on_puzzle = match activity.quiz {
        Some(_) => figures::of_search(search, at, is_secret),
        None => figures::of_trace(search, at),
    };
    let mut figure = on_puzzle.unwrap_or_else(|| match pictures::of_graph(network, None) {
        Ok(whole) => whole.marked(marks::of_search(search, at, is_secret, usize::MAX)),
        Err(_) => {
            tree::figure(activity).marked(marks::of_search(search, at, is_secret, MARKS_WITHOUT_PICTURE))
        }
    });
    let rival = figure.rival.take().map(|marks| Figure::from(figure.drawing.clone()).marked(marks));
    let has_code = activity.quiz.is_none() && rival.is_none();
    let Standing { seen, waiting, .. } = search.standing(at, is_secret);
    let row = |nodes: Vec<NodeId>| {
        let (is_stack, hidden) = (search.method() == Method::Dfs, nodes.len().saturating_sub(WAITING_NODES));
        let shown = if is_stack { &nodes[hidden..] } else { &nodes[..nodes.len() - hidden] };
        NodeRow {
            label: format!("{}{}", list_name(search), if is_secret { " was" } else { "" }),
            names: search.named.names(shown).map(String::from).collect(),
            hidden,
            is_stack,
        }
    };
    SearchPane {
        lists: pictures::lists(network).filter(|_| !refused.contains(Powers::LISTS_EDGES)),
        code: has_code.then(|| Block::Code(search_frames::code(search, at)).into()),
        layers: if figure.is_puzzle() { Vec::new() } else { layers(search, &seen, &figure.marks) },
        waiting: waiting.map(row),
        figure,
        rival,
    }
}

fn list_name(search: &Search) -> &'static str {
    if search.method() == Method::Bfs { "Queue" } else { "Stack" }
}

/// `seen` is in the order of the search, and so of the layers.
fn layers(search: &Search, seen: &[NodeId], marks: &Marks) -> Vec<SearchLayer> {
    let distances: Vec<(NodeId, usize)> =
        seen.iter().map_while(|&node| Some((node, marks.get(node)?.distance()?))).collect();
    let name = |node| search.name(node).to_string();
    let with_parent =
        |&(node, _): &(NodeId, usize)| (name(node), marks.get(node).and_then(|mark| mark.parent).map(name));
    let layer = |nodes: &[(NodeId, usize)]| SearchLayer {
        distance: nodes[0].1,
        nodes: nodes.iter().take(NODES_IN_A_LAYER).map(with_parent).collect(),
        has_more: nodes.len() > NODES_IN_A_LAYER,
    };
    let mut all: Vec<SearchLayer> = distances.chunk_by(|one, next| one.1 == next.1).map(layer).collect();
    all.split_off(all.len().saturating_sub(LAYERS))
}

fn call_pane(shell: &Shell, activity: &Activity, run: &CallRun) -> CallPane {
    let at = activity.index();
    let focus = Focus::of(run, at, activity.quiz.is_some());
    let lines = focus.variable_lines().into_iter().chain(explored(run, at).filter(|_| run.graph.is_none()));
    CallPane {
        code: focus.code(CODE_LINES).map(Block::Code).into_iter().collect(),
        stack: focus.needs_stack().then(|| Block::Stack(call_stack(run, focus.stack_at)).into()),
        variables: lines.map(Block::Paragraph).collect(),
        board: activity.drives_board().then(|| live_board(shell)),
        graph: run.graph.as_ref().map(|named| graph_as_read(run, named, at)),
        tree: (run.calls.len() > 1 && !run.reads_graph()).then(|| tree::steady_figure(activity)),
        can_step: activity.quiz.is_none(),
    }
}

/// What a quiz is asking. `command` is the one that answers.
pub fn question(activity: &Activity, command: &'static str) -> Option<OpenQuestion> {
    let question = activity.question()?;
    let wording = Content::Line(Line::prose(Role::Plain, quiz::wording(&question, activity.index() == 0)));
    let Some(search) = activity.search() else {
        return Some(match question {
            Question::Move => OpenQuestion::Move { advice: "Which move comes next? Make it on the board." },
            _ => {
                let is_of_solver = matches!(question, Question::Call { .. });
                let advice = Content::Line(Line::plain("Give its disks, and its two pegs."));
                let (advice, keys) =
                    if is_of_solver { (Some(advice), key_rows(&[DIGITS])) } else { (None, Vec::new()) };
                OpenQuestion::Typed { command, question: Some(wording), advice, keys, draft: None }
            }
        });
    };
    let whole_list = || Some(NodeListLabels { list: format!("{} now", list_name(search)), none: "Check" });
    let (advice, list) = match question {
        Question::Queue => ("Press the new queue's nodes, front first.", whole_list()),
        Question::Stack => ("Press the stack's nodes, oldest first.", whole_list()),
        Question::Newcomers => (
            "The front node leaves. Press those that join, in order.",
            Some(NodeListLabels { list: "Joining".into(), none: "Nobody joins" }),
        ),
        _ => ("Press the node that is taken next.", None),
    };
    let is_drawn = pictures::of_graph(&search.query.network, None).is_ok();
    Some(OpenQuestion::Nodes { advice, list, typed: (!is_drawn).then_some(wording) })
}
