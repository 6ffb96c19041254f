//! Tells the titles and the header at the top of a table from its data.

use super::Separator;
use super::direction::{self, Column};
use super::rows::TableRow;
use super::square;
use crate::base::text::fold;
use crate::formats::graph::Format;
use crate::formats::graph::format::is_number;

const MOST_TITLES: usize = 10;

/// Headings for an edge's two ends. The first `SURE_PAIRS` are headings even if nodes have those names.
const PAIRS: [(&str, &str); 16] = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("source", "destination"),
    ("source", "dest"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("start", "end"),
    ("tail", "head"),
    ("parent", "child"),
    ("node", "neighbor"),
    ("node", "neighbour"),
    ("origen", "destino"),
    ("von", "nach"),
    ("u", "v"),
];
const SURE_PAIRS: usize = 2;
const NUMBERINGS: [(&str, &str); 5] =
    [("1", "2"), ("a", "b"), ("one", "two"), ("first", "second"), ("i", "j")];

pub struct TableHeader {
    pub row: TableRow,
    /// The columns of an edge's source and target.
    pub ends: [usize; 2],
    pub direction: Option<Column>,
    /// Whether the words are known to head an edge list, and not only unlike the cells below.
    pub is_recognised: bool,
}

impl TableHeader {
    /// The cells of `row` that say nothing about the graph.
    pub fn ignored<'r>(&self, row: &'r TableRow) -> impl Iterator<Item = &'r str> {
        let is_used = |column: usize| {
            self.ends.contains(&column) || self.direction.is_some_and(|used| used.index == column)
        };
        row.cells
            .iter()
            .enumerate()
            .filter(move |(at, cell)| !is_used(*at) && !cell.is_empty())
            .map(|(_, c)| &**c)
    }
}

/// Removes the titles and the header from the front of `rows`.
pub fn take(
    rows: &mut Vec<TableRow>,
    separator: Separator,
    format: Option<Format>,
) -> (Vec<TableRow>, Option<TableHeader>) {
    let may_have_header = format != Some(Format::Matrix);
    let top = 0..rows.len().min(MOST_TITLES);
    let recognised =
        top.clone().find_map(|at| Some((at, recognised_ends(rows, at)?))).filter(|_| may_have_header);
    let title_count = match recognised {
        Some((at, _)) => at,
        None => top.take_while(|&at| is_title(&rows[at], &rows[at + 1..], separator, format)).count(),
    };
    let titles = rows.drain(..title_count).collect();
    if recognised.is_none() && !(may_have_header && !square::is_shaped(rows) && labels_numbers(rows)) {
        return (titles, None);
    }
    let row = rows.remove(0);
    let ends = recognised.map_or([0, 1], |(_, ends)| ends);
    let direction = Column::find(Some(&row), ends, rows);
    (titles, Some(TableHeader { row, ends, direction, is_recognised: recognised.is_some() }))
}

/// Whether a row other than a copy of `row` names this node.
pub fn recurs(name: &str, row: &TableRow, below: &[TableRow]) -> bool {
    below.iter().any(|other| other.cells != row.cells && other.filled().any(|cell| cell == name))
}

/// The columns of the source and the target, if row `at` has headings for them.
fn recognised_ends(rows: &[TableRow], at: usize) -> Option<[usize; 2]> {
    const MOST_COLUMNS: usize = 30;
    let (above, row, below) = (&rows[..at], &rows[at], &rows[at + 1..]);
    let headings: Vec<Vec<String>> = row.cells.iter().take(MOST_COLUMNS).map(|cell| words(cell)).collect();
    let columns = || (0..headings.len()).flat_map(|one| (0..headings.len()).map(move |other| [one, other]));
    let heads_edges = |&[source, target]: &[usize; 2]| {
        let Some((stem, ends)) = difference(&headings[source], &headings[target]) else { return false };
        let is_data = |column: usize| recurs(row.cell(column), row, below);
        let is_on_top = at == 0 || row.follows_blank || above.iter().all(|title| title.filled().count() == 1);
        let shares_stem =
            |other: &TableRow| other.cells != row.cells && words(other.cell(source)).contains(&stem[0]);
        if PAIRS[..SURE_PAIRS].contains(&ends) {
            at == 0 || !(is_data(source) || is_data(target))
        } else if !is_on_top || is_data(source) || is_data(target) {
            false
        } else {
            PAIRS.contains(&ends)
                || (NUMBERINGS.contains(&ends) && !stem.is_empty() && !below.iter().any(shares_stem))
        }
    };
    // Between spaces, `Node 1 Node 2` is four cells.
    let is_split = |cells: &[String]| match cells {
        [stem, one, same, two, ..] => stem == same && !is_number(stem) && one == "1" && two == "2",
        _ => false,
    };
    // Gephi's first columns are the source, the target and the type, whatever it calls them.
    let has_type = |row: &TableRow| direction::in_cell(row.cell(2)).is_some();
    let heads_types = at == 0 && row.cells.len() > 2 && !has_type(row) && below.first().is_some_and(has_type);
    let is_new = |column: usize| !recurs(row.cell(column), row, below);
    let is_gephis = || heads_types && below.iter().all(has_type) && is_new(0) && is_new(1);
    columns()
        .find(heads_edges)
        .or_else(|| ((is_split(&row.cells) && is_new(0)) || is_gephis()).then_some([0, 1]))
}

/// The words of `Node 1`, `node_1` or `FromNode`, in lower case.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in heading.chars().take(100) {
        if (last.is_lowercase() && c.is_uppercase()) || last.is_numeric() != c.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        last = c;
    }
    fold(&spaced).split_whitespace().map(String::from).collect()
}

/// For headings that differ in one word: the words they share, and the two that they do not.
fn difference<'a>(one: &'a [String], other: &'a [String]) -> Option<(Vec<String>, (&'a str, &'a str))> {
    let (shared, differing): (Vec<_>, Vec<_>) = one.iter().zip(other).partition(|(one, other)| one == other);
    let stem = shared.into_iter().map(|(word, _)| word.clone()).collect();
    match differing[..] {
        [(first, second)] if one.len() == other.len() => Some((stem, (first, second))),
        _ => None,
    }
}

fn is_title(row: &TableRow, below: &[TableRow], separator: Separator, format: Option<Format>) -> bool {
    let Some(next) = below.first() else { return false };
    let words: Vec<&str> = row.filled().filter(|cell| !is_number(cell)).collect();
    let is_sentence = row.cells.len() <= 50;
    if words.is_empty() || !is_sentence || words.iter().any(|word| recurs(word, row, below)) {
        return false;
    }
    let has_data_below = below.iter().any(|row| row.cells.len() > 1 || is_number(row.cell(0)));
    let is_unlike_data = match separator {
        _ if format == Some(Format::Adjacency) => {
            next.follows_blank && words.iter().any(|word| word.contains(' '))
        }
        _ if row.filled().count() == 1 => true,
        Separator::Spaces => {
            let is_prose = next.follows_blank || words.iter().filter(|word| word.len() > 2).count() > 1;
            let heads_matrix =
                row.cells.len() == below.len() && square::is_shaped(below) && !next.follows_blank;
            let is_wider = below
                .iter()
                .rev()
                .take(below.len().div_ceil(2))
                .all(|data| data.cells.len() != row.cells.len());
            is_prose && is_wider && !heads_matrix
        }
        _ => false,
    };
    has_data_below && is_unlike_data
}

/// Whether the first row has words above columns that hold only numbers, as in `Town,Next town,km`.
fn labels_numbers(rows: &[TableRow]) -> bool {
    let [row, below @ ..] = rows else { return false };
    let is_label = |column: usize| {
        !row.cell(column).is_empty()
            && below.iter().all(|data| is_number(data.cell(column)) || data.cells.len() == 1)
    };
    let is_new = |column: usize| !recurs(row.cell(column), row, below);
    let has_labels =
        (is_label(0) && is_label(1)) || ((2..row.cells.len()).any(is_label) && is_new(0) && is_new(1));
    below.iter().filter(|data| data.cells.len() > 1).count() > 1 && !row.filled().any(is_number) && has_labels
}
