//! `hanoi handout`: a lesson as one printable page.

use std::path::{Component, Path};
use std::rc::Rc;

use super::player::Player;
use crate::app::console::{Item, Transcript};
use crate::app::session::{Flow, Session, Stop, Voice};
use crate::base::text::{counted, excerpt};
use crate::base::{Kind, Result, limits};
use crate::lesson::{Block, Task};
use crate::shell::Summary;
use crate::shell::summary::Notice;
use crate::view::handout::{self, Exercise, Handout, Image};
use crate::view::{Page, Screen};

impl Session<'_> {
    pub fn hand_out(&mut self, lesson: &str, file: &str, with_answers: bool) -> Flow {
        if ![".html", ".htm"].iter().any(|ending| file.to_ascii_lowercase().ends_with(ending)) {
            return Err(Kind::Syntax
                .error("A handout is a web page, so the file's name must end with .html.")
                .hint("For a PDF, print the page from a web browser.")
                .into());
        }
        let player = self.open_lesson(lesson)?;
        let page = self.compose(&player, with_answers)?;
        self.shell.context.files.write(file, page.as_bytes(), "a handout", handout::is_ours)?;

        let tasks = player.lesson.tasks().count();
        let key = if with_answers && tasks > 0 { ", with answers" } else { "" };
        let text = format!("Wrote {file}: {}{key}. Print it from a web browser.", counted(tasks, "task"));
        let summary = Summary::of("file", file).with("lesson", player.lesson.id.as_str());
        Ok(self.tell(&Notice::new(text, summary.with("tasks", tasks).with("answers", with_answers)))?)
    }

    fn compose(&mut self, player: &Player, with_answers: bool) -> Result<String> {
        let mut handout = Handout::new(&player.lesson, with_answers);
        let (mut demo, mut tasks) = (player.demo_shell(), 0);
        for block in &player.lesson.blocks {
            self.shell.context.cancel.check()?;
            match block {
                Block::Prose(text) => handout.prose(text, &mut |address| self.image(player, address))?,
                Block::Demo(commands) => {
                    let mut transcript = Transcript::with_pictures(Screen::PLAIN);
                    player
                        .demo(commands, &mut demo, &mut transcript, Voice::Echoed)
                        .map_err(Stop::into_error)?;
                    handout.enclose(handout::DEMO, |handout| copy(transcript, handout));
                }
                Block::Task(task) => {
                    tasks += 1;
                    self.set_task(player, task, tasks, with_answers, &mut handout)?;
                }
            }
            limits::HANDOUT_BYTES.check(handout.size())?;
        }
        Ok(handout.finish())
    }

    fn set_task(
        &self,
        player: &Player,
        task: &Rc<Task>,
        number: usize,
        with_answers: bool,
        handout: &mut Handout,
    ) -> Result<()> {
        let open = self.open_for_show(player, task)?;
        let mut solution = None;
        if with_answers {
            // A key that does not meet its own goal must not be printed.
            player.verify(&open)?;
            solution = Some(open.model_solution()?);
        }
        let exercise = Exercise { task, number, key: &open.key, start: &open.start, solution };
        let mut material = Transcript::with_pictures(Screen::PLAIN);
        Page::fill(&mut material, open.start.style, &self.shell.context.cancel, |page| {
            exercise.material(page)
        })?;
        handout.exercise(&exercise, |handout| copy(material, handout));
        Ok(())
    }

    fn image(&mut self, player: &Player, address: &str) -> Option<Image> {
        let warn = |error: &_| {
            let origin = &player.lesson.origin;
            self.console.warn(&format!("{origin}: The image \"{}\" is left out. {error}", excerpt(address)));
        };
        read_image(player, address).inspect_err(warn).ok()
    }
}

/// Lessons get passed around, so one may include only the images that came with it.
fn read_image(player: &Player, address: &str) -> Result<Image> {
    let name = address.replace("%20", " ");
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let is_local =
        !name.contains(':') && !name.starts_with('~') && Path::new(&name).components().all(stays_inside);
    if !is_local || player.lesson.folder.is_none() {
        return Err(Kind::Locked.error("Only files in or below the lesson's folder are included."));
    }
    Image::of(&player.context.files.read(&name, limits::IMAGE_BYTES)?)
}

fn copy(transcript: Transcript, handout: &mut Handout) {
    for item in transcript.items {
        match item {
            Item::Line(line) => handout.line(&line),
            Item::Picture(svg) => handout.picture(&svg),
        }
    }
}
