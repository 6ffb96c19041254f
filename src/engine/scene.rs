//! The state as pictures and HTML, for a front end that keeps it on screen.

use std::rc::Rc;

use serde::Serialize;

use super::call_scene::CallScene;
use super::code::CodeScene;
use super::drawings::Drawings;
use super::proof_scene::ProofScene;
use super::search_scene::SearchScene;
use crate::base::markup::{Line, Role};
use crate::hanoi::Plan;
use crate::lesson::Showing;
use crate::lesson::description::Material;
use crate::render::figure::Picture;
use crate::render::html::prose::{self, Medium};
use crate::render::html::{self, Formatter, InView};
use crate::render::names::SMALL_GRAPH;
use crate::render::{Block, Shown, Style, svg};
use crate::session::Session;
use crate::session::exhibit::Exhibit;
use crate::session::open_task::OpenTask;
use crate::topics::Powers;
use crate::topics::search::{NamedGraph, Network};
use crate::topics::stepping::{Activity, quiz_view, solver_frames};

/// It is read by serialising it. It gives away nothing that the open task or quiz keeps back.
#[derive(Serialize)]
pub struct Scene {
    task: Option<TaskScene>,
    /// What the open quiz asks.
    question: Option<String>,
    solver: Option<SolverScene>,
    search: Option<SearchScene>,
    call: Option<CallScene>,
    proof: Option<ProofScene>,
    code: CodeScene,
    /// That of the open search or task, or else the chosen one.
    graph: Option<GraphScene>,
    /// The last path found.
    path: Option<Rc<str>>,
}

#[derive(Default, Serialize)]
struct TaskScene {
    ask: String,
    options: Vec<String>,
    advice: Option<String>,
    about: Option<About>,
    /// Of a graph that is shown in only one of these ways, or of a board that may not be played on.
    picture: Option<String>,
    lists: Option<String>,
    /// Each peg's disks, if the goal is not simply to solve the puzzle.
    goal: Option<[Vec<usize>; 3]>,
    /// The board, or the graph's lists, that the question is about, if the student's own is no longer that.
    asked_board: Option<[Vec<usize>; 3]>,
    asked_graph: Option<String>,
    /// Of the path that is asked for.
    ends: Option<Vec<String>>,
    /// The student's answer so far, if it is in words. It is plain text.
    written: Option<String>,
}

/// One of the things in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum About {
    Board,
    Graph,
    /// The student's own.
    Code,
    Proof,
}

#[derive(Serialize)]
struct SolverScene {
    stack: String,
    code: Option<String>,
    tree: Option<String>,
}

#[derive(Serialize)]
struct GraphScene {
    name: Rc<str>,
    /// If it is the Hanoi graph.
    disks: Option<usize>,
    /// The kind of puzzle that it is, if any.
    puzzle: Option<&'static str>,
    /// `None` if it is too large to draw.
    picture: Option<Rc<str>>,
    /// For a small graph, since a picture does not show the order that breaks ties.
    lists: Option<String>,
}

impl Scene {
    pub(super) fn of(session: &Session, drawings: &mut Drawings) -> Scene {
        let (shell, activity) = (&session.shell, session.shell.activity());
        let question =
            activity.and_then(|open| Some(quiz_view::wording(&open.question()?, open.index() == 0)));
        let may_list = !refuses(session, Powers::LISTS_EDGES);
        let graph = network_in_view(session).map(|network| graph_scene(network, may_list, drawings));
        let is_drawn = graph.as_ref().is_some_and(|graph| graph.picture.is_some());
        Scene {
            task: session.task.as_ref().map(|open| task_scene(open, session)),
            question: question.map(|text| html::line(&Line::prose(Role::Plain, text))),
            solver: activity.and_then(|open| Some(solver_scene(open, open.plan()?, session))),
            search: activity.and_then(|open| Some(SearchScene::of(open, open.search()?, is_drawn))),
            call: activity.and_then(|open| Some(CallScene::of(open, open.call_run()?, drawings))),
            proof: ProofScene::of(session),
            code: CodeScene::of(session),
            graph,
            path: shell.graphs().last_path().and_then(|path| drawings.path(path)),
        }
    }
}

pub(super) fn network_in_view(session: &Session) -> Option<&Network> {
    let searched = session.shell.activity().and_then(|open| open.search());
    match (searched, session.task.as_ref().map(|open| &open.description.material)) {
        (Some(search), _) => Some(&search.query.network),
        (None, Some(Material::Route(query))) => Some(&query.network),
        _ => session.shell.graphs().chosen(),
    }
}

/// Whether the open task refuses any of these.
fn refuses(session: &Session, powers: Powers) -> bool {
    let guarded = session.task.as_ref().filter(|open| !open.is_unguarded);
    guarded.is_some_and(|open| (open.rules.refused - open.rules.allowed).intersects(powers))
}

fn html_of(block: Block, in_view: InView) -> String {
    Formatter { in_view, files: None }.block(&Shown { block, style: Style::Color })
}

fn task_scene(open: &OpenTask, session: &Session) -> TaskScene {
    let mut scene = TaskScene {
        ask: prose::paragraph(open.instance.question(), Medium::Screen).into_string(),
        options: open
            .instance
            .options
            .iter()
            .map(|option| prose::sentence(&option.text).into_string())
            .collect(),
        advice: open.description.advice.as_ref().map(|advice| html::line(&Line::prose(Role::Plain, advice))),
        written: session.written_answer(),
        ..TaskScene::default()
    };
    match open.lost_exhibit(&session.shell) {
        Some(Exhibit::Board(board)) => scene.asked_board = Some(board.position.stacks()),
        Some(Exhibit::Graph(named)) => scene.asked_graph = Some(lists_of(&named)),
        _ => {}
    }
    match (&open.description.material, open.exhibit(&session.shell)) {
        _ if open.is_about_code() => scene.about = Some(About::Code),
        (Material::Board { target }, _) => {
            scene.goal = (!target.is_solved()).then(|| target.stacks());
            scene.about = Some(About::Board);
        }
        (Material::Proof(_), _) => scene.about = Some(About::Proof),
        (Material::Quiz(quiz), _) => {
            scene.about = Some(if quiz.plan().is_some() { About::Board } else { About::Graph })
        }
        (Material::Route(query), _) if open.instance.showing == Showing::Usual => {
            scene.ends = Some(query.names());
            scene.about = Some(About::Graph);
        }
        (_, Exhibit::Board(board)) if refuses(session, Powers::MOVES_BY_HAND) => {
            scene.picture = Some(svg::draw(&Picture::Board(board)))
        }
        (_, Exhibit::Board(_)) => scene.about = Some(About::Board),
        (_, Exhibit::Graph(_)) => scene.about = Some(About::Graph),
        (_, Exhibit::Picture(named)) => scene.picture = Some(svg::draw(&Picture::Graph(named, Vec::new()))),
        (_, Exhibit::Other(picture)) => scene.picture = Some(svg::draw(&picture)),
        (_, Exhibit::Lists(named)) => scene.lists = Some(lists_of(&named)),
        _ => {}
    }
    scene
}

fn lists_of(named: &NamedGraph) -> String {
    html_of(Block::Neighbours(named.clone()), InView { board: true, task: false })
}

fn solver_scene(activity: &Activity, plan: &Plan, session: &Session) -> SolverScene {
    let moment = plan.moment(&activity.at);
    let may_look_ahead =
        activity.quiz.is_none() && !refuses(session, Powers::REVEALS_SOLUTION | Powers::COUNTS);
    let code = solver_frames::code(plan, &moment).filter(|_| may_look_ahead);
    SolverScene {
        stack: html_of(Block::Stack(solver_frames::call_stack(&moment.stack)), InView::default()),
        code: code.map(|code| html_of(Block::Code(code), InView::default())),
        tree: may_look_ahead.then(|| svg::draw(&Picture::Tree(activity.clone()))),
    }
}

fn graph_scene(network: &Network, may_list: bool, drawings: &mut Drawings) -> GraphScene {
    let lists = match network {
        Network::Stored(named) if named.puzzle.is_some() => None,
        Network::Stored(named) if may_list && named.graph.node_count() <= SMALL_GRAPH => {
            Some(lists_of(named))
        }
        _ => None,
    };
    let puzzle = network.stored().and_then(|named| Some(named.puzzle.as_ref()?.kind()));
    GraphScene {
        name: network.name(),
        disks: network.hanoi_disks(),
        puzzle,
        picture: drawings.graph(network),
        lists,
    }
}
