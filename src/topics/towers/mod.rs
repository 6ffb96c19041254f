//! The Towers of Hanoi: playing by hand, and letting the solver play.

pub mod commands;
pub mod history;
pub mod kept;
pub mod pane;
pub mod play;
pub mod played;
pub mod solution;
pub mod solve;
pub mod state;
