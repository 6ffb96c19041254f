//! `hanoi grade`: replays hand-ins against the instructor's own copy of each lesson.
//!
//! Nothing in a hand-in is run as a command or opened as a file: it holds moves and answers, and Python that
//! is run only with `--allow-python`.

use serde::{Deserialize, Serialize};

use super::book::{Gradebook, GradedFile};
use super::inbox::Inbox;
use super::marker::{MarkedPaper, Marker};
use super::roster::{self, Roster};
use super::{class, csv, notes, report, totals};
use crate::base::text::counted;
use crate::base::{Error, Headway, Kind, Result, limits};
use crate::course::player::Player;
use crate::formats::hand_in::HandIn;
use crate::formats::time::{Time, Zone};
use crate::lesson::library;
use crate::render::output::Concern;
use crate::render::{Complaint, Report, Summary};
use crate::session::failure::complain;
use crate::session::{Flow, Stop, Turn, Voice};
use crate::topics::Context;

/// The arguments of `hanoi grade`. Each is the flag with the same name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default)]
#[non_exhaustive]
pub struct Grading {
    pub lessons: Vec<String>,
    /// Hand-ins, folders and zips.
    #[serde(alias = "files")]
    pub paths: Vec<String>,
    pub by: Option<GradesBy>,
    pub roster: Option<String>,
    pub due: Option<String>,
    pub output: Option<String>,
    /// No flag, but for the page: a report that is written is also sent as data, without the document around it.
    pub(crate) sends_report: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GradesBy {
    Student,
    Task,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum GradesFormat {
    /// A row for each hand-in and task. It also has the built-in lessons that were worked on and not named.
    Plain,
    Table(GradesBy),
    Report,
}

impl GradesFormat {
    fn of(grading: &Grading) -> Result<GradesFormat> {
        let name = grading.output.as_deref().map(str::to_ascii_lowercase);
        match name.as_deref().map(|name| name.rsplit_once('.').map_or("", |(_, ending)| ending)) {
            None | Some("csv") => Ok(grading.by.map_or(GradesFormat::Plain, GradesFormat::Table)),
            Some("html" | "htm") => Ok(GradesFormat::Report),
            Some(_) => {
                Err(Kind::Syntax
                    .error("The file's name must end with .csv for a table, or .html for a report."))
            }
        }
    }
}

pub fn grade(turn: &mut Turn, grading: &Grading) -> Flow {
    let form = GradesFormat::of(grading)?;
    let book = compile(turn, grading, form)?;
    publish(turn, &book, form, grading.output.as_deref())?;
    if grading.sends_report && form == GradesFormat::Report && !book.files.is_empty() {
        let zone = Zone(turn.session.shell.context.clock.as_deref());
        turn.output.write(&report::body(&book, zone).into_string())?;
    }
    for warning in &book.warnings {
        turn.warn(warning);
    }
    for error in &book.errors {
        complain(turn, error);
    }
    turn.output.complain(Complaint(Concern::Remarks(book.most_missed())));
    book.errors.into_iter().next().map_or(Ok(()), |first| Err(Stop::Failed(first)))
}

fn compile(turn: &Turn, grading: &Grading, form: GradesFormat) -> Result<Gradebook> {
    let context = &turn.session.shell.context;
    let zone = Zone(context.clock.as_deref());
    let due = grading.due.as_deref().map(|typed| Time::deadline(typed, zone)).transpose()?;
    let roster =
        grading.roster.as_deref().map(|file| read_roster(file, context)).transpose()?.unwrap_or_default();
    let mut players =
        grading.lessons.iter().map(|name| Player::named(name, turn)).collect::<Result<Vec<_>>>()?;

    let Inbox { hand_ins, passed_over, mut errors } =
        Inbox::collect(&grading.paths, &context.files, &context.cancel)?;
    if hand_ins.is_empty() && errors.is_empty() {
        errors.push(
            Kind::BadFile.error("No hand-ins were found.").hint("Students write them with `hanoi handin`."),
        );
    }
    let (named, mut unnamed) = (players.len(), unnamed_lessons(&hand_ins, &players));
    if named == 0 || form == GradesFormat::Plain {
        for id in unnamed.drain(..) {
            players.push(Player::named(id, turn)?);
        }
    }
    let counting = if named == 0 { players.len() } else { named };

    let runs_code = turn.session.settings.runs_handed_in_code;
    let class = Vec::from_iter(hand_ins.iter().map(|(_, hand_in)| &hand_in.lessons));
    let mut marker = Marker::new(players, &class, runs_code, &context.cancel)?;
    let papers = mark_all(&mut marker, hand_ins, &mut errors, context);
    (context.meter)(&Headway::OVER);
    let papers = papers?;
    let members = class::members(&roster.students, &papers);
    let (students, mut tasks) = totals::add_up(&mut marker, counting, &members)?;
    for (index, task) in
        tasks.iter_mut().enumerate().filter(|(_, task)| form == GradesFormat::Report && task.stumbled() > 0)
    {
        task.sample = marker.sample(index, &task.task)?;
    }

    let mut book = Gradebook {
        titles: marker.lessons().take(counting).map(|lesson| lesson.title.clone()).collect(),
        marked: marker.all_tasks().map(|(lesson, task)| (lesson.id.clone(), task.id.clone())).collect(),
        files: papers.iter().map(|paper| file_of(paper, &members, tasks.len())).collect(),
        warnings: Vec::new(),
        errors,
        students,
        tasks,
        due,
        passed_over,
    };
    let strays = if named == 0 { notes::set_aside_strays(&mut book) } else { notes::left_out(&unnamed) };
    let repeats = if form == GradesFormat::Plain { "Each has its own rows." } else { "They are merged." };
    book.warnings = [
        notes::copies(&members, &book),
        notes::roster(&book),
        roster.notes.clone(),
        notes::namesakes(&members),
        notes::repeats(&book, zone, repeats),
        notes::times(&book),
        notes::doubts(&papers),
        notes::recorded_code(&papers, runs_code).into_iter().collect(),
        strays.into_iter().chain(notes::passed_over(&book)).collect(),
    ]
    .concat();
    Ok(book)
}

fn publish(turn: &mut Turn, book: &Gradebook, form: GradesFormat, output: Option<&str>) -> Result<()> {
    let context = &turn.session.shell.context;
    // A mistyped path must not replace last week's grades with nothing.
    let written = output.filter(|_| !book.files.is_empty());
    if let Some(file) = written {
        write(file, book, form, context)?;
    }
    if turn.session.settings.voice == Voice::Json {
        let outcome = book.errors.first().map_or_else(Summary::ok, Summary::of_error);
        return turn.write_json(outcome.and(book.summary()).with("file", written));
    }
    let (students, tasks) = (counted(book.students.len(), "student"), counted(book.columns().len(), "task"));
    match (output, written) {
        (None, _) => turn.output.write(&text(book, form, context)),
        (_, Some(file)) => turn.show(|writer| writer.say(format!("Wrote {file}: {students} and {tasks}."))),
        (Some(_), None) => Ok(()),
    }
}

fn read_roster(file: &str, context: &Context) -> Result<Roster> {
    roster::read(&context.files.read(file, limits::TEXT_BYTES)?).map_err(|error| error.within(file))
}

/// The built-in lessons that anyone worked on, other than those of `players`.
fn unnamed_lessons(hand_ins: &[(String, HandIn)], players: &[Player]) -> Vec<&'static str> {
    let was_worked_on =
        |id: &str| hand_ins.iter().any(|(_, hand_in)| hand_in.lessons.lessons_begun().any(|own| own == id));
    library::ids()
        .filter(|id| was_worked_on(id) && players.iter().all(|player| player.lesson.id != *id))
        .collect()
}

/// A hand-in that cannot be marked adds to `errors`.
fn mark_all(
    marker: &mut Marker,
    hand_ins: Vec<(String, HandIn)>,
    errors: &mut Vec<Error>,
    context: &Context,
) -> Result<Vec<MarkedPaper>> {
    let (total, mut papers) = (hand_ins.len(), Vec::new());
    for (done, (file, hand_in)) in hand_ins.into_iter().enumerate() {
        (context.meter)(&Headway {
            done,
            total,
            findings: &|| format!("{} marked", counted(done, "hand-in")),
        });
        match marker.mark(&file, hand_in) {
            Ok(paper) => papers.push(paper),
            Err(error) if error.is_halt() || error.is_unrun_python() => return Err(error),
            Err(error) => errors.push(error.within(file)),
        }
    }
    Ok(papers)
}

fn file_of(paper: &MarkedPaper, members: &[class::ClassMember], tasks: usize) -> GradedFile {
    let student = class::name_on(paper, members).to_string();
    GradedFile { student, receipt: paper.receipt(tasks), marks: paper.marks.clone() }
}

fn text(book: &Gradebook, form: GradesFormat, context: &Context) -> String {
    let zone = Zone(context.clock.as_deref());
    match form {
        GradesFormat::Plain => csv::by_file(book),
        GradesFormat::Table(GradesBy::Student) => csv::by_student(book, zone),
        GradesFormat::Table(GradesBy::Task) => csv::by_task(book),
        GradesFormat::Report => report::page(book, zone),
    }
}

fn write(file: &str, book: &Gradebook, form: GradesFormat, context: &Context) -> Result<()> {
    let text = text(book, form, context);
    if form == GradesFormat::Report {
        return context
            .files
            .write(file, text.as_bytes(), "a report of grades", |old| report::REPORT.is_ours(old));
    }
    context.files.write(
        file,
        [csv::BYTE_ORDER_MARK, &text].concat().as_bytes(),
        "a table of grades",
        csv::is_ours,
    )
}
