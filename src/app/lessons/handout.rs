//! `hanoi handout`: a lesson as one printable page.

use std::rc::Rc;

use super::player::Player;
use crate::app::command::Turn;
use crate::app::settings::{Stop, Voice};
use crate::base::text::{counted, excerpt};
use crate::base::{Kind, Result, limits};
use crate::lesson::{Block, Script, Task};
use crate::shell::summary::Notice;
use crate::shell::{Summary, Verb};
use crate::view::handout::{self, Exercise, Handout, Solution};
use crate::view::html::Image;
use crate::view::{Audience, Transcript};

pub fn hand_out(turn: &mut Turn, lesson: &str, file: &str, with_answers: bool) -> Result<()> {
    if ![".html", ".htm"].iter().any(|ending| file.to_ascii_lowercase().ends_with(ending)) {
        return Err(Kind::Syntax
            .error("A handout is a web page, so the file's name must end with .html.")
            .hint("For a PDF, print the page from a web browser."));
    }
    let player = Player::named(lesson, turn)?;
    let page = compose(turn, &player, with_answers)?;
    turn.session.shell.context.files.write(file, page.as_bytes(), "a handout", handout::is_ours)?;
    for path in player.context.files.read_outside_folder() {
        turn.warn(format!(
            "The lesson read {}, which is outside its folder, and the handout may show what that file holds. \
             Look before you share it.",
            path.display()
        ));
    }

    let tasks = player.lesson.tasks().count();
    let key = if with_answers && tasks > 0 { ", with answers" } else { "" };
    let text = format!("Wrote {file}: {}{key}. Print it from a web browser.", counted(tasks, "task"));
    let summary = Summary::of("file", file).with("lesson", player.lesson.id.as_str());
    turn.tell(&Notice::new(text, summary.with("tasks", tasks).with("answers", with_answers)))
}

fn compose(turn: &mut Turn, player: &Player, with_answers: bool) -> Result<String> {
    let mut handout = Handout::new(&player.lesson, with_answers);
    let mut demo = player.demo_shell_at(0)?;
    for block in &player.lesson.blocks {
        player.context.cancel.check()?;
        match block {
            Block::Prose(text) => handout.prose(text, &mut |address| image(turn, player, address))?,
            Block::Demo(commands) => {
                let mut transcript = Transcript::new(Audience::File);
                player.demo(commands, &mut demo, &mut transcript, Voice::Echoed).map_err(Stop::into_error)?;
                handout.demo(&transcript.blocks);
            }
            Block::Task(task) => set_task(turn, player, task, with_answers, &mut handout)?,
        }
        limits::HANDOUT_BYTES.check(handout.size())?;
    }
    Ok(handout.finish())
}

fn set_task(
    turn: &Turn,
    player: &Player,
    task: &Rc<Task>,
    with_answers: bool,
    handout: &mut Handout,
) -> Result<()> {
    let open = player.open_for_show(task, &turn.session.settings)?;
    let mut solution = None;
    if with_answers {
        // A key that does not meet its own goal must not be printed.
        player.verify(&open)?;
        solution = Some(written_out(&player.model_solution(&open)?, turn));
    }
    let exercise = Exercise { task, number: open.number, key: &*open.key, start: &open.start, solution };
    let material = Transcript::of(Audience::File, open.start.style, |page| exercise.material(page))?;
    handout.exercise(&exercise, &material.blocks);
    Ok(())
}

fn written_out(scripts: &[Script], turn: &Turn) -> Solution {
    let lines: Vec<String> =
        scripts.iter().flat_map(|script| script.text.lines()).map(String::from).collect();
    let command = format!("{} ", turn.table.entry(Verb::Answer).name);
    let only_answer =
        |line: &String| Some(line.strip_prefix(&command).filter(|rest| !rest.contains(';'))?.to_string());
    Solution { answers: lines.iter().map(only_answer).collect(), lines }
}

fn image(turn: &mut Turn, player: &Player, address: &str) -> Option<Image> {
    match read_image(player, address) {
        Ok(image) => Some(image),
        Err(error) => {
            let origin = &player.lesson.origin;
            turn.warn(format!("{origin}: The image \"{}\" is left out. {error}", excerpt(address)));
            None
        }
    }
}

fn read_image(player: &Player, address: &str) -> Result<Image> {
    Image::read(address, (!player.lesson.is_built_in()).then_some(&player.context.files))
}
