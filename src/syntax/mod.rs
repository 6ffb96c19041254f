//! The grammars: lines, arguments, positions, expressions, recursion bodies and Python literals.

pub mod args;
pub mod bindings;
pub mod body;
pub mod borrowed;
pub mod claim;
pub mod code;
pub mod definition;
pub mod expression;
mod failure;
pub mod help_request;
pub mod lab_cell;
pub mod line;
pub mod merge;
pub mod names;
pub mod parts;
pub mod position;
pub mod proof_answer;
pub mod proof_wording;
pub mod python;
pub mod tally;
mod typography;
pub mod vocabulary;
pub mod word;

pub use args::Args;
pub use word::Word;
