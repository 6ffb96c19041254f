//! `hanoi grade`: replays hand-ins against the instructor's own copy of each lesson.
//!
//! Nothing in a hand-in is run as a command or opened as a file: it holds only moves and answers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::marker::{Marker, Row};
use super::player::Player;
use crate::app::command::Turn;
use crate::app::failure::complain;
use crate::app::settings::{Flow, Stop, Voice};
use crate::base::markup::Line;
use crate::base::text::{counted, printable};
use crate::base::{Error, Result, limits};
use crate::formats::Stored;
use crate::formats::spreadsheet;
use crate::formats::work::{HandIn, Status};
use crate::lesson::library;
use crate::shell::Summary;
use crate::view::Complaint;
use crate::view::output::Concern;

const MOST_MISSED: usize = 5;

pub fn grade(turn: &mut Turn, lesson_names: &[String], files: &[String]) -> Flow {
    let mut players =
        lesson_names.iter().map(|name| Player::named(name, turn)).collect::<Result<Vec<_>>>()?;
    let (mut hand_ins, mut errors) = (Vec::new(), Vec::new());
    for file in files {
        let bytes = turn.session.shell.context.files.read(file, limits::TEXT_BYTES);
        match bytes.and_then(|bytes| HandIn::from_bytes(&bytes).map_err(|error| error.within(file))) {
            Ok(hand_in) => hand_ins.push((file, hand_in)),
            Err(error) => errors.push(error),
        }
    }
    for id in library::ids() {
        let was_worked_on = hand_ins.iter().any(|(_, hand_in)| hand_in.lessons.0.contains_key(id));
        if was_worked_on && players.iter().all(|player| player.lesson.id != id) {
            players.push(Player::named(id, turn)?);
        }
    }

    let mut marker = Marker::new(players, &turn.session.shell.context.cancel)?;
    let (mut rows, mut warnings) = (Vec::new(), Vec::new());
    for (index, (file, hand_in)) in hand_ins.iter().enumerate() {
        if let Some((other, _)) = hand_ins[..index].iter().find(|(_, other)| other.is_by(&hand_in.student)) {
            warnings.push(format!("{file} and {other} have the same student's name. Both are graded."));
        }
        match marker.mark(hand_in) {
            Ok(marked) => rows.extend(marked),
            Err(error) if error.is_halt() => return Err(error.into()),
            Err(error) => errors.push(error.within(file)),
        }
        warnings.extend(marker.doubts.drain(..).map(|doubt| format!("{file}: {doubt}")));
    }
    publish(turn, &rows, &errors, &warnings)?;
    errors.into_iter().next().map_or(Ok(()), |first| Err(Stop::Failed(first)))
}

fn publish(turn: &mut Turn, rows: &[Row], errors: &[Error], warnings: &[String]) -> Result<()> {
    if turn.session.settings.voice == Voice::Json {
        let outcome = errors.first().map_or_else(Summary::ok, Summary::of_error);
        turn.write_json(
            outcome
                .list("rows", rows.iter().map(Row::summary))
                .list("errors", errors.iter().map(Error::to_string))
                .list("warnings", warnings.iter().map(String::as_str)),
        )?;
    } else {
        turn.output.write(&as_csv(rows))?;
    }
    for warning in warnings {
        turn.warn(warning);
    }
    for error in errors {
        complain(turn, error);
    }
    turn.output.complain(Complaint(Concern::Remarks(most_missed(rows))));
    Ok(())
}

fn as_csv(rows: &[Row]) -> String {
    let mut csv = spreadsheet::row(["student", "lesson", "task", "status", "attempts", "hints"]);
    for row in rows {
        let [student, lesson, task] = [&row.student, &row.lesson, &row.task].map(|text| printable(text));
        let (attempts, hints) = (row.attempts.to_string(), row.hints.to_string());
        csv += &spreadsheet::row([&*student, &lesson, &task, row.status.name(), &attempts, &hints]);
    }
    csv
}

#[derive(Default)]
struct Tally {
    missed: usize,
    students: usize,
}

fn most_missed(rows: &[Row]) -> Vec<Line> {
    let mut by_task: BTreeMap<(&str, &str), Tally> = BTreeMap::new();
    for row in rows {
        let tally = by_task.entry((&row.lesson, &row.task)).or_default();
        tally.missed += usize::from(row.status != Status::Done);
        tally.students += 1;
    }
    let mut missed: Vec<_> = by_task.into_iter().filter(|(_, tally)| tally.missed > 0).collect();
    missed.sort_by_key(|(_, tally)| Reverse(tally.missed));

    let mut lines = vec![Line::plain(match (rows, &missed[..]) {
        ([], _) => "There was no work to grade.",
        (_, []) => "Every student did every task.",
        _ => "Most missed tasks:",
    })];
    for ((lesson, task), Tally { missed, students }) in missed.into_iter().take(MOST_MISSED) {
        lines.push(Line::plain(format!(
            "  {lesson}/{task}: not done by {missed} of {}",
            counted(students, "student")
        )));
    }
    lines
}
