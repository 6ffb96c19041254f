//! A task on paper: what it asks, what it starts from, and room for an answer or else the answer itself.

use super::{Handout, escaped, prose};
use crate::hanoi::plan::distance;
use crate::lesson::{Key, Script, Task};
use crate::shell::Shell;
use crate::shell::game::Board;
use crate::shell::graphs::search::{Method, Search};
use crate::view::Page;
use crate::view::graphs::SMALL_GRAPH;
use crate::view::picture::Picture;

const MOVES_ON_A_LINE: usize = 8;
const MOST_LINES: usize = 8;
const MOST_ROWS: usize = 16;
/// A larger Hanoi graph has no names on its nodes, so it is no help in answering.
const NAMED_DISKS: usize = 4;

pub struct Exercise<'a> {
    pub task: &'a Task,
    pub number: usize,
    pub key: &'a Key,
    pub start: &'a Shell,
    /// Given only for a page with answers.
    pub solution: Option<Vec<Script>>,
}

impl Exercise<'_> {
    /// The board or graph that the task is about.
    pub fn material(&self, page: &mut Page) {
        let graphs = self.start.graphs();
        let network = match (self.key, self.search()) {
            (_, Some(search)) => Some(search.query.network.clone()),
            (Key::Quiz(_), None) => return page.board(&Board::of(self.start.game())),
            (Key::Path(path), _) => Some(path.query.network.clone()),
            (Key::Board { .. }, _) => None,
            // The triangle would give away the answer to a question about its shape or size.
            _ => {
                Some(graphs.current()).filter(|network| graphs.is_chosen() && network.hanoi_disks().is_none())
            }
        };
        let Some(network) = network else { return page.task_material(self.task, self.key, self.start) };
        match Picture::of_graph(&network, None) {
            Ok(Picture::Graph(named, _)) if named.graph.node_count() <= SMALL_GRAPH => {
                page.neighbour_lists(&named.graph)
            }
            Ok(picture) if network.hanoi_disks().is_none_or(|disks| disks <= NAMED_DISKS) => {
                page.picture(&|| Ok(picture.to_svg()));
            }
            _ => {}
        }
    }

    /// The search that the task has the student carry out, if it does.
    fn search(&self) -> Option<&Search> {
        let Key::Quiz(_) = self.key else { return None };
        self.start.activity()?.search().map(AsRef::as_ref)
    }

    /// What to write, and on how many lines.
    fn room(&self) -> (&'static str, usize) {
        const MOVES: &str = "Your moves, each as two pegs, from and to";
        let lines_for = |moves| {
            usize::try_from(moves).map_or(MOST_LINES, |moves| (moves / MOVES_ON_A_LINE + 2).min(MOST_LINES))
        };
        match self.key {
            Key::Board { start, target, .. } => (MOVES, lines_for(distance(start, target))),
            Key::Quiz(_) => {
                let plan = self.start.activity().and_then(|quiz| quiz.plan());
                (
                    "The solver's moves, each as two pegs",
                    plan.map_or(MOST_LINES, |plan| lines_for(plan.length())),
                )
            }
            Key::Path(_) => ("Your path", 2),
            Key::Number { .. } => ("Your working and answer", 2),
            Key::Formula => ("Your formula, using n", 2),
            Key::Recursion(_) => ("The steps of helper(m, a, b), with c the spare peg", 3),
            Key::Letters { is_order: false, .. } => ("Your letter", 1),
            Key::Letters { is_order: true, .. } => ("The letters, in order", 1),
        }
    }
}

impl Handout {
    /// `material` adds what [`Exercise::material`] wrote.
    pub fn exercise(&mut self, exercise: &Exercise, material: impl FnOnce(&mut Handout)) {
        let task = exercise.task;
        self.push(r#"<section class="task">"#);
        self.push(&format!("<h3>Task {} <small>{}</small></h3>", exercise.number, escaped(&task.id)));
        self.push(&prose::paragraph(&task.ask));
        self.options(exercise);
        self.enclose("material", material);
        if let Some(search) = exercise.search() {
            self.push(&format!("<p>{}</p>", prose::sentence(search.convention())));
        }
        match (&exercise.solution, exercise.search()) {
            (Some(solution), _) => self.enclose("key", |handout| handout.key(exercise, solution)),
            // A row for each node, since the true number of rounds is part of the answer.
            (None, Some(search)) => {
                self.rounds(search, &vec![""; 2 * search.named.graph.node_count().min(MOST_ROWS)])
            }
            (None, None) => {
                let (prompt, lines) = exercise.room();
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

    fn key(&mut self, exercise: &Exercise, solution: &[Script]) {
        let commands: Vec<&str> = solution.iter().flat_map(|script| script.text.lines()).collect();
        let answers: Option<Vec<&str>> = commands
            .iter()
            .map(|command| command.strip_prefix("answer ").filter(|rest| !rest.contains(';')))
            .collect();
        self.push("<h4>Answer</h4>");
        match exercise.search().zip(answers) {
            Some((search, answers)) => self.rounds(search, &answers),
            None => self.push(&format!("<p><code>{}</code></p>", escaped(&commands.join("; ")))),
        }
        match exercise.key {
            Key::Path(path) if path.distance().is_some() => {
                self.push("<p>Any path as short is right too.</p>")
            }
            Key::Letters { accepted, .. } if accepted.len() > 1 => {
                self.push(&format!("<p>These orders are all right: {}.</p>", escaped(&accepted.join(", "))))
            }
            _ => {}
        }
        if !exercise.task.hints.is_empty() {
            let hints = exercise.task.hints.iter().map(|hint| format!("<li>{}</li>", prose::sentence(hint)));
            self.push(&format!("<h4>Hints</h4>\n<ol>{}</ol>", hints.collect::<String>()));
        }
    }

    /// A search as a table. `cells` holds each round's node and then its queue or stack.
    fn rounds(&mut self, search: &Search, cells: &[&str]) {
        let list = match search.method() {
            Method::Bfs => "Queue afterwards, front first",
            Method::Dfs => "Stack, from the start to this node",
        };
        self.push(&format!(r#"<table class="rounds"><tr><th>Round</th><th>Node</th><th>{list}</th></tr>"#));
        for (round, answers) in (1..).zip(cells.chunks(2)) {
            let [node, list] = [0, 1].map(|column| escaped(answers.get(column).unwrap_or(&"")));
            self.push(&format!("<tr><td>{round}</td><td>{node}</td><td>{list}</td></tr>"));
        }
        self.push("</table>");
    }
}
