//! The parts that replies are made of. Each says what it is, and a formatter decides how it looks.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::Duration;

use super::figure::{Board, Figure};
use super::style::Style;
use crate::base::Error;
use crate::base::markup::{Line, Role};
use crate::formats::status::Status;
use crate::graph::Graph;
use crate::hanoi::{DiskMove, Plan, Position};

/// No block is of unbounded size, so a reply of any length is a stream of them.
#[derive(Clone)]
pub enum Block {
    /// A break between the parts of a reply.
    Gap,
    Paragraph(Line),
    /// What an answer came to. The role says whether it was right.
    Verdict {
        role: Role,
        heading: &'static str,
        reasons: Line,
    },
    /// Items that follow each other make a list. The label is a marker, a name or a heading.
    Item {
        label: Line,
        body: Line,
    },
    /// Text that is never wrapped, because a program may read it as one line.
    Row(Line),
    /// Many such rows at once, each ending in a line break.
    Rows(Rc<str>),
    /// An author's prose.
    Markdown(String),
    /// A command as if it had been typed. Any further lines of it continue the first.
    Typed(String),
    Table(Table),
    Code(Code),
    /// How many nodes lie at each distance, from 0, and the most at any distance.
    Chart {
        sizes: Vec<usize>,
        largest: usize,
    },
    Tasks(Vec<TaskRow>),
    /// Part of a task as it is put to the student, which a front end with a stage has there.
    TaskDetails(Vec<Shown>),
    /// What a pane of the stage shows too, so that a front end which has one leaves it out.
    OnStage(Vec<Shown>),
    /// Says what has just happened on the stage. A transcript has it, and a card at most reads it aloud.
    Narration(Vec<Shown>),
    Stack(CallStack),
    /// The solver at one step of a trace or quiz.
    Paused {
        position: Position,
        stack: CallStack,
    },
    /// A student's recursion at the step where it went wrong.
    Crashed {
        position: Position,
        stack: CallStack,
    },
    /// The live one.
    Board(Board),
    /// Every node of a small graph, with its neighbours in the order that breaks ties.
    Neighbours(Rc<Graph>),
    Figure(Box<Figure>, InText),
    Animation(Animation),
    /// An error that a lesson means to show.
    Fault(Fault),
}

impl Block {
    pub fn is_picture(&self) -> bool {
        match self {
            Block::Board(_)
            | Block::Figure(..)
            | Block::Animation(_)
            | Block::Paused { .. }
            | Block::Crashed { .. } => true,
            Block::OnStage(blocks) | Block::TaskDetails(blocks) | Block::Narration(blocks) => {
                blocks.iter().any(|shown| shown.block.is_picture())
            }
            _ => false,
        }
    }
}

/// What text makes of a figure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InText {
    /// All that the picture says, in characters or else in words.
    Whole,
    /// A graph as nodes and edges alone, with no lists to copy from.
    Sketch,
    /// The same, if it can be drawn plainly, and otherwise nothing.
    PlainSketch,
    Nothing,
}

/// One block of a reply.
#[derive(Clone)]
pub struct Shown {
    pub(crate) block: Block,
    /// The shell's style when the block was made.
    pub(crate) style: Style,
}

#[derive(Clone)]
pub struct Table {
    /// May be empty.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Line>>,
}

#[derive(Clone)]
pub struct Code {
    /// Each with its comment, which may be empty. That of the first line gives the values of the variables.
    pub lines: Vec<(Cow<'static, str>, String)>,
    pub first_number: usize,
    /// The lines that have just run, counting from 1.
    pub current: Vec<usize>,
    /// There is no room in a terminal for the other lines.
    pub is_brief: bool,
    /// The comments are what it is shown for, so they are kept however narrow the terminal.
    pub needs_comments: bool,
}

impl Code {
    pub fn whole(source: &str) -> Code {
        Code::of_source(source, 1..=usize::MAX, None)
    }

    /// `lines` and `current` count from 1.
    pub fn of_source(source: &str, lines: RangeInclusive<usize>, current: Option<usize>) -> Code {
        let numbered = (1..).zip(source.lines()).filter(|(number, _)| lines.contains(number));
        Code {
            lines: numbered.map(|(_, text)| (text.replace('\t', "    ").into(), String::new())).collect(),
            first_number: *lines.start(),
            current: current.into_iter().collect(),
            is_brief: false,
            needs_comments: false,
        }
    }
}

#[derive(Clone)]
pub struct TaskRow {
    pub id: String,
    pub is_open: bool,
    pub status: Status,
    pub ask: String,
}

#[derive(Clone)]
pub struct CallStack {
    /// Outermost first.
    pub calls: Vec<Line>,
    /// Said under the calls, or in their place.
    pub note: Option<Line>,
}

impl CallStack {
    pub const HEADING: &str = "Call stack, outermost first";

    /// The calls and the note. Past `most` calls, the middle of the stack is left out.
    pub fn folded(&self, most: usize) -> Vec<Line> {
        let mut lines = self.calls.clone();
        if lines.len() > most {
            let hidden = lines.len() - most + 1;
            lines.splice(2..2 + hidden, [Line::of(Role::Faint, format!("... {hidden} more calls"))]);
        }
        lines.extend(self.note.clone());
        lines
    }
}

/// The solver's moves, to be played one at a time. A formatter that cannot do that shows the end.
#[derive(Clone)]
pub struct Animation {
    pub plan: Plan,
    pub end: Board,
    /// Between moves.
    pub pause: Duration,
}

impl Animation {
    /// The board before any move, and then each move with the board after it.
    pub fn frames(&self) -> impl Iterator<Item = (Option<DiskMove>, Board)> {
        let moves_made = &self.end.moves_made - self.plan.length();
        let start = Board::new(self.plan.start().clone(), moves_made);
        let later = self.plan.moves().scan(start.clone(), |board, made| {
            *board = Board::new(board.position.after(made), &board.moves_made + 1u8);
            Some((Some(made), board.clone()))
        });
        std::iter::once((None, start)).chain(later)
    }
}

#[derive(Clone)]
pub struct Fault {
    pub error: Error,
    /// The line that the error's span points into.
    pub source: Rc<str>,
    /// `FILE:LINE`, unless the line was typed at a prompt.
    pub place: Option<String>,
}
