//! `hanoi grade`: replays hand-ins against the instructor's own copy of each lesson.
//!
//! Nothing in a hand-in is run as a command or opened as a file: it holds only moves and answers.

use std::collections::{BTreeSet, HashMap};

use super::player::Player;
use super::task::OpenTask;
use crate::app::session::{Flow, Session, Stop, Voice};
use crate::base::markup::Line;
use crate::base::text::{counted, excerpt, listed, printable};
use crate::base::{Cancel, Error, Kind, Result, limits};
use crate::files::Stored;
use crate::files::save::Budget;
use crate::files::spreadsheet::text_cell;
use crate::files::stored::damaged;
use crate::files::work::{HandIn, Status, TaskWork};
use crate::lesson::library;
use crate::shell::Summary;

const MOST_MISSED: usize = 5;

struct Row {
    student: String,
    lesson: String,
    task: String,
    status: Status,
    attempts: u64,
    hints: u32,
}

impl Session<'_> {
    pub fn grade(&mut self, lesson_names: &[String], files: &[String]) -> Flow {
        let mut players =
            lesson_names.iter().map(|name| self.open_lesson(name)).collect::<Result<Vec<_>>>()?;
        let mut errors = Vec::new();
        let mut hand_ins = Vec::new();
        for file in files {
            let bytes = self.shell.context.files.read(file, limits::TEXT_BYTES);
            match bytes.and_then(|bytes| HandIn::from_bytes(&bytes).map_err(|error| error.within(file))) {
                Ok(hand_in) => hand_ins.push((file, hand_in)),
                Err(error) => errors.push(error),
            }
        }
        let worked_on: BTreeSet<&str> =
            hand_ins.iter().flat_map(|(_, hand_in)| hand_in.lessons.0.keys().map(String::as_str)).collect();
        for id in library::ids().filter(|id| worked_on.contains(id)) {
            if players.iter().all(|player| player.lesson.id != id) {
                players.push(self.open_lesson(id)?);
            }
        }
        let mut marker = Marker::new(players, self)?;
        let (mut rows, mut warnings) = (Vec::new(), Vec::new());
        for (index, (file, hand_in)) in hand_ins.iter().enumerate() {
            if let Some((other, _)) =
                hand_ins[..index].iter().find(|(_, other)| other.is_by(&hand_in.student))
            {
                warnings.push(format!("{file} and {other} have the same student's name. Both are graded."));
            }
            match marker.mark(hand_in) {
                Ok(marked) => rows.extend(marked),
                Err(error) if error.kind == Kind::Interrupted => return Err(error.into()),
                Err(error) => errors.push(error.within(file)),
            }
            warnings.extend(marker.doubts.drain(..).map(|doubt| format!("{file}: {doubt}")));
        }
        self.publish(&rows, &errors, warnings)?;
        errors.into_iter().next().map_or(Ok(()), |first| Err(Stop::Failed(first)))
    }

    fn publish(&mut self, rows: &[Row], errors: &[Error], warnings: Vec<String>) -> Result<()> {
        if self.settings.voice == Voice::Json {
            let outcome = errors.first().map_or_else(Summary::ok, Summary::of_error);
            self.print_json(
                outcome
                    .list("rows", rows.iter().map(Row::summary))
                    .list("errors", errors.iter().map(Error::to_string))
                    .list("warnings", warnings.clone()),
            )?;
        } else {
            self.console.raw(&as_csv(rows).map_err(|error| Kind::Io.error(error.to_string()))?)?;
        }
        warnings.iter().for_each(|warning| self.console.warn(warning));
        errors.iter().for_each(|error| self.console.error(error));
        self.console.complain(&|_| most_missed(rows));
        Ok(())
    }
}

struct Marker {
    players: Vec<Player>,
    /// Each task opened with seed 0, by lesson and task. One whose setup is not random is the same for any seed.
    opened: HashMap<(String, String), OpenTask>,
    cancel: Cancel,
    doubts: Vec<String>,
}

impl Marker {
    /// Opens every task now, so that a fault in a lesson is never blamed on a student.
    fn new(players: Vec<Player>, session: &Session) -> Result<Marker> {
        let mut opened = HashMap::new();
        for player in &players {
            for (_, task) in player.lesson.tasks() {
                if opened.insert((player.lesson.id.clone(), task.id.clone()), player.open(task, 0)?).is_some()
                {
                    return Err(Kind::BadFile
                        .error(format!("Two of the lessons have the id \"{}\".", player.lesson.id)));
                }
            }
        }
        Ok(Marker { players, opened, cancel: session.shell.context.cancel.clone(), doubts: Vec::new() })
    }

    fn mark(&mut self, hand_in: &HandIn) -> Result<Vec<Row>> {
        if limits::NAME_BYTES.check(hand_in.student.trim().len())? == 0 {
            return Err(damaged("it names no student"));
        }
        let (mut budget, mut rows, untouched) = (Budget::new(&self.cancel), Vec::new(), TaskWork::default());
        for player in &self.players {
            let lesson = &player.lesson.id;
            for (_, task) in player.lesson.tasks() {
                let work = hand_in.lessons.task(lesson, &task.id).unwrap_or(&untouched);
                let is_done = player.replays(
                    self.opened[&(lesson.clone(), task.id.clone())].clone(),
                    work,
                    &mut budget,
                )?;
                if work.claims_done() && !is_done {
                    self.doubts.push(format!(
                        "{lesson}/{} is marked as done, but does not meet the goal. The task or the hand-in has changed.",
                        task.id
                    ));
                }
                let (student, lesson, task) = (hand_in.student.clone(), lesson.clone(), task.id.clone());
                rows.push(Row {
                    student,
                    lesson,
                    task,
                    status: work.status(is_done),
                    attempts: work.attempt_count(),
                    hints: work.hints,
                });
            }
        }
        let is_graded = |lesson: &str, task: &str| self.opened.contains_key(&(lesson.into(), task.into()));
        let ungraded = hand_in.lessons.0.iter().filter_map(|(lesson, tasks)| {
            let task = tasks.keys().find(|task| !is_graded(lesson, task))?;
            Some(format!("{}/{}", excerpt(lesson), excerpt(task)))
        });
        let ids = listed(ungraded.take(10), "and");
        if !ids.is_empty() {
            self.doubts
                .push(format!("Work such as {ids} was not graded, as no lesson has that id and task. Give it with `--lesson FILE`."));
        }
        Ok(rows)
    }
}

impl Row {
    fn summary(&self) -> Summary {
        Summary::of("student", self.student.as_str())
            .with("lesson", self.lesson.as_str())
            .with("task", self.task.as_str())
            .with("status", self.status.name())
            .with("attempts", num_bigint::BigUint::from(self.attempts))
            .with("hints", self.hints as usize)
    }
}

fn as_csv(rows: &[Row]) -> Result<String, Box<dyn std::error::Error>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["student", "lesson", "task", "status", "attempts", "hints"])?;
    for row in rows {
        let texts =
            [&row.student, &row.lesson, &row.task].map(|text| text_cell(&printable(text)).into_owned());
        writer.write_record(texts.into_iter().chain([
            row.status.name().into(),
            row.attempts.to_string(),
            row.hints.to_string(),
        ]))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn most_missed(rows: &[Row]) -> Vec<Line> {
    let mut by_task: Vec<&Row> = rows.iter().collect();
    by_task.sort_by_key(|row| (&row.lesson, &row.task));
    let tally = |rows: &[&Row]| {
        let missed = rows.iter().filter(|row| row.status != Status::Done).count();
        (missed > 0).then(|| {
            (
                missed,
                format!(
                    "  {}/{}: not done by {missed} of {}",
                    rows[0].lesson,
                    rows[0].task,
                    counted(rows.len(), "student")
                ),
            )
        })
    };
    let mut tallies: Vec<_> =
        by_task.chunk_by(|a, b| (&a.lesson, &a.task) == (&b.lesson, &b.task)).filter_map(tally).collect();
    tallies.sort_by_key(|(missed, _)| std::cmp::Reverse(*missed));
    let heading = match (rows, &tallies[..]) {
        ([], _) => "There was no work to grade.",
        (_, []) => "Every student did every task.",
        _ => "Most missed tasks:",
    };
    std::iter::once(heading.to_string())
        .chain(tallies.into_iter().take(MOST_MISSED).map(|(_, line)| line))
        .map(Line::plain)
        .collect()
}
