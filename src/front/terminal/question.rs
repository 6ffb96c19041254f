//! Asking the person at the terminal before something is done.

use std::io::{self, IsTerminal, Write};

use super::signal::Interrupts;
use crate::base::Result;
use crate::base::storage::describe;
use crate::base::text::printable;

pub fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Anything but a yes is a no.
pub fn is_agreed(situation: &str, question: &str, interrupts: &Interrupts) -> Result<bool> {
    let mut answer = String::new();
    write!(io::stderr(), "{}\n{question} [y/N] ", printable(situation))
        .and_then(|()| interrupts.while_waiting(|| io::stdin().read_line(&mut answer)))
        .map_err(|error| describe(&error, "read"))?;
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}
