//! Finds which cells of a row hold a student's name and ids, by the headings or, with none, by what the cells hold.

use super::vocabulary::{ColumnHeading, is_label, is_staff, mentions_names};
use crate::base::order::sorted_by;
use crate::base::text::excerpt;
use crate::base::{Error, Kind, Result};
use crate::formats::spreadsheet::SheetRow;

/// How many rows a title may take, above the headings.
const TITLE_ROWS: usize = 30;

/// What each column holds. There are none in a list without headings.
#[derive(Default)]
pub struct Columns(Vec<Option<ColumnHeading>>);

pub fn refusal(cause: impl Into<String>) -> Error {
    Kind::BadFile.error(cause).hint(
        "A roster is a CSV file with a row for each student, and a column headed `Name`, or two headed \
         `First name` and `Last name`. From a spreadsheet, save it as CSV UTF-8.",
    )
}

/// The index of the first row of headings, if there is one.
pub fn headings(rows: &[SheetRow]) -> Option<usize> {
    let found: Vec<usize> = (0..rows.len().min(TITLE_ROWS)).filter(|&at| are_headings(rows, at)).collect();
    let width = |at: usize| rows[at].filled().count();
    // A title such as "Students" or "Name:,Ms Brown" reads as headings too.
    let is_title = |at: usize, next: usize| {
        (width(at) == 1 && next == at + 1)
            || (width(at) <= 2 && width(next) > width(at))
            || rows[at].text.contains(':') && width(at) <= 2
    };
    let first_of_several = found.windows(2).find(|pair| !is_title(pair[0], pair[1])).map(|pair| pair[0]);
    first_of_several.or(found.last().copied())
}

pub fn are_headings(rows: &[SheetRow], at: usize) -> bool {
    let row = &rows[at];
    // Down a column of roles, "Student" is no heading.
    let is_repeated = |column: usize| {
        let beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|other| rows.get(other));
        beside.into_iter().any(|other| other.cell(column) == row.cell(column))
    };
    let heads_names = |(column, cell): (usize, &String)| match ColumnHeading::of(cell) {
        None | Some(ColumnHeading::Identifier | ColumnHeading::Id | ColumnHeading::Role) => false,
        Some(ColumnHeading::Student) => !is_repeated(column),
        Some(_) => true,
    };
    !row.filled().any(is_email) && row.cells.iter().enumerate().any(heads_names)
}

impl Columns {
    pub fn under(headings: &SheetRow) -> Result<Columns> {
        let columns = Columns(headings.cells.iter().map(|cell| ColumnHeading::of(cell)).collect());
        let refuse = |cause: String| Err(refusal(format!("On line {}, {cause}", headings.line)));
        let used = columns.parts().map_or_else(|| columns.wholes(), Vec::from);
        let is_doubled = |name: &&str| headings.filled().filter(|other| other == name).count() > 1;
        if let Some(name) = used.iter().map(|&column| headings.cell(column)).find(is_doubled) {
            return refuse(format!(
                "two columns are headed \"{}\". Put all the students in one.",
                excerpt(name)
            ));
        }
        let has_only_a_part = columns.parts().is_none()
            && used
                .iter()
                .all(|&column| matches!(columns.0[column], Some(ColumnHeading::First | ColumnHeading::Last)));
        let mut unknown =
            headings.filled().filter(|cell| has_only_a_part && ColumnHeading::of(cell).is_none());
        // Some classes go by first names alone, but few by last.
        if columns.find(ColumnHeading::First).is_none() && unknown.next().is_some() {
            return refuse("there is a heading for last names, but none for first names.".into());
        }
        match unknown.find(|cell| mentions_names(cell)) {
            Some(cell) => {
                refuse(format!("it is not clear whether \"{}\" is part of a student's name.", excerpt(cell)))
            }
            None => Ok(columns),
        }
    }

    /// Refuses rows whose first may be headings that are not understood, or whose names could be read two ways.
    pub fn without_headings(rows: &[SheetRow]) -> Result<Columns> {
        let students: Vec<&SheetRow> =
            rows.iter().filter(|row| !is_label(&Columns::default().name_in(row))).collect();
        let wide: Vec<&SheetRow> = students.iter().copied().filter(|row| !row.is_lone_cell()).collect();
        let Some((first, others)) = wide.split_first() else { return Ok(Columns::default()) };
        let has_data = |row: &&SheetRow| row.filled().any(|cell| !is_name(cell));
        let is_heading = |cell: &str| {
            ColumnHeading::of(cell).is_some_and(|it| it != ColumnHeading::Student) || mentions_names(cell)
        };
        let differs = !others.is_empty() && others.iter().all(has_data);
        if !has_data(first) && (differs || first.filled().count() > 2 || first.filled().any(is_heading)) {
            return Err(refusal(format!(
                "It is not clear which part of line {} (\"{}\") is a student's name, or the heading of one.",
                first.line,
                excerpt(first.text)
            )));
        }
        let detail = |row: &&SheetRow| match parts_of_name(row)[..] {
            [name, detail] if name.contains(' ') => Some(excerpt(detail).into_owned()),
            _ => None,
        };
        match students.iter().filter_map(detail).collect::<Vec<_>>() {
            details if 2 * details.len() > students.len() => Err(refusal(format!(
                "It is not clear whether \"{}\" is part of the name before it.",
                details[0]
            ))),
            _ => Ok(Columns::default()),
        }
    }

    fn find(&self, heading: ColumnHeading) -> Option<usize> {
        self.0.iter().position(|&own| own == Some(heading))
    }

    /// Of the first name and the last. Beside either, `Name` means the other.
    fn parts(&self) -> Option<[usize; 2]> {
        let name = self.find(ColumnHeading::StudentsName).or(self.find(ColumnHeading::Name));
        match (self.find(ColumnHeading::First), self.find(ColumnHeading::Last)) {
            (None, None) => None,
            (first, last) => Some([first.or(name)?, last.or(name)?]),
        }
    }

    /// Those that may hold all of the name that there is, best first.
    fn wholes(&self) -> Vec<usize> {
        let holds_name =
            |&column: &usize| self.0[column].is_some_and(|heading| heading <= ColumnHeading::Last);
        sorted_by((0..self.0.len()).filter(holds_name), |&column| self.0[column])
    }

    /// Empty if the row has none.
    pub fn name_in(&self, row: &SheetRow) -> String {
        let name = match self.parts().map(|parts| joined(parts.map(|column| row.cell(column)))) {
            _ if self.0.is_empty() => parts_of_name(row).join(", "),
            Some(name) if !name.is_empty() => name,
            _ => self.whole_name_in(row).unwrap_or_default(),
        };
        bare(&name)
    }

    fn whole_name_in(&self, row: &SheetRow) -> Option<String> {
        let mut columns = self.wholes();
        columns.retain(|&column| {
            let cell = row.cell(column);
            let is_id = !cell.contains(' ') || cell.contains(char::is_numeric);
            cell.contains(char::is_alphabetic)
                && !(self.0[column] == Some(ColumnHeading::Identifier) && is_id)
        });
        let column = *columns.iter().find(|&&column| is_name(row.cell(column))).or(columns.first())?;
        let (name, next) = (row.cell(column), row.cell(column + 1));
        // The comma of "Lee, Ann" was not quoted, if the row has a cell too many or has "Ann" for an id.
        let with_next = format!("{name}, {next}");
        let (is_spaced, is_one_word) = (row.text.contains(&with_next), !name.contains(' '));
        let is_no_id =
            self.0.get(column + 1) == Some(&Some(ColumnHeading::Id)) && next.starts_with(char::is_uppercase);
        let has_extra_cell = row.cells.len() > self.0.len();
        let runs_on = is_name(next)
            && if has_extra_cell { is_spaced || is_one_word } else { is_spaced && is_one_word && is_no_id };
        Some(if runs_on { with_next } else { name.to_string() })
    }

    /// Student numbers, user names and email addresses.
    pub fn ids_in(&self, row: &SheetRow) -> Vec<String> {
        let is_id = |&(column, cell): &(usize, &String)| match self.0.get(column) {
            Some(Some(ColumnHeading::Id)) => !cell.is_empty(),
            Some(Some(ColumnHeading::Identifier)) => cell.contains(char::is_numeric),
            _ => is_email(cell),
        };
        // Moodle writes "Participant 101", and Brightspace "#101".
        let id = |cell: &str| cell.rsplit([' ', '#']).next().unwrap_or(cell).to_string();
        row.cells.iter().enumerate().filter(is_id).map(|(_, cell)| id(cell)).collect()
    }

    pub fn has_ids(&self) -> bool {
        self.find(ColumnHeading::Id).is_some()
    }

    pub fn is_staff(&self, row: &SheetRow) -> bool {
        self.find(ColumnHeading::Role).is_some_and(|column| is_staff(row.cell(column)))
    }
}

fn joined(parts: [&str; 2]) -> String {
    // A dash stands in for a part that someone does not have.
    let [first, last] = parts.map(|part| if part.contains(char::is_alphanumeric) { part } else { "" });
    // Some lists have a part of the name beside the whole of it.
    let holds = |whole: &str, part: &str| {
        whole != part && part.split_whitespace().all(|word| whole.split([' ', ',']).any(|own| own == word))
    };
    match (holds(last, first), holds(first, last)) {
        (true, _) => last.to_string(),
        (_, true) => first.to_string(),
        _ => format!("{first} {last}").trim().to_string(),
    }
}

/// With no headings, a name is a row's first cell of words, with its second if it has one.
fn parts_of_name<'a>(row: &'a SheetRow) -> Vec<&'a str> {
    row.filled()
        .filter(|cell| is_name(cell) && ColumnHeading::of(cell) != Some(ColumnHeading::Student))
        .take(2)
        .collect()
}

/// Without the number or bullet of a typed list, or an address as in `Ann Lee <ann@example.org>`.
fn bare(name: &str) -> String {
    // CSV heeds no quote that follows a space.
    let name = name.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')).unwrap_or(name);
    let is_bullet = |word: &&str| {
        ["-", "*", "•"].contains(word)
            || word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let words: Vec<&str> = name.split(' ').skip_while(is_bullet).filter(|word| !is_email(word)).collect();
    if words.is_empty() { name.to_string() } else { words.join(" ") }
}

/// As against an email address or a student number.
fn is_name(cell: &str) -> bool {
    let is_word = |word: &str| word.contains(char::is_alphabetic) && !word.contains(char::is_numeric);
    cell.split(' ').any(|word| is_word(word) && !is_email(word))
}

fn is_email(cell: &str) -> bool {
    !cell.contains(' ') && cell.find('@').is_some_and(|at| at > 0)
}
