//! Answers the page's requests.

use std::path::Path;
use std::rc::Rc;

use super::card::LessonCard;
use super::files::{FileKind, files_beside, lesson_among, merge_progress};
use super::links::split_harmless;
use super::protocol::{
    Attachment, Attachments, ExportedState, LessonText, PageCompletion, PageReply, PageRequest, PageResponse,
    PageView, PageWork, ShellSetup,
};
use super::reply::GatheredReply;
use super::storage::WatchedStorage;
use crate::base::{Clock, Error, Kind, Meter, PythonOutput, Result, Storage};
use crate::course::own_code::versions::Versions;
use crate::engine::{Answer, Checkpoint, Engine, Host, Options, WordGraph};
use crate::hanoi::state_graph;
use crate::lesson::library::LessonSource;
use crate::session::{Session, panes};
use crate::syntax::position;
use crate::syntax::word::quote;
use crate::topics::search::Network;

const OFFERED_NEIGHBOURS: usize = 200;

/// What one of the page's workers holds: a shell at a time, and the word graph, which outlasts them.
pub struct PageWorker {
    clock: Option<Rc<dyn Clock>>,
    meter: Meter,
    words: Option<WordGraph>,
    shell: Option<PageShell>,
}

struct PageShell {
    engine: Engine,
    storage: Rc<WatchedStorage>,
    is_staged: bool,
}

impl PageWorker {
    pub fn new(clock: Option<Rc<dyn Clock>>, meter: Meter) -> PageWorker {
        PageWorker { clock, meter, words: None, shell: None }
    }

    /// Takes a request's JSON and attachments, and gives those of its response. It fails only if the page is at fault.
    pub fn respond(&mut self, request: &[u8], attached: Vec<Vec<u8>>) -> Result<(String, Vec<Vec<u8>>)> {
        let misread = |error: serde_json::Error| Kind::Io.error(error.to_string());
        let mut bytes = Attachments { received: attached, to_send: Vec::new() };
        let response = self.response_to(serde_json::from_slice(request).map_err(misread)?, &mut bytes)?;
        Ok((serde_json::to_string(&response).map_err(misread)?, bytes.to_send))
    }

    fn response_to(&mut self, request: PageRequest, bytes: &mut Attachments) -> Result<PageResponse> {
        use {PageRequest as Asked, PageResponse as Told};

        Ok(match request {
            Asked::Open(setup) => Told::Open(self.open(setup, bytes)?),
            Asked::Work(work) => Told::Work(Box::new(self.work(work, bytes)?)),
            Asked::View(()) => {
                let engine = self.engine()?;
                let (snapshot, stage) = engine.as_seen(|engine| (engine.snapshot(), engine.stage()));
                let (prompt, card) = (engine.prompt(), LessonCard::of(engine));
                Told::View(Box::new(PageView {
                    snapshot,
                    stage,
                    prompt,
                    card,
                    is_judged: engine.session.judged_task().is_some(),
                }))
            }
            Asked::ShowPane(pane) => {
                self.engine()?.show_pane(pane);
                Told::ShowPane(())
            }
            Asked::Abandon(()) => {
                self.engine()?.abandon();
                Told::Abandon(())
            }
            Asked::StopAnimation(moves_shown) => {
                self.engine()?.stop_animation(moves_shown);
                Told::StopAnimation(())
            }
            Asked::Export(known) => Told::Export(
                self.engine()?.export().ok().map(|checkpoint| exported(checkpoint, &known, bytes)),
            ),
            Asked::Complete(line) => {
                let offer = self.engine()?.complete(&line);
                let kept = line[..offer.start].into();
                Told::Complete(PageCompletion { kept, words: offer.words, with_files: offer.with_files })
            }
            Asked::LinesOf(paste) => {
                Told::LinesOf(self.engine()?.lines_of(&paste).into_iter().map(String::from).collect())
            }
            Asked::SplitHarmless(line) => {
                let (harmless, rest) = split_harmless(&line, self.session()?);
                Told::SplitHarmless([harmless.into(), rest.into()])
            }
            Asked::Quote(names) => Told::Quote(names.iter().map(|name| quote(name)).collect()),
            Asked::Neighbours(node) => Told::Neighbours(neighbours(&node, self.session()?)),
            Asked::Versions(()) => Told::Versions(Versions::of(self.session()?)),
            Asked::PutFile((name, file)) => {
                self.shell()?.put_file(&name, &bytes.take(file))?;
                Told::PutFile(())
            }
            Asked::File(name) => Told::File(self.shell()?.attach_file(&name, bytes)),
            Asked::KindOf(file) => Told::KindOf(FileKind::of(&file, self.session()?)),
            Asked::LessonAmong(names) => Told::LessonAmong(lesson_among(names, self.session()?)),
            Asked::LessonText(name) => {
                Told::LessonText(match LessonSource::find(&name, &self.session()?.shell.context.files) {
                    Ok(source) if source.carried.is_some() => LessonText::Problem(format!(
                        "{name} is packed for students. To change the lesson, open your own file."
                    )),
                    Ok(source) => LessonText::Text(source.text),
                    Err(error) => LessonText::Problem(error.to_string()),
                })
            }
            Asked::FilesBeside(lesson) => {
                Told::FilesBeside(files_beside(&lesson, self.session()?).unwrap_or_default())
            }
            Asked::DoubtAbout(file) => Told::DoubtAbout(self.engine()?.doubt_about(&file)),
            Asked::MergeProgress(progress) => {
                let merged = merge_progress(&bytes.take(progress), self.session()?);
                Told::MergeProgress(merged.err().as_ref().map(Error::to_string))
            }
        })
    }

    fn shell(&mut self) -> Result<&mut PageShell> {
        self.shell.as_mut().ok_or_else(|| Kind::State.error("No shell is open."))
    }

    fn engine(&mut self) -> Result<&mut Engine> {
        Ok(&mut self.shell()?.engine)
    }

    fn session(&mut self) -> Result<&mut Session> {
        Ok(&mut self.engine()?.session)
    }

    fn open(&mut self, setup: ShellSetup, bytes: &mut Attachments) -> Result<String> {
        // The old one's memory is free for the new one.
        self.shell = None;
        let storage = Rc::new(WatchedStorage::default());
        let host = Host {
            entropy: setup.entropy.into(),
            clock: self.clock.clone(),
            meter: self.meter.clone(),
            words: self.words.clone(),
            runs_python: setup.has_python,
            ..Host::new(storage.clone())
        };
        let options = Options {
            student: setup.student,
            // It runs in the sandboxed frame, so nobody need be asked.
            allow_python: true,
            keep_going: !setup.is_staged,
            ..Options::default()
        };
        let mut engine = Engine::new(host, options);
        engine.session.settings.runs_handed_in_code = setup.has_python && setup.runs_handed_in_code;
        engine.session.settings.has_editable_files = false;
        engine.session.settings.shows_cards = setup.is_staged;
        let shell = self.shell.insert(PageShell { engine, storage, is_staged: setup.is_staged });
        for (name, file) in setup.files {
            shell.put_file(&name, &bytes.take(file))?;
        }
        let progress = shell.engine.session.progress.as_ref().and_then(|store| store.path());
        Ok(progress.unwrap_or_default().to_string_lossy().into_owned())
    }

    fn work(&mut self, work: PageWork, bytes: &mut Attachments) -> Result<PageReply> {
        let mut gathered = GatheredReply::new(self.shell()?.is_staged);
        let output = &mut gathered;
        let outcome = match work {
            PageWork::Line(line) => self.engine()?.enter(&line, output),
            PageWork::WholeLine(line) => self.engine()?.enter_whole(&line, output),
            PageWork::Job(job) => self.engine()?.start(*job, output),
            PageWork::Edit(edit) => edit.save(self.engine()?, output),
            PageWork::Card(way) => self.engine()?.turn_card(way, output),
            PageWork::Checkpoint((state, graphs)) => {
                let mut checkpoint = Checkpoint { state: bytes.take(state), ..Checkpoint::default() };
                for (key, graph) in graphs {
                    checkpoint.graphs.insert(key, bytes.take(graph).into());
                }
                self.engine()?.restore(checkpoint, output)
            }
            PageWork::Words(packed) => {
                let answer = match WordGraph::unpack(&bytes.take(packed)) {
                    Ok(words) => Answer::WordGraph(self.words.get_or_insert(words).clone()),
                    Err(error) => Answer::Refusal(error.to_string()),
                };
                self.engine()?.resume(answer, output)
            }
            PageWork::Python(PythonOutput { text, is_out_of_time }) => {
                self.engine()?.resume(Answer::Python { text, is_out_of_time }, output)
            }
            PageWork::Refusal(reason) => self.engine()?.resume(Answer::Refusal(reason), output),
        };
        let shell = self.shell()?;
        let mut changed = Vec::new();
        for name in shell.storage.take_changed() {
            let file = shell.attach_file(&name, bytes);
            changed.push((name, file));
        }
        Ok(gathered.finish(outcome, &shell.engine, changed))
    }
}

impl PageShell {
    fn put_file(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.storage
            .unwatched
            .write(Path::new(name), bytes)
            .map_err(|error| Kind::Io.error(error.to_string()))
    }

    fn attach_file(&self, name: &str, bytes: &mut Attachments) -> Option<Attachment> {
        self.storage.read(Path::new(name), usize::MAX).ok().map(|file| bytes.add(file))
    }
}

fn exported(checkpoint: Checkpoint, known: &[String], bytes: &mut Attachments) -> ExportedState {
    let mut graphs = Vec::new();
    for (key, graph) in &checkpoint.graphs {
        graphs.push((key.clone(), (!known.contains(key)).then(|| bytes.add(graph.to_vec()))));
    }
    ExportedState { state: bytes.add(checkpoint.state), graphs }
}

/// A node's neighbours in the graph of the task's path, for building a path where there is no picture to press.
fn neighbours(name: &str, session: &Session) -> Vec<String> {
    match session.task.as_ref().and_then(panes::route).map(|ends| &ends.network) {
        Some(Network::Stored(named)) => {
            let nodes = named.graph.find(name).map_or(&[][..], |node| named.graph.neighbors(node));
            named.names(nodes).take(OFFERED_NEIGHBOURS).map(String::from).collect()
        }
        Some(Network::Hanoi { .. }) => match position::parse(name) {
            Some(Ok(position)) => state_graph::neighbors(&position).map(|next| next.to_string()).collect(),
            _ => Vec::new(),
        },
        None => Vec::new(),
    }
}
