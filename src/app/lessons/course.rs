//! A student reads a lesson a screenful at a time, and stops at each task.

use std::rc::Rc;

use super::player::Player;
use super::task::OpenTask;
use crate::app::console::Transcript;
use crate::app::pager::Pager;
use crate::app::session::{Flow, Session, Stop, Voice};
use crate::base::markup::{Line, Role};
use crate::base::{Kind, Result};
use crate::files::progress::Progress;
use crate::files::save::Budget;
use crate::files::work::{Status, TaskWork};
use crate::lesson::progress::TaskList;
use crate::lesson::{Block, Lesson, Task, library};
use crate::shell::Shell;
use crate::view::{Page, View};

pub struct Course {
    pub(super) player: Player,
    demo: Shell,
    pub(super) next_block: usize,
    /// The task that opens once the text before it has been read.
    pub(super) upcoming: Option<OpenTask>,
    /// The student's own shell, until it is given back.
    pub(super) own: Option<Shell>,
    /// The open task was done or skipped, so the lesson goes on after the present reply.
    pub(super) is_due: bool,
}

impl Course {
    pub fn lesson(&self) -> &Lesson {
        &self.player.lesson
    }

    /// Runs the blocks before this one unseen, so that later ones find the shell as they expect it.
    pub(super) fn seek(&mut self, block: usize) -> Result<()> {
        let mut demo = self.player.demo_shell();
        for earlier in &self.player.lesson.blocks[..block] {
            self.player.pass_over(earlier, &mut demo)?;
        }
        (self.demo, self.next_block) = (demo, block);
        Ok(())
    }
}

impl Session<'_> {
    /// A task that was done is judged again, as `grade` will judge it, since the lesson may have changed.
    pub(super) fn status(&self, player: &Player, task: &Rc<Task>) -> Status {
        let logged = self
            .progress
            .as_ref()
            .and_then(|store| store.progress().lessons.task(&player.lesson.id, &task.id));
        let Some(work) = logged else { return Status::Open };
        let replayed =
            |seed| player.replays(player.open(task, seed)?, work, &mut Budget::new(&player.context.cancel));
        let right = work.attempts.iter().find(|attempt| attempt.correct);
        work.status(right.is_some_and(|attempt| replayed(attempt.seed).unwrap_or(true)))
    }

    pub(super) fn update_progress(&mut self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        let store = self
            .progress
            .as_mut()
            .ok_or_else(|| Kind::State.error("A lesson cannot open another lesson."))?;
        store.update(change);
        store.take_warnings().iter().for_each(|warning| self.console.warn(warning));
        Ok(())
    }

    /// Saves a change to the work on a task, if a student is doing it.
    pub(super) fn log(&mut self, task: &str, change: impl FnOnce(&mut TaskWork)) {
        if let Some(lesson) = self.course.as_ref().map(|course| course.player.lesson.clone()) {
            let saved = self.update_progress(|progress| change(progress.lessons.task_mut(&lesson.id, task)));
            debug_assert!(saved.is_ok(), "only a session with progress can open a lesson");
        }
    }

    pub fn start_lesson(&mut self, name: &str) -> Flow {
        self.update_progress(|_| ())?;
        let player = self.open_lesson(name)?;
        let lesson = player.lesson.clone();
        let resumed_at = self.past_done_tasks(&player, 0);
        let mut course = Course {
            demo: player.demo_shell(),
            player,
            next_block: 0,
            upcoming: None,
            own: None,
            is_due: false,
        };
        course.seek(resumed_at)?;
        course.own = Some(self.course.take().and_then(|old| old.own).unwrap_or_else(|| self.shell.clone()));
        (self.course, self.presentation, self.task) = (Some(course), None, None);
        if resumed_at > 0 {
            self.show(|page| {
                page.lead(
                    Role::Heading,
                    &lesson.title,
                    "(going on from where you stopped; `tasks` lists them all)",
                )
            })?;
        }
        self.read_on(resumed_at > 0)
    }

    /// The block after the finished tasks that come next, whose text has been read already.
    fn past_done_tasks(&self, player: &Player, from: usize) -> usize {
        let ahead = player.lesson.tasks().skip_while(|(index, _)| *index < from);
        let done = ahead.take_while(|(_, task)| self.status(player, task) == Status::Done);
        done.last().map_or(from, |(index, _)| index + 1)
    }

    pub(super) fn close_task(&mut self) {
        self.task = None;
        self.course.iter_mut().for_each(|course| course.is_due = true);
    }

    pub(in crate::app) fn go_on_if_due(&mut self) -> Flow {
        let is_due = self.course.as_mut().is_some_and(|course| std::mem::take(&mut course.is_due));
        let Some(course) = self.course.as_ref().filter(|_| is_due) else { return Ok(()) };
        let resumed_at = self.past_done_tasks(&course.player, course.next_block);
        if let Some(course) = self.course.as_mut().filter(|course| resumed_at > course.next_block) {
            course.seek(resumed_at)?;
        }
        self.read_on(true)
    }

    /// Drawn once for each student and then stored, unless `--seed` or `--student` settles it.
    pub(super) fn seed_for(&mut self, player: &Player, task: &Task) -> Result<u32> {
        let mut seed = self.settings.task_seed;
        if seed.is_none() {
            let drawn = self.settings.seed as u32;
            self.update_progress(|progress| seed = Some((*progress.seed.get_or_insert(drawn)).into()))?;
        }
        Ok(player.seed_for(task, seed.unwrap_or_default()))
    }

    /// Lays out the lesson as far as its next task not done, and shows the first of it.
    fn read_on(&mut self, follows_text: bool) -> Flow {
        let Some(mut course) = self.course.take() else { return Ok(()) };
        // An open quiz would take the Enter that turns the page.
        self.shell.close_activity();
        let laid_out = self.lay_out(&mut course);
        self.course = Some(course);
        let is_read = matches!(self.settings.voice, Voice::Text | Voice::Echoed);
        self.unread_lesson = Pager::default();
        for lines in laid_out?.into_iter().filter(|lines| is_read && !lines.is_empty()) {
            if follows_text || !self.unread_lesson.is_empty() {
                self.unread_lesson.push(vec![Line::default()]);
            }
            self.unread_lesson.push(lines);
        }
        self.turn_lesson_page()
    }

    /// A block that fails is reported and passed over, so that a broken lesson never traps a student.
    fn lay_out(&mut self, course: &mut Course) -> Result<Vec<Vec<Line>>> {
        let (lesson, screen, style) = (course.player.lesson.clone(), self.console.screen(), self.shell.style);
        let written = |write: &dyn Fn(&mut Page)| Transcript::of(screen, style, write);
        let mut paragraphs = Vec::new();
        course.upcoming = None;
        while let Some(block) = lesson.blocks.get(course.next_block).filter(|_| course.upcoming.is_none()) {
            let lines = match block {
                Block::Prose(text) => written(&|page| page.markdown(text)),
                Block::Demo(demo) => {
                    let mut transcript = Transcript::new(screen);
                    let result =
                        course.player.demo(demo, &mut course.demo, &mut transcript, self.lesson_voice());
                    self.adopt(course.demo.clone());
                    result.map(|()| transcript.into_lines()).map_err(Stop::into_error)
                }
                Block::Task(task) if self.status(&course.player, task) == Status::Done => written(&|page| {
                    page.tell(
                        Role::Faint,
                        format!("You have already done the task {0}. `task {0}` opens it again.", task.id),
                    )
                }),
                Block::Task(task) => self.seed_for(&course.player, task).and_then(|seed| {
                    let open = course.upcoming.insert(course.player.open(task, seed)?);
                    written(&|page| open.posed(&open.start).show(page))
                }),
            };
            match lines {
                Ok(lines) => paragraphs.push(lines),
                Err(error) if error.kind == Kind::Interrupted => {
                    return Err(error.hint(format!("`learn {}` takes up the lesson again.", lesson.id)));
                }
                Err(error) => self.console.warn(&format!("Part of this lesson is passed over. {error}")),
            }
            course.next_block += 1;
        }
        if course.upcoming.is_none() {
            let list = self.task_list(&course.player);
            paragraphs.push(written(&|page| list.show_ending(page, library::after(&lesson)))?);
        }
        Ok(paragraphs)
    }

    pub(in crate::app) fn turn_lesson_page(&mut self) -> Flow {
        self.unread_lesson.turn(self.console)?;
        if let Some(course) = self.course.as_mut().filter(|_| self.unread_lesson.is_empty()) {
            match (course.upcoming.take(), course.next_block == course.player.lesson.blocks.len()) {
                (Some(open), _) => self.begin(open),
                (None, true) => course.own.take().into_iter().for_each(|own| self.adopt(own)),
                (None, false) => {}
            }
        }
        Ok(())
    }

    pub(super) fn begin(&mut self, open: OpenTask) {
        self.adopt(open.start.clone());
        self.task = Some(open);
    }

    pub(super) fn task_list(&self, player: &Player) -> TaskList {
        let lesson = &player.lesson;
        TaskList {
            lesson: lesson.id.clone(),
            open: self.task.as_ref().map(|open| open.task.id.clone()),
            tasks: lesson.tasks().map(|(_, task)| (task.clone(), self.status(player, task))).collect(),
        }
    }
}
