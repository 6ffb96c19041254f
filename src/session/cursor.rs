//! Where a session is in its lesson.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::open_task::OpenTask;
use crate::lesson::cards::{self, Card};
use crate::lesson::{Lesson, LessonBlock};
use crate::render::{Shown, Style};
use crate::topics::Shell;

pub struct OpenLesson {
    pub lesson: Rc<Lesson>,
    /// The style that its own commands begin with.
    pub style: Style,
    pub cursor: Cursor,
    /// The front end is holding back some of the text before the cursor.
    pub is_being_read: bool,
    /// The task that has just closed, which a front end with cards keeps in view until the lesson goes on.
    pub judged: Option<OpenTask>,
    cards: OnceCell<Rc<[Card]>>,
}

pub enum Cursor {
    Course(Box<Course>),
    Presentation(Presentation),
}

impl OpenLesson {
    pub fn new(lesson: Rc<Lesson>, style: Style, cursor: Cursor) -> OpenLesson {
        OpenLesson { lesson, style, cursor, is_being_read: false, judged: None, cards: OnceCell::new() }
    }

    pub fn cards(&self) -> Rc<[Card]> {
        self.cards.get_or_init(|| cards::cut(&self.lesson.blocks).into()).clone()
    }

    /// Practice goes from lesson to lesson.
    pub fn change_lesson(&mut self, lesson: Rc<Lesson>) {
        (self.lesson, self.cards) = (lesson, OnceCell::new());
        if let Some(course) = self.course() {
            course.text = None;
        }
    }

    pub fn is_presented(&self) -> bool {
        matches!(self.cursor, Cursor::Presentation(_))
    }

    pub fn course(&mut self) -> Option<&mut Course> {
        if let Cursor::Course(course) = &mut self.cursor { Some(course) } else { None }
    }

    pub fn presentation(&mut self) -> Option<&mut Presentation> {
        if let Cursor::Presentation(presentation) = &mut self.cursor { Some(presentation) } else { None }
    }
}

/// A student goes from task to task.
pub struct Course {
    pub next_block: usize,
    /// The shell that the lesson's `hanoi` blocks share, as the next one expects it.
    pub demo: Shell,
    /// The task that opens once the text before it has been read.
    pub upcoming: Option<OpenTask>,
    /// The student's own shell, until it is given back.
    pub own: Option<Shell>,
    /// Set if the lesson is to go on after the present reply.
    pub due: Option<TextStart>,
    /// Set if tasks are drawn at random, and not taken in order.
    pub practice: Option<Practice>,
    /// The card that is being read, unless that is the open task's or the last.
    pub card: Option<usize>,
    /// The last game that was left part of the way through, for another card.
    pub left_game: Option<OpenTask>,
    pub text: Option<CardText>,
}

/// What a card of a lesson says, with the output of its commands.
pub struct CardText {
    pub card: usize,
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub blocks: Vec<Shown>,
}

impl Course {
    /// One that is due to go on from this block.
    pub fn new(next_block: usize, demo: Shell, own: Shell, start: TextStart) -> Course {
        let (own, due) = (Some(own), Some(start));
        Course {
            next_block,
            demo,
            upcoming: None,
            own,
            due,
            practice: None,
            card: None,
            left_game: None,
            text: None,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Practice {
    pub is_whole_course: bool,
    /// The built-in lesson that it keeps to, with its part of the bank. With neither, it keeps to the open lesson.
    #[serde(default)]
    pub lesson: Option<String>,
    /// For the next draw.
    pub seed: u64,
    pub right: usize,
    /// The last few tasks that were set, each by its lesson and its own id.
    #[serde(default)]
    pub recent: Vec<(String, String)>,
    /// Those of the last instance.
    #[serde(default)]
    pub last_values: String,
    /// Whether the last task has been missed or helped with since it was set.
    #[serde(default)]
    pub has_slipped: bool,
    /// How many tasks were due then.
    #[serde(default)]
    pub due: usize,
}

/// Where on the screen a lesson's next text begins.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextStart {
    AtTheTop,
    AfterOtherText,
}

/// An instructor goes from block to block. What they type in between never changes the next one.
pub struct Presentation {
    pub slides: Vec<Slide>,
    /// The blocks' shell before each slide shown so far, and after the last.
    pub shells: Vec<Shell>,
}

#[derive(Clone, Copy)]
pub struct Slide {
    pub block: usize,
    /// A task has a second slide, for its model solution.
    pub is_solution: bool,
}

impl Presentation {
    pub fn new(lesson: &Lesson, shells: Vec<Shell>) -> Presentation {
        let mut slides = Vec::new();
        for (block, contents) in lesson.blocks.iter().enumerate() {
            slides.push(Slide { block, is_solution: false });
            if let LessonBlock::Task(_) = contents {
                slides.push(Slide { block, is_solution: true });
            }
        }
        Presentation { slides, shells }
    }

    pub fn shown(&self) -> usize {
        self.shells.len() - 1
    }
}
