//! Turns a JSON object of lists into batches of names, borrowed from the text where they can be.

use std::borrow::Cow;
use std::mem;
use std::sync::mpsc::SyncSender;

use super::batch::Batch;
use super::scanner::{Fault, Scanner};

/// Stops early if the receiver has gone.
pub fn parse<'a>(json: &mut Scanner<'a>, sender: SyncSender<Batch<'a>>) -> Result<(), Fault> {
    let mut sink = Sink { batch: Batch::new(), sender };
    json.sequence(b'{', b'}', |json| {
        let key = json.key()?;
        sink.start_list(key.clone())?;
        json.sequence(b'[', b']', |json| {
            if sink.batch.is_full() {
                // A key that is given twice has its lists joined, so a list can be split anywhere.
                sink.start_list(key.clone())?;
            }
            sink.batch.push(json.name()?);
            Ok(())
        })
    })?;
    json.end()?;
    sink.send()
}

struct Sink<'a> {
    batch: Batch<'a>,
    sender: SyncSender<Batch<'a>>,
}

impl<'a> Sink<'a> {
    fn start_list(&mut self, key: Cow<'a, str>) -> Result<(), Fault> {
        if self.batch.is_full() {
            self.send()?;
        }
        self.batch.start_list(key);
        Ok(())
    }

    fn send(&mut self) -> Result<(), Fault> {
        self.sender.send(mem::replace(&mut self.batch, Batch::new())).map_err(|_| Fault::Abandoned)
    }
}
