//! The grammars: lines, positions, expressions and Python literals.
