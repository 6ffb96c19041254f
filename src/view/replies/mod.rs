//! What each reply says, as blocks. Nothing here knows how wide a screen is.

mod course;
mod game;
mod graphs;
mod induction;
mod narration;
mod notice;
mod proof;
pub mod quiz;
mod route;
pub mod search;
mod solver;
pub mod task;
pub mod trace;
