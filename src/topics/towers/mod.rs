//! The Towers of Hanoi: playing by hand, and letting the solver play.

pub mod commands;
pub mod narration;
pub mod pane;
pub mod play;
pub mod solve;
pub mod state;
