//! A class list: a CSV file that a person typed, or that a learning platform exported.

use std::io::Cursor;

use super::spreadsheet::cell_text;
use super::zip::is_zip;
use crate::base::text::{decode, excerpt, fold, tidy};
use crate::base::{Error, Kind, Result, limits};

// Headings, in lower case with only their letters. In each list, the earlier is preferred.
const WHOLE: &str = "fullname studentname name names studentnames student students displayname sortablename \
                     studentsname camper campers campername campersname pupil pupilname learner learnername \
                     participant participantname lastnamefirstname lastfirst nomcomplet nombrecompleto nom nombre";
const FIRST: &str =
    "firstname firstnames first givenname givennames forename studentfirstname vorname prenom nombre";
const LAST: &str = "lastname last surname familyname studentlastname nachname apellido apellidos nom";

/// The rows that Canvas and Google Classroom put among the students.
const NOT_STUDENTS: [&str; 5] = ["Points Possible", "Student, Test", "Date", "Points", "Class average"];
/// How many rows a title may take, above the headings.
const TITLE_ROWS: usize = 10;

type Row = Vec<String>;

#[derive(Clone, Copy)]
enum Columns {
    /// In rows with more than `width` cells, a comma in the name was not quoted.
    Whole {
        name: usize,
        width: usize,
    },
    Split {
        first: usize,
        last: usize,
    },
}

/// The students' names, in order.
pub fn read(bytes: &[u8]) -> Result<Vec<String>> {
    if is_zip(bytes) {
        return Err(not_a_roster());
    }
    let text = tidy(&decode(bytes)?).into_owned();
    if text.trim_start().starts_with(['{', '[', '<']) {
        return Err(not_a_roster());
    }
    let rows = rows(&text)?;
    let mut names = match headings(&rows) {
        Some((index, columns)) => rows[index + 1..].iter().map(|row| name_in(row, columns)).collect(),
        None => without_headings(&rows)?,
    };
    names.retain(|name| !name.is_empty() && !NOT_STUDENTS.contains(&name.as_str()));
    for name in &names {
        limits::NAME_BYTES.check(name.len())?;
    }
    if names.is_empty() { Err(not_a_roster()) } else { Ok(names) }
}

fn not_a_roster() -> Error {
    Kind::BadFile
        .error("This is not a list of names.")
        .hint("A roster is a CSV file with a row for each student. From a spreadsheet, save it as CSV UTF-8.")
}

/// Those that are not empty, with their cells tidied.
fn rows(text: &str) -> Result<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator(text))
        .from_reader(Cursor::new(text));
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(|_| not_a_roster())? {
        // Excel takes a first line such as `sep=;` to name the separator.
        if record.iter().all(|cell| ["", "sep="].contains(&cell.trim())) {
            continue;
        }
        let tidied = |cell| cell_text(cell).split_whitespace().collect::<Vec<_>>().join(" ");
        rows.push(record.iter().map(tidied).collect());
        limits::ROSTER_ROWS.check(rows.len())?;
    }
    Ok(rows)
}

/// Names have commas of their own, so another mark wins if it is on at least half of the lines.
fn separator(text: &str) -> u8 {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let is_outside_quotes =
        |line: &str, mark: u8| line.split('"').step_by(2).any(|part| part.contains(char::from(mark)));
    let is_common =
        |mark: &u8| 2 * lines().filter(|line| is_outside_quotes(line, *mark)).count() >= lines().count();
    [b'\t', b';'].into_iter().find(is_common).unwrap_or(b',')
}

/// The row of headings, if there is one.
fn headings(rows: &[Row]) -> Option<(usize, Columns)> {
    let at = |index: usize| Some((index, columns(rows.get(index)?)?));
    let (index, columns) = (0..TITLE_ROWS).find_map(at)?;
    // A title such as "Students" reads as a heading too.
    let is_alone = rows[index].iter().filter(|cell| !cell.is_empty()).count() == 1;
    at(index + 1).filter(|_| is_alone).or(Some((index, columns)))
}

/// If the row is one of headings.
fn columns(row: &Row) -> Option<Columns> {
    let letters = |cell: &String| fold(cell).chars().filter(|mark| mark.is_alphanumeric()).collect();
    let headings: Vec<String> = row.iter().map(letters).collect();
    let find =
        |known: &str| known.split(' ').find_map(|known| headings.iter().position(|heading| heading == known));
    // Beside a column of first names or of last names, `Name` means the other.
    match (find(FIRST), find(LAST), find("name")) {
        (Some(first), Some(last), _) | (Some(first), None, Some(last)) | (None, Some(last), Some(first)) => {
            Some(Columns::Split { first, last })
        }
        _ => [WHOLE, FIRST, LAST]
            .into_iter()
            .find_map(find)
            .map(|name| Columns::Whole { name, width: row.len() }),
    }
}

fn name_in(row: &Row, columns: Columns) -> String {
    let cell = |index: usize| row.get(index).map_or("", String::as_str);
    match columns {
        Columns::Whole { name, width } if row.len() > width && is_name(cell(name + 1)) => {
            format!("{}, {}", cell(name), cell(name + 1))
        }
        Columns::Whole { name, .. } => cell(name).to_string(),
        Columns::Split { first, last } => {
            let (first, last) = (cell(first), cell(last));
            // Some lists have a part of the name beside the whole of it.
            let holds = |whole: &str, part: &str| {
                whole != part
                    && part.split_whitespace().all(|word| whole.split([' ', ',']).any(|own| own == word))
            };
            match (holds(last, first), holds(first, last)) {
                (true, _) => last.to_string(),
                (_, true) => first.to_string(),
                _ => format!("{first} {last}").trim_end().to_string(),
            }
        }
    }
}

/// A name is a row's first cell of words, with its second if it has one.
fn without_headings(rows: &[Row]) -> Result<Vec<String>> {
    let words = rows.iter().map(|row| row.iter().map(String::as_str).filter(|cell| is_name(cell)));
    let parts: Vec<Vec<&str>> = words.map(|cells| cells.take(2).collect()).collect();
    let could_be_whole = |parts: &Vec<&str>| parts.len() == 2 && parts[0].contains(' ');
    if let Some(first) = parts.first().filter(|_| parts.iter().all(could_be_whole)) {
        return Err(Kind::BadFile
            .error(format!(
                "It is not clear whether \"{}\" is part of the name before it.",
                excerpt(first[1])
            ))
            .hint("Add a row of headings, such as `Name,Group` or `Last name,First name`."));
    }
    Ok(parts.iter().map(|parts| parts.join(", ")).collect())
}

/// As against an email address or a student number.
fn is_name(cell: &str) -> bool {
    let is_word = |word: &str| word.contains(char::is_alphabetic) && !word.contains(char::is_numeric);
    !cell.contains('@') && cell.split(' ').any(is_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> Vec<String> {
        read(text.as_bytes()).unwrap()
    }

    #[test]
    fn names_are_found_among_other_columns() {
        for text in [
            "Ann Lee\nBen Okafor",
            "\u{feff}Name\r\nAnn  Lee\r\n\r\n\"Ben Okafor\"\r\n",
            "Period 3\nStudents,,\n\nID,Student Name,Email\n1,Ann Lee,a@x.org\n2,Ben Okafor,b@x.org\n,,\n",
            "s123,Ann Lee,a@x.org\ns124,Ben Okafor,b@x.org\n",
            "\"First name\",Surname,\"ID number\",\"Email address\"\nAnn,Lee,1,a@x.org\nBen,Okafor,2,b@x.org\n",
            "Last Name,First Name,Email Address,Week 1\nDate,,,Oct 5\nPoints,,,10\nLee,Ann,a@x.org,\nOkafor,Ben,b@x.org,\n",
            "sep=;\nName;Vorname\nLee;Ann\nOkafor;Ben\n",
            "Name,Surname\nAnn,Lee\nBen Okafor,Okafor\n",
            "Parent name,Camper's name\nJo Lee,Ann Lee\nAl Okafor,Ben Okafor\n",
            "Name\tFirst name\nAnn Lee\tAnn\nBen Okafor\tBen\n",
        ] {
            assert_eq!(names(text), ["Ann Lee", "Ben Okafor"], "{text}");
        }
    }

    #[test]
    fn a_comma_in_a_name_need_not_be_quoted() {
        for text in [
            "Lee, Ann\nde Luca, Bo\n",
            "Name\nLee, Ann\n\"de Luca, Bo\"\n",
            "Name,Email\nLee, Ann,a@x.org\nde Luca, Bo,b@x.org\n",
            "Name;Group\nLee, Ann;red\nde Luca, Bo;red\n",
            "Student,ID,Section\n    Points Possible,,\n\"Lee, Ann\",1,A\n\"de Luca, Bo\",2,A\n\"Student, Test\",3,A\n",
        ] {
            assert_eq!(names(text), ["Lee, Ann", "de Luca, Bo"], "{text}");
        }
    }

    #[test]
    fn what_is_unclear_or_no_roster_is_refused() {
        for (bytes, cause) in [
            (&b"Ann Lee,Red\nBen Okafor,Blue"[..], "whether \"Red\" is part of the name"),
            (b"Name\n", "not a list of names"),
            (b"a@x.org\n1234\n", "not a list of names"),
            (b"{\"kind\":\"hanoi-handin\"}", "not a list of names"),
            (b"PK\x03\x04\0", "save it as CSV"),
            (&b"Ann\n".repeat(limits::ROSTER_ROWS.max + 1), "limit"),
        ] {
            assert!(read(bytes).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
