//! The fast path for JSON neighbour lists: one thread picks the names out of the text, while another looks them up.

mod batch;
mod parse;

use std::sync::mpsc;
use std::{panic, thread};

use super::reading::Reading;
use super::source::Source;
use super::{Format, Loaded, Options};
use crate::base::limits::LITERAL_BYTES;
use crate::base::{Kind, Result};
use batch::Batch;
use parse::{Fault, parse};

/// How far the parser may run ahead.
const WAITING_BATCHES: usize = 16;

/// Gives `None` for anything but an object of lists of names. `literal` reads more shapes, and explains faults.
pub fn read(source: Source, options: Options) -> Result<Option<Loaded>> {
    if !source.text.trim_start().starts_with('{') || options.format.is_some_and(|f| f != Format::Adjacency) {
        return Ok(None);
    }
    let (reading, parsed) = thread::scope(|scope| {
        let (sender, batches) = mpsc::sync_channel(WAITING_BATCHES);
        let parser = scope.spawn(move || parse(source.text, sender));
        // This drops the receiver, so that a failure here stops the parser too.
        let reading = add_all(batches, source);
        (reading, parser.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    });
    let reading = reading?;
    let Err(Fault { json, refusal }) = parsed else {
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

fn add_all(batches: mpsc::Receiver<Batch>, source: Source) -> Result<Reading> {
    let mut reading = Reading::default();
    for batch in batches {
        source.cancel.check()?;
        // Only a limit on the whole graph can be passed here, and no one line is to blame for that.
        batch.add_to(&mut reading).map_err(|error| error.within(source.origin))?;
    }
    Ok(reading)
}
