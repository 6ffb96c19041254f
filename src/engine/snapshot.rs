//! What a front end keeps in view: the board, the graph, the trace or quiz, the task and the student's progress.

use serde::Serialize;

use super::marks::StatusCache;
use super::table::TABLE;
use crate::course::player::Player;
use crate::lesson::Showing;
use crate::lesson::description::Form;
use crate::lesson::listing::{ListedLesson, score_in_words};
use crate::session::Session;
use crate::session::cursor::{Cursor, OpenLesson};
use crate::session::open_task::OpenTask;
use crate::topics::Shell;
use crate::topics::search::run::Method;
use crate::topics::stepping::{Activity, Subject};
use crate::topics::undo_stack::{Direction, Replaceable};

/// It is read by serialising it. Numbers that can be huge are strings, since JavaScript would round them.
#[derive(Serialize)]
pub struct Snapshot {
    board: Board,
    /// `None` until one is chosen, when questions go to the word graph.
    graph: Option<Graph>,
    activity: Option<Stepping>,
    task: Option<PosedTask>,
    lesson: Option<LessonProgress>,
    /// The built-in course.
    lessons: Vec<ListedLesson>,
    style: &'static str,
}

#[derive(Serialize)]
struct Board {
    position: String,
    /// Each peg's disks, from the top.
    pegs: [Vec<usize>; 3],
    moves_made: String,
    solved: bool,
    can_undo: bool,
    can_redo: bool,
}

#[derive(Serialize)]
struct Graph {
    name: String,
    node_count: String,
    /// Whether that would change the graph.
    can_undo: bool,
    can_redo: bool,
}

#[derive(Serialize)]
struct Stepping {
    kind: &'static str,
    subject: &'static str,
    event: String,
    events: String,
    done: bool,
    asks: Option<&'static str>,
}

#[derive(Serialize)]
struct PosedTask {
    id: String,
    number: usize,
    /// Tells one instance from another.
    seed: u32,
    ask: String,
    options: Vec<String>,
    form: Form,
    /// The command by which it is done.
    command: &'static str,
}

#[derive(Serialize)]
struct LessonProgress {
    id: String,
    title: String,
    tasks: Vec<TaskStatus>,
    /// As a sentence.
    score: Option<String>,
    /// For a presentation, how many slides have been shown, and how many there are.
    slides: Option<[usize; 2]>,
    /// In practice, how many answers have been right.
    practised: Option<usize>,
}

#[derive(Serialize)]
struct TaskStatus {
    id: String,
    status: &'static str,
}

impl Snapshot {
    pub(super) fn of(session: &Session, marks: &mut StatusCache) -> Snapshot {
        let shell = &session.shell;
        let graph = shell.graphs().chosen().map(|network| Graph {
            name: network.name().to_string(),
            node_count: network.node_count().to_string(),
            can_undo: matches!(shell.next_replaced(Direction::Undo), Some(Replaceable::Graph(_))),
            can_redo: matches!(shell.next_replaced(Direction::Redo), Some(Replaceable::Graph(_))),
        });
        marks.forget_closed_lessons();
        Snapshot {
            board: board(shell),
            graph,
            activity: shell.activity().map(stepping),
            task: session.task.as_ref().map(posed_task),
            lesson: session.lesson.as_ref().map(|open| lesson_progress(open, session, marks)),
            lessons: marks.course(session),
            style: shell.style.name(),
        }
    }
}

fn board(shell: &Shell) -> Board {
    let (game, position) = (shell.game(), shell.game().position());
    Board {
        position: position.to_string(),
        pegs: position.stacks(),
        moves_made: game.moves_made().to_string(),
        solved: shell.board().is_won,
        can_undo: !game.actions().is_empty() || shell.next_replaced(Direction::Undo).is_some(),
        can_redo: game.undone() > 0 || shell.next_replaced(Direction::Redo).is_some(),
    }
}

fn stepping(activity: &Activity) -> Stepping {
    let subject = match &activity.subject {
        Subject::Solver(_) => "solver",
        Subject::Search(search) if search.method() == Method::Bfs => "bfs",
        Subject::Search(_) => "dfs",
        Subject::Call(_) => "call",
    };
    Stepping {
        kind: activity.noun(),
        subject,
        event: activity.at.to_string(),
        events: activity.subject.events().to_string(),
        done: activity.is_done(),
        asks: activity.question().map(|question| question.name()),
    }
}

fn posed_task(open: &OpenTask) -> PosedTask {
    PosedTask {
        id: open.task.id.clone(),
        number: open.number,
        ask: open.instance.ask.clone(),
        options: open.instance.options.iter().map(|option| option.text.clone()).collect(),
        seed: open.seed,
        form: match open.description.form {
            // With no picture to press, a path is typed.
            Form::Path if open.instance.showing != Showing::Usual => Form::Text,
            form => form,
        },
        command: TABLE.entry(open.description.verb).name,
    }
}

fn lesson_progress(open: &OpenLesson, session: &Session, marks: &mut StatusCache) -> LessonProgress {
    let statuses = marks.statuses(&Player::of(open, session, TABLE), session);
    let score = score_in_words(statuses.iter().copied());
    let tasks = open.lesson.tasks().zip(statuses);
    let tasks = tasks.map(|((_, task), status)| TaskStatus { id: task.id.clone(), status: status.name() });
    let slides = match &open.cursor {
        Cursor::Presentation(presentation) => Some([presentation.shown(), presentation.slides.len()]),
        Cursor::Course(_) => None,
    };
    LessonProgress {
        id: open.lesson.id.clone(),
        title: open.lesson.title.clone(),
        tasks: tasks.collect(),
        score,
        slides,
        practised: session.practice().map(|practice| practice.right),
    }
}
