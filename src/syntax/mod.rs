//! The grammars: lines, arguments, positions, expressions, recursion bodies and Python literals.

pub mod args;
pub mod body;
pub mod expression;
mod failure;
pub mod line;
pub mod names;
pub mod position;
pub mod python;
pub mod word;

pub use args::Args;
pub use word::Word;
