//! A student taking a lesson: moving through it, answering, hints, practice, and handing in.

pub mod answer;
pub mod arrange;
pub mod attempt;
pub mod cards;
pub mod catalogue;
pub mod choosing;
pub mod fresh;
pub mod hand_in;
pub mod hint;
pub mod learn;
pub mod log;
pub mod other_work;
mod own_function;
mod pools;
pub mod practice;
pub mod progression;
pub mod recall;
pub mod status;
pub mod students;
pub mod submit;
pub mod trust;
pub mod unfinished;
pub mod worked;
