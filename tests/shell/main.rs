//! The real binary, used as students, instructors and their scripts use it.
#![cfg(test)]

mod classroom;
#[cfg(unix)]
mod docs;
mod engine;
mod game;
mod grading;
mod graphs;
mod handout;
mod induction;
mod learning;
mod lecture;
mod pictures;
mod scripting;
mod stepping;
mod stored;
mod support;
mod teaching;
#[cfg(unix)]
mod terminal;
mod words;
