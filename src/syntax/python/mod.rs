//! As much of Python as is needed to read a graph out of it: its values, and where its statements end.

mod code;
mod literal;

pub use code::{Statement, arguments, is_name, statements, tokens};
pub use literal::{Literal, Scope, assignment, item_offset, parse, parse_in, value_offset};
