//! Lists of lessons and of tasks, with a student's progress.

use super::{Page, View};
use crate::base::markup::{Line, Role};
use crate::base::text::{counted, listed};
use crate::files::work::Status;
use crate::lesson::progress::{Catalogue, Listing, TaskList};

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
        page.table(
            &["", "name", "lesson", "progress"],
            &self.0.iter().enumerate().map(row).collect::<Vec<_>>(),
        );
        if let Some(Listing { id, .. }) = self.0.iter().find(|listing| listing.done < listing.tasks) {
            page.blank();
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
        let widest_id = self.tasks.iter().map(|(task, _)| Line::plain(&task.id).width()).max().unwrap_or(0);
        let room = page.screen.width.saturating_sub(widest_id + "> 1    skipped  ...".len());
        let rows = self.tasks.iter().enumerate().map(|(index, (task, status))| {
            let mark = if self.open.as_ref() == Some(&task.id) { '>' } else { ' ' };
            let role = match status {
                Status::Done => Role::Good,
                Status::Skipped => Role::Warning,
                Status::Open => Role::Plain,
            };
            let mut lines =
                Line::plain(task.ask.replace(['`', '*'], "").replace('\n', " ")).wrapped(room).into_iter();
            let ask = lines.next().unwrap_or_default().with(Role::Faint, lines.next().map_or("", |_| "..."));
            vec![
                Line::plain(format!("{mark}{:>2}", index + 1)),
                Line::of(Role::Command, &task.id),
                Line::of(role, status.name()),
                ask,
            ]
        });
        page.table(&[], &rows.collect::<Vec<_>>());
        page.tell(Role::Faint, "`task ID` goes to any of them, and `leave` closes the lesson.");
    }
}

impl TaskList {
    /// `following` is the next lesson of the course, if there is one.
    pub fn show_ending(&self, page: &mut Page, following: Option<&str>) {
        let left: Vec<String> = self
            .tasks
            .iter()
            .filter(|(_, status)| *status != Status::Done)
            .map(|(task, _)| format!("`task {}`", task.id))
            .collect();
        let score = match (self.tasks.len(), left.len()) {
            (0, _) => String::new(),
            (all, 0) => format!("You have done every task: {all} of {all}. "),
            (all, missed) => format!(
                "You have done {} of {}. To try the rest, type {}. ",
                all - missed,
                counted(all, "task"),
                listed(left, "or")
            ),
        };
        let next = following.map(|id| format!("Next is `learn {id}`.")).unwrap_or_default();
        page.lead(Role::Good, "That is the end of the lesson.", score + &next);
    }
}
