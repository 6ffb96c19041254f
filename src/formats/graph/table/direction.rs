//! The ways in which a table says that its edges go one way.

use super::rows::TableRow;
use crate::base::Result;
use crate::base::text::fold;
use crate::formats::graph::GraphOptions;
use crate::formats::graph::source::GraphText;

/// What Gephi writes in its `Type` column, in each of its languages, without case and accents.
const DIRECTED: [&str; 18] = [
    "directed",
    "rizene",
    "dirigit",
    "gerichtet",
    "dirigida",
    "dirigido",
    "dirige",
    "oriente",
    "iranyitott",
    "orientato",
    "gericht",
    "orientat",
    "yonlu",
    "ориентированное",
    "режисер",
    "有向",
    "有向的",
    "有向性",
];
/// What turns one of those into its opposite.
const NEGATIONS: [&str; 9] = ["un", "non ", "non-", "not ", "no ", "nao ", "ne", "on", "не"];
const UNDIRECTED: [&str; 7] =
    ["mutual", "iranyitatlan", "yonsuz", "нережисовании", "無向", "无向的", "無向性"];

/// Whether a cell says that its edge goes one way, if it speaks of that at all.
pub fn in_cell(cell: &str) -> Option<bool> {
    let word = fold(cell);
    let is_negated =
        |negation: &&str| word.strip_prefix(negation).is_some_and(|rest| DIRECTED.contains(&rest));
    if DIRECTED.contains(&&*word) {
        Some(true)
    } else {
        (UNDIRECTED.contains(&&*word) || NEGATIONS.iter().any(is_negated)).then_some(false)
    }
}

/// The column that says of each edge which way it goes.
#[derive(Clone, Copy)]
pub struct Column {
    pub index: usize,
    /// Whether it is headed `directed`, and so holds true or false.
    is_question: bool,
}

impl Column {
    pub fn find(heading: Option<&TableRow>, ends: [usize; 2], rows: &[TableRow]) -> Option<Column> {
        let width = rows.iter().chain(heading).map(|row| row.cells.len()).max().unwrap_or(0).min(30);
        (0..width).filter(|index| !ends.contains(index)).find_map(|index| {
            let title = heading.map(|row| fold(row.cell(index))).unwrap_or_default();
            let is_question =
                matches!(&*title, "directed" | "is_directed" | "oneway" | "one_way" | "one way");
            let is_marked = rows.iter().any(|row| in_cell(row.cell(index)).is_some());
            let is_blank_type = title == "type" && rows.iter().all(|row| row.cell(index).is_empty());
            (is_question || is_marked || is_blank_type).then_some(Column { index, is_question })
        })
    }

    pub fn is_one_way(self, row: &TableRow) -> bool {
        let cell = row.cell(self.index);
        let is_yes = || ["true", "yes", "1"].iter().any(|yes| cell.eq_ignore_ascii_case(yes));
        in_cell(cell).unwrap_or_else(|| self.is_question && is_yes())
    }
}

/// Whether all the edges go one way, by the user's word or else by the lines before `end`, as in SNAP's files.
pub fn of_file(
    source: GraphText,
    end: usize,
    options: GraphOptions,
    notes: &mut Vec<String>,
) -> Result<bool> {
    if let Some(directed) = options.directed {
        return Ok(directed);
    }
    for (offset, line) in source.all_lines().take_while(|(offset, _)| *offset < end) {
        let line = line.to_lowercase();
        let words: Vec<&str> =
            line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let Some(at) = words.iter().position(|word| matches!(*word, "directed" | "digraph" | "asym")) else {
            continue;
        };
        match (&words[..at], &words[at..]) {
            ([.., "not" | "non" | "un"], _) | (_, [_, "by" | "false" | "no", ..]) => {}
            ([], ["asym", ..])
            | (_, [_] | [_, "graph" | "network" | "edges" | "edge" | "true" | "yes", ..]) => {
                notes.push(format!("Line {} says that the graph is directed.", source.line_at(offset)));
                return Ok(true);
            }
            _ => {
                let error = source.fault(offset, "This line may be saying that the edges go one way.");
                return Err(error.hint("Add `directed` or `undirected` to say which way they go."));
            }
        }
    }
    Ok(false)
}
