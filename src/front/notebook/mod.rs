//! Notebooks: the protocol of `hanoi cells`, and a cell's output with its sliders.

pub mod cell;
pub mod entering;
pub mod html;
pub mod lab;
pub mod protocol;
pub mod slider;
