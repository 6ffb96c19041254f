//! What is done with a lesson: learning, presenting, checking, recording, handing out, handing in and grading.

pub mod check;
pub mod course;
pub mod grade;
pub mod handin;
pub mod handout;
pub mod hint;
pub mod learn;
pub mod play;
mod player;
pub mod present;
pub mod record;
mod rules;
pub mod task;
