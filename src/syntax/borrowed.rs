//! Code as it is run and handed in: a task's own, and then a section from each place that it borrows from.

use serde::Serialize;

const DIVIDER: &str = "\n\n# The rest is borrowed.\n";
const HEADING: &str = "# Borrowed from ";
/// The lenders that are not the student's own code.
pub const STARTER: &str = "the starter";
pub const LESSON: &str = "the lesson";

/// It has names of its own, as a module has.
#[derive(Serialize)]
pub struct BorrowedSection<'a> {
    /// Of its heading, counting from 1.
    pub line: usize,
    /// The names that other code takes from it, where `*` is any.
    pub gives: Vec<&'a str>,
    #[serde(skip)]
    pub is_lessons: bool,
}

pub fn section(lender: &str, gives: &[&str], code: &str) -> String {
    format!("{HEADING}{lender}: {}\n{code}", gives.join(", "))
}

pub fn after(own: &str, sections: &str) -> String {
    [own.trim_end(), DIVIDER, sections].concat()
}

pub fn own_code(source: &str) -> &str {
    source.rsplit_once(DIVIDER).map_or(source, |(own, _)| own)
}

pub fn sections(source: &str) -> Vec<BorrowedSection<'_>> {
    let headed = |(line, text)| {
        let (lender, names) = str::strip_prefix(text, HEADING)?.rsplit_once(": ")?;
        Some(BorrowedSection {
            line,
            gives: names.split(", ").collect(),
            is_lessons: [STARTER, LESSON].contains(&lender),
        })
    };
    (1..).zip(source.lines()).skip(own_code(source).lines().count()).filter_map(headed).collect()
}
