//! Graphs: storage, search and whole-graph measures.
