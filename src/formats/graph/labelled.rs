//! Neighbour lists as they are written on a whiteboard: `A: B, C`.

use super::partial::PartialGraph;
use super::source::{GraphText, trailing_comment};
use super::table::{Separator, names_in};
use super::{Format, GraphOptions, Loaded};
use crate::base::{Kind, Result};

const SAMPLE_LINES: usize = 100;

fn is_labelled(source: GraphText, options: GraphOptions) -> bool {
    let sample: Vec<bool> =
        source.lines().take(SAMPLE_LINES).map(|(_, line)| split(line).is_some()).collect();
    let labelled = sample.iter().filter(|&&has_label| has_label).count();
    // One line with a colon above others without is a title.
    options.format.is_none_or(|format| format == Format::Adjacency) && labelled * 2 > sample.len()
}

pub fn read(source: GraphText, options: GraphOptions) -> Result<Option<Loaded>> {
    if !is_labelled(source, options) {
        return Ok(None);
    }
    let mut lists = source.lines().filter_map(|(_, line)| split(line));
    let needs_commas = lists.any(|(label, list)| list.contains(',') || label.contains(' '));
    let separator = if needs_commas { Separator::Commas } else { Separator::Spaces };
    let mut reading = PartialGraph::default();
    for (index, (offset, line)) in source.lines().enumerate() {
        source.cancel.check()?;
        match split(line) {
            Some((label, list)) => add(&mut reading, label, list, separator),
            None if index == 0 => {
                reading.notes.push(format!("Line {} was skipped as a title.", source.line_at(offset)));
                Ok(())
            }
            None => {
                Err(Kind::BadFile.error("This line does not start with a name and a colon, as others do."))
            }
        }
        .map_err(|error| source.locate(offset, error))?;
    }
    Ok(Some(reading.finish_as_written(Format::Adjacency, &format!("after colons, {}", separator.form()))))
}

fn add(reading: &mut PartialGraph, label: &str, list: &str, separator: Separator) -> Result<()> {
    let node = reading.declare(&names_in(label, Separator::Commas)?.concat())?;
    let list = list.strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(list);
    names_in(list, separator)?.iter().try_for_each(|name| reading.neighbor(node, name))
}

fn split(line: &str) -> Option<(&str, &str)> {
    let line = &line[..trailing_comment(line).unwrap_or(line.len())];
    let (label, list) = line.split_once(':')?;
    let is_label = !label.trim().is_empty() && !label.trim().contains([',', ';', '\t', '{']);
    (is_label && list.chars().next().is_none_or(char::is_whitespace)).then(|| (label.trim(), list.trim()))
}
