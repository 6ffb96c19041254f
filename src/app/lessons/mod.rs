//! What is done with a lesson: learning, presenting, checking, recording, handing out, handing in and grading.

pub mod attempt;
pub mod check;
pub mod course;
pub mod cursor;
pub mod grade;
pub mod handin;
pub mod handout;
pub mod hint;
pub mod learn;
mod log;
mod marker;
pub mod open_task;
pub mod play;
pub mod player;
pub mod present;
pub mod record;
pub mod rules;
