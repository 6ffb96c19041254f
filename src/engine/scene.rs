//! The state as pictures and HTML, for a front end that keeps it on screen.

use std::rc::Rc;

use serde::Serialize;

use super::drawings::Drawings;
use super::search_scene::SearchScene;
use crate::app::Session;
use crate::app::lessons::open_task::OpenTask;
use crate::base::markup::{Line, Role};
use crate::hanoi::{Peg, Plan};
use crate::lesson::goal::Material;
use crate::shell::graphs::Network;
use crate::shell::stepping::Activity;
use crate::shell::{Powers, Shell, Style};
use crate::view::html::prose::{self, Medium};
use crate::view::html::{self, Formatter, InView};
use crate::view::names::SMALL_GRAPH;
use crate::view::picture::Picture;
use crate::view::replies::{quiz, trace};
use crate::view::{Block, Shown, svg};

/// It is read by serialising it. It gives away nothing that the open task or quiz keeps back.
#[derive(Serialize)]
pub struct Scene {
    task: Option<TaskScene>,
    /// What the open quiz asks.
    question: Option<String>,
    solver: Option<SolverScene>,
    search: Option<SearchScene>,
    /// That of the open search or task, or else the chosen one.
    graph: Option<GraphScene>,
    /// The last path found.
    path: Option<Rc<str>>,
}

#[derive(Serialize)]
struct TaskScene {
    ask: String,
    options: Vec<String>,
    about: Option<About>,
    /// Each peg's disks, if the goal is not simply to solve the puzzle.
    goal: Option<[Vec<usize>; 3]>,
    /// Of the path that is asked for.
    ends: Option<Vec<String>>,
}

/// One of the pictures in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum About {
    Board,
    Graph,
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
    /// `None` if it is too large to draw.
    picture: Option<Rc<str>>,
    /// For a small graph, since a picture does not show the order that breaks ties.
    lists: Option<String>,
}

impl Scene {
    pub(super) fn of(session: &Session, drawings: &mut Drawings) -> Scene {
        let (shell, activity) = (&session.shell, session.shell.activity());
        let question = activity.and_then(|open| Some(quiz::wording(&open.question()?, open.index() == 0)));
        let graph = network_in_view(session).map(|network| graph_scene(network, drawings));
        let is_drawn = graph.as_ref().is_some_and(|graph| graph.picture.is_some());
        Scene {
            task: session.task.as_ref().map(|open| task_scene(open, shell)),
            question: question.map(|text| html::line(&Line::prose(Role::Plain, text))),
            solver: activity.and_then(|open| Some(solver_scene(open, open.plan()?, session))),
            search: activity.and_then(|open| Some(SearchScene::of(open, open.search()?, is_drawn))),
            graph,
            path: shell.graphs().last_path().and_then(|path| drawings.path(path)),
        }
    }
}

pub(super) fn network_in_view(session: &Session) -> Option<&Network> {
    let searched = session.shell.activity().and_then(|open| open.search());
    match (searched, session.task.as_ref().map(|open| open.key.material())) {
        (Some(search), _) => Some(&search.query.network),
        (None, Some(Material::Route(query))) => Some(&query.network),
        _ => session.shell.graphs().chosen(),
    }
}

fn html_of(block: Block, in_view: InView) -> String {
    Formatter { in_view, files: None }.block(&Shown { block, style: Style::Color })
}

fn task_scene(open: &OpenTask, shell: &Shell) -> TaskScene {
    let (mut goal, mut ends) = (None, None);
    let about = match open.key.material() {
        Material::Board { target } => {
            goal = (!target.is_solved()).then(|| Peg::ALL.map(|peg| target.stack(peg).collect()));
            Some(About::Board)
        }
        Material::Route(query) => {
            ends = Some(query.names());
            Some(About::Graph)
        }
        Material::Quiz(quiz) => Some(if quiz.plan().is_some() { About::Board } else { About::Graph }),
        Material::Setup => match shell.graphs().chosen() {
            Some(Network::Stored(named)) if named.graph.node_count() <= SMALL_GRAPH => Some(About::Graph),
            None if !open.task.setup.is_empty() => Some(About::Board),
            // The triangle would give away the answer to a question about its shape or size.
            _ => None,
        },
    };
    TaskScene {
        ask: prose::paragraph(&open.task.ask, Medium::Screen),
        options: open.task.options.iter().map(|option| prose::sentence(&option.text)).collect(),
        about,
        goal,
        ends,
    }
}

fn solver_scene(activity: &Activity, plan: &Plan, session: &Session) -> SolverScene {
    let moment = plan.moment(&activity.at);
    let is_refused = session.task.as_ref().is_some_and(|open| {
        !open.is_unguarded
            && (open.rules.refused - open.rules.allowed).intersects(Powers::REVEALS_SOLUTION | Powers::COUNTS)
    });
    let may_look_ahead = activity.quiz.is_none() && !is_refused;
    let code = trace::code(plan, &moment).filter(|_| may_look_ahead);
    SolverScene {
        stack: html_of(Block::Stack(trace::call_stack(&moment.stack)), InView::default()),
        code: code.map(|code| html_of(Block::Code(code), InView::default())),
        tree: may_look_ahead.then(|| svg::draw(&Picture::Tree(activity.clone()))),
    }
}

fn graph_scene(network: &Network, drawings: &mut Drawings) -> GraphScene {
    let lists = match network {
        Network::Stored(named) if named.graph.node_count() <= SMALL_GRAPH => {
            Some(html_of(Block::Neighbours(named.clone()), InView { board: true, task: false }))
        }
        _ => None,
    };
    GraphScene { name: network.name(), disks: network.hanoi_disks(), picture: drawings.graph(network), lists }
}
