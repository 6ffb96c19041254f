//! A lesson as one web page, which runs no scripts and fetches nothing.

pub mod command;
mod exercise;
pub mod page;
