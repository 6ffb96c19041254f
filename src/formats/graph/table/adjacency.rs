//! One row for each node: its name, then its neighbours.

use super::rows::Row;
use super::survey::Table;
use crate::base::{Kind, Result};
use crate::formats::graph::reading::Reading;
use crate::formats::graph::{Format, Loaded};

pub fn read(table: &Table, mut reading: Reading) -> Result<Loaded> {
    if let Some(header) = &table.header {
        reading.notes.push(format!("Line {} was taken as headings.", table.line(&header.row)));
    }
    for row in table.body() {
        let row = row?;
        add(&row, &mut reading).map_err(|error| table.source.locate(row.offset, error))?;
    }
    Ok(reading.finish_as_written(Format::Adjacency, table.separator.form()))
}

fn add(row: &Row, reading: &mut Reading) -> Result<()> {
    if row.margin() > 0 {
        return Err(Kind::BadFile.error("This row has neighbours, but no node's name before them."));
    }
    let node = reading.declare(row.cell(0))?;
    row.filled().skip(1).try_for_each(|name| reading.neighbor(node, name))
}
