//! The tables that `grade` prints, other than that of the marks.

use super::book::{GradeColumn, Gradebook};
use crate::base::text::printable;
use crate::formats::spreadsheet;
use crate::formats::time::Zone;

const OF_FILES: &str = "student,lesson,task,status,attempts,hints";
const OF_STUDENTS: &str = "student,done,total,first_try,handed_in,late,files";
const OF_TASKS: &str = "lesson,task,students,done,first_try,commonest_wrong,times";

/// Without it, Excel does not read a file as UTF-8.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Whether a file holds one of these tables.
pub fn is_ours(bytes: &[u8]) -> bool {
    let table = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes);
    [OF_FILES, OF_STUDENTS, OF_TASKS].iter().any(|headings| table.starts_with(headings.as_bytes()))
}

/// A row for each hand-in and task.
pub fn by_file(book: &Gradebook) -> String {
    let mut csv = format!("{OF_FILES}\n");
    for file in &book.files {
        for ((lesson, task), mark) in book.marked.iter().zip(&file.marks).filter(|(_, mark)| mark.is_set) {
            let (attempts, hints) = (mark.attempts.to_string(), mark.hints.to_string());
            csv += &row(&[&file.student, lesson, task, mark.status.name(), &attempts, &hints]);
        }
    }
    csv
}

pub fn by_student(book: &Gradebook, zone: Zone) -> String {
    let columns = book.columns();
    let mut ids: Vec<String> = columns.iter().map(GradeColumn::id).collect();
    let has_points = book.has_points();
    if has_points {
        ids.extend(["points", "max_points"].map(String::from));
    }
    let mut csv = row(&OF_STUDENTS.split(',').chain(ids.iter().map(String::as_str)).collect::<Vec<_>>());
    for student in &book.students {
        let [done, total, first_try] =
            [student.score().done, student.total(), student.first_try()].map(|count| count.to_string());
        let handed_in = student.handed_in.map(|time| time.local(zone)).unwrap_or_default();
        let late = book.is_late(student).map_or("", digit);
        let files =
            student.receipts.iter().map(|receipt| receipt.file.as_str()).collect::<Vec<_>>().join(" | ");
        let mut cells = vec![&*student.name, &done, &total, &first_try, &handed_in, late, &files];
        cells.extend(
            columns
                .iter()
                .map(|column| student.mark_in(&column.tasks).map_or("", |(_, mark)| digit(mark.is_done()))),
        );
        let points = <[_; 2]>::from(book.points(student)).map(|points| points.to_string());
        cells.extend(points.iter().filter(|_| has_points).map(String::as_str));
        csv += &row(&cells);
    }
    csv
}

pub fn by_task(book: &Gradebook) -> String {
    let mut csv = format!("{OF_TASKS}\n");
    for task in &book.tasks {
        let (wrong, times) = task.commonest_wrong().unwrap_or_default();
        let [students, done, first_try, times] =
            [task.students, task.done, task.first_try, times].map(|count| count.to_string());
        csv += &row(&[&task.lesson, &task.task.id, &students, &done, &first_try, wrong, &times]);
    }
    csv
}

fn digit(is_so: bool) -> &'static str {
    if is_so { "1" } else { "0" }
}

fn row(cells: &[&str]) -> String {
    let cells: Vec<_> = cells.iter().map(|cell| printable(cell)).collect();
    spreadsheet::row(cells.iter().map(|cell| &**cell))
}
