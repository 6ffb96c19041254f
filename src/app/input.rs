//! Joins the lines of a pasted graph into one command.

use crate::base::limits;
use crate::syntax::Args;
use crate::syntax::line::{Brackets, Commands, starts_literal};

enum Until {
    Closed(Brackets),
    /// A line that says `end`.
    End,
}

#[derive(Default)]
pub struct Gatherer {
    text: String,
    until: Option<Until>,
}

impl Gatherer {
    pub fn is_waiting(&self) -> bool {
        self.until.is_some()
    }

    /// What the lines so far are waiting for, for the prompt to say.
    pub fn waits_for(&self) -> Option<&'static str> {
        self.until
            .as_ref()
            .map(|until| if matches!(until, Until::End) { "type end to finish" } else { "a bracket is open" })
    }

    /// Returns a whole line of commands, unless more lines are needed.
    pub fn take(&mut self, line: &str) -> Option<String> {
        match &mut self.until {
            None => self.until = opened_by(line),
            Some(Until::End) if line.trim().eq_ignore_ascii_case("end") => return Some(self.finish()),
            Some(until) => {
                self.text.push('\n');
                if let Until::Closed(brackets) = until
                    && brackets.scan(line).is_some()
                {
                    self.until = None;
                }
            }
        }
        self.text.push_str(line);
        // Past the limit there is no use in waiting: running the text gets it refused.
        (self.until.is_none() || self.text.len() > limits::TEXT_BYTES.max).then(|| self.finish())
    }

    /// What has been gathered, whole or not.
    pub fn finish(&mut self) -> String {
        self.until = None;
        std::mem::take(&mut self.text)
    }
}

fn is_paste(mut command: Args) -> bool {
    command.keyword("graph") && command.keyword("paste")
}

/// Whether the lines after the first are the data of a `graph paste`.
pub fn carries_paste(text: &str) -> bool {
    text.contains('\n') && Commands::of_first_line(text).flatten().last().is_some_and(is_paste)
}

fn opened_by(line: &str) -> Option<Until> {
    if !line.contains(['{', '[']) && !line.to_ascii_lowercase().contains("paste") {
        return None;
    }
    let commands: Vec<Args> = Commands::new(line).flatten().collect();
    if commands.last().cloned().is_some_and(is_paste) {
        return Some(Until::End);
    }
    // A quote inside an open literal can end the list of commands early, so the first command is tried too.
    let starts = commands.last().map(|command| command.span().start).into_iter().chain([0]);
    starts.map(|start| Args::of(&line[start..])).find_map(|mut command| {
        command.keyword("graph");
        let mut brackets = Brackets::default();
        let is_open =
            starts_literal(command.rest()) && brackets.scan(command.rest()).is_none() && brackets.are_open();
        is_open.then_some(Until::Closed(brackets))
    })
}
