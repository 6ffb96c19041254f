//! As much of Python as is needed to read a graph, an answer or a small recursive function.
//!
//! `tokens` is the only reader of Python's strings, comments and brackets. On top of it, `statements` finds where
//! things end, and `parser` builds a [`PyValue`]. `reading` says what the bare words of an answer mean.
//! `function` and `expressions` build the `tree` of a function.

mod expressions;
mod function;
mod parameters;
mod parser;
pub mod reading;
mod statements;
mod tokens;
mod tree;
mod value;
mod written;

pub use function::function;
pub use parameters::Parameters;
pub use parser::{KnownValues, is_number, item_offset, parse, parse_in, parse_typed};
pub use statements::{
    OpenBrackets, PyStatement, arguments, assignment, bracketed, heading_colon, is_in_brackets,
    is_in_long_string, statements, whole_lines,
};
pub use tokens::{PyToken, TokenKind, Tokenizer, is_keyword, is_name, tokens};
pub use tree::{
    IfBranch, Instruction, InstructionKind, ProgramLine, PyComparison, PyExpression, PyFunction, PyOperator,
};
pub use value::{DictEntries, Numeral, PyValue, is_bare_name};
pub use written::{has_unseen_parts, is_plain_data, written_value};
