//! `hanoi present`: one block for each Enter. What the instructor types in between never changes the next block.

use std::rc::Rc;

use super::player::Player;
use super::task::OpenTask;
use crate::app::console::Transcript;
use crate::app::pager::Pager;
use crate::app::prompt::show_as_typed;
use crate::app::session::{Flow, Session, Stop};
use crate::app::{Console, Reply, Voice};
use crate::base::markup::Role;
use crate::base::{Kind, Result};
use crate::lesson::{Block, Key, Lesson};
use crate::shell::game::Board;
use crate::shell::stepping::trace;
use crate::shell::summary::Notice;
use crate::shell::{Shell, Summary};
use crate::syntax::Args;
use crate::view::{Page, View};

#[derive(Clone, Copy)]
struct Slide {
    block: usize,
    /// A task has a second slide, for its model solution.
    is_solution: bool,
}

pub struct Presentation {
    pub(super) player: Player,
    slides: Vec<Slide>,
    /// The blocks' shell before each slide shown so far, and after the last.
    shells: Vec<Shell>,
}

impl Presentation {
    pub fn lesson(&self) -> &Lesson {
        &self.player.lesson
    }

    fn shown(&self) -> usize {
        self.shells.len() - 1
    }

    pub fn position(&self) -> String {
        format!("{}/{}", self.shown(), self.slides.len())
    }
}

impl Session<'_> {
    pub fn present(&mut self, name: &str) -> Flow {
        let player = self.open_lesson(name)?;
        let slides = player.lesson.blocks.iter().enumerate().flat_map(|(block, kind)| {
            let solution = matches!(kind, Block::Task(_)).then_some(Slide { block, is_solution: true });
            [Slide { block, is_solution: false }].into_iter().chain(solution)
        });
        self.presentation =
            Some(Presentation { slides: slides.collect(), shells: vec![player.demo_shell()], player });
        self.show(|page| {
            page.tell(
                Role::Faint,
                "Enter shows the next block, and `prev` the one before. Any command works in between.",
            )
        })?;
        let first = self.next_slide();
        match self.reported(first, "") {
            // A broken block must not end the talk.
            Err(Stop::Failed(_)) => Ok(()),
            other => other,
        }
    }

    pub(in crate::app) fn next_slide(&mut self) -> Flow {
        let Some(presentation) = self.presentation.as_mut() else { return Ok(()) };
        let Some(&slide) = presentation.slides.get(presentation.shown()) else {
            return Ok(self.show(|page| {
                page.tell(Role::Faint, "That was the last block. `prev` goes back, and `quit` leaves.")
            })?);
        };
        let (player, mut demo) =
            (presentation.player.clone(), presentation.shells[presentation.shown()].clone());
        (self.task, self.unread_lesson) = (None, Pager::default());
        self.show(|page| page.blank())?;
        let result = self.show_slide(&player, slide, &mut demo);
        // Even a block that fails or is interrupted has had its turn.
        self.presentation.iter_mut().for_each(|presentation| presentation.shells.push(demo.clone()));
        result
    }

    fn show_slide(&mut self, player: &Player, slide: Slide, demo: &mut Shell) -> Flow {
        match &player.lesson.blocks[slide.block] {
            Block::Prose(_) if self.settings.voice == Voice::Json => Ok(()),
            Block::Prose(text) => {
                self.adopt(demo.clone());
                let (style, cancel) = (self.shell.style, &player.context.cancel);
                self.paged(|console| Ok(Page::fill(console, style, cancel, |page| page.markdown(text))?))
            }
            Block::Demo(commands) => {
                let voice = self.lesson_voice();
                // An animation needs the real screen.
                let result = match commands.commands.text.contains("animate") {
                    true => player.demo(commands, demo, self.console, voice),
                    false => self.paged(|console| player.demo(commands, demo, console, voice)),
                };
                self.adopt(demo.clone());
                result
            }
            Block::Task(task) => {
                let mut open = self.open_for_show(player, task)?;
                if slide.is_solution {
                    return self.show_solution(player, &open);
                }
                self.show(|page| open.posed(&open.start).show(page))?;
                open.is_unguarded = true;
                self.begin(open);
                Ok(())
            }
        }
    }

    /// A board after every move would scroll the solution off the projector, so only the last is shown.
    fn show_solution(&mut self, player: &Player, open: &OpenTask) -> Flow {
        self.show(|page| page.tell(Role::Heading, "A model solution"))?;
        let is_brief = matches!(open.key, Key::Board { .. }) && self.settings.voice != Voice::Json;
        let (voice, mut solved) =
            (if is_brief { Voice::Silent } else { self.lesson_voice() }, open.start.clone());
        self.paged(|console| player.solve(open, console, voice).map(|shell| solved = shell))?;
        if is_brief {
            let scripts = open.model_solution()?;
            self.show(|page| {
                for line in scripts.iter().flat_map(|script| script.text.lines()) {
                    show_as_typed(page, line);
                }
                page.board(&Board::of(solved.game()));
            })?;
        }
        self.adopt(solved);
        Ok(())
    }

    /// Shows what `write` prints a screenful at a time.
    fn paged(&mut self, write: impl FnOnce(&mut dyn Console) -> Flow) -> Flow {
        if self.console.rows_used().is_none() || self.settings.voice == Voice::Json {
            return write(self.console);
        }
        let mut transcript = Transcript::new(self.console.screen());
        let result = write(&mut transcript);
        self.unread_lesson = Pager::of(transcript.into_lines());
        self.turn_lesson_page()?;
        Ok(result.map_err(Stop::into_error)?)
    }

    /// Goes to a task's question, after running the blocks before it unseen.
    pub(super) fn present_task(&mut self, block: usize) -> Result<()> {
        let Some(Presentation { player, slides, shells }) = self.presentation.as_mut() else { return Ok(()) };
        let before = slides.iter().take_while(|slide| slide.block < block).count();
        shells.truncate(before + 1);
        for slide in &slides[shells.len() - 1..before] {
            let mut demo = shells[shells.len() - 1].clone();
            player.pass_over(&player.lesson.blocks[slide.block], &mut demo)?;
            shells.push(demo);
        }
        let voice = std::mem::replace(&mut self.settings.voice, Voice::Silent);
        let result = self.next_slide();
        self.settings.voice = voice;
        result.map_err(Stop::into_error)
    }

    /// The block has spoken for itself, and reported its own failure.
    fn moved(&self, result: Flow) -> Result<Notice> {
        match result {
            Err(Stop::Error(error)) => Err(error),
            _ => {
                Ok(Notice::new("", Summary::of("block", self.presentation.as_ref().map(Presentation::shown))))
            }
        }
    }
}

pub fn next(session: &mut Session, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let result = match (&session.presentation, &session.course) {
        _ if !session.unread_lesson.is_empty() => session.turn_lesson_page(),
        (Some(_), _) => session.next_slide(),
        _ if session.task.is_some() => {
            return Err(Kind::State
                .error("A task is open.")
                .hint("Do it, or type `skip` to leave it for later."));
        }
        (None, Some(_)) => Ok(session.show(|page| page.say("That is the end of the lesson."))?),
        (None, None) => {
            return Err(Kind::State
                .error("No lesson is open.")
                .hint("To go forward in a trace, type `step`."));
        }
    };
    session.moved(result)
}

pub fn previous(session: &mut Session, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let presentation = session.presentation.as_mut().ok_or_else(|| {
        Kind::State
            .error("`prev` is for `hanoi present`.")
            .hint("`task ID` goes back to a task, and `undo` takes back a move.")
    })?;
    presentation.shells.truncate(presentation.shown().saturating_sub(1).max(1));
    let result = session.next_slide();
    session.moved(result)
}

pub(in crate::app) fn back(session: &mut Session, args: &mut Args) -> Result<Rc<dyn Reply>> {
    if session.presentation.is_some() && session.shell.activity().is_none() {
        return Ok(Rc::new(previous(session, args)?));
    }
    Ok(Rc::new(trace::back(&mut session.shell, args)?))
}
