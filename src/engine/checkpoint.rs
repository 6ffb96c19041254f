//! Exporting an engine's state, and restoring it.

use std::collections::BTreeMap;
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_128;

use super::state::{CourseState, CursorState, EngineState, LessonState, TaskState};
use super::table::TABLE;
use super::work::PendingWork;
use crate::base::carried::CarriedFiles;
use crate::base::{Cancel, Result};
use crate::course::player::Player;
use crate::formats::Stored;
use crate::formats::graph::{pack, pack_puzzle, unpack, unpack_puzzle};
use crate::formats::shell::PackedGraph;
use crate::formats::stored::damaged;
use crate::graph::puzzles::Puzzle;
use crate::lesson::Lettering;
use crate::lesson::library::LessonSource;
use crate::render::Style;
use crate::session::Session;
use crate::session::cursor::{Course, Cursor, OpenLesson, Presentation};
use crate::session::input::Input;
use crate::session::open_task::OpenTask;
use crate::topics::python::CallRun;
use crate::topics::search::NamedGraph;
use crate::topics::stored::{Exporter, Importer};

/// An engine's state. Every later release opens it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint {
    /// JSON, and small enough to keep after every command.
    pub state: Vec<u8>,
    /// The graphs that the user loaded, their puzzles, the open lesson's files, and the run of Python that is being traced. A key always stands for the same
    /// bytes, so a host need keep each only once.
    pub graphs: BTreeMap<String, Rc<[u8]>>,
}

/// Remembers the graphs and runs of the last checkpoint, so that each is packed only once.
#[derive(Default)]
pub struct Packer {
    graphs: Vec<Packed<NamedGraph>>,
    puzzles: Vec<Packed<Rc<Puzzle>>>,
    runs: Vec<Packed<Rc<CallRun>>>,
    /// The files that the open lesson carries, each with its name.
    files: Vec<Packed<String>>,
}

#[derive(Clone)]
struct Packed<T> {
    value: T,
    key: String,
    bytes: Rc<[u8]>,
}

impl<T> Packed<T> {
    fn new(value: T, bytes: impl Into<Rc<[u8]>>) -> Packed<T> {
        let bytes = bytes.into();
        Packed { value, key: format!("{:032x}", xxh3_128(&bytes)), bytes }
    }

    fn entry(&self) -> (String, Rc<[u8]>) {
        (self.key.clone(), self.bytes.clone())
    }
}

impl Packer {
    pub fn export(&mut self, session: &Session, input: &Input, work: &PendingWork) -> Result<Checkpoint> {
        let context = &session.shell.context;
        let mut exporter = Exporter::new(context);
        let shell = exporter.shell(&session.shell)?;
        let carried = session.lesson.as_ref().and_then(|open| open.lesson.carried.as_ref());
        let files = carried.into_iter().flat_map(CarriedFiles::iter);
        self.files = files.map(|(name, bytes)| self.packed_file(name, bytes)).collect();
        let keys =
            carried.map(|_| self.files.iter().map(|file| (file.value.clone(), file.key.clone())).collect());
        let lesson =
            session.lesson.as_ref().map(|open| export_lesson(open, keys, &mut exporter)).transpose()?;
        let task = session.task.as_ref().map(|open| export_task(open, &mut exporter)).transpose()?;

        self.graphs = exporter
            .graphs
            .iter()
            .map(|named| self.packed_graph(named, &context.cancel))
            .collect::<Result<_>>()?;
        let puzzles = exporter.graphs.iter().filter_map(|named| named.puzzle.as_ref());
        self.puzzles = puzzles.map(|puzzle| self.packed_puzzle(puzzle)).collect::<Result<_>>()?;
        self.runs = exporter.runs.iter().map(|run| self.packed_run(run)).collect::<Result<_>>()?;
        let listed = |packed: &Packed<NamedGraph>| PackedGraph {
            name: packed.value.name.to_string(),
            key: packed.key.clone(),
            puzzle: packed
                .value
                .puzzle
                .as_ref()
                .and_then(|puzzle| Some(self.known_puzzle(puzzle)?.key.clone())),
        };
        let state = EngineState {
            shell,
            focus: session.shell.focus,
            graphs: self.graphs.iter().map(listed).collect(),
            runs: self.runs.iter().map(|packed| packed.key.clone()).collect(),
            seed: session.settings.seed,
            lesson,
            task,
            unsaved: session.progress.as_ref().and_then(|store| store.unsaved()).cloned(),
            recorder: session.recorder.clone(),
            repeat: session.repeat.clone(),
            trust: session.trust,
            input: input.clone(),
            work: work.clone(),
        };
        let mut graphs: BTreeMap<_, _> = self.graphs.iter().map(Packed::entry).collect();
        graphs.extend(self.puzzles.iter().map(Packed::entry));
        graphs.extend(self.runs.iter().map(Packed::entry));
        graphs.extend(self.files.iter().map(Packed::entry));
        Ok(Checkpoint { state: state.to_bytes()?, graphs })
    }

    fn packed_graph(&self, named: &NamedGraph, cancel: &Cancel) -> Result<Packed<NamedGraph>> {
        match self.graphs.iter().find(|packed| packed.value.is(named)) {
            Some(known) => Ok(known.clone()),
            None => Ok(Packed::new(named.clone(), pack(&named.graph, cancel)?)),
        }
    }

    fn packed_file(&self, name: &str, bytes: &Rc<[u8]>) -> Packed<String> {
        let known = self.files.iter().find(|packed| packed.value == name && Rc::ptr_eq(&packed.bytes, bytes));
        known.cloned().unwrap_or_else(|| Packed::new(name.to_string(), bytes.clone()))
    }

    fn known_puzzle(&self, puzzle: &Rc<Puzzle>) -> Option<&Packed<Rc<Puzzle>>> {
        self.puzzles.iter().find(|packed| Rc::ptr_eq(&packed.value, puzzle))
    }

    fn packed_puzzle(&self, puzzle: &Rc<Puzzle>) -> Result<Packed<Rc<Puzzle>>> {
        match self.known_puzzle(puzzle) {
            Some(known) => Ok(known.clone()),
            None => Ok(Packed::new(puzzle.clone(), pack_puzzle(puzzle)?)),
        }
    }

    fn packed_run(&self, run: &Rc<CallRun>) -> Result<Packed<Rc<CallRun>>> {
        match self.runs.iter().find(|packed| Rc::ptr_eq(&packed.value, run)) {
            Some(known) => Ok(known.clone()),
            None => Ok(Packed::new(run.clone(), serde_json::to_vec(&run.recording).map_err(damaged)?)),
        }
    }

    /// Changes the session only if the whole checkpoint opens. Returns the rest of the state.
    pub fn restore(
        &mut self,
        checkpoint: &Checkpoint,
        session: &mut Session,
    ) -> Result<(Input, PendingWork)> {
        let state = EngineState::from_bytes(&checkpoint.state)?;
        let context = &session.shell.context;
        let bytes_of = |key: &str| {
            checkpoint.graphs.get(key).cloned().ok_or_else(|| damaged("a graph or a run is missing"))
        };
        let mut packer = Packer::default();
        for PackedGraph { name, key, puzzle } in state.graphs {
            let bytes = bytes_of(&key)?;
            let mut named = NamedGraph::new(&name, unpack(&bytes, &context.cancel)?);
            if let Some(key) = puzzle {
                let bytes = bytes_of(&key)?;
                let value = Rc::new(unpack_puzzle(&bytes, &context.cancel)?);
                named.puzzle = Some(value.clone());
                packer.puzzles.push(Packed { value, key, bytes });
            }
            packer.graphs.push(Packed { value: named, key, bytes });
        }
        for key in state.runs {
            let bytes = bytes_of(&key)?;
            let value = Rc::new(CallRun::new(serde_json::from_slice(&bytes).map_err(damaged)?)?);
            packer.runs.push(Packed { value, key, bytes });
        }
        let graphs: Vec<NamedGraph> = packer.graphs.iter().map(|packed| packed.value.clone()).collect();
        let runs: Vec<_> = packer.runs.iter().map(|packed| packed.value.clone()).collect();

        let own = Importer { context, graphs: &graphs, runs: &runs };
        let shell = own.shell(&state.shell)?;
        let (mut lesson, mut task) = (None, None);
        if let Some(open) = &state.lesson {
            let files_of = |keys: &BTreeMap<String, String>| {
                keys.iter().map(|(name, key)| Ok((name.clone(), bytes_of(key)?))).collect::<Result<_>>()
            };
            let source = LessonSource {
                carried: open.carried.as_ref().map(files_of).transpose()?,
                ..open.source.clone()
            };
            let as_set = Rc::new(source.open()?.with_from_pools(&open.from_pools));
            let mut player = Player::trusted_by(state.trust, as_set, session, TABLE);
            player.style = Style::named(&open.style).unwrap_or_default();
            let importer =
                LessonImporter { player: &player, lent: Importer { context: &player.context, ..own }, own };
            task = state.task.as_ref().map(|task| importer.task(task)).transpose()?;
            lesson = Some(importer.lesson(open)?);
        }

        *self = packer;
        session.trust = state.trust;
        session.shell = shell;
        session.shell.focus = state.focus;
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

fn export_lesson(
    open: &OpenLesson,
    carried: Option<BTreeMap<String, String>>,
    exporter: &mut Exporter,
) -> Result<LessonState> {
    let cursor = match &open.cursor {
        Cursor::Course(course) => CursorState::Course(Box::new(CourseState {
            next_block: course.next_block,
            demo: exporter.shell(&course.demo)?,
            upcoming: course.upcoming.as_ref().map(|task| export_task(task, exporter)).transpose()?,
            own: course.own.as_ref().map(|own| exporter.shell(own)).transpose()?,
            due: course.due,
            practice: course.practice.clone(),
            card: course.card,
            left_game: course.left_game.as_ref().map(|task| export_task(task, exporter)).transpose()?,
        })),
        Cursor::Presentation(presentation) => CursorState::Presentation {
            shells: presentation.shells.iter().map(|shell| exporter.shell(shell)).collect::<Result<_>>()?,
        },
    };
    let style = open.style.name().to_string();
    Ok(LessonState {
        source: LessonSource::of(&open.lesson),
        carried,
        from_pools: open.lesson.pools().values().flatten().map(|task| task.id.clone()).collect(),
        style,
        cursor,
        is_being_read: open.is_being_read,
        judged: open.judged.as_ref().map(|task| export_task(task, exporter)).transpose()?,
    })
}

fn export_task(open: &OpenTask, exporter: &mut Exporter) -> Result<TaskState> {
    Ok(TaskState {
        id: open.task.id.clone(),
        start: exporter.shell(&open.start)?,
        resumed: open.resumed.as_ref().map(|shell| exporter.shell(shell)).transpose()?,
        seed: open.seed,
        is_shuffled: open.instance.options.are_shuffled(),
        heading: Some(open.heading.clone()),
        hints_given: open.hints_given,
        is_unguarded: open.is_unguarded,
        failed_case: open.failed_case.clone(),
        code_remark: open.code_remark.clone(),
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
        let mut open = OpenLesson::new(lesson, self.player.style, cursor);
        open.is_being_read = state.is_being_read;
        open.judged = state.judged.as_ref().map(|task| self.task(task)).transpose()?;
        // Another release may have cut the lesson into fewer cards.
        let count = open.cards().len();
        if let Some(course) = open.course() {
            course.card = course.card.filter(|&card| card < count);
        }
        Ok(open)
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
            practice: state.practice.clone(),
            card: state.card,
            left_game: state.left_game.as_ref().map(|task| self.task(task)).transpose()?,
            text: None,
        })
    }

    fn task(&self, state: &TaskState) -> Result<OpenTask> {
        let Some((_, task)) = self.player.lesson.tasks().find(|(_, task)| task.id == state.id) else {
            return Err(damaged("its task is not in its lesson"));
        };
        let lettering = if state.is_shuffled { Lettering::Shuffled } else { Lettering::AsWritten };
        let instance = self.player.instance(task, state.seed, lettering)?;
        let opened = self.player.open_from(task, instance, self.lent.shell(&state.start)?, state.seed)?;
        Ok(OpenTask {
            heading: state.heading.clone().unwrap_or_else(|| opened.heading.clone()),
            resumed: state.resumed.as_ref().map(|shell| self.lent.shell(shell)).transpose()?,
            hints_given: state.hints_given,
            is_unguarded: state.is_unguarded,
            failed_case: state.failed_case.clone(),
            code_remark: state.code_remark.clone(),
            ..opened
        })
    }
}
