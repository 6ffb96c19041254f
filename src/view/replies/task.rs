//! A task as the student meets it, and the verdict on an attempt.

use crate::base::markup::{Line, Role};
use crate::lesson::goal::Material;
use crate::lesson::{Key, Task, Verdict};
use crate::shell::game::Board;
use crate::shell::graphs::Network;
use crate::shell::{Powers, Shell};
use crate::view::names::SMALL_GRAPH;
use crate::view::{Block, Page, View};

pub struct TaskView<'a> {
    pub task: &'a Task,
    /// Its place among the lesson's tasks, from 1.
    pub number: usize,
    pub task_count: usize,
    pub key: &'a dyn Key,
    /// What the task's `allow:` lets the student's commands do.
    pub allowed: Powers,
    /// The one that the student is using.
    pub shell: &'a Shell,
}

impl View for TaskView<'_> {
    fn show(&self, page: &mut Page) {
        let heading = Line::of(Role::Heading, format!("Task {} of {}", self.number, self.task_count));
        page.paragraph(heading.with(Role::Faint, format!(" ({})", self.task.id)));
        page.markdown(&self.task.ask);
        let details = page.collect(|page| self.show_details(page));
        page.add(Block::TaskDetails(details));
    }
}

impl TaskView<'_> {
    fn show_details(&self, page: &mut Page) {
        show_material(page, self.task, self.key, self.shell);
        for option in &self.task.options {
            let letter = Line::of(Role::Strong, format!("  {}) ", option.letter));
            page.item(letter, Line::prose(Role::Plain, &option.text));
        }
        let instructions = self.key.instructions(self.shell, self.allowed);
        page.tell(Role::Faint, format!("{instructions} Stuck? Try `hint` or `skip`."));
    }
}

/// The board, graph or question that a task is about.
pub fn show_material(page: &mut Page, task: &Task, key: &dyn Key, shell: &Shell) {
    let game = shell.game();
    match (key.material(), shell.question(), shell.graphs().chosen()) {
        (Material::Quiz(_), Ok(question), _) => question.show(page),
        (Material::Board { target }, ..) if !target.is_solved() => {
            page.add(Block::Boards(vec![("now", game.position().clone()), ("goal", target.clone())]));
        }
        (Material::Board { .. }, ..) => page.board(&Board::of(game)),
        (.., Some(Network::Stored(named))) if named.graph.node_count() <= SMALL_GRAPH => {
            page.add(Block::Neighbours(named.clone()));
        }
        // A setup that chose no graph must have been for the board.
        (.., None) if !task.setup.is_empty() => page.board(&Board::of(game)),
        _ => {}
    }
}

impl View for Verdict {
    fn show(&self, page: &mut Page) {
        let (role, opening) = if self.correct { (Role::Good, "Correct!") } else { (Role::Bad, "Not yet.") };
        page.lead(role, opening, &self.feedback);
    }
}
