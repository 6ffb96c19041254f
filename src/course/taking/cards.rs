//! Takes a student through a lesson one card at a time. A verdict stays in view until they go on.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::progression::{self, open_task};
use crate::base::Result;
use crate::base::markup::Role;
use crate::course::player::Player;
use crate::lesson::LessonBlock;
use crate::lesson::cards::{self, Card, CardKind, CardPiece};
use crate::render::{Audience, Block, Shown, Transcript};
use crate::session::cursor::{CardText, Course, OpenLesson};
use crate::session::{Session, Stop, Turn, Voice};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum CardTurn {
    Forward,
    Back,
    First,
    /// For a task that could not be opened.
    Again,
    /// Past any verdict and text, for the next line of a paste.
    ToTask,
}

/// The place among its lesson's cards of the one in view.
pub fn in_view(session: &Session) -> Option<usize> {
    let (course, cards) = (session.course()?, session.lesson.as_ref()?.cards());
    let task = session.task.as_ref().or(session.judged_task());
    let tasks = cards.iter().enumerate().filter(|(_, card)| card.kind == CardKind::Task);
    let of_task = task.and_then(|open| tasks.map(|(index, _)| index).nth(open.number - 1));
    course.card.or(of_task).or(course.due.is_none().then(|| cards.len() - 1))
}

fn cards_of(turn: &Turn) -> Result<Rc<[Card]>> {
    turn.session.lesson.as_ref().map(OpenLesson::cards).ok_or_else(|| turn.session.no_task())
}

fn course<'a>(turn: &'a mut Turn) -> Option<&'a mut Course> {
    turn.session.lesson.as_mut().and_then(OpenLesson::course)
}

pub fn turn_card(turn: &mut Turn, way: CardTurn) -> Result<()> {
    let Some(course) = turn.session.course() else { return Err(turn.session.no_task()) };
    let (is_due, is_practice) = (course.due.is_some(), course.practice.is_some());
    match (way, in_view(turn.session)) {
        (CardTurn::ToTask, _) => {
            if is_due {
                go_on(turn)?;
            }
            if turn.session.task.is_none() && turn.session.is_reading() { skip_text(turn) } else { Ok(()) }
        }
        (CardTurn::Forward, _) if is_due => go_on(turn),
        (_, None) => go_on(turn),
        // Its tasks are in no order.
        _ if is_practice => Ok(()),
        (CardTurn::Forward, Some(index)) => turn_to(turn, index + 1),
        (CardTurn::Back, Some(index)) => turn_to(turn, index.saturating_sub(1)),
        (CardTurn::First, _) => turn_to(turn, 0),
        (CardTurn::Again, Some(index)) => turn_to(turn, index),
    }
}

/// What Enter does: the next card, or for any other front end, the next screenful.
pub fn read_on(turn: &mut Turn) -> Result<()> {
    match turn.session.settings.shows_cards && turn.session.course().is_some() {
        true => turn_card(turn, CardTurn::Forward),
        false => progression::read_on(turn),
    }
}

/// To a fresh instance if there is one, and otherwise to the card at the lesson's cursor.
fn go_on(turn: &mut Turn) -> Result<()> {
    let Some(course) = turn.session.course() else { return Ok(()) };
    if course.upcoming.is_some() || course.practice.is_some() {
        return progression::go_on(turn);
    }
    let passed = cards_of(turn)?.iter().take_while(|card| card.block < course.next_block).count();
    turn_to(turn, passed)
}

/// Passes over the text before the next task.
pub fn skip_text(turn: &mut Turn) -> Result<()> {
    let (cards, from) = (cards_of(turn)?, in_view(turn.session).unwrap_or(0));
    let text = cards[from + 1..].iter().take_while(|card| card.kind == CardKind::Text);
    turn_to(turn, from + 1 + text.count())
}

/// A task stays open while the student looks back at text. One that will not open is a card that they can pass.
fn turn_to(turn: &mut Turn, index: usize) -> Result<()> {
    let player = Player::current(turn)?;
    let (blocks, cards) = (&player.lesson.blocks, cards_of(turn)?);
    let index = index.min(cards.len() - 1);
    let Card { block, kind, .. } = cards[index];
    let opened = match (kind, blocks.get(block)) {
        (CardKind::Task, Some(LessonBlock::Task(task))) => {
            let is_open = turn.session.task.as_ref().is_some_and(|open| open.task.id == task.id);
            if is_open { Ok(()) } else { open_task(turn, &player, block, task) }
        }
        _ => Ok(()),
    };
    if opened.as_ref().is_err_and(|error| error.request().is_some()) {
        return opened;
    }
    if kind == CardKind::End {
        turn.session.set_game_aside();
    }
    let is_read = kind == CardKind::Text || opened.is_err();
    turn.session.forget_verdict();
    if turn.session.task.is_none() {
        // An open quiz would take the Enter that reads on.
        turn.session.shell.close_activity();
    }
    let Some(course) = course(turn) else { return opened };
    (course.card, course.upcoming, course.due) = (is_read.then_some(index), None, None);
    if kind == CardKind::End {
        course.next_block = blocks.len();
        if let Some(own) = course.own.take() {
            turn.session.adopt(own);
        }
        turn.session.task = None;
    }
    opened
}

/// Whether the card in view has yet to be given its text.
pub fn needs_text(session: &Session) -> bool {
    let laid_out = session.course().and_then(|course| course.text.as_ref()).map(|text| text.card);
    in_view(session).is_some_and(|index| laid_out != Some(index))
}

/// Runs the commands in the card's text, or for a task, in its story.
pub fn lay_out(turn: &mut Turn) -> Result<()> {
    let (player, Some(index)) = (Player::current(turn)?, in_view(turn.session)) else { return Ok(()) };
    let cards = cards_of(turn)?;
    let told =
        if cards[index].kind == CardKind::Task { cards::story(&cards, index) } else { &cards[index..=index] };
    let mut blocks = Vec::new();
    if let Some(block) = cards::demo_still_discussed(&cards, index) {
        blocks
            .extend(demonstration(turn, &player, block)?.into_iter().rfind(|shown| shown.block.is_picture()));
    }
    for piece in told.iter().flat_map(|card| &card.pieces) {
        match piece {
            CardPiece::Markdown(text) => {
                blocks.push(Shown { block: Block::Markdown(text.clone()), style: turn.session.shell.style })
            }
            CardPiece::Demo(block) => blocks.extend(demonstration(turn, &player, *block)?),
        }
    }
    if let Some(course) = course(turn) {
        course.text = Some(CardText { card: index, blocks });
    }
    Ok(())
}

fn demonstration(turn: &Turn, player: &Player, block: usize) -> Result<Vec<Shown>> {
    let LessonBlock::Demo(demo) = &player.lesson.blocks[block] else { return Ok(Vec::new()) };
    let mut transcript = Transcript::new(Audience::Watcher);
    let shown = player.demo_shell_at(block).and_then(|mut shell| {
        shell.style = turn.session.shell.style;
        player.demo(demo, &mut shell, &mut transcript, Voice::Echoed).map_err(Stop::into_error)
    });
    match shown {
        Err(error) if error.request().is_some() => Err(error),
        Err(error) => {
            let remark = format!("An example cannot be shown here. {}", error.unplaced());
            Ok(progression::written(turn, |writer| writer.tell(Role::Warning, remark))?.blocks)
        }
        // A lesson that asks nothing is there to show commands at work.
        Ok(()) if !player.lesson.has_tasks() => Ok(transcript.blocks),
        Ok(()) => Ok(without_setting_up(transcript.blocks)),
    }
}

/// The pictures say what has happened. A board before a figure was only on the way to it.
fn without_setting_up(mut blocks: Vec<Shown>) -> Vec<Shown> {
    let figure = blocks.iter().rposition(|shown| matches!(shown.block, Block::Figure(..))).unwrap_or(0);
    let mut kept: Vec<Shown> =
        blocks.drain(..figure).filter(|shown| !matches!(shown.block, Block::Board(_))).collect();
    kept.append(&mut blocks);
    kept.retain(|shown| !matches!(shown.block, Block::Narration(_)));
    kept
}
