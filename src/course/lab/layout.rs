//! What of a lesson a notebook shows from the start, and what it holds back until a task is done.

use std::rc::Rc;

use super::markdown::prose_in_cell;
use super::wording::is_not_in_a_cell;
use crate::base::Result;
use crate::base::text::backticked;
use crate::course::player::Player;
use crate::lesson::{Instance, Lesson, LessonBlock, Lettering, Task};
use crate::render::markdown::{ParagraphKind, paragraphs_worded};
use crate::render::{Audience, Block, Shown, Transcript};
use crate::session::open_task::OpenTask;
use crate::session::{Stop, Voice};

/// Enough to see whether a part of a task varies.
const SEEDS_COMPARED: u32 = 20;

pub enum LabPiece {
    Markdown(String, ParagraphKind),
    /// By its place among the blocks.
    Demo(usize),
}

/// A task, or the first of a pool, with the text on each side of it.
pub struct LabSection {
    pub story: Vec<LabPiece>,
    pub task: Rc<Task>,
    /// It may well give the answer.
    pub afterword: Vec<LabPiece>,
}

pub fn sections(lesson: &Lesson) -> Vec<LabSection> {
    let (mut sections, mut pieces) = (Vec::<LabSection>::new(), Vec::new());
    for (index, block) in lesson.blocks.iter().enumerate() {
        match block {
            LessonBlock::Prose(text) => {
                let paragraphs = paragraphs_worded(text, for_a_notebook).into_iter();
                pieces.extend(paragraphs.map(|(text, kind)| LabPiece::Markdown(text, kind)));
            }
            LessonBlock::Demo(_) => pieces.push(LabPiece::Demo(index)),
            LessonBlock::Task(task) if sections.iter().any(|own| is_in_one_cell(&own.task, task)) => {}
            LessonBlock::Task(task) => {
                if let Some(last) = sections.last_mut() {
                    last.afterword = pieces.drain(..afterword_length(&last.task.sample, &pieces)).collect();
                }
                sections.push(LabSection {
                    story: std::mem::take(&mut pieces),
                    task: task.clone(),
                    afterword: Vec::new(),
                });
            }
        }
    }
    // A lesson's end says what was found.
    if let Some(last) = sections.last_mut() {
        last.afterword = pieces;
    }
    sections
}

/// A paragraph that a card words otherwise is about typing, and is left out if a cell has no such command.
fn for_a_notebook<'a>(text: &'a str, on_a_card: &'a str) -> &'a str {
    let is_lacking = backticked(text).any(|(part, is_code)| is_code && is_not_in_a_cell(part));
    if is_lacking || on_a_card.is_empty() { "" } else { text }
}

/// Of the pieces between a task and the next, those before a heading. With no heading, they lead up to the next task
/// too, so only a first word on a short answer is taken, and all as far as a function's own code.
fn afterword_length(task: &Instance, pieces: &[LabPiece]) -> usize {
    let is_heading = |piece: &LabPiece| matches!(piece, LabPiece::Markdown(_, ParagraphKind::Heading));
    let has_solution = |piece: &LabPiece| match (piece, task.function_name()) {
        (LabPiece::Markdown(text, _), Some(name)) => text.contains(&format!("def {name}(")),
        _ => false,
    };
    let is_short = task.is_judged() && task.function_name().is_none();
    let opening =
        if is_short { 1 + pieces.iter().skip(1).take_while(|piece| !piece.is_words()).count() } else { 0 };
    let solution = pieces.iter().rposition(has_solution).map_or(0, |index| index + 1);
    pieces.iter().position(is_heading).unwrap_or(opening).max(solution).min(pieces.len())
}

impl LabPiece {
    fn is_words(&self) -> bool {
        matches!(self, LabPiece::Markdown(_, ParagraphKind::Words))
    }
}

fn is_in_one_cell(one: &Task, other: &Task) -> bool {
    one.id == other.id || (one.pool.is_some() && one.pool == other.pool)
}

/// The task, and the others of its pool.
pub fn alternatives<'a>(player: &'a Player, task: &'a Task) -> impl Iterator<Item = &'a Rc<Task>> {
    player.lesson.tasks().map(|(_, other)| other).filter(|other| is_in_one_cell(task, other))
}

/// Whether its question can be known only once the student's name is.
pub fn is_personal(open: &OpenTask) -> bool {
    open.task.pool.is_some() || open.is_random()
}

/// A part of a task, if it is the same for every student.
pub fn if_the_same(task: &Task, part: impl Fn(&Instance) -> Option<String>) -> Option<String> {
    let first = part(&task.sample).filter(|_| task.pool.is_none())?;
    let is_same = |seed| {
        task.instance(seed, Lettering::AsWritten).is_ok_and(|other| part(&other).as_ref() == Some(&first))
    };
    (1..=SEEDS_COMPARED).all(is_same).then_some(first)
}

pub fn starter_in_cell(task: &Task) -> Option<String> {
    if_the_same(task, |instance| instance.starter.clone())
}

#[cfg(feature = "terminal")]
pub fn afterword(lesson: &Lesson, task: &Task) -> Vec<LabPiece> {
    let section = sections(lesson).into_iter().find(|section| is_in_one_cell(&section.task, task));
    section.map(|section| section.afterword).unwrap_or_default()
}

/// With their images inside them. `faults` gets a sentence for each thing that is left out.
pub fn blocks(player: &Player, pieces: &[LabPiece], faults: &mut Vec<String>) -> Result<Vec<Shown>> {
    let (mut blocks, mut demo) = (Vec::new(), None);
    for piece in pieces {
        let mut said = Transcript::new(Audience::Watcher);
        match piece {
            LabPiece::Markdown(text, _) => {
                blocks.push(Shown {
                    block: Block::Markdown(prose_in_cell(text, player, faults)),
                    style: player.style,
                });
            }
            LabPiece::Demo(index) => {
                let LessonBlock::Demo(commands) = &player.lesson.blocks[*index] else { continue };
                let mut shell = demo.take().map_or_else(|| player.demo_shell_at(*index), Ok)?;
                match player.demo(commands, &mut shell, &mut said, Voice::Echoed).map_err(Stop::into_error) {
                    Err(error) if error.is_halt() => return Err(error),
                    Err(error) => faults.push(format!("Part of a block is left out. {error}")),
                    Ok(()) => {}
                }
                demo = Some(shell);
            }
        }
        blocks.extend(said.blocks);
    }
    Ok(blocks)
}
