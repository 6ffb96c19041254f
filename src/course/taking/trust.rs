//! `trust`: shows a lesson's own Python, and then takes the person's word that it may be run.

use std::path::Path;
use std::rc::Rc;

use super::progression;
use crate::base::carried::CarriedFiles;
use crate::base::markup::Role;
use crate::base::{Kind, Result};
use crate::course::player::Player;
use crate::course::present;
use crate::lesson::{Lesson, LessonBlock};
use crate::render::block::Code;
use crate::render::{self, BlockWriter, Report, Summary, View};
use crate::session::{Flow, Stop, Turn};
use crate::syntax::Args;

struct Disclosure {
    pieces: Vec<String>,
    /// Whether there are solutions or judges, which are not among them.
    has_secrets: bool,
    is_trusted: bool,
}

impl Report for Disclosure {
    fn summary(&self) -> Summary {
        Summary::of("trusted", self.is_trusted).list("code", self.pieces.iter().map(String::as_str))
    }
}

impl View for Disclosure {
    fn show(&self, writer: &mut BlockWriter) {
        if self.is_trusted {
            return writer.say("This lesson may run its Python.");
        }
        if self.pieces.is_empty() && !self.has_secrets {
            return writer.say("This lesson has no Python to run.");
        }
        for piece in &self.pieces {
            writer.add(render::Block::Code(Code::whole(piece)));
            writer.gap();
        }
        let opening = match (self.pieces.is_empty(), self.has_secrets) {
            (true, _) => "The lesson's solutions and judges are run to try your code. They are not shown.",
            (false, true) => {
                "That is the lesson's own code. Its solutions and judges, which are not shown, are run too."
            }
            (false, false) => "That is the lesson's own code.",
        };
        writer.lead(
            Role::Warning,
            opening,
            "On a computer, Python can do whatever you can. If you trust it, type `trust yes`.",
        );
    }
}

pub fn trust(turn: &mut Turn, args: &mut Args) -> Flow {
    let is_agreeing = args.keyword("yes");
    args.end()?;
    let player = Player::current(turn)?;
    if is_agreeing && player.context.python.lacks_leave() {
        return agree(turn, &player.lesson);
    }
    Ok(disclose(turn, &player)?)
}

fn disclose(turn: &mut Turn, player: &Player) -> Result<()> {
    turn.session.shell.context.python.python()?;
    turn.tell(&Disclosure {
        pieces: python_in(&player.lesson),
        has_secrets: player.lesson.tasks().any(|(_, task)| task.has_secret_code()),
        is_trusted: !player.context.python.lacks_leave(),
    })?;
    // A screen that fills up shows no more, and nobody can agree to what they have not seen.
    if !turn.output.is_full() {
        turn.session.trust.shown = Some(player.lesson.fingerprint());
    }
    Ok(())
}

fn agree(turn: &mut Turn, lesson: &Rc<Lesson>) -> Flow {
    if turn.session.trust.shown != Some(lesson.fingerprint()) {
        return Err(Kind::State.error("Read the lesson's Python first.").hint("`trust` shows it.").into());
    }
    let before = turn.session.trust;
    turn.session.trust.agreed = before.shown;
    turn.tell(&Disclosure { pieces: Vec::new(), has_secrets: false, is_trusted: true })?;
    let opened = match turn.session.lesson.as_ref().is_some_and(|open| open.is_presented()) {
        true => present::start(turn, &lesson.origin),
        false => open_again(turn, lesson).map_err(Stop::from),
    };
    // A step that must wait is taken again from its start.
    if opened.as_ref().is_err_and(Stop::is_waiting) {
        turn.session.trust = before;
    }
    opened
}

/// Some of the lesson was passed over, and its shells lack the leave. A student who had gone ahead keeps their task.
fn open_again(turn: &mut Turn, lesson: &Rc<Lesson>) -> Result<()> {
    let player = Player::new(lesson.clone(), turn.session, turn.table);
    let open = turn.session.task.as_ref().map(|open| open.task.clone());
    let own = open.and_then(|open| lesson.tasks().find(|(_, task)| Rc::ptr_eq(task, &open)));
    progression::begin(turn, &player)?;
    let next_block = turn.session.course().map_or(0, |course| course.next_block);
    let first_due = lesson.tasks().map(|(block, _)| block).find(|&block| block >= next_block);
    let Some((block, task)) = own.filter(|(block, _)| Some(*block) != first_due) else { return Ok(()) };
    progression::open_task(turn, &player, block, task)?;
    let posed = turn.session.task.as_ref().map(|open| open.posed(&turn.session.shell));
    posed.map_or(Ok(()), |posed| turn.show(|writer| posed.show(writer)))
}

/// All that the lesson could run for its reader, with a variable taken to stand for anything.
fn python_in(lesson: &Lesson) -> Vec<String> {
    let written = lesson.blocks.iter().filter_map(|block| match block {
        LessonBlock::Prose(_) => None,
        LessonBlock::Demo(demo) => Some(demo.commands.text.clone()),
        LessonBlock::Task(task) => Some(task.runnable_text()),
    });
    let mut commands: Vec<String> = written.collect();
    // Those that nothing names are the solutions' own.
    let mut files = Vec::from_iter(lesson.carried.iter().flat_map(CarriedFiles::code));
    while let Some(named) =
        files.iter().position(|(name, _)| commands.iter().any(|text| may_name(text, name)))
    {
        let (name, code) = files.remove(named);
        commands.push(format!("# {name}\n{code}"));
    }
    let may_be_python = |text: &String| {
        text.starts_with("# ")
            || ["def", "class", "import", "call", "@", "$"]
                .iter()
                .any(|sign| text.to_lowercase().contains(sign))
    };
    commands.into_iter().filter(may_be_python).collect()
}

/// A module is imported by its stem.
fn may_name(text: &str, file: &str) -> bool {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let is_reader =
        |line: &&str| ["python", "source", "import"].iter().any(|word| line.to_lowercase().contains(word));
    text.lines().filter(is_reader).any(|line| line.contains(&*stem) || line.contains('$'))
}
