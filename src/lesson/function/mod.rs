//! A function that a student must write: the cases that it is tried on, and what is said when it fails one.
//!
//! `spec` is what the task says. `examining` runs the code and makes a record, which `record` judges, case by case in
//! `fault`. For a case that fails, `failure` gathers the author's words, a `diagnosis` and the `blame`.

mod abridging;
mod behaviour;
mod blame;
mod blame_view;
mod calls;
mod case;
mod comparison;
mod diagnosis;
mod difference;
mod examining;
mod failure;
mod fault;
mod helpers;
mod must;
mod record;
mod search;
mod search_diagnosis;
mod spec;
mod suites;
mod symptoms;
mod task_code;
mod tracing;
mod trying;

pub use behaviour::Misbehaviour;
pub use blame::Blame;
pub use case::{CaseToTrace, stated_value};
pub use examining::{ExaminedCode, Sitting, SittingPurpose};
pub use spec::FunctionSpec;
pub use tracing::FailedCase;
