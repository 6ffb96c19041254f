//! Arguments, the choice of mode, and the exit status.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;
use std::rc::Rc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};

use super::notebook;
use super::terminal::disk::{Disk, data_folder};
use super::terminal::grade_flags::GradeFlags;
use super::terminal::piped::PipedCommands;
use super::terminal::{self, ColorChoice, Interrupts, StudentCommand, Terminal, WorkCommand, question};
use crate::base::text::excerpt;
use crate::base::{Cancel, Kind, Result, Threads};
use crate::engine::{Engine, Host, Job, Options, Outcome, WordGraph};
use crate::lesson::library;
use crate::render::{Complaint, Output, Style};

/// Learn recursion, induction and breadth-first search with the Towers of Hanoi.
///
/// With no command, hanoi opens its prompt, or runs the commands piped to it. Type `help` there.
#[derive(Parser)]
#[command(
    name = "hanoi",
    version,
    after_long_help = "History and progress are kept in the platform's data folder, or in HANOI_HOME."
)]
struct Cli {
    /// Run these commands and exit; may be repeated
    #[arg(short = 'c', value_name = "COMMANDS", allow_hyphen_values = true)]
    commands: Vec<String>,
    #[command(flatten)]
    flags: Flags,
    #[command(subcommand)]
    mode: Option<Mode>,
}

#[derive(Args)]
struct Flags {
    /// Print one line of JSON for each command
    #[arg(long, global = true)]
    json: bool,
    /// Go on after a command fails (the exit status is still 1)
    #[arg(long, global = true)]
    keep_going: bool,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// How boards are drawn
    #[arg(long, global = true, default_value = "color", ignore_case = true,
        value_parser = PossibleValuesParser::new(Style::NAMES).map(|name| Style::named(&name).unwrap_or_default()))]
    style: Style,
    /// Make `scramble`, `graph random` and random tasks repeatable
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Start with this graph
    #[arg(long, global = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    graph: Option<String>,
    /// Let a handout, an output block or a students' copy have files from outside its lesson's folder
    #[arg(long, global = true)]
    allow_read: bool,
    /// Let a lesson write files
    #[arg(long, global = true)]
    allow_write: bool,
    /// Run the Python of lessons and hand-ins, which can do anything that you can
    #[arg(long, global = true)]
    allow_python: bool,
    /// Keep separate progress on a shared login
    #[arg(long, global = true, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    student: Option<String>,
}

#[derive(Clone, Subcommand)]
enum Mode {
    /// Run a script, or play a lesson through with its model solutions
    Run {
        /// A script, a lesson ending in .md, a built-in lesson's name, or - for standard input
        file: String,
    },
    /// Work through a lesson; with no name, list the lessons and your progress
    Learn { lesson: Option<String> },
    /// Practise what you missed, what you learnt some days ago, and new tasks
    #[command(alias = "practise")]
    Practice { lesson: Option<String> },
    /// Show a lesson to a class, one block for each Enter
    Present { lesson: String },
    /// Draft a lesson from a lab notebook, and list what is left to do
    Import {
        #[arg(value_name = "FILE.ipynb")]
        notebook: String,
        /// The lesson to write
        #[arg(short, long, value_name = "LESSON.md")]
        output: String,
        /// A filled-in copy of the notebook, or a Python file of its solutions or checkers; may be repeated
        #[arg(long, value_name = "FILE")]
        solutions: Vec<String>,
    },
    /// Verify lessons; with no name, the built-in ones
    Check {
        /// Fail if an output block is stale
        #[arg(long)]
        strict: bool,
        /// Rewrite stale output blocks
        #[arg(long)]
        update: bool,
        lessons: Vec<String>,
    },
    /// Make a lesson into one printable web page
    Handout {
        lesson: String,
        /// The page to write
        #[arg(short, long, value_name = "FILE.html")]
        output: String,
        /// Add the answers
        #[arg(long)]
        answers: bool,
        /// Make a test: the tasks alone, without the prose that gives their answers away
        #[arg(long)]
        test: bool,
        /// Make this many different versions of the test
        #[arg(long, value_name = "N")]
        versions: Option<usize>,
    },
    /// Make the students' copy of a lesson, with its files and without its hidden cases
    Share {
        lesson: String,
        /// The copy to write: FILE.zip, or FILE.md for one file with all else inside it
        #[arg(short, long, value_name = "FILE")]
        output: String,
    },
    #[command(flatten)]
    Work(WorkCommand),
    /// Rename or remove a student of a shared login
    #[command(subcommand)]
    Student(StudentCommand),
    /// Replay hand-ins, and print CSV or write a report
    Grade(GradeFlags),
    /// Answer the cells of a notebook, in lines of JSON; the Python module hanoi_shell starts this
    Cells,
    /// Print a script that gives your command shell Tab completion for hanoi
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

impl Cli {
    fn reads_input(&self) -> bool {
        match &self.mode {
            None => self.commands.is_empty(),
            Some(mode) => {
                matches!(mode, Mode::Learn { lesson: Some(_) } | Mode::Practice { .. } | Mode::Present { .. })
            }
        }
    }
}

impl Flags {
    fn options(&self) -> Options {
        Options {
            json: self.json,
            keep_going: self.keep_going,
            style: self.style,
            seed: self.seed,
            allow_read: self.allow_read,
            allow_write: self.allow_write,
            allow_python: self.allow_python,
            student: self.student.clone(),
        }
    }
}

/// Runs `hanoi` with the arguments of this process, and returns its exit status.
pub fn run() -> ExitCode {
    // No shell on Windows expands `*.json`. Elsewhere, these are the arguments as they came.
    let cli = Cli::parse_from(wild::args_os());
    if cli.mode.is_some() && !cli.commands.is_empty() {
        Cli::command()
            .error(clap::error::ErrorKind::ArgumentConflict, "-c cannot be used with a subcommand")
            .exit();
    }
    if matches!(cli.mode, Some(Mode::Cells)) && cli.flags.graph.is_some() {
        Cli::command()
            .error(
                clap::error::ErrorKind::ArgumentConflict,
                "--graph cannot be used with cells; run `graph load` in one",
            )
            .exit();
    }
    let interrupts = Interrupts::install();
    let mut terminal = Terminal::new(cli.flags.color, interrupts.cancel());
    let mut program = Invocation {
        is_interactive: cli.reads_input() && terminal.expect_input(),
        engine: Rc::new(RefCell::new(Engine::new(
            host(&interrupts, interrupts.cancel()),
            cli.flags.options(),
        ))),
        terminal,
        interrupts,
    };

    let outcome = program.run(&cli);
    let outcome =
        outcome.unwrap_or_else(|error| program.engine.borrow_mut().report(error, &mut program.terminal));
    if let Err(error) = program.terminal.streams.finish() {
        program.terminal.complain(Complaint::of_error(&error));
        return ExitCode::FAILURE;
    }
    if matches!(outcome, Outcome::Failed(_)) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn host(interrupts: &Interrupts, cancel: Cancel) -> Host {
    Host {
        storage: Rc::new(Disk),
        home: data_folder(),
        cancel,
        threads: Threads::All,
        confines_lessons: false,
        meter: terminal::meter(),
        // With this at hand, the engine never has to wait.
        words: Some(WordGraph::embedded()),
        entropy: entropy(),
        clock: Some(Rc::new(terminal::SystemClock)),
        runs_python: false,
        python: Some(Rc::new(terminal::ChildPython::new(interrupts.clone()))),
    }
}

/// Tests fix it, since `--seed` would also override the seed that is stored with a student's work.
fn entropy() -> u64 {
    let fixed = std::env::var("HANOI_TEST_ENTROPY").ok().and_then(|number| number.parse().ok());
    fixed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

/// Its methods fail with an error that is the terminal's own, and so has not been reported.
struct Invocation {
    /// The line editor keeps a share of it, in order to complete names.
    engine: Rc<RefCell<Engine>>,
    terminal: Terminal,
    interrupts: Interrupts,
    is_interactive: bool,
}

impl Invocation {
    fn run(&mut self, cli: &Cli) -> Result<Outcome> {
        if let Some(file) = cli.flags.graph.clone() {
            match self.start(Job::LoadGraph { file }) {
                Outcome::Done => {}
                stopped => return Ok(stopped),
            }
        }
        let outcome = match &cli.mode {
            Some(mode) => self.run_mode(mode.clone(), &cli.flags)?,
            None if self.is_interactive => self.start(Job::Greet),
            None => self.batch(&cli.flags).run_arguments(&cli.commands),
        };
        if outcome != Outcome::Done || !cli.reads_input() {
            return Ok(outcome);
        }
        if !self.is_interactive {
            return self.run_stdin(&cli.flags);
        }
        let home = self.engine.borrow().session.progress.as_ref().map(|store| store.home().clone());
        if let Some(home) = home {
            terminal::repl::run(&self.engine, &mut self.terminal, &self.interrupts, &home)?;
        }
        Ok(Outcome::Done)
    }

    fn run_mode(&mut self, mode: Mode, flags: &Flags) -> Result<Outcome> {
        let files = &self.engine.borrow().session.shell.context.files.clone();
        let is_script = matches!(&mode, Mode::Run { file } if !library::is_lesson(file, files));
        if flags.graph.is_some() && !is_script {
            let warning =
                "A lesson chooses its own graphs, so `--graph` does not change its blocks or tasks.";
            self.terminal.complain(Complaint::warning(warning));
        }
        let job = match mode {
            Mode::Run { file } if file == "-" => return self.run_stdin(flags),
            Mode::Run { file } => Job::Run { file },
            Mode::Learn { lesson } => Job::Learn { lesson },
            Mode::Practice { lesson } => Job::Practice { lesson },
            Mode::Present { lesson } => Job::Present { lesson },
            Mode::Import { notebook, output, solutions } => Job::Import { notebook, file: output, solutions },
            Mode::Check { strict, update, lessons } => Job::Check { lessons, strict, update },
            Mode::Handout { lesson, output, answers, test, versions } => {
                Job::Handout { lesson, file: output, answers, versions: versions.or(test.then_some(1)) }
            }
            Mode::Share { lesson, output } => Job::Share { lesson, file: output },
            Mode::Work(WorkCommand::Restore { file, yes: false }) if question::can_ask() => {
                self.agreed_restore(file)?
            }
            Mode::Work(command) => command.into(),
            Mode::Student(command) => command.into(),
            Mode::Grade(flags) => Job::Gradebook(flags.into()),
            Mode::Cells => {
                let serve =
                    || notebook::protocol::serve(|cancel| host(&self.interrupts, cancel), flags.options());
                return self.interrupts.while_waiting(serve).map(|()| Outcome::Done);
            }
            Mode::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "hanoi", &mut script);
                return self.print(&script);
            }
            Mode::Man => {
                let mut page = Vec::new();
                clap_mangen::Man::new(Cli::command())
                    .render(&mut page)
                    .map_err(|error| Kind::Io.error(error.to_string()))?;
                return self.print(&page);
            }
        };
        Ok(self.start(job))
    }

    fn agreed_restore(&mut self, file: String) -> Result<Job> {
        let Some(doubt) = self.engine.borrow_mut().doubt_about(&file) else {
            return Ok(Job::Restore { file, yes: false });
        };
        if question::is_agreed(&doubt.reason, "Are both yours, to be put together?", &self.interrupts)? {
            return Ok(Job::Restore { file, yes: true });
        }
        let apart = format!("To keep it apart, restore it with `--student \"{}\"`.", excerpt(&doubt.student));
        Err(Kind::State.error("Nothing was added.").hint(apart))
    }

    fn start(&mut self, job: Job) -> Outcome {
        self.engine.borrow_mut().start(job, &mut self.terminal)
    }

    fn batch(&mut self, flags: &Flags) -> PipedCommands<'_> {
        PipedCommands::new(self.engine.borrow_mut(), &mut self.terminal, flags.keep_going)
    }

    fn run_stdin(&mut self, flags: &Flags) -> Result<Outcome> {
        let interrupts = self.interrupts.clone();
        self.batch(flags).run_stdin(&interrupts)
    }

    fn print(&mut self, text: &[u8]) -> Result<Outcome> {
        self.terminal.write(&String::from_utf8_lossy(text))?;
        Ok(Outcome::Done)
    }
}
