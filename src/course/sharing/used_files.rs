//! Which files a lesson uses. Its commands are read and not run, since some would need leave for Python, and some are
//! only there for a student to type.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::base::carried::CarriedFiles;
use crate::base::text::excerpt;
use crate::base::{Files, Result, limits};
use crate::course::player::Player;
use crate::lesson::{LessonBlock, Lettering, Script, Task};
use crate::render::html::Image;
use crate::render::html::prose::{self, Medium};
use crate::render::markdown::Prose;
use crate::session::{CommandTable, scripting};
use crate::syntax::Args;
use crate::syntax::line::Commands;
use crate::topics::Verb;
use crate::topics::python::Program;
use crate::topics::search::choose::options;

/// The draws of a task go on until, for each file that it has named, this many in a row have named no other.
const DRAWS_FOR_EACH_FILE: usize = 30;
const FEWEST_DRAWS: usize = 300;

/// In `python mine.py`, the file is the student's to write, and any of that name beside the lesson is an answer.
const READERS_IN_PROSE: &[Verb] = &[Verb::LoadGraph, Verb::LoadLadder];
const READERS: &[Verb] = &[Verb::LoadGraph, Verb::LoadLadder, Verb::LoadGame, Verb::LoadPython, Verb::Source];

/// Names as the lesson spells them. Their files need not exist.
#[derive(Default)]
pub struct UsedFiles {
    pub by_lesson: BTreeSet<String>,
    pub by_solutions: BTreeSet<String>,
    /// On each image or linked file that is left out.
    pub warnings: Vec<String>,
    /// A draw for each different setup that names a file.
    pub draws: Vec<(Rc<Task>, u32)>,
}

impl UsedFiles {
    pub fn of(player: &Player, table: CommandTable) -> Result<UsedFiles> {
        let mut search = FileSearch {
            player,
            table,
            used: UsedFiles::default(),
            images: HashSet::new(),
            links: BTreeSet::new(),
            inner_lines: 0,
        };
        for block in &player.lesson.blocks {
            match block {
                LessonBlock::Prose(text) => {
                    let names = search.in_prose(text)?;
                    search.used.by_lesson.extend(names);
                }
                LessonBlock::Demo(demo) => {
                    let names = search.in_scripts(std::slice::from_ref(&demo.commands))?;
                    search.used.by_lesson.extend(names);
                }
                LessonBlock::Task(task) => search.draw(task)?,
            }
        }
        search.warn_of_links();
        Ok(search.used)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.by_lesson.union(&self.by_solutions)
    }
}

/// Those of the files that exist.
pub fn read_all<'a>(names: impl Iterator<Item = &'a String>, files: &Files) -> Result<CarriedFiles> {
    let (mut read, mut total) = (Vec::new(), 0);
    for name in names.filter(|name| files.find(name).is_file()) {
        let bytes = files.read(name, limits::SHARED_BYTES)?;
        total = limits::SHARED_BYTES.check(total + bytes.len())?;
        read.push((name, bytes));
        // The lesson is one more.
        limits::SHARED_FILES.check(read.len() + 1)?;
    }
    Ok(read.into_iter().collect())
}

struct FileSearch<'a> {
    player: &'a Player,
    table: CommandTable,
    used: UsedFiles,
    /// The addresses that have been looked at.
    images: HashSet<String>,
    links: BTreeSet<String>,
    /// How many have been read of the lines that `for` and `source` stand for.
    inner_lines: usize,
}

impl FileSearch<'_> {
    /// The lesson's access to files, with a note of its own of the names that are asked for.
    fn fresh_files(&self) -> Files {
        self.player.lesson.files(&self.player.context.files, false)
    }

    fn draw(&mut self, task: &Rc<Task>) -> Result<()> {
        let (mut values, mut setups, mut own) = (HashSet::new(), HashSet::new(), BTreeSet::new());
        let (mut student, mut last) = (0, 0);
        while student <= last {
            let seed = self.player.seed_for(task, student as u64);
            student += 1;
            if !values.insert(task.values(seed)) {
                continue;
            }
            let instance = self.player.instance(task, seed, Lettering::AsWritten)?;
            let (mut shown, solving) =
                (self.in_scripts(&instance.setup)?, self.in_scripts(&instance.solution)?);
            if !shown.is_empty() && setups.insert(shown.clone()) {
                self.used.draws.push((task.clone(), seed));
            }
            for text in [&instance.ask].into_iter().chain(&instance.hints).chain(&instance.worked) {
                shown.extend(self.in_prose(text)?);
            }
            let before = own.len();
            own.extend(shown.iter().chain(&solving).cloned());
            self.used.by_lesson.extend(shown);
            self.used.by_solutions.extend(solving);
            // Where the setup varies, one draw may read a file and another not.
            if task.has_variables() && (own.len() > before || (student == 1 && task.has_varied_setup())) {
                last =
                    student + FEWEST_DRAWS.max(DRAWS_FOR_EACH_FILE * limits::SHARED_FILES.check(own.len())?);
            }
        }
        Ok(())
    }

    fn in_prose(&mut self, text: &str) -> Result<BTreeSet<String>> {
        let (mut names, mut is_in_block) = (BTreeSet::new(), false);
        for event in Prose::new(text).events() {
            match event {
                Event::Start(Tag::CodeBlock(_)) => is_in_block = true,
                Event::End(TagEnd::CodeBlock) => is_in_block = false,
                Event::Start(Tag::Link { dest_url, .. }) => _ = self.links.insert(dest_url.into_string()),
                Event::Code(commands) => self.read_line(&commands, READERS_IN_PROSE, 0, &mut names)?,
                Event::Text(lines) if is_in_block => {
                    for line in lines.lines() {
                        self.read_line(line, READERS_IN_PROSE, 0, &mut names)?;
                    }
                }
                _ => {}
            }
        }
        let mut note_image = |address: &str| {
            if !address.contains("://") && self.images.insert(address.into()) {
                names.extend(self.of_image(address));
            }
            None
        };
        prose::to_html(text, Medium::Paper, &mut note_image)?;
        Ok(names)
    }

    /// A file does not go along for a link's sake: no shell can open it, and it may hold the answers.
    fn warn_of_links(&mut self) {
        let files = self.fresh_files();
        for link in &self.links {
            if files.find(link).is_file() && !self.used.by_lesson.contains(link) {
                self.used
                    .warnings
                    .push(format!("The linked file \"{}\" is left out. Send it yourself.", excerpt(link)));
            }
        }
    }

    /// A file that is there, and is no image, does not go along.
    fn of_image(&mut self, address: &str) -> BTreeSet<String> {
        let files = self.fresh_files();
        let Err(error) = Image::read(address, Some(&files)) else { return files.names_asked_for() };
        self.used.warnings.push(format!("The image \"{}\" is left out. {error}", excerpt(address)));
        files.names_asked_for().into_iter().filter(|name| !files.find(name).exists()).collect()
    }

    fn in_scripts(&mut self, scripts: &[Script]) -> Result<BTreeSet<String>> {
        let mut names = BTreeSet::new();
        for line in scripts.iter().flat_map(|script| script.text.lines()) {
            self.read_line(line, READERS, 0, &mut names)?;
        }
        Ok(names)
    }

    fn read_line(
        &mut self,
        line: &str,
        verbs: &[Verb],
        depth: usize,
        names: &mut BTreeSet<String>,
    ) -> Result<()> {
        self.player.context.cancel.check()?;
        self.inner_lines = limits::NESTED_COMMANDS.check(self.inner_lines + usize::from(depth > 0))?;
        let mut commands = Commands::new(line);
        while let Some(Ok(mut args)) = commands.next().filter(|_| depth <= limits::SCRIPT_DEPTH.max) {
            match self.table.find(&mut args).and_then(|(entry, _)| entry.verb) {
                Some(Verb::Repeat) => {
                    let Ok(mut repeated) = scripting::loop_of(&mut commands.extend(args)) else { break };
                    while let Some(round) = repeated.next_line()? {
                        let mut of_round = BTreeSet::new();
                        self.read_line(&round, verbs, depth + 1, &mut of_round)?;
                        // Only a number differs from round to round.
                        if of_round.is_empty() {
                            break;
                        }
                        names.extend(of_round);
                    }
                }
                Some(verb) if verbs.contains(&verb) => self.read_command(verb, args, depth, names)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn read_command(
        &mut self,
        verb: Verb,
        mut args: Args,
        depth: usize,
        names: &mut BTreeSet<String>,
    ) -> Result<()> {
        if verb == Verb::LoadGraph && options(&mut args).is_err() {
            return Ok(());
        }
        let (name, files) = (args.take_rest().text, self.fresh_files());
        if name.is_empty() || !names.insert(name.into()) {
            return Ok(());
        }
        if verb == Verb::LoadPython {
            // For the modules beside it.
            _ = Program { file: Some(name.into()), ..Program::default() }.to_run(&files);
            names.extend(files.names_asked_for());
        } else if verb == Verb::Source {
            for line in files.read_text(name).unwrap_or_default().lines() {
                self.read_line(line, READERS, depth + 1, names)?;
            }
        }
        Ok(())
    }
}
