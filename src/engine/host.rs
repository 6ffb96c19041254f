//! What an engine is made from. It reaches the world through nothing else.

use std::path::PathBuf;
use std::rc::Rc;

use crate::base::random::derive_seed;
use crate::base::{Cancel, Clock, Files, Kind, Meter, Python, Result, Storage, Threads};
use crate::formats::graph as graph_files;
use crate::formats::graph::{pack, unpack};
use crate::formats::work::student_key;
use crate::graph::{self, Graph};
use crate::lesson::kept::KeptLessons;
use crate::lesson::progress::ProgressStore;
use crate::lesson::student_folder::Home;
use crate::render::Style;
use crate::session::{OnError, Session, Settings, Voice};
use crate::topics::python::Interpreter;
use crate::topics::search::built_in::{BuiltInGraphs, Words};
use crate::topics::{Context, Shell};

#[derive(Clone)]
#[non_exhaustive]
pub struct Host {
    pub storage: Rc<dyn Storage>,
    /// The folder of the storage in which progress is kept. With none, progress lasts as long as the engine.
    pub home: Option<PathBuf>,
    pub cancel: Cancel,
    pub threads: Threads,
    /// Whether a lesson is refused the files outside its own folder. If not, a handout names those that it read.
    pub confines_lessons: bool,
    pub meter: Meter,
    /// If this is not given, the engine asks for it when a command first needs it.
    pub words: Option<WordGraph>,
    /// A random number, for use unless the user chooses a seed.
    pub entropy: u64,
    /// With none, hand-ins carry no time, and a due time is in UTC.
    pub clock: Option<Rc<dyn Clock>>,
    /// Whether it answers `Request::Python`. Without that, the commands that run a student's code are unavailable.
    pub runs_python: bool,
    /// The terminal's, which needs no requests.
    pub(crate) python: Option<Rc<dyn Python>>,
}

impl Host {
    /// A host with one thread, which stops no work, and keeps progress in the folder `home`.
    pub fn new(storage: Rc<dyn Storage>) -> Host {
        Host {
            storage,
            home: Some("home".into()),
            cancel: Cancel::default(),
            threads: Threads::One,
            confines_lessons: true,
            meter: Rc::new(|_| ()),
            words: None,
            entropy: 0,
            clock: None,
            runs_python: false,
            python: None,
        }
    }
}

/// The user's choices. Each is the flag of `hanoi` with the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub json: bool,
    pub keep_going: bool,
    pub style: Style,
    pub seed: Option<u64>,
    pub allow_read: bool,
    pub allow_write: bool,
    pub allow_python: bool,
    pub student: Option<String>,
}

#[derive(Clone, Debug)]
pub struct WordGraph(pub(crate) Words);

impl WordGraph {
    /// The copy inside this library. It adds 9 MB to a program that calls this, and nothing to one that does not.
    pub fn embedded() -> WordGraph {
        WordGraph::of(graph::words(), include_bytes!("../../data/words_edition_1.json.gz"))
    }

    /// From the two files that it is built from, for a build that has not got the embedded copy.
    pub fn read(neighbors: &[u8], edition_1: &[u8]) -> Result<WordGraph> {
        let loaded = graph_files::read(neighbors, "the word graph", Default::default(), &Cancel::default())?;
        Ok(WordGraph::of(loaded.graph, edition_1))
    }

    /// The bytes to send to a host that does without the embedded copy.
    pub fn pack(&self) -> Result<Vec<u8>> {
        let Words { graph, edition_1 } = &self.0;
        let length = (edition_1.len() as u32).to_le_bytes();
        Ok([length.as_slice(), edition_1, &pack(graph, &Cancel::default())?].concat())
    }

    pub fn unpack(bytes: &[u8]) -> Result<WordGraph> {
        let (edition_1, graph) = bytes
            .split_first_chunk()
            .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize))
            .ok_or_else(|| Kind::BadFile.error("This is not a packed word graph."))?;
        Ok(WordGraph::of(unpack(graph, &Cancel::default())?, edition_1))
    }

    fn of(graph: Graph, edition_1: &[u8]) -> WordGraph {
        WordGraph(Words { graph: Rc::new(graph), edition_1: edition_1.into() })
    }
}

pub fn new_session(host: Host, options: Options) -> Session {
    let named_seed = |name: &String| derive_seed(options.seed.unwrap_or(0), &[&student_key(name)]);
    let settings = Settings {
        shows_cards: false,
        keeps_instances: false,
        has_editable_files: true,
        voice: if options.json { Voice::Json } else { Voice::Text },
        on_error: if options.keep_going { OnError::KeepGoing } else { OnError::Stop },
        // Nine digits are enough, and are easy to read in a recorded lesson.
        seed: options.seed.unwrap_or(host.entropy % 1_000_000_000),
        task_seed: options.student.as_ref().map(named_seed).or(options.seed),
        is_seed_given: options.seed.is_some(),
        lets_lessons_show_any_file: options.allow_read,
        lets_lessons_write: options.allow_write,
        lets_lessons_run_python: options.allow_python,
        runs_handed_in_code: options.allow_python,
    };

    let built_in = Rc::new(BuiltInGraphs::default());
    if let Some(WordGraph(words)) = host.words {
        built_in.supply_words(words);
    }
    let files = Files::unrestricted(host.storage.clone(), host.confines_lessons);
    let Host { cancel, threads, meter, clock, python, .. } = host;
    let python = python.map_or(Interpreter::Missing, Interpreter::Ready);
    let context = Context { files, cancel, threads, meter, clock, python, built_in };
    let mut shell = Shell::new(context, settings.seed);
    shell.style = options.style;

    let mut session = Session::new(shell, settings);
    let home = Home::new(host.storage, host.home, options.student);
    session.kept_lessons = Some(KeptLessons::new(&home));
    session.progress = Some(ProgressStore::new(home));
    session
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Words are marked by their numbers.
    #[test]
    fn the_word_graph_numbers_its_words_alike_however_it_arrives() {
        let read = WordGraph::read(include_bytes!("../../data/word_neighbors.json.gz"), &[]).unwrap();
        let (sent, embedded) = (WordGraph::unpack(&read.pack().unwrap()).unwrap().0.graph, graph::words());
        assert!(embedded.nodes().all(|node| sent.name(node) == embedded.name(node)));
    }
}
