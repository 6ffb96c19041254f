//! `hanoi grade`: replays hand-ins against the instructor's own copy of each lesson.
//!
//! Nothing in a hand-in is run as a command or opened as a file: it holds moves and answers, and Python that
//! is run only with `--allow-python`.

use super::arguments::{GradesBy, GradesFormat, Grading};
use super::book::{Gradebook, GradedFile, TaskResults};
use super::class::{self, ClassMember};
use super::companions::Companions;
use super::inbox::Inbox;
use super::marker::{MarkedPaper, Marker};
use super::marks::table::MarksTable;
use super::name_matching::{near, same};
use super::{marks, notes, publishing, totals};
use crate::base::{Files, Headway, Kind, Result};
use crate::course::player::Player;
use crate::formats::hand_in::HandIn;
use crate::formats::time::{Time, Zone};
use crate::lesson::library;
use crate::render::Complaint;
use crate::render::output::Concern;
use crate::session::failure::complain;
use crate::session::{Flow, Stop, Turn};

pub fn grade(turn: &mut Turn, grading: &Grading) -> Flow {
    let form = GradesFormat::of(grading)?;
    let book = compile(turn, grading, form);
    (turn.session.shell.context.meter)(&Headway::OVER);
    let book = book?;
    publishing::publish(turn, &book, grading, form)?;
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
    let given_marks = read_marks(grading, form, &context.files)?;
    let mut companions = Companions::named_in(grading, turn)?;

    let mut inbox = Inbox::collect(&grading.paths, grading.page.is_some(), context)?;
    companions.look_in(&mut inbox, grading, turn)?;
    let Inbox { hand_ins, passed_over, mut errors, .. } = inbox;
    if hand_ins.is_empty() && errors.is_empty() {
        errors.push(
            Kind::BadFile.error("No hand-ins were found.").hint("Students write them with `hanoi handin`."),
        );
    }
    let Companions { mut players, roster, sources, notes: companion_notes } = companions;
    let (named, mut unnamed) = (players.len(), unnamed_lessons(&hand_ins, &players));
    if named == 0 || form == GradesFormat::Plain {
        for id in unnamed.drain(..) {
            players.push(Player::named(id, turn)?);
        }
    }
    let counting = if named == 0 { players.len() } else { named };

    let runs_code = turn.session.settings.runs_handed_in_code;
    let class = Vec::from_iter(hand_ins.iter().map(|(_, hand_in)| &hand_in.lessons));
    let mut marker = Marker::new(players, &class, runs_code, context)?;
    let papers = marker.mark_all(hand_ins, &mut errors)?;
    let mut members = class::members(&roster.students, &papers);
    let has_roster = !roster.students.is_empty();
    let unknown_names = same::join(&mut members, &grading.same, has_roster)?;
    same::join_known(&mut members, grading.page.as_ref().map_or(&[], |page| &page.same), has_roster)?;
    let mut book = Gradebook {
        titles: marker.lessons().take(counting).map(|lesson| lesson.title.clone()).collect(),
        tasks: marker.tasks(counting).map(|(lesson, task)| TaskResults::new(lesson, task)).collect(),
        marked: marker.all_tasks().map(|(lesson, task)| (lesson.id.clone(), task.id.clone())).collect(),
        near_names: near::pairs(&members, has_roster),
        sources,
        errors,
        due,
        passed_over,
        ..Gradebook::default()
    };
    book.students = totals::students(&mut marker, book.tasks.len(), &members)?;
    let mark_notes = given_marks.map(|table| marks::apply(&mut book, table)).transpose()?;
    totals::add_up(&mut book);
    book.files = papers.iter().map(|paper| file_of(paper, &members, &book)).collect();
    for (index, task) in book
        .tasks
        .iter_mut()
        .enumerate()
        .filter(|(_, task)| form == GradesFormat::Report && task.stumbled() > 0)
    {
        task.sample = marker.sample(index, &task.task)?;
    }

    let strays = if named == 0 { notes::set_aside_strays(&mut book) } else { notes::left_out(&unnamed) };
    let repeats = if form == GradesFormat::Plain { "Each has its own rows." } else { "They are merged." };
    book.warnings = [
        companion_notes,
        notes::copies(&members, &book),
        notes::names(&book),
        unknown_names,
        roster.notes.clone(),
        notes::namesakes(&members),
        notes::repeats(&book, zone, repeats),
        notes::times(&book),
        mark_notes.unwrap_or_default(),
        notes::doubts(&papers),
        notes::recorded_code(&papers, runs_code).into_iter().collect(),
        strays.into_iter().chain(notes::passed_over(&book)).collect(),
    ]
    .concat();
    context.threads.discard(papers);
    Ok(book)
}

/// A table of answers that is about to be written again has its marks kept, even without `--marks`.
fn read_marks(grading: &Grading, form: GradesFormat, files: &Files) -> Result<Option<MarksTable>> {
    let is_rewritten =
        |file: &&String| form == GradesFormat::Table(GradesBy::Answer) && files.find(file).is_file();
    Ok(match (&grading.marks, &grading.page, grading.output.as_ref().filter(is_rewritten)) {
        (Some(file), ..) => Some(MarksTable::in_file(file, files)?),
        (None, Some(page), _) => Some(MarksTable::new(page.marks.clone())),
        (None, None, output) => output.and_then(|file| MarksTable::in_file(file, files).ok()),
    })
}

/// The built-in lessons that anyone worked on, other than those of `players`.
fn unnamed_lessons(hand_ins: &[(String, HandIn)], players: &[Player]) -> Vec<&'static str> {
    let was_worked_on = |id: &str| hand_ins.iter().any(|(_, hand_in)| hand_in.is_on(id));
    library::ids()
        .filter(|id| was_worked_on(id) && players.iter().all(|player| player.lesson.id != *id))
        .collect()
}

/// `members` are in step with the book's students.
fn file_of(paper: &MarkedPaper, members: &[ClassMember], book: &Gradebook) -> GradedFile {
    let mut file = GradedFile {
        student: paper.hand_in.student.clone(),
        receipt: paper.receipt(book.tasks.len()),
        marks: paper.marks.clone(),
    };
    let Some((member, student)) = members.iter().zip(&book.students).find(|(member, _)| member.sent(paper))
    else {
        return file;
    };
    if member.needs_naming() {
        file.student.clone_from(&member.name);
    }
    for (own, settled) in file.marks.iter_mut().zip(&student.marks).filter(|(_, mark)| mark.given.is_some()) {
        (own.status, own.given, own.is_on_record) = (settled.status, settled.given, false);
    }
    file
}
