//! A task as the student meets it, and the verdict on an attempt.

use super::graphs::SMALL_GRAPH;
use super::{Page, View};
use crate::base::markup::{Line, Role};
use crate::lesson::{Key, Task, Verdict};
use crate::shell::game::Board;
use crate::shell::graphs::Network;
use crate::shell::{Powers, Shell};

impl Page<'_> {
    /// `number` is the task's place and the count of tasks, and `shell` the one that the student is using.
    pub fn task(&mut self, task: &Task, number: (usize, usize), key: &Key, allowed: Powers, shell: &Shell) {
        self.wrap(
            Line::of(Role::Heading, format!("Task {} of {}", number.0, number.1))
                .with(Role::Faint, format!(" ({})", task.id)),
        );
        self.markdown(&task.ask);
        self.task_material(task, key, shell);
        for option in &task.options {
            self.hang(Line::of(Role::Strong, format!("  {}) ", option.letter)), self.prose(&option.text));
        }
        let how = match key {
            Key::Quiz(_) if shell.is_quizzing() => "You may leave out the word `answer`.",
            Key::Board { .. } if allowed.contains(Powers::REPLAYS_KEPT) => {
                "Type `move FROM TO` or `use N FROM TO`."
            }
            _ => how_to_answer(key),
        };
        self.tell(Role::Faint, format!("{how} Stuck? Try `hint` or `skip`."));
    }

    /// The board, graph or question that a task is about.
    pub fn task_material(&mut self, task: &Task, key: &Key, shell: &Shell) {
        let game = shell.game();
        match (key, shell.question(), shell.graphs().current()) {
            (Key::Quiz(_), Ok(question), _) => question.show(self),
            (Key::Board { target, .. }, ..) if !target.is_solved() => {
                self.boards(&[("now", game.position().clone()), ("goal", target.clone())])
            }
            (Key::Board { .. }, ..) => self.board(&Board::of(game)),
            (.., Network::Stored(named)) if named.graph.node_count() <= SMALL_GRAPH => {
                self.neighbour_lists(&named.graph)
            }
            _ if sets_up_board(task, shell) => self.board(&Board::of(game)),
            _ => {}
        }
    }

    pub fn verdict(&mut self, verdict: &Verdict) {
        let (role, opening) =
            if verdict.correct { (Role::Good, "Correct!") } else { (Role::Bad, "Not yet.") };
        self.lead(role, opening, &verdict.feedback);
    }
}

fn sets_up_board(task: &Task, shell: &Shell) -> bool {
    !task.setup.is_empty() && !shell.graphs().is_chosen()
}

fn how_to_answer(key: &Key) -> &'static str {
    match key {
        Key::Board { .. } => "Type `move FROM TO`, or `undo`.",
        Key::Path(_) => "Type `answer FIRST -> NEXT -> LAST`.",
        Key::Number { is_distance: true, .. } => {
            "Type `answer NUMBER`, or `answer none` if there is no path."
        }
        Key::Number { .. } => "Type `answer NUMBER`.",
        Key::Formula => "Type `guess FORMULA`, using n.",
        Key::Recursion(_) => "Type `try` and your steps, with commas between.",
        Key::Letters { is_order: false, .. } => "Type `answer LETTER`.",
        Key::Letters { is_order: true, .. } => "Type `answer` and the letters in order.",
        Key::Quiz(_) => "Type `retry` to open the quiz again.",
    }
}
