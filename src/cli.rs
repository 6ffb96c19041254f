//! Arguments, the choice of mode, and the exit status.

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::app::lessons::check::Strictness;
use crate::app::{Console, Flow, OnError, Session, Settings, Stop, Voice};
use crate::base::Kind;
use crate::base::random::derive_seed;
use crate::base::text::tidy;
use crate::files::home::student_key;
use crate::files::progress::ProgressStore;
use crate::files::{Files, Home};
use crate::lesson::library;
use crate::shell::{Context, Shell, Style};
use crate::term::{self, ColorChoice, Interrupts, Terminal};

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
    /// Let a lesson write files
    #[arg(long, global = true)]
    allow_write: bool,
    /// Keep separate progress on a shared login
    #[arg(long, global = true, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    student: Option<String>,
}

#[derive(Subcommand)]
enum Mode {
    /// Run a script, or play a lesson through with its model solutions
    Run {
        /// A script, a lesson ending in .md, a built-in lesson's name, or - for standard input
        file: String,
    },
    /// Work through a lesson; with no name, list the lessons and your progress
    Learn { lesson: Option<String> },
    /// Show a lesson to a class, one block for each Enter
    Present { lesson: String },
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
    },
    /// Write your work to one file for your instructor
    Handin {
        /// Your name, as it should appear in the grades
        #[arg(long)]
        name: String,
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: String,
    },
    /// Replay hand-ins and print CSV
    Grade {
        /// A lesson that was set; may be repeated. Built-in lessons that anyone worked on are always graded
        #[arg(long = "lesson", value_name = "FILE")]
        lessons: Vec<String>,
        /// The hand-ins
        #[arg(required = true, value_name = "FILE")]
        files: Vec<String>,
    },
    /// Print a script that gives your command shell Tab completion for hanoi
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

impl Cli {
    fn reads_input(&self) -> bool {
        match &self.mode {
            None => self.commands.is_empty(),
            Some(mode) => matches!(mode, Mode::Learn { lesson: Some(_) } | Mode::Present { .. }),
        }
    }
}

impl Flags {
    fn settings(&self) -> Settings {
        let from_name =
            self.student.as_ref().map(|name| derive_seed(self.seed.unwrap_or(0), &[&student_key(name)]));
        Settings {
            voice: if self.json { Voice::Json } else { Voice::Text },
            on_error: if self.keep_going { OnError::KeepGoing } else { OnError::Stop },
            // Nine digits are enough, and are easy to read in a recorded lesson.
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000),
            task_seed: from_name.or(self.seed),
            lets_lessons_write: self.allow_write,
        }
    }
}

/// Runs `hanoi` with the arguments of this process, and returns its exit status.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    if cli.mode.is_some() && !cli.commands.is_empty() {
        Cli::command()
            .error(clap::error::ErrorKind::ArgumentConflict, "-c cannot be used with a subcommand")
            .exit();
    }
    let interrupts = Interrupts::install();
    let mut terminal = Terminal::new(cli.flags.color, &interrupts.cancel);
    let is_interactive = cli.reads_input() && terminal.expect_input();
    let (settings, home) = (cli.flags.settings(), Home::find(cli.flags.student.as_deref()));
    let mut shell = Shell::new(
        Context { files: Files::unrestricted(), cancel: interrupts.cancel.clone(), meter: term::meter() },
        settings.seed,
    );
    shell.style = cli.flags.style;

    let mut session = Session::new(shell, &mut terminal, settings, Some(ProgressStore::new(home.clone())));
    let result = start(&cli, &mut session, &home, &interrupts, is_interactive).and_then(|()| {
        match cli.reads_input() {
            true if is_interactive => term::repl::run(&mut session, &home),
            true => term::piped::run(&mut session, &interrupts),
            false => Ok(()),
        }
    });
    let has_failed = matches!(session.reported(result, ""), Err(Stop::Failed(_)));
    drop(session);
    match terminal.finish() {
        Err(error) => terminal.error(&error),
        Ok(()) if !has_failed => return ExitCode::SUCCESS,
        Ok(()) => {}
    }
    ExitCode::FAILURE
}

/// All that happens before commands are read from stdin, if they are.
fn start(
    cli: &Cli,
    session: &mut Session,
    home: &Home,
    interrupts: &Interrupts,
    is_interactive: bool,
) -> Flow {
    cli.flags.graph.iter().try_for_each(|file| session.load_first_graph(file))?;
    let Some(mode) = &cli.mode else {
        return if is_interactive { Ok(session.greet()?) } else { run_arguments(&cli.commands, session) };
    };
    let is_script =
        matches!(mode, Mode::Run { file } if !library::is_lesson(file, &session.shell.context.files));
    if cli.flags.graph.is_some() && !is_script {
        session
            .console
            .warn("A lesson chooses its own graphs, so `--graph` does not change its blocks or tasks.");
    }
    match mode {
        Mode::Run { file } if file == "-" => term::piped::run(session, interrupts),
        Mode::Run { file } if !is_script => session.play(file),
        Mode::Run { file } => session.run_script(&session.shell.context.files.read_text(file)?, file, 1),
        Mode::Learn { lesson: None } => session.list_lessons(),
        Mode::Learn { lesson: Some(lesson) } => session.start_lesson(lesson),
        Mode::Present { lesson } => session.present(lesson),
        Mode::Check { strict, update, lessons } => {
            session.check(lessons, Strictness { strict: *strict, update: *update })
        }
        Mode::Handout { lesson, output, answers } => session.hand_out(lesson, output, *answers),
        Mode::Handin { name, output } => {
            // Without `--student`, work saved under the name being handed in is the likeliest to be meant.
            let homes = [Home::find(Some(cli.flags.student.as_ref().unwrap_or(name))), home.clone()];
            session.hand_in(name, output, &homes)
        }
        Mode::Grade { lessons, files } => session.grade(lessons, files),
        Mode::Completions { shell } => print(session, |text| {
            clap_complete::generate(*shell, &mut Cli::command(), "hanoi", text);
            Ok(())
        }),
        Mode::Man => print(session, |text| clap_mangen::Man::new(Cli::command()).render(text)),
    }
}

fn run_arguments(arguments: &[String], session: &mut Session) -> Flow {
    let mut outcome = Ok(());
    for line in tidy(&arguments.join("\n")).lines() {
        match session.enter(line, None) {
            Err(Stop::Quit) => return outcome,
            result => session.carry_on(result, &mut outcome)?,
        }
    }
    session.end_input().and(outcome)
}

fn print(session: &mut Session, generate: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Flow {
    let mut text = Vec::new();
    generate(&mut text).map_err(|error| Kind::Io.error(error.to_string()))?;
    Ok(session.console.raw(&String::from_utf8_lossy(&text))?)
}
