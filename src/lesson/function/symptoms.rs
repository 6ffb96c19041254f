//! What is known of a case that has failed, before anything more is run.

use super::fault::Standard;
use crate::formats::trials::{Habits, PlannedCase, TrialRun};

#[derive(Clone, Copy)]
pub struct Symptoms<'a> {
    pub standard: Standard<'a>,
    pub planned: &'a PlannedCase,
    pub run: &'a TrialRun,
    pub habits: &'a Habits,
}
