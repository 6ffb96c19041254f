//! `hanoi handout`: a lesson as one printable page, or its tasks alone as a test.

mod exercise;
mod page;

use maud::Markup;

use super::player::Player;
use crate::base::text::{counted, excerpt, has_ending};
use crate::base::{Kind, Result, limits};
use crate::lesson::{LessonBlock, Lettering, Script};
use crate::render::html::Image;
use crate::render::html::prose::{self, Medium};
use crate::render::summary::Notice;
use crate::render::{Audience, Summary, Transcript};
use crate::session::open_task::OpenTask;
use crate::session::{Stop, Turn, Voice};
use crate::topics::Verb;
use exercise::{Exercise, PrintedSolution};
use page::{HANDOUT, Handout, boxed};

#[derive(Clone, Copy)]
pub enum PaperKind {
    Worksheet,
    Test { versions: usize },
}

pub fn hand_out(
    turn: &mut Turn,
    lesson: &str,
    file: &str,
    paper: PaperKind,
    with_answers: bool,
) -> Result<()> {
    if !has_ending(file, &[".html", ".htm"]) {
        return Err(Kind::Syntax
            .error("A handout is a web page, so the file's name must end with .html.")
            .hint("For a PDF, print the page from a web browser."));
    }
    let player = Player::named(lesson, turn)?;
    let printed = player.as_printed(turn.session.settings.task_seed.unwrap_or_default(), 0);
    let (page, versions) = match paper {
        PaperKind::Worksheet => (worksheet(turn, &printed, with_answers)?, 1),
        PaperKind::Test { versions } => (test(turn, &player, versions, with_answers)?, versions),
    };
    player.check_shows_only_own_files(&turn.session.settings)?;
    turn.session.shell.context.files.write(file, page.as_bytes(), "a handout", |old| HANDOUT.is_ours(old))?;

    let tasks = printed.lesson.tasks().count();
    let key = if with_answers && tasks > 0 { ", with answers" } else { "" };
    let each = if versions > 1 { format!(" in each of {versions} versions") } else { String::new() };
    let text = format!("Wrote {file}: {}{each}{key}. Print it from a web browser.", counted(tasks, "task"));
    let summary = Summary::of("file", file).with("lesson", player.lesson.id.as_str());
    turn.tell(&Notice::new(
        text,
        summary.with("tasks", tasks).with("answers", with_answers).with("versions", versions),
    ))
}

fn worksheet(turn: &mut Turn, player: &Player, with_answers: bool) -> Result<String> {
    let mut handout = Handout::of_lesson(&player.lesson, with_answers)?;
    let mut demo = player.demo_shell_at(0)?;
    for block in &player.lesson.blocks {
        player.context.cancel.check()?;
        handout.add(match block {
            LessonBlock::Prose(text) => {
                prose::to_html(text, Medium::Paper, &mut |address| image(turn, player, address))?
            }
            LessonBlock::Demo(commands) => {
                let mut transcript = Transcript::new(Audience::File);
                player.demo(commands, &mut demo, &mut transcript, Voice::Echoed).map_err(Stop::into_error)?;
                boxed("demo", &transcript.blocks)
            }
            LessonBlock::Task(task) => {
                let open = player.open_for_show(task, &turn.session.settings)?;
                set_task(turn, player, &open, Some(&task.id), with_answers)?
            }
        })?;
    }
    Ok(handout.finish())
}

/// The same seed gives the same versions, so a key can be printed apart from its test.
fn test(turn: &mut Turn, player: &Player, versions: usize, with_answers: bool) -> Result<String> {
    if limits::TEST_VERSIONS.check(versions)? == 0 || !player.lesson.has_tasks() {
        return Err(Kind::State.error("A test needs at least one version, and a lesson that has tasks."));
    }
    let title = &player.lesson.title;
    let mut handout = Handout::titled(title, with_answers);
    // No version has the instance that is projected, or that is on the worksheet.
    let mut chains = Vec::new();
    for (_, task) in player.lesson.tasks() {
        chains.push((player.open_for_show(task, &turn.session.settings)?, Vec::new()));
    }
    for version in 1..=versions {
        handout.begin_version(title, (versions > 1).then_some(version), with_answers)?;
        let printed = player.as_printed(turn.session.settings.task_seed.unwrap_or_default(), version);
        for (open, earlier_seeds) in chains.iter_mut().filter(|(open, _)| printed.lesson.has(&open.task)) {
            player.context.cancel.check()?;
            earlier_seeds.push(open.seed);
            *open = printed.fresh(open, earlier_seeds, &[], Lettering::Shuffled)?;
            handout.add(set_task(turn, player, open, None, with_answers)?)?;
        }
    }
    if versions > 1
        && player.lesson.pools().is_empty()
        && chains.iter().all(|(open, _)| !open.is_random() && open.instance.options.is_empty())
    {
        turn.warn(
            "No task in this lesson varies, so the versions are all the same. Give some a `vary` line.",
        );
    }
    let has_material = |block: &LessonBlock| matches!(block, LessonBlock::Prose(text) if ["```", "~~~", "!["].iter().any(|mark| text.contains(mark)));
    if !player.lesson.is_built_in() && player.lesson.blocks.iter().any(has_material) {
        turn.warn("A test leaves out the code and images in the lesson's prose. Put any code that a task needs in its `ask`.");
    }
    Ok(handout.finish())
}

fn set_task(
    turn: &Turn,
    player: &Player,
    open: &OpenTask,
    id: Option<&str>,
    with_answers: bool,
) -> Result<Markup> {
    let mut solution = None;
    if with_answers {
        // A key that does not meet its own goal must not be printed.
        match player.verify(open) {
            Err(error) if error.is_unrun_python() => {}
            result => result?,
        }
        solution = Some(written_out(&player.model_solution(open)?, turn));
    }
    Exercise { id, open, solution }.to_html()
}

fn written_out(scripts: &[Script], turn: &Turn) -> PrintedSolution {
    let lines: Vec<String> =
        scripts.iter().flat_map(|script| script.text.lines()).map(String::from).collect();
    let command = format!("{} ", turn.table.entry(Verb::Answer).name);
    let only_answer =
        |line: &String| Some(line.strip_prefix(&command).filter(|rest| !rest.contains(';'))?.to_string());
    PrintedSolution { answers: lines.iter().map(only_answer).collect(), lines }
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
