//! All of the gradebook, for a program.

use num_bigint::BigUint;

use super::book::{Gradebook, GradedFile, RankedTexts, Receipt, Student, StudentText, TaskMark, TaskResults};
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
        .with("file", file.receipt.file.as_str())
}

fn of_student(book: &Gradebook, student: &Student) -> Summary {
    let of_receipt = |Receipt { file, time, score }: &Receipt| {
        Summary::of("file", file.as_str()).with("time", time.map(String::from)).with("done", score.done)
    };
    let mut statuses = Summary::default();
    for (task, mark) in book.tasks.iter().zip(&student.marks).filter(|(_, mark)| mark.is_set) {
        statuses = statuses.with(task.id(), mark.status.name());
    }
    Summary::of("student", student.name.as_str())
        .with("done", student.score().done)
        .with("written", student.score().written)
        .with("total", student.total())
        .with("first_try", student.first_try)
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
        .with("commonest_wrong", commonest.map(|(text, _)| text.as_str()))
        .with("times", commonest.map_or(0, |(_, times)| *times))
        .list("wrong", of_tally("answer", &task.wrong))
        .list("mistakes", of_tally("mistake", &task.mistakes))
        .list("written", task.written.iter().map(of_written))
        .list("written_to_other_wordings", to_others)
}

fn of_tally(key: &'static str, tally: &RankedTexts) -> impl Iterator<Item = Summary> {
    tally.iter().map(move |(text, times)| Summary::of(key, text.as_str()).with("times", *times))
}
