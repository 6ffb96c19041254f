//! A sequence that is read off the text of a recursive function. Nothing is run, and nothing is guessed from cases.
//! It supposes that the other arguments suit what is done with them, and sets aside Python's limits on depth and memory.
//!
//! `functions` finds the code. `walk` follows it for one size, or for all large sizes at once, with the `symbolic`
//! values and the `forks` that this takes. `recurrence` puts those walks together, and `tidy` writes the rule.

pub mod commands;
mod forks;
pub mod functions;
mod passing;
pub mod recurrence;
pub mod rereading;
mod symbolic;
#[cfg(test)]
mod tests;
mod tidy;
mod walk;
