//! The stored formats and graph readers.
