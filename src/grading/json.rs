//! All of the gradebook, for a program.

use num_bigint::BigUint;

use super::book::{
    CodeGroup, Gradebook, GradedFile, RankedTexts, Receipt, Student, StudentText, TaskMark, TaskResults,
};
use super::marks::{self, table::MarkRow};
use crate::formats::points::Points;
use crate::formats::work::HelpTaken;
use crate::render::{Report, Summary};

impl Report for Gradebook {
    fn summary(&self) -> Summary {
        let rows = self.files.iter().flat_map(|file| {
            self.marked
                .iter()
                .zip(&file.marks)
                .filter(|(_, mark)| mark.is_set)
                .map(move |((lesson, task), mark)| row(file, lesson, task, *mark))
        });
        Summary::default()
            .list("rows", rows)
            .list("errors", self.errors.iter().map(ToString::to_string))
            .list("warnings", self.warnings.iter().map(String::as_str))
            .list("students", self.students.iter().map(|student| of_student(self, student)))
            .list("tasks", self.tasks.iter().map(of_task))
            .list("answers", marks::by_answer(self).rows.iter().map(of_answer))
            .list(
                "near_names",
                self.near_names
                    .iter()
                    .map(|(name, meant)| Summary::of("name", &**name).with("may_be", &**meant)),
            )
            .list("passed_over", self.passed_over.iter().map(String::as_str))
            .with("due", self.due.map(String::from))
    }
}

fn row(file: &GradedFile, lesson: &str, task: &str, mark: TaskMark) -> Summary {
    Summary::of("student", file.student.as_str())
        .with("lesson", lesson)
        .with("task", task)
        .with("status", mark.status.name())
        .with("attempts", BigUint::from(mark.attempts))
        .with("hints", mark.hints as usize)
        .with("help", mark.help.map(HelpTaken::name))
        .with("own_record", mark.is_on_record)
        .with("file", file.receipt.file.as_str())
}

fn of_answer(row: &MarkRow) -> Summary {
    Summary::of("student", row.student.as_str())
        .with("lesson", row.lesson.as_str())
        .with("task", row.task.as_str())
        .with("answer", row.answer.as_str())
        .with("points", Points::parse(&row.points))
        .with("comment", row.comment.as_str())
}

fn of_fault(group: &CodeGroup) -> Option<Summary> {
    let example = group.example.as_ref()?;
    let summary = Summary::of("times", group.programs.len())
        .with("mistake", group.mistake.as_deref())
        .with("blame", example.blame.as_ref().map(|blame| blame.part.name()))
        .with("case", example.call.as_deref())
        .with("feedback", example.fault.as_str());
    Some(summary.with("example", example.code.as_str()))
}

fn of_student(book: &Gradebook, student: &Student) -> Summary {
    let of_receipt = |Receipt { file, time, score }: &Receipt| {
        Summary::of("file", file.as_str()).with("time", time.map(String::from)).with("done", score.done)
    };
    let mut statuses = Summary::default();
    for (task, mark) in book.tasks.iter().zip(&student.marks).filter(|(_, mark)| mark.is_set) {
        statuses = statuses.with(task.id(), mark.status.name());
    }
    let (points, max_points) = book.points(student);
    Summary::of("student", student.name.as_str())
        .with("done", student.score().done)
        .with("written", student.score().written)
        .with("total", student.total())
        .with("first_try", student.first_try())
        .with("points", points)
        .with("max_points", max_points)
        .with("own_record", student.rests_on_record())
        .with("handed_in", student.handed_in.map(String::from))
        .with("late", book.is_late(student))
        .list("files", student.receipts.iter().map(of_receipt))
        .with("off_roster", student.is_off_roster)
        .with("tasks", statuses)
        .list("revise", book.to_revise(student))
}

fn of_task(task: &TaskResults) -> Summary {
    let of_written = |StudentText { student, text }: &StudentText| {
        Summary::of("student", student.as_str()).with("text", text.as_str())
    };
    let to_others = task.written_to_others.iter().flat_map(|(wording, answers)| {
        answers.iter().map(move |answer| of_written(answer).with("wording", wording.as_str()))
    });
    let commonest = task.commonest_wrong();
    Summary::of("lesson", task.lesson.as_str())
        .with("task", task.task.id.as_str())
        .with("students", task.students)
        .with("tried", task.tried)
        .with("done", task.done)
        .with("first_try", task.first_try)
        .with("commonest_wrong", commonest.map(|(text, _)| text))
        .with("times", commonest.map_or(0, |(_, times)| times))
        .list("wrong", of_tally("answer", &task.wrong))
        .list("mistakes", of_tally("mistake", &task.mistakes))
        .list("code", task.code.iter().filter_map(of_fault))
        .list("written", task.written.iter().map(of_written))
        .list("written_to_other_wordings", to_others)
}

fn of_tally(key: &'static str, tally: &RankedTexts) -> impl Iterator<Item = Summary> {
    tally.iter().map(move |(text, times)| Summary::of(key, text.as_str()).with("times", *times))
}
