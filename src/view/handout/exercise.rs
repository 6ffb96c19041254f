//! A task on paper: what it asks, what it starts from, and room for an answer or else the answer itself.

use super::Handout;
use crate::lesson::goal::{Material, Room};
use crate::lesson::{Key, Task};
use crate::shell::Shell;
use crate::shell::game::Board;
use crate::shell::graphs::run::{Method, Search};
use crate::view::escape::escaped;
use crate::view::html::prose::{self, Medium};
use crate::view::names::SMALL_GRAPH;
use crate::view::picture::Picture;
use crate::view::replies::task::show_material;
use crate::view::{Block, Page, Shown};

const MOST_ROWS: usize = 16;
/// A larger Hanoi graph has no names on its nodes, so it is no help in answering.
const NAMED_DISKS: usize = 4;

pub struct Exercise<'a> {
    pub task: &'a Task,
    pub number: usize,
    pub key: &'a dyn Key,
    pub start: &'a Shell,
    /// Given only for a page with answers.
    pub solution: Option<Solution>,
}

pub struct Solution {
    pub lines: Vec<String>,
    /// What each line answers, if every line is one answer.
    pub answers: Option<Vec<String>>,
}

impl Exercise<'_> {
    /// The board or graph that the task is about.
    pub fn material(&self, page: &mut Page) {
        let network = match (self.key.material(), self.search()) {
            (_, Some(search)) => Some(&search.query.network),
            (Material::Quiz(_), None) => return page.board(&Board::of(self.start.game())),
            (Material::Route(query), _) => Some(&query.network),
            (Material::Board { .. }, _) => None,
            // The triangle would give away the answer to a question about its shape or size.
            (Material::Setup, _) => {
                self.start.graphs().chosen().filter(|network| network.hanoi_disks().is_none())
            }
        };
        let Some(network) = network else { return show_material(page, self.task, self.key, self.start) };
        match Picture::of_graph(network, None) {
            Ok(Picture::Graph(named, _)) if named.graph.node_count() <= SMALL_GRAPH => {
                page.add(Block::Neighbours(named));
            }
            Ok(picture) if network.hanoi_disks().is_none_or(|disks| disks <= NAMED_DISKS) => {
                page.add(Block::Figure(picture));
            }
            _ => {}
        }
    }

    /// The search that the task has the student carry out, if it does.
    fn search(&self) -> Option<&Search> {
        let Material::Quiz(quiz) = self.key.material() else { return None };
        quiz.search().map(AsRef::as_ref)
    }
}

impl Handout {
    /// `material` is what [`Exercise::material`] wrote.
    pub fn exercise(&mut self, exercise: &Exercise, material: &[Shown]) {
        let task = exercise.task;
        self.push(r#"<section class="task">"#);
        self.push(&format!("<h3>Task {} <small>{}</small></h3>", exercise.number, escaped(&task.id)));
        self.push(&prose::paragraph(&task.ask, Medium::Paper));
        self.options(exercise);
        self.enclose("material", |handout| handout.blocks(material));
        if let Some(search) = exercise.search() {
            self.push(&format!("<p>{}</p>", prose::sentence(search.convention())));
        }
        match (&exercise.solution, exercise.search()) {
            (Some(solution), _) => self.enclose("key", |handout| handout.key(exercise, solution)),
            // A row for each node, since the true number of rounds is part of the answer.
            (None, Some(search)) => {
                self.rounds(search, &vec![String::new(); 2 * search.named.graph.node_count().min(MOST_ROWS)])
            }
            (None, None) => {
                let Room { prompt, lines } = exercise.key.room_on_paper();
                self.enclose("room", |handout| {
                    handout.push(&format!("<p>{prompt}:</p>{}", "<hr/>".repeat(lines)))
                });
            }
        }
        self.push("</section>");
    }

    fn options(&mut self, exercise: &Exercise) {
        if exercise.task.options.is_empty() {
            return;
        }
        self.push(r#"<ol type="a">"#);
        for option in &exercise.task.options {
            let why = option.why.as_ref().filter(|_| exercise.solution.is_some());
            let why = why.map(|why| format!(r#"<p class="why">{}</p>"#, prose::sentence(why)));
            self.push(&format!("<li>{}{}</li>", prose::sentence(&option.text), why.unwrap_or_default()));
        }
        self.push("</ol>");
    }

    fn key(&mut self, exercise: &Exercise, solution: &Solution) {
        self.push("<h4>Answer</h4>");
        match (exercise.search(), &solution.answers) {
            (Some(search), Some(answers)) => self.rounds(search, answers),
            _ => self.push(&format!("<p><code>{}</code></p>", escaped(&solution.lines.join("; ")))),
        }
        if let Some(others) = exercise.key.other_answers() {
            self.push(&format!("<p>{}</p>", escaped(&others)));
        }
        if !exercise.task.hints.is_empty() {
            let hints = exercise.task.hints.iter().map(|hint| format!("<li>{}</li>", prose::sentence(hint)));
            self.push(&format!("<h4>Hints</h4>\n<ol>{}</ol>", hints.collect::<String>()));
        }
    }

    /// A search as a table. `cells` holds each round's node and then its queue or stack.
    fn rounds(&mut self, search: &Search, cells: &[String]) {
        let list = match search.method() {
            Method::Bfs => "Queue afterwards, front first",
            Method::Dfs => "Stack, from the start to this node",
        };
        self.push(&format!(r#"<table class="rounds"><tr><th>Round</th><th>Node</th><th>{list}</th></tr>"#));
        for (round, answers) in (1..).zip(cells.chunks(2)) {
            let [node, list] = [0, 1].map(|column| escaped(answers.get(column).map_or("", String::as_str)));
            self.push(&format!("<tr><td>{round}</td><td>{node}</td><td>{list}</td></tr>"));
        }
        self.push("</table>");
    }
}
