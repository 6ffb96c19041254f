//! The subcommands that move a student's work. The cell of a notebook may hold a `WorkCommand` too.

use clap::{Parser, Subcommand};

use crate::base::{Kind, Result};
use crate::engine::Job;
use crate::syntax::Args;

#[derive(Parser)]
#[command(no_binary_name = true)]
struct CellLine {
    #[command(subcommand)]
    command: WorkCommand,
}

#[derive(Clone, Subcommand)]
pub enum WorkCommand {
    /// Write your work to one file for your instructor
    Handin {
        /// Your name, as it should appear in the grades
        #[arg(long)]
        name: String,
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: String,
    },
    /// Add the work in a hand-in to your progress on this machine
    Restore {
        /// A file that `hanoi handin` wrote, here or in a browser
        file: String,
        /// Add it without a question, even if it is under another student's name
        #[arg(long)]
        yes: bool,
    },
}

#[derive(Clone, Subcommand)]
pub enum StudentCommand {
    /// Move the work that was done under no name to this student
    Claim { name: String },
    /// Move a student's work to another name
    Rename { old: String, new: String },
    /// Empty a student's progress, and leave a hand-in of it in their folder
    Remove { name: String },
}

impl WorkCommand {
    /// `None` unless the line begins with the name of one.
    pub fn job_in(line: &str) -> Option<Result<Job>> {
        let first_word = line.split_whitespace().next()?;
        WorkCommand::has_subcommand(first_word).then(|| WorkCommand::of_line(line).map(Job::from))
    }

    fn of_line(line: &str) -> Result<WorkCommand> {
        let (mut args, mut words) = (Args::of(line), Vec::new());
        while !args.is_empty() {
            words.push(args.word("a word")?.text);
        }
        CellLine::try_parse_from(words).map(|line| line.command).map_err(|_| {
            Kind::Syntax
                .error("That is not how work is handed in or restored.")
                .hint("Type `handin --name \"YOUR NAME\" -o FILE`, or `restore FILE`.")
        })
    }
}

impl From<WorkCommand> for Job {
    fn from(command: WorkCommand) -> Job {
        match command {
            WorkCommand::Handin { name, output } => Job::Handin { name, file: output },
            WorkCommand::Restore { file, yes } => Job::Restore { file, yes },
        }
    }
}

impl From<StudentCommand> for Job {
    fn from(command: StudentCommand) -> Job {
        match command {
            StudentCommand::Claim { name } => Job::RenameStudent { old: None, new: name },
            StudentCommand::Rename { old, new } => Job::RenameStudent { old: Some(old), new },
            StudentCommand::Remove { name } => Job::RemoveStudent { name },
        }
    }
}
