//! The real binary, used as students, instructors and their scripts use it.
#![cfg(test)]

mod authoring;
mod blame;
mod classroom;
mod course;
mod credit;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod editing;
mod engine;
mod explaining;
mod game;
mod goals;
mod gradebook;
mod grading;
mod graphs;
mod guesser;
mod handout;
mod help;
mod importing;
mod induction;
mod judging;
mod keeping;
mod kept_lessons;
mod lab;
mod learning;
mod lecture;
mod lines;
mod marking;
mod mastery;
mod mazes;
mod namesakes;
mod notebook;
mod own_code;
mod own_function;
mod pictures;
mod pools;
mod practice;
mod proof_help;
mod proof_layouts;
mod proof_working;
mod proving;
mod puzzles;
mod python;
mod recurrences;
mod replies;
mod reteaching;
mod scripting;
mod sharing;
mod slips;
mod snapshots;
mod stepping;
mod stored;
mod students;
mod submit;
mod support;
mod teaching;
#[cfg(unix)]
mod terminal;
mod tracing;
mod trust;
mod undo;
mod verdicts;
#[cfg(target_os = "linux")]
mod wine;
mod word_paths;
mod words;
mod zips;
