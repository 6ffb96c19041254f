//! A class list: a CSV file that a person typed, or that a learning platform exported.
//!
//! Every row is a student, a row of headings, or named in a note.

mod columns;
mod rows;
#[cfg(test)]
mod tests;
mod vocabulary;

use crate::base::text::{excerpt, listed};
use crate::base::{Result, limits};
use crate::formats::spreadsheet::{self, SheetRow};
use columns::{Columns, are_headings, headings, refusal};
use vocabulary::{ColumnHeading, is_label, may_be_label, mentions_names, reads_as_a_phrase};

#[derive(Debug, Default)]
pub struct Roster {
    /// In order.
    pub students: Vec<Enrolled>,
    /// Whole sentences, on the rows that were passed over.
    pub notes: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Enrolled {
    pub name: String,
    /// Their student numbers, user names and email addresses.
    pub ids: Vec<String>,
}

pub fn read(bytes: &[u8]) -> Result<Roster> {
    let not_a_roster = || refusal("This is not a list of names.");
    let text = spreadsheet::text_of(bytes)?;
    if text.trim_start().starts_with(['{', '[', '<']) {
        return Err(not_a_roster());
    }
    let rows = rows::split(&text, separator(&text))?;
    let (titles, table) = rows.split_at(headings(&rows).unwrap_or_else(|| title_rows(&rows)));
    let (students, others) = sort_rows(table)?;
    if students.is_empty() {
        return Err(not_a_roster());
    }
    Ok(Roster { students, notes: notes(titles, &others) })
}

/// Names have commas of their own, so another mark wins if it parts headings, or is on half of the lines.
fn separator(text: &str) -> char {
    let parts_headings = |&mark: &char| {
        rows::split(text, mark).is_ok_and(|rows| headings(&rows).is_some_and(|at| !rows[at].is_lone_cell()))
    };
    let common = || "\t;|".chars().find(|&mark| rows::is_common(text, mark));
    "\t;|,".chars().find(parts_headings).or_else(common).unwrap_or(',')
}

/// How many rows are a title, in a list with no headings.
fn title_rows(rows: &[SheetRow]) -> usize {
    let has_number = |row: &SheetRow| Columns::default().name_in(row).contains(char::is_numeric);
    let are_numbers_rare = 2 * rows.iter().filter(|row| has_number(row)).count() <= rows.len();
    let is_title = |&(at, row): &(usize, &SheetRow)| {
        let is_set_apart =
            reads_as_a_phrase(row.text) && rows.get(at + 1).is_some_and(|next| next.follows_blank);
        let heads_ids = ColumnHeading::of(row.text) == Some(ColumnHeading::Id);
        let reads_as_one = heads_ids || mentions_names(row.text) || is_label(row.text) || is_set_apart;
        row.is_lone_cell() && (reads_as_one || (are_numbers_rare && has_number(row)))
    };
    rows.iter().enumerate().take_while(is_title).count()
}

/// Into the students, and the rows that are neither students nor headings.
fn sort_rows<'a>(rows: &'a [SheetRow<'a>]) -> Result<(Vec<Enrolled>, Vec<&'a SheetRow<'a>>)> {
    let has_headings = !rows.is_empty() && are_headings(rows, 0);
    let mut columns = if has_headings { Columns::under(&rows[0])? } else { Columns::without_headings(rows)? };
    let body = usize::from(has_headings)..rows.len();
    let is_wide = 2 * rows[body.clone()].iter().filter(|row| !row.is_lone_cell()).count() > body.len();
    // A student may be called Last or Nome, so further headings must follow a gap or repeat one of the first.
    let starts_table = |at: usize| {
        let repeats_heading =
            |row: &SheetRow| row.filled().any(|cell| rows[0].filled().any(|own| own == cell));
        has_headings
            && rows
                .get(at)
                .is_some_and(|row| (row.follows_blank || repeats_heading(row)) && are_headings(rows, at))
    };

    let (mut students, mut others) = (Vec::<Enrolled>::new(), Vec::<&SheetRow>::new());
    for at in body.clone() {
        let row = &rows[at];
        if starts_table(at) {
            columns = Columns::under(row)?;
            continue;
        }
        let student = Enrolled { name: columns.name_in(row), ids: columns.ids_in(row) };
        let Enrolled { name, ids } = &student;
        let stands_apart = (row.follows_blank && reads_as_a_phrase(name)) || starts_table(at + 1);
        let is_caption = is_wide && row.is_lone_cell() && (stands_apart || name.contains(char::is_numeric));
        let follows_label = others.last().is_some_and(|other| other.line + 1 == row.line);
        let is_statistic = may_be_label(name) && ids.is_empty() && (follows_label || columns.has_ids());
        if !name.contains(char::is_alphabetic)
            || is_label(name)
            || is_caption
            || is_statistic
            || columns.is_staff(row)
        {
            others.push(row);
        } else if !students.iter().any(|other| other.is_listed_again_as(&student)) {
            limits::NAME_BYTES.check(name.len())?;
            students.push(student);
        }
    }
    Ok((students, others))
}

impl Enrolled {
    /// As in a report of attendance, or a list with a row for each of a student's groups.
    fn is_listed_again_as(&self, later: &Enrolled) -> bool {
        self.name == later.name && !later.ids.is_empty() && later.ids.iter().all(|id| self.ids.contains(id))
    }
}

fn notes(titles: &[SheetRow], others: &[&SheetRow]) -> Vec<String> {
    let quoted = |row: &SheetRow| {
        format!("line {} (\"{}\")", row.line, excerpt(&row.filled().take(2).collect::<Vec<_>>().join(", ")))
    };
    let title = match titles {
        [] => None,
        [only] => Some(quoted(only)),
        [first, .., last] => Some(format!("{} to {}", quoted(first), quoted(last))),
    };
    let others = (!others.is_empty()).then(|| listed(others.iter().map(|row| quoted(row)), "and"));
    let title = title.map(|lines| format!("Passed over the roster's title: {lines}."));
    let others = others.map(|lines| format!("Passed over what names no student in the roster: {lines}."));
    title.into_iter().chain(others).collect()
}
