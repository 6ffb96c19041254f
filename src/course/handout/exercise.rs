//! A task on paper: what it asks, what it starts from, and room for an answer or else the answer itself.

use std::rc::Rc;

use super::page::Handout;
use crate::lesson::description::{Description, Material, RoomOnPaper};
use crate::lesson::{Foreseen, Instance, Showing};
use crate::render::escape::escaped;
use crate::render::figure::Picture;
use crate::render::html::Formatter;
use crate::render::html::prose::{self, Medium};
use crate::render::names::SMALL_GRAPH;
use crate::render::{Audience, Block, Page, Shown, Style, Transcript, View};
use crate::session::exhibit::{Exhibit, NAMED_DISKS};
use crate::topics::Shell;
use crate::topics::proofs::draft::ProofDraft;
use crate::topics::proofs::layout;
use crate::topics::search::Network;
use crate::topics::search::run::{Method, Search};
use crate::topics::towers::play::Board;

const MOST_ROWS: usize = 16;

pub struct Exercise<'a> {
    /// Left out of a test, as it may give the answer away.
    pub id: Option<&'a str>,
    pub instance: &'a Instance,
    pub number: usize,
    pub description: &'a Description,
    pub start: &'a Shell,
    /// Given only for a page with answers.
    pub solution: Option<PrintedSolution>,
}

pub struct PrintedSolution {
    pub lines: Vec<String>,
    /// What each line answers, if every line is one answer.
    pub answers: Option<Vec<String>>,
}

impl Exercise<'_> {
    /// The board or graph that the task is about.
    pub fn material(&self, page: &mut Page) {
        let network = match (
            &self.description.material,
            Exhibit::of(self.instance, self.description, self.start, self.start),
        ) {
            (Material::Quiz(quiz), _) => match quiz.search() {
                Some(search) => &search.query.network,
                None => return page.board(&Board::of(self.start.game())),
            },
            (Material::Proof(_), _) => return,
            (_, Exhibit::Graph(named)) => return page.add(Block::Neighbours(named)),
            // Paper has room for a larger graph than a terminal has.
            (_, Exhibit::Nothing) if self.instance.showing == Showing::Usual => {
                match self.description.network.as_ref().or(self.start.graphs().chosen()) {
                    Some(network @ Network::Stored(_)) => network,
                    _ => return,
                }
            }
            (_, exhibit) => return exhibit.show(page),
        };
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

    fn finished_proof(&self) -> Option<Rc<ProofDraft>> {
        let Material::Proof(opened) = &self.description.material else { return None };
        opened.continued(self.solution.as_ref()?.answers.as_ref()?).ok()
    }

    fn is_brisk(&self) -> bool {
        matches!(&self.description.material, Material::Quiz(set) if set.quiz.as_ref().is_some_and(|quiz| quiz.is_brisk))
    }

    /// The search that the task has the student carry out, if it does.
    fn search(&self) -> Option<&Search> {
        let Material::Quiz(quiz) = &self.description.material else { return None };
        quiz.search().map(AsRef::as_ref)
    }
}

impl Handout {
    /// `material` is what [`Exercise::material`] wrote.
    pub fn exercise(&mut self, exercise: &Exercise, material: &[Shown]) {
        let id = exercise.id.map(|id| format!(" <small>{}</small>", escaped(id))).unwrap_or_default();
        self.push(r#"<section class="task">"#);
        self.push(&format!("<h3>Task {}{id}</h3>", exercise.number));
        self.push(&prose::paragraph(&exercise.instance.ask, Medium::Paper));
        self.options(exercise);
        self.enclose("material", |handout| handout.blocks(material));
        // A finished proof begins with its claim.
        if let (Material::Proof(opened), None) = (&exercise.description.material, exercise.finished_proof()) {
            self.laid_out(|page| layout::show_claim(page, &opened.proof));
        }
        if let Some(search) = exercise.search() {
            self.push(&format!("<p>{}</p>", prose::sentence(search.convention())));
        }
        match (&exercise.solution, exercise.search()) {
            (Some(solution), _) => self.enclose("key", |handout| handout.key(exercise, solution)),
            // A row for each node, since the true number of rounds is part of the answer.
            (None, Some(search)) => {
                self.rounds(exercise, search, &[], search.named.graph.node_count().min(MOST_ROWS))
            }
            (None, None) => {
                let RoomOnPaper { prompt, lines } = exercise.description.room;
                self.enclose("room", |handout| {
                    handout.push(&format!("<p>{prompt}:</p>{}", "<hr/>".repeat(lines)))
                });
            }
        }
        self.push("</section>");
    }

    /// As mathematics, and not as a terminal would show it.
    fn laid_out(&mut self, write: impl FnOnce(&mut Page)) {
        if let Ok(written) = Transcript::of(Audience::File, Style::default(), write) {
            self.enclose("proof", |handout| handout.push(&Formatter::default().blocks(&written.blocks)));
        }
    }

    fn options(&mut self, exercise: &Exercise) {
        if exercise.instance.options.is_empty() {
            return;
        }
        self.push(r#"<ol type="a">"#);
        for option in exercise.instance.options.iter() {
            let why = option.why.as_ref().filter(|_| exercise.solution.is_some());
            let why = why.map(|why| format!(r#"<p class="why">{}</p>"#, prose::sentence(why)));
            self.push(&format!("<li>{}{}</li>", prose::sentence(&option.text), why.unwrap_or_default()));
        }
        self.push("</ol>");
    }

    fn key(&mut self, exercise: &Exercise, solution: &PrintedSolution) {
        self.push("<h4>Answer</h4>");
        if let Some(code) = &exercise.instance.model_code {
            return self.push(&prose::paragraph(&format!("~~~~python\n{}~~~~", code.text), Medium::Paper));
        }
        match (exercise.finished_proof(), exercise.search(), &solution.answers) {
            (Some(draft), ..) => self.laid_out(|page| layout::show_whole(page, &draft.proof)),
            (_, Some(search), Some(answers)) => self.rounds(exercise, search, answers, 0),
            _ => self.push(&format!("<p><code>{}</code></p>", escaped(&solution.lines.join("; ")))),
        }
        if let Some(others) = &exercise.description.other_answers {
            self.push(&format!("<p>{}</p>", escaped(others)));
        }
        if let Some(working) =
            exercise.instance.worked.clone().or_else(|| exercise.description.working.clone())
        {
            self.push(&prose::paragraph(&working, Medium::Paper));
        }
        let explained = |wrong: &Foreseen| {
            let why = prose::sentence(wrong.why.as_deref().unwrap_or_default());
            format!("<li><code>{}</code> {why}</li>", escaped(&wrong.answer.text))
        };
        // Their letters would be those of the lesson, and not of this page.
        if exercise.instance.options.are_shuffled() {
            return;
        }
        if !exercise.instance.foreseen.is_empty() {
            let wrong: String = exercise.instance.foreseen.iter().map(explained).collect();
            self.push(&format!("<h4>Likely wrong answers</h4>\n<ul>{wrong}</ul>"));
        }
        if !exercise.instance.hints.is_empty() {
            let hints =
                exercise.instance.hints.iter().map(|hint| format!("<li>{}</li>", prose::sentence(hint)));
            self.push(&format!("<h4>Hints</h4>\n<ol>{}</ol>", hints.collect::<String>()));
        }
    }

    /// A search as a table, with a column for each question of a round, and at least `rows` rows.
    fn rounds(&mut self, exercise: &Exercise, search: &Search, answers: &[String], rows: usize) {
        let columns: &[&str] = match search.method() {
            Method::Bfs if exercise.is_brisk() => &["Nodes that join the queue"],
            Method::Bfs => &["Node", "Queue afterwards, front first"],
            Method::Dfs => &["Node", "Stack, from the start to this node"],
        };
        let headings: String = columns.iter().map(|column| format!("<th>{column}</th>")).collect();
        self.push(&format!(r#"<table class="rounds"><tr><th>Round</th>{headings}</tr>"#));
        for row in 0..rows.max(answers.len().div_ceil(columns.len())) {
            let answer = |column| answers.get(row * columns.len() + column).map_or("", String::as_str);
            let cells: String =
                (0..columns.len()).map(|column| format!("<td>{}</td>", escaped(answer(column)))).collect();
            self.push(&format!("<tr><td>{}</td>{cells}</tr>", row + 1));
        }
        self.push("</table>");
    }
}
