//! Exporting an engine's state, and restoring it.

use std::collections::BTreeMap;
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_128;

use super::state::{CourseState, CursorState, EngineState, LessonState, TaskState};
use super::work::Work;
use crate::app::Session;
use crate::app::input::Input;
use crate::app::lessons::cursor::{Course, Cursor, OpenLesson, Presentation};
use crate::app::lessons::open_task::OpenTask;
use crate::app::lessons::player::Player;
use crate::app::table::TABLE;
use crate::base::{Cancel, Result};
use crate::formats::Stored;
use crate::formats::graph::{pack, unpack};
use crate::formats::shell::PackedGraph;
use crate::formats::stored::damaged;
use crate::lesson::library::Source;
use crate::shell::Style;
use crate::shell::export::Exporter;
use crate::shell::graphs::Named;
use crate::shell::import::Importer;

/// An engine's state. Every later release opens it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint {
    /// JSON, and small enough to keep after every command.
    pub state: Vec<u8>,
    /// The graphs that the user loaded. A key always stands for the same bytes, so a host need keep each only once.
    pub graphs: BTreeMap<String, Rc<[u8]>>,
}

/// Remembers the graphs of the last checkpoint, so that each is packed only once.
#[derive(Default)]
pub struct Packer(Vec<Packed>);

#[derive(Clone)]
struct Packed {
    named: Named,
    key: String,
    bytes: Rc<[u8]>,
}

impl Packer {
    pub fn export(&mut self, session: &Session, input: &Input, work: &Work) -> Result<Checkpoint> {
        let context = &session.shell.context;
        let mut exporter = Exporter::new(context);
        let shell = exporter.shell(&session.shell)?;
        let lesson = session.lesson.as_ref().map(|open| export_lesson(open, &mut exporter)).transpose()?;
        let task = session.task.as_ref().map(|open| export_task(open, &mut exporter)).transpose()?;

        self.0 =
            exporter.graphs.iter().map(|named| self.packed(named, &context.cancel)).collect::<Result<_>>()?;
        let listed =
            |packed: &Packed| PackedGraph { name: packed.named.name.to_string(), key: packed.key.clone() };
        let state = EngineState {
            shell,
            graphs: self.0.iter().map(listed).collect(),
            seed: session.settings.seed,
            lesson,
            task,
            unsaved: session.progress.as_ref().and_then(|store| store.unsaved()).cloned(),
            recorder: session.recorder.clone(),
            repeat: session.repeat.clone(),
            input: input.clone(),
            work: work.clone(),
        };
        let graphs = self.0.iter().map(|packed| (packed.key.clone(), packed.bytes.clone())).collect();
        Ok(Checkpoint { state: state.to_bytes()?, graphs })
    }

    fn packed(&self, named: &Named, cancel: &Cancel) -> Result<Packed> {
        if let Some(known) = self.0.iter().find(|packed| packed.named.is(named)) {
            return Ok(known.clone());
        }
        let bytes = pack(&named.graph, cancel)?;
        Ok(Packed { named: named.clone(), key: format!("{:032x}", xxh3_128(&bytes)), bytes: bytes.into() })
    }

    /// Changes the session only if the whole checkpoint opens. Returns the rest of the state.
    pub fn restore(&mut self, checkpoint: &Checkpoint, session: &mut Session) -> Result<(Input, Work)> {
        let state = EngineState::from_bytes(&checkpoint.state)?;
        let context = &session.shell.context;
        let mut packed = Vec::new();
        for PackedGraph { name, key } in state.graphs {
            let bytes = checkpoint.graphs.get(&key).cloned().ok_or_else(|| damaged("a graph is missing"))?;
            packed.push(Packed { named: Named::new(&name, unpack(&bytes, &context.cancel)?), key, bytes });
        }
        let graphs: Vec<Named> = packed.iter().map(|packed| packed.named.clone()).collect();

        let own = Importer { context, graphs: &graphs };
        let shell = own.shell(&state.shell)?;
        let (mut lesson, mut task) = (None, None);
        if let Some(open) = &state.lesson {
            let mut player = Player::new(Rc::new(open.source.open()?), session, TABLE);
            player.style = Style::named(&open.style).unwrap_or_default();
            let importer =
                LessonImporter { player: &player, lent: Importer { context: &player.context, ..own }, own };
            task = state.task.as_ref().map(|task| importer.task(task)).transpose()?;
            lesson = Some(importer.lesson(open)?);
        }

        self.0 = packed;
        session.shell = shell;
        session.settings.seed = state.seed;
        session.lesson = lesson;
        session.task = task;
        session.recorder = state.recorder;
        session.repeat = state.repeat;
        match (&mut session.progress, state.unsaved) {
            (Some(store), Some(unsaved)) => store.carry_on_from(unsaved),
            (Some(store), None) => store.refresh(),
            (None, _) => {}
        }
        Ok((state.input, state.work))
    }
}

fn export_lesson(open: &OpenLesson, exporter: &mut Exporter) -> Result<LessonState> {
    let cursor = match &open.cursor {
        Cursor::Course(course) => CursorState::Course(Box::new(CourseState {
            next_block: course.next_block,
            demo: exporter.shell(&course.demo)?,
            upcoming: course.upcoming.as_ref().map(|task| export_task(task, exporter)).transpose()?,
            own: course.own.as_ref().map(|own| exporter.shell(own)).transpose()?,
            due: course.due,
        })),
        Cursor::Presentation(presentation) => CursorState::Presentation {
            shells: presentation.shells.iter().map(|shell| exporter.shell(shell)).collect::<Result<_>>()?,
        },
    };
    let style = open.style.name().to_string();
    Ok(LessonState { source: Source::of(&open.lesson), style, cursor, is_being_read: open.is_being_read })
}

fn export_task(open: &OpenTask, exporter: &mut Exporter) -> Result<TaskState> {
    Ok(TaskState {
        id: open.task.id.clone(),
        start: exporter.shell(&open.start)?,
        seed: open.seed,
        hints_given: open.hints_given,
        is_unguarded: open.is_unguarded,
    })
}

struct LessonImporter<'a> {
    player: &'a Player,
    /// For the lesson's shells, which have only the lesson's access to files.
    lent: Importer<'a>,
    /// For the person's.
    own: Importer<'a>,
}

impl LessonImporter<'_> {
    fn lesson(&self, state: &LessonState) -> Result<OpenLesson> {
        let lesson = self.player.lesson.clone();
        let cursor = match &state.cursor {
            CursorState::Course(course) => Cursor::Course(Box::new(self.course(course)?)),
            CursorState::Presentation { shells } => {
                let shells = shells.iter().map(|shell| self.lent.shell(shell)).collect::<Result<_>>()?;
                let presentation = Presentation::new(&lesson, shells);
                if !(1..=presentation.slides.len() + 1).contains(&presentation.shells.len()) {
                    return Err(damaged("its place is outside its lesson"));
                }
                Cursor::Presentation(presentation)
            }
        };
        Ok(OpenLesson { lesson, style: self.player.style, cursor, is_being_read: state.is_being_read })
    }

    fn course(&self, state: &CourseState) -> Result<Course> {
        let first_possible = usize::from(state.upcoming.is_some());
        if !(first_possible..=self.player.lesson.blocks.len()).contains(&state.next_block) {
            return Err(damaged("its place is outside its lesson"));
        }
        Ok(Course {
            next_block: state.next_block,
            demo: self.lent.shell(&state.demo)?,
            upcoming: state.upcoming.as_ref().map(|task| self.task(task)).transpose()?,
            own: state.own.as_ref().map(|own| self.own.shell(own)).transpose()?,
            due: state.due,
        })
    }

    fn task(&self, state: &TaskState) -> Result<OpenTask> {
        let Some((_, task)) = self.player.lesson.tasks().find(|(_, task)| task.id == state.id) else {
            return Err(damaged("its task is not in its lesson"));
        };
        let opened = self.player.open_from(task, self.lent.shell(&state.start)?, state.seed)?;
        Ok(OpenTask { hints_given: state.hints_given, is_unguarded: state.is_unguarded, ..opened })
    }
}
