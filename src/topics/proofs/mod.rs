//! Induction: sequences, formulas, the tower's own theorem, and the proofs that a student writes.

pub mod draft;
pub mod proving;
pub mod proving_view;
pub mod sequences;
pub mod sequences_view;
pub mod theorem;
pub mod tower;
pub mod tower_view;
pub mod trial;
