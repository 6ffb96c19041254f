//! What is done with a lesson: taking, checking, presenting, printing and sharing it.

pub mod checking;
pub mod commands;
pub mod examiner;
pub mod handout;
pub mod importing;
pub mod lab;
pub mod own_code;
mod picture;
pub mod player;
pub mod present;
mod replays;
pub mod sharing;
pub mod taking;
