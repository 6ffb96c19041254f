//! Lists of lessons and of tasks, with a student's progress.

use crate::base::markup::{Line, Role};
use crate::base::text::{counted, listed};
use crate::lesson::listing::{Catalogue, Listing, TaskList};
use crate::view::block::TaskRow;
use crate::view::{Block, Page, View, maths};

impl View for Catalogue {
    fn show(&self, page: &mut Page) {
        let row = |(number, Listing { id, title, done, tasks }): (usize, &Listing)| {
            let progress = match tasks {
                0 => Line::of(Role::Faint, "no tasks"),
                _ => Line::of(
                    if done == tasks { Role::Good } else { Role::Plain },
                    format!("{done} of {tasks} done"),
                ),
            };
            vec![Line::plain(number.to_string()), Line::of(Role::Command, id), Line::plain(title), progress]
        };
        page.table(&["", "name", "lesson", "progress"], self.0.iter().enumerate().map(row));
        if let Some(Listing { id, .. }) = self.0.iter().find(|listing| listing.done < listing.tasks) {
            page.gap();
            page.say(format!(
                "Next for you: `learn {id}` at the hanoi prompt, or `hanoi learn {id}` outside it."
            ));
        }
    }
}

impl View for TaskList {
    fn show(&self, page: &mut Page) {
        if self.tasks.is_empty() {
            return page.say("This lesson has no tasks.");
        }
        let rows = self.tasks.iter().map(|task| TaskRow {
            id: task.id.clone(),
            is_open: self.open.as_ref() == Some(&task.id),
            status: task.status,
            ask: first_paragraph(&task.ask),
        });
        page.add(Block::Tasks(rows.collect()));
        page.tell(Role::Faint, "`task ID` goes to any of them, and `leave` closes the lesson.");
    }
}

impl TaskList {
    /// `following` is the next lesson of the course, if there is one.
    pub fn show_ending(&self, page: &mut Page, following: Option<&str>) {
        let left: Vec<String> = self
            .tasks
            .iter()
            .filter(|task| !task.status.is_answered())
            .map(|task| format!("`task {}`", task.id))
            .collect();
        let score = match (self.tasks.len(), left.len()) {
            (0, _) => String::new(),
            (all, 0) => format!("You have finished every task: {all} of {all}. "),
            (all, missed) => format!(
                "You have finished {} of {}. To try the rest, type {}. ",
                all - missed,
                counted(all, "task"),
                listed(left, "or")
            ),
        };
        let next = following.map(|id| format!("Next is `learn {id}`.")).unwrap_or_default();
        page.lead(Role::Good, "That is the end of the lesson.", score + &next);
    }
}

fn first_paragraph(ask: &str) -> String {
    let paragraph = ask.split("\n\n").next().unwrap_or_default();
    maths::flattened(&paragraph.replace('\n', " ")).replace('`', "")
}
