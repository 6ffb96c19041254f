//! Commands from `-c`, a pipe or a redirected file. Each line is answered as it arrives, so a program can hold a
//! conversation.

use std::cell::RefMut;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::output::Terminal;
use super::signal::Interrupts;
use crate::base::storage::describe;
use crate::base::text::{decode, tidy};
use crate::base::{Error, Result, limits};
use crate::engine::{Engine, Outcome};

const ORIGIN: &str = "<stdin>";

/// Lines that are run one after another, as far as their failures allow.
pub struct PipedCommands<'a> {
    engine: RefMut<'a, Engine>,
    terminal: &'a mut Terminal,
    keeps_going: bool,
    outcome: Outcome,
}

impl<'a> PipedCommands<'a> {
    pub fn new(
        engine: RefMut<'a, Engine>,
        terminal: &'a mut Terminal,
        keeps_going: bool,
    ) -> PipedCommands<'a> {
        PipedCommands { engine, terminal, keeps_going, outcome: Outcome::Done }
    }

    pub fn run_arguments(mut self, arguments: &[String]) -> Outcome {
        for line in tidy(&arguments.join("\n")).lines() {
            self.terminal.streams.start_screenful();
            let outcome = self.engine.enter(line, self.terminal);
            if !self.goes_on_after(outcome) {
                return self.outcome;
            }
        }
        self.finish()
    }

    /// Fails if the input itself cannot be read.
    pub fn run_stdin(mut self, interrupts: &Interrupts) -> Result<Outcome> {
        let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(io::stdin());
        let mut input = BufReader::with_capacity(64 * 1024, utf8);
        let (is_typed, mut bytes) = (io::stdin().is_terminal(), Vec::new());
        for number in 1.. {
            if !input.buffer().contains(&b'\n') {
                self.terminal.streams.flush();
            }
            let placed = |error: Error| error.within(format!("{ORIGIN}:{number}"));
            let mut one_line = input.by_ref().take(limits::TEXT_BYTES.max as u64 + 1);
            bytes.clear();
            let read = interrupts.while_waiting(|| one_line.read_until(b'\n', &mut bytes));
            if read.map_err(|error| placed(describe(&error, "read")))? == 0
                || self.terminal.streams.is_closed()
            {
                break;
            }
            limits::TEXT_BYTES.check(bytes.len()).map_err(placed)?;

            for line in tidy(&decode(&bytes).map_err(placed)?).lines() {
                // Mistakes are part of a lesson, and a person who is typing must not lose the game to a typo.
                let is_forgiving = self.engine.is_in_lesson() || is_typed;
                self.terminal.streams.start_screenful();
                let outcome = match self.engine.enter_from(line, ORIGIN, number, self.terminal) {
                    Outcome::Failed(error) if is_forgiving && !error.is_interruption() => Outcome::Done,
                    outcome => outcome,
                };
                if !self.goes_on_after(outcome) {
                    return Ok(self.outcome);
                }
            }
        }
        Ok(self.finish())
    }

    fn goes_on_after(&mut self, outcome: Outcome) -> bool {
        match outcome {
            Outcome::Done => true,
            Outcome::Quit | Outcome::Waiting(_) => false,
            Outcome::Failed(error) => {
                let goes_on = self.keeps_going && !error.is_interruption();
                self.outcome = Outcome::Failed(error);
                goes_on
            }
        }
    }

    fn finish(mut self) -> Outcome {
        let outcome = self.engine.end_input(self.terminal);
        self.goes_on_after(outcome);
        self.outcome
    }
}
