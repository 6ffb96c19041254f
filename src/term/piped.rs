//! Commands from a pipe or a redirected file. Each line is answered as it arrives, so a program can hold a conversation.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::rc::Rc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Interrupts;
use crate::app::{Flow, Session, Stop};
use crate::base::text::{decode, tidy};
use crate::base::{Error, Kind, limits};
use crate::files::access::describe;

const ORIGIN: &str = "<stdin>";

pub fn run(session: &mut Session, interrupts: &Interrupts) -> Flow {
    let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin());
    let mut input = BufReader::with_capacity(64 * 1024, utf8);
    let (origin, mut bytes, mut outcome): (Rc<str>, _, _) = (ORIGIN.into(), Vec::new(), Ok(()));
    let is_typed = io::stdin().is_terminal();
    for number in 1.. {
        if !input.buffer().contains(&b'\n') {
            session.console.flush();
        }
        bytes.clear();
        let placed = |error: Error| error.within(format!("{ORIGIN}:{number}"));
        let read = interrupts.while_waiting(|| {
            input.by_ref().take(limits::TEXT_BYTES.max as u64 + 1).read_until(b'\n', &mut bytes)
        });
        if read.map_err(|error| placed(describe(&error, "read")))? == 0 || session.console.is_closed() {
            break;
        }
        limits::TEXT_BYTES.check(bytes.len()).map_err(placed)?;
        for line in tidy(&decode(&bytes).map_err(placed)?).lines() {
            // A person who is typing, with the output sent elsewhere, must not lose the game to a typo.
            let was_forgiving = session.is_forgiving() || is_typed;
            match session.enter(line, Some((origin.clone(), number))) {
                Err(Stop::Failed(error)) if was_forgiving && error.kind != Kind::Interrupted => {}
                Err(Stop::Quit) => return outcome,
                result => session.carry_on(result, &mut outcome)?,
            }
        }
    }
    session.end_input().and(outcome)
}
