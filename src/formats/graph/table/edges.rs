//! One row for each edge.

use std::cell::LazyCell;

use super::Separator;
use super::direction::{self, Column};
use super::heading::{TableHeader, recurs};
use super::rows::TableRow;
use super::survey::GraphTable;
use crate::base::text::{counted, excerpt, listed};
use crate::base::{Error, Kind, Result};
use crate::formats::graph::format::is_number;
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::{Format, GraphOptions, Loaded};
use crate::graph::Graph;

/// How often something happened, and the row where it first did.
#[derive(Default)]
struct Occurrences {
    count: usize,
    first: Option<TableRow>,
}

impl Occurrences {
    fn add(&mut self, row: &TableRow) {
        self.count += 1;
        self.first.get_or_insert_with(|| row.clone());
    }
}

pub fn read(table: &GraphTable, options: GraphOptions, mut reading: PartialGraph) -> Result<Loaded> {
    let directed = direction::of_file(table.source, table.top(), options, &mut reading.notes)?;
    let header = table.header.as_ref();
    let ends = header.map_or([0, 1], |header| header.ends);
    let column = header.map_or_else(|| Column::find(None, ends, &table.sample), |header| header.direction);
    let headings_are_nodes = LazyCell::new(|| header.is_some_and(|header| names_nodes(header, table)));
    let [mut lone, mut wide, mut marked, mut arrows, mut skipped] = <[Occurrences; 5]>::default();
    for row in table.body() {
        let row = row?;
        let [source, target] = ends.map(|column| row.cell(column));
        let is_marked = options.directed.is_none() && column.is_some_and(|column| column.is_one_way(&row));
        // Files that were joined end to end repeat their header.
        let repeats_header =
            header.is_some_and(|header| header.row.cells == row.cells) && !*headings_are_nodes;
        if repeats_header || (header.is_some() && source.is_empty() && target.is_empty()) {
            skipped.add(&row);
        } else if !source.is_empty() && !target.is_empty() {
            check_width(table, &row)
                .and_then(|()| reading.edge(source, target, directed || is_marked))
                .map_err(|error| table.source.locate(row.offset, error))?;
            let is_wide = ignored(header, &row).is_some();
            let events = [(&mut wide, is_wide), (&mut marked, is_marked), (&mut arrows, row.has_arrow)];
            events.into_iter().filter(|(_, happened)| *happened).for_each(|(tally, _)| tally.add(&row));
        } else if !source.is_empty() && is_lone_node(&row, header) {
            reading.node(source).map_err(|error| table.source.locate(row.offset, error))?;
            lone.add(&row);
        } else {
            return Err(table.source.locate(row.offset, missing_end(table, &row)));
        }
    }

    let notes = &mut reading.notes;
    notes.extend(top_row_note(table, ends));
    notes.extend(skipped.first.map(|row| {
        format!("Skipped {} with no edge, such as line {}.", counted(skipped.count, "row"), table.line(&row))
    }));
    notes.extend(wide.first.map(|row| further_columns_note(table, &row)));
    notes.extend(lone.first.map(|row| {
        let (rows, name, line) = (counted(lone.count, "row"), excerpt(row.cell(ends[0])), table.line(&row));
        format!("A name with no target is a node with no edge: {rows}, such as `{name}` on line {line}.")
    }));
    if arrows.count > 0 && !directed && options.directed.is_none() {
        notes.push("Add `directed` to follow the arrows one way only.".into());
    }
    let form = table.separator.form();
    let mut loaded = if marked.count > 0 && !directed {
        reading
            .finish(format!("{} {form}, with directions from its type column", Format::Edges.description()))
    } else {
        reading.finish_edges(Format::Edges, form, directed)
    };
    loaded.notes.extend(hashed_rows_note(table, &loaded.graph)?);
    Ok(loaded)
}

/// Whether the row's target is left empty on purpose: `yew,` or, under headings, `yew,,0`.
fn is_lone_node(row: &TableRow, header: Option<&TableHeader>) -> bool {
    let has_details = header.is_some_and(|header| row.cells.len() > header.ends[1] + 1);
    has_details || (row.is_padded && row.filled().count() == 1)
}

/// Rows such as `#ska,mento` were skipped as comments. Refuses the file if they are plainly edges.
fn hashed_rows_note(table: &GraphTable, graph: &Graph) -> Result<Option<String>> {
    let (source, mark) = (table.source, table.separator.character());
    if table.separator == Separator::Spaces || !source.text.contains('#') {
        return Ok(None);
    }
    let below = table.header.as_ref().map_or(0, |header| header.row.offset);
    let rows = source.all_lines().filter(|(offset, _)| *offset >= below).filter_map(|(offset, line)| {
        let (name, _) = line.split_once(mark)?;
        name.strip_prefix('#').filter(|rest| rest.starts_with(char::is_alphanumeric))?;
        Some((offset, name.trim_end()))
    });
    let mut first = None;
    for (offset, name) in rows {
        if graph.node_count() == 0 || graph.find(name).is_some() {
            let error = source.fault(offset, "This row starts with #, as a comment does.");
            return Err(
                error.hint(format!("If that is a name, put quotes around it: \"{}\".", excerpt(name)))
            );
        }
        first.get_or_insert(offset);
    }
    Ok(first.map(|offset| {
        format!("Rows that start with #, such as line {}, were skipped.", source.line_at(offset))
    }))
}

/// Whether some edge other than a copy of the header has one of its headings as a node.
fn names_nodes(header: &TableHeader, table: &GraphTable) -> bool {
    let names = header.ends.map(|end| header.row.cell(end));
    let has_name = |row: &TableRow| header.ends.iter().any(|&end| names.contains(&row.cell(end)));
    table.body().map_while(Result::ok).any(|row| row.cells != header.row.cells && has_name(&row))
}

/// The first cell of `row` that is not read.
fn ignored<'r>(header: Option<&TableHeader>, row: &'r TableRow) -> Option<&'r str> {
    match header {
        Some(header) => header.ignored(row).next(),
        None => row.filled().nth(2),
    }
}

/// Between spaces, words past the last heading most likely come from a name with a space in it.
fn check_width(table: &GraphTable, row: &TableRow) -> Result<()> {
    let overflows = |header: &TableHeader| {
        row.cells.len() > header.row.cells.len() && !row.filled().skip(2).all(is_number)
    };
    if table.separator == Separator::Spaces && table.header.as_ref().is_some_and(overflows) {
        let error = Kind::BadFile.error("This row has more words than there are headings.");
        return Err(error.hint("If a name has a space in it, put quotes around it."));
    }
    Ok(())
}

fn missing_end(table: &GraphTable, row: &TableRow) -> Error {
    let found = row.filled().collect::<Vec<_>>().join(" ");
    let error =
        Kind::BadFile.error(format!("An edge needs two names, but this row has only `{}`.", excerpt(&found)));
    if table.sample.iter().all(|row| row.cells.len() == 1) {
        error.hint("If this is a list of words, try `graph ladder FILE`.")
    } else {
        let form = table.separator.form();
        error.hint(format!(
            "The rows are {form}. To skip a line, start it with #. For neighbour lists, add `as adjacency`."
        ))
    }
}

/// Says how the top row was taken, if it was a header or might have been one.
fn top_row_note(table: &GraphTable, ends: [usize; 2]) -> Option<String> {
    if let Some(header) = &table.header {
        return Some(format!("Line {} was taken as headings.", table.line(&header.row)));
    }
    let (row, below) = table.sample.split_first()?;
    let [source, target] = ends.map(|column| row.cell(column));
    let stands_apart = [source, target].iter().all(|name| !is_number(name) && !recurs(name, row, below));
    (stands_apart && below.len() > 1).then(|| {
        let (line, source, target) = (table.line(row), excerpt(source), excerpt(target));
        format!(
            "Line {line} was read as the edge `{source}` to `{target}`. If it is a heading, add a # first."
        )
    })
}

fn further_columns_note(table: &GraphTable, row: &TableRow) -> String {
    let headings = table.header.iter().flat_map(|header| header.ignored(&header.row)).take(10);
    let mut examples = listed(headings.map(|heading| format!("`{}`", excerpt(heading))), "and");
    if examples.is_empty() {
        let cell = ignored(table.header.as_ref(), row).unwrap_or_default();
        examples = format!("such as `{}` on line {}", excerpt(cell), table.line(row));
    }
    format!("Further columns ({examples}) were ignored: every edge is one step.")
}
