//! Graphs written as a Python or JSON value: a dict of neighbours, or a list of lists or of edges.

mod cell;
mod dict;
mod list;
mod value;

pub use cell::is_literal;

use super::reading::Reading;
use super::source::Source;
use super::{Loaded, Options};
use crate::base::Result;
use crate::base::limits::LITERAL_BYTES;
use crate::syntax::python::Literal;
use value::Value;

pub fn read(source: Source, options: Options) -> Result<Loaded> {
    // A literal is held whole in memory, at many times the size of its text.
    LITERAL_BYTES.check(source.text.len()).map_err(|error| error.within(source.origin))?;
    let mut reading = Reading::default();
    let (offset, literal) = cell::graph_in(source, &mut reading.notes)?;
    let value = Value::whole(source, offset, &literal);
    match &literal {
        Literal::Dict(_) => dict::read(&value, options, reading),
        _ => list::read(&value, options, reading),
    }
}
