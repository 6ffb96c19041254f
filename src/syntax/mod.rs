//! The grammars: lines, positions, expressions and Python literals.

pub mod python;
