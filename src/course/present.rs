//! `hanoi present`: one block for each Enter.

use std::rc::Rc;

use super::player::Player;
use super::taking::progression::note_reading;
use crate::base::markup::{Line, Role};
use crate::base::{Kind, Result};
use crate::lesson::LessonBlock;
use crate::lesson::description::Material;
use crate::render::block::Code;
use crate::render::figure::{Board, Drawing};
use crate::render::output::{Passage, PassageKind};
use crate::render::summary::Notice;
use crate::render::{self, Audience, BlockWriter, Output, Summary, Transcript, View, maths};
use crate::session::cursor::{Cursor, OpenLesson, Presentation, Slide};
use crate::session::exhibit::Exhibit;
use crate::session::failure::reported;
use crate::session::open_task::OpenTask;
use crate::session::{Flow, Stop, Turn, Voice};
use crate::syntax::Args;
use crate::topics::Shell;
use crate::topics::command::Reply;
use crate::topics::stepping::trace;

pub fn start(turn: &mut Turn, name: &str) -> Flow {
    let player = Player::named(name, turn)?;
    let presentation = Presentation::new(&player.lesson, vec![player.demo_shell_at(0)?]);
    turn.session.lesson =
        Some(OpenLesson::new(player.lesson, player.style, Cursor::Presentation(presentation)));
    let advice = "Enter shows the next block, and `prev` the one before. Any command works in between.";
    if !turn.session.settings.shows_cards {
        turn.show(|writer| writer.tell(Role::Faint, advice))?;
    }
    let first = next_slide(turn);
    match reported(turn, first) {
        // A broken block must not end the talk.
        Err(Stop::Failed(_)) => Ok(()),
        other => other,
    }
}

fn presentation<'a>(turn: &'a mut Turn) -> Result<&'a mut Presentation> {
    turn.session.lesson.as_mut().and_then(OpenLesson::presentation).ok_or_else(|| {
        Kind::State
            .error("`prev` is for `hanoi present`.")
            .hint("`task ID` goes back to a task, and `undo` takes back a move.")
    })
}

pub fn next_slide(turn: &mut Turn) -> Flow {
    let index = presentation(turn)?.shown();
    show_slide(turn, index)
}

/// `index` is that of a slide shown so far, or of the next.
fn show_slide(turn: &mut Turn, index: usize) -> Flow {
    let Presentation { slides, shells } = presentation(turn)?;
    let Some(&slide) = slides.get(index) else {
        let remark = "That was the last block. `prev` goes back, and `quit` leaves.";
        return Ok(turn.show(|writer| writer.tell(Role::Faint, remark))?);
    };
    let mut demo = shells[index].clone();
    turn.session.task = None;
    turn.session.forget_verdict();
    if let Some(open) = &mut turn.session.lesson {
        open.is_being_read = false;
    }

    if !turn.session.settings.shows_cards {
        turn.show(|writer| writer.gap())?;
    }
    let result = show_contents(turn, slide, &mut demo);
    // Even a block that fails or is interrupted has had its turn.
    if !result.as_ref().is_err_and(Stop::is_waiting) {
        let shells = &mut presentation(turn)?.shells;
        shells.truncate(index + 1);
        shells.push(demo);
    }
    result
}

fn show_contents(turn: &mut Turn, slide: Slide, demo: &mut Shell) -> Flow {
    let (player, settings) = (Player::current(turn)?, turn.session.settings);
    match &player.lesson.blocks[slide.block] {
        LessonBlock::Prose(_) if settings.voice == Voice::Json => Ok(()),
        LessonBlock::Prose(text) => {
            turn.session.adopt(demo.clone());
            let (style, cancel) = (turn.session.shell.style, &player.context.cancel);
            as_passage(turn, |output| {
                Ok(BlockWriter::fill(output, style, cancel, |writer| writer.markdown(text))?)
            })
        }
        LessonBlock::Demo(commands) => {
            let before = demo.clone();
            let result = as_passage(turn, |output| {
                *demo = before.clone();
                player.demo(commands, demo, output, settings.voice.in_lesson())
            });
            if !result.as_ref().is_err_and(Stop::is_waiting) {
                turn.session.adopt(demo.clone());
            }
            result
        }
        LessonBlock::Task(task) if slide.is_solution => {
            show_solution(turn, &player, &player.open_for_show(task, &settings)?)
        }
        LessonBlock::Task(task) => {
            let open = OpenTask { is_unguarded: true, ..player.open_for_show(task, &settings)? };
            turn.show(|writer| open.posed(&open.start).show(writer))?;
            turn.session.begin(open);
            Ok(())
        }
    }
}

/// A board after every move would scroll the solution off the projector, so only the last is shown.
fn show_solution(turn: &mut Turn, player: &Player, open: &OpenTask) -> Flow {
    if turn.session.settings.shows_cards {
        turn.show(|writer| show_question_answered(writer, open))?;
    }
    let (own_voice, style) = (turn.session.settings.voice, turn.session.shell.style);
    let show = |output: &mut dyn Output, blocks: Vec<render::Block>| {
        let blocks = blocks.into_iter().filter(|_| own_voice.is_for_people());
        BlockWriter::fill(output, style, &player.context.cancel, |writer| {
            blocks.for_each(|block| writer.add(block))
        })
    };
    let is_brief = matches!(&open.description.material, Material::Board { .. }) && own_voice != Voice::Json;
    let mut solved = None;
    as_passage(turn, |output| {
        show(output, vec![render::Block::Paragraph(Line::of(Role::Heading, "A model solution"))])?;
        // The code is all that a class needs to see, and so this works with no Python.
        if let Some(code) = &open.instance.model_code {
            return Ok(show(output, vec![render::Block::Code(Code::whole(&code.text))])?);
        }
        let voice = if is_brief { Voice::Silent } else { own_voice.in_lesson() };
        let shell = solved.insert(player.solve(open, output, voice)?);
        if is_brief {
            let scripts = player.model_solution(open)?;
            let lines = scripts.iter().flat_map(|script| script.text.lines());
            let typed = lines.map(|line| render::Block::Typed(line.to_string()));
            show(output, typed.chain([render::Block::Board(Board::of(shell.game()))]).collect())?;
        }
        Ok(())
    })?;
    if let Some(shell) = solved {
        turn.session.adopt(shell);
    }
    Ok(())
}

/// For a screen that no longer has the slide before. The right options are ticked.
fn show_question_answered(writer: &mut BlockWriter, open: &OpenTask) {
    writer.tell(Role::Heading, &open.heading);
    writer.markdown(open.instance.question());
    match open.exhibit(&open.start) {
        Exhibit::Board(board) => writer.figure(Drawing::Boards(vec![("", board.position)])),
        Exhibit::Question(_) | Exhibit::Proof(_) => {}
        exhibit => exhibit.show(writer),
    }
    let solution = open.key.solution().unwrap_or_default();
    let right = solution.iter().flatten().find_map(|command| open.instance.options.letters(&command.1).ok());
    for option in open.instance.options.iter() {
        let is_right = right.as_ref().is_some_and(|letters| letters.contains(option.letter));
        let (role, tick) = if is_right { (Role::Good, "✓") } else { (Role::Faint, "✗") };
        writer.item(Line::of(role, format!("{tick} {})", option.letter)), maths::sentence(&option.text));
    }
}

/// Offers what `write` shows as one passage, if someone is there to ask for more of it.
fn as_passage(turn: &mut Turn, mut write: impl FnMut(&mut dyn Output) -> Flow) -> Flow {
    if turn.output.audience() != Audience::Typist || turn.session.settings.voice == Voice::Json {
        return write(turn.output);
    }
    let mut transcript = Transcript::new(Audience::Watcher);
    let result = write(&mut transcript);
    if result.as_ref().is_err_and(Stop::is_waiting) {
        return result;
    }
    // An animation is run again in front of the class, so that stopping it stops the block just there.
    if transcript.blocks.iter().any(|shown| matches!(shown.block, render::Block::Animation(_))) {
        return write(turn.output);
    }
    let reading = turn.output.offer(Passage { kind: PassageKind::Slide, parts: vec![transcript.blocks] })?;
    note_reading(turn.session, reading);
    // A transcript keeps no complaints, so a failure has yet to be reported.
    Ok(result.map_err(Stop::into_error)?)
}

/// Goes to a task's question, after running the blocks before it unseen.
pub fn go_to_task(turn: &mut Turn, block: usize) -> Result<()> {
    let player = Player::current(turn)?;
    let Presentation { slides, shells } = presentation(turn)?;
    let index = slides.iter().take_while(|slide| slide.block < block).count();
    for slide in slides.iter().take(index).skip(shells.len() - 1) {
        let mut demo = shells[shells.len() - 1].clone();
        player.pass_over(&player.lesson.blocks[slide.block], &mut demo)?;
        shells.push(demo);
    }
    // The command's reply shows the task.
    let voice = std::mem::replace(&mut turn.session.settings.voice, Voice::Silent);
    let result = show_slide(turn, index);
    turn.session.settings.voice = voice;
    result.map_err(Stop::into_error)
}

/// The reply of a command that showed a block. The block has spoken for itself, and reported its own failure.
pub fn moved(turn: &mut Turn, result: Flow) -> Result<Notice> {
    if let Err(Stop::Error(error)) = result {
        return Err(error);
    }
    let shown = presentation(turn).ok().map(|presentation| presentation.shown());
    Ok(Notice::new("", Summary::of("block", shown)))
}

pub fn previous(turn: &mut Turn, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let index = presentation(turn)?.shown().saturating_sub(2);
    let result = show_slide(turn, index);
    moved(turn, result)
}

pub fn back(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    if presentation(turn).is_ok() && turn.session.shell.activity().is_none() {
        return Ok(Rc::new(previous(turn, args)?));
    }
    Ok(Rc::new(trace::back(&mut turn.session.shell, args)?))
}
