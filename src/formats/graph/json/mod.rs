//! The fast path for JSON neighbour lists: the parser picks the names out of the text, and they are looked up in
//! batches, on another thread if there is one.

mod parse;

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::{panic, thread};

use super::format::{EDGE_KEYS, NODE_KEYS};
use super::partial::PartialGraph;
use super::source::GraphText;
use super::{Format, GraphOptions, Loaded};
use crate::base::limits::LITERAL_BYTES;
use crate::base::{Kind, Result};
use parse::{JsonFault, NameBatch, parse};

/// How far the parser may run ahead.
const WAITING_BATCHES: usize = 16;

/// Gives `None` for anything but an object of lists of names. `literal` reads more shapes, and explains faults.
pub fn read(source: GraphText, options: GraphOptions) -> Result<Option<Loaded>> {
    if !source.text.trim_start().starts_with('{')
        || options.format.is_some_and(|format| format != Format::Adjacency)
        || (options.format.is_none() && may_be_nodes_and_edges(source.text))
    {
        return Ok(None);
    }
    let mut reading = PartialGraph::default();
    let parsed = match options.threads.can_spawn() {
        true => parse_on_another_thread(source, &mut reading)?,
        false => parse_here(source, &mut reading)?,
    };
    let Err(JsonFault { json, refusal }) = parsed else {
        return Ok(Some(reading.finish_as_written(Format::Adjacency, "in JSON")));
    };
    let error = match refusal {
        Some(refusal) => refusal,
        None if source.text.len() <= LITERAL_BYTES.max => return Ok(None),
        None if json.is_eof() => Kind::BadFile
            .error("This JSON is incomplete: it was cut short.")
            .hint("Download or copy it again."),
        None => Kind::BadFile
            .error(format!("This stops being JSON neighbour lists at column {}.", json.column()))
            .hint(r#"They look like {"A": ["B", "C"], "B": []}."#),
    };
    Err(source.locate_on_line(json.line(), error))
}

/// `{"nodes": ["A"], "edges": []}` has the shape of neighbour lists too.
fn may_be_nodes_and_edges(text: &str) -> bool {
    let first_key = text.split('"').nth(1).unwrap_or_default();
    text.len() <= LITERAL_BYTES.max && (NODE_KEYS.contains(&first_key) || EDGE_KEYS.contains(&first_key))
}

/// The outer error is the graph's, and the inner one the parser's.
type JsonOutcome = Result<Result<(), JsonFault>>;

fn parse_here(source: GraphText, reading: &mut PartialGraph) -> JsonOutcome {
    let mut added = Ok(());
    let parsed = parse(source.text, &mut |batch| {
        added = add(&batch, source, reading);
        continue_if(added.is_ok())
    });
    added.map(|()| parsed)
}

fn parse_on_another_thread(source: GraphText, reading: &mut PartialGraph) -> JsonOutcome {
    thread::scope(|scope| {
        let (sender, batches) = mpsc::sync_channel(WAITING_BATCHES);
        let parser =
            scope.spawn(move || parse(source.text, &mut |batch| continue_if(sender.send(batch).is_ok())));
        // This drops the receiver, so that a failure here stops the parser too.
        let added = batches.into_iter().try_for_each(|batch| add(&batch, source, reading));
        let parsed = parser.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        added.map(|()| parsed)
    })
}

fn continue_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

fn add(batch: &NameBatch, source: GraphText, reading: &mut PartialGraph) -> Result<()> {
    source.cancel.check()?;
    // Only a limit on the whole graph can be passed here, and no one line is to blame for that.
    batch.add_to(reading).map_err(|error| error.within(source.origin))
}
