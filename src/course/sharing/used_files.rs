//! Which files a lesson uses. Its commands are run to see what they open. They are also read, as some cannot be run
//! without leave for Python, and some are only there for a student to type.

use std::collections::HashSet;
use std::rc::Rc;

use crate::base::carried::CarriedFiles;
use crate::base::error::forgiving;
use crate::base::text::excerpt;
use crate::base::{Result, limits};
use crate::course::player::Player;
use crate::lesson::{Instance, LessonBlock, Lettering, Script, Task};
use crate::render::html::Image;
use crate::render::html::prose::{self, Medium};
use crate::render::markdown::Prose;
use crate::render::{Audience, Transcript};
use crate::session::{CommandTable, OnError, Stop, Turn, Voice};
use crate::syntax::line::Commands;
use crate::topics::Verb;
use crate::topics::python::Program;
use crate::topics::search::choose::options;

/// The draws of a task go on until this many for each file in a row have met no new one.
const DRAWS_FOR_EACH_FILE: usize = 30;
const FEWEST_DRAWS: usize = 300;

const GRAPH_READERS: &[Verb] = &[Verb::LoadGraph, Verb::LoadLadder];
const READERS: &[Verb] = &[Verb::LoadGraph, Verb::LoadLadder, Verb::LoadGame, Verb::LoadPython, Verb::Source];

pub struct UsedFiles {
    pub by_lesson: CarriedFiles,
    /// With any that the rest of the lesson uses too.
    pub by_solutions: CarriedFiles,
}

impl UsedFiles {
    pub fn of(player: &Player, turn: &mut Turn) -> Result<UsedFiles> {
        let mut search =
            FileSearch { player, table: turn.table, followed: HashSet::new(), solutions: Vec::new() };
        search.run_demos()?;
        for block in &player.lesson.blocks {
            match block {
                LessonBlock::Prose(text) => search.read_prose(text, turn)?,
                LessonBlock::Demo(demo) => search.read_commands(&demo.commands.text, READERS)?,
                LessonBlock::Task(task) => search.draw(task, turn)?,
            }
        }
        let by_lesson = search.files_so_far()?;
        for solution in std::mem::take(&mut search.solutions) {
            search.read_commands(&solution.text, READERS)?;
        }
        Ok(UsedFiles { by_lesson, by_solutions: search.files_so_far()? })
    }
}

/// The player's `Files` note each name that is read.
struct FileSearch<'a> {
    player: &'a Player,
    table: CommandTable,
    /// The texts, commands and addresses that have been looked into.
    followed: HashSet<String>,
    solutions: Vec<Script>,
}

impl FileSearch<'_> {
    fn files_so_far(&self) -> Result<CarriedFiles> {
        let (files, mut total) = (&self.player.context.files, 0);
        let names = files.names_read();
        limits::SHARED_FILES.check(names.len() + 1)?;
        let read = |name: String| {
            let bytes = files.read(&name, limits::SHARED_BYTES)?;
            total = limits::SHARED_BYTES.check(total + bytes.len())?;
            Ok((name, bytes))
        };
        names.into_iter().map(read).collect()
    }

    fn is_new(&mut self, text: &str) -> bool {
        self.followed.insert(text.to_string())
    }

    fn run_demos(&self) -> Result<()> {
        let mut player = self.player.clone();
        player.on_error = OnError::KeepGoing;
        let mut shell = player.demo_shell_at(0)?;
        for block in &player.lesson.blocks {
            if let LessonBlock::Demo(demo) = block {
                let ran = player.demo(demo, &mut shell, &mut Transcript::new(Audience::File), Voice::Silent);
                forgiving(ran.map_err(Stop::into_error))?;
            }
        }
        Ok(())
    }

    fn draw(&mut self, task: &Rc<Task>, turn: &mut Turn) -> Result<()> {
        let player = self.player;
        let count = || player.context.files.names_read().len();
        let (at_first, mut met) = (count(), HashSet::new());
        let (mut student, mut last) = (0, if task.has_variables() { FEWEST_DRAWS } else { 0 });
        while student <= last {
            player.context.cancel.check()?;
            let (seed, before) = (player.seed_for(task, student as u64), count());
            if met.insert(task.values(seed)) {
                let instance = player.instance(task, seed, Lettering::AsWritten)?;
                self.read_instance(&instance, turn)?;
                let setup =
                    String::from_iter(instance.setup.iter().map(|script| format!("{}\n", script.text)));
                if self.is_new(&setup) || student == 0 {
                    self.read_commands(&setup, READERS)?;
                    match player.open(task, seed, Lettering::AsWritten) {
                        Err(error) if !error.is_unrun_python() => return Err(error),
                        _ => {}
                    }
                }
            }
            if count() > before && task.has_variables() {
                limits::SHARED_FILES.check(count())?;
                last = student + FEWEST_DRAWS.max(DRAWS_FOR_EACH_FILE * (count() - at_first));
            }
            student += 1;
        }
        Ok(())
    }

    fn read_instance(&mut self, instance: &Instance, turn: &mut Turn) -> Result<()> {
        self.solutions.extend(instance.solution.iter().cloned());
        let mut texts = [&instance.ask].into_iter().chain(&instance.hints).chain(&instance.worked);
        texts.try_for_each(|text| self.read_prose(text, turn))
    }

    /// Of the commands that prose suggests, only those for graphs count. In `python mine.py`, the file is the student's
    /// to write, and any of that name beside the lesson is an answer.
    fn read_prose(&mut self, text: &str, turn: &mut Turn) -> Result<()> {
        for event in Prose::new(text).events() {
            if let pulldown_cmark::Event::Code(commands) = event {
                self.read_commands(&commands, GRAPH_READERS)?;
            }
        }
        let Player { lesson, context, .. } = self.player;
        let mut read_image = |address: &str| {
            let is_on_the_web = address.contains("://");
            if !is_on_the_web
                && self.is_new(address)
                && let Err(error) = Image::read(address, Some(&context.files))
            {
                turn.warn(format!(
                    "{}: The image \"{}\" is left out. {error}",
                    lesson.origin,
                    excerpt(address)
                ));
            }
            None
        };
        prose::to_html(text, Medium::Paper, &mut read_image).map(drop)
    }

    /// Reads the files that commands with these verbs name, if they exist.
    fn read_commands(&mut self, script: &str, verbs: &[Verb]) -> Result<()> {
        let files = &self.player.context.files;
        for mut args in script.lines().flat_map(|line| Commands::new(line).map_while(Result::ok)) {
            let verb = self.table.find(&mut args).and_then(|(entry, _)| entry.verb);
            let Some(verb) = verb.filter(|verb| verbs.contains(verb)) else { continue };
            if verb == Verb::LoadGraph {
                _ = options(&mut args);
            }
            let name = args.take_rest().text;
            if !files.find(name).is_file() || !self.is_new(&format!("{verb:?} {name}")) {
                continue;
            }
            match verb {
                Verb::Source => self.read_commands(&files.read_text(name)?, verbs)?,
                Verb::LoadPython => {
                    _ = Program { file: Some(name.into()), ..Program::default() }.to_run(files)?
                }
                _ => _ = files.read(name, limits::SHARED_BYTES)?,
            }
        }
        Ok(())
    }
}
