//! The one table of commands, joined from each topic's entries under the headings of `help`. Parsing, help,
//! completion, suggestions and the reference page all read it.

use std::sync::LazyLock;

use crate::course::commands::{CODE_IN_LESSONS, LESSONS, RECORDING, WRITING_CODE, run_on_shell};
use crate::course::taking::attempt::judge_after;
use crate::session::commands::{HELP, SCRIPTING, SETTINGS};
use crate::session::table::{CommandTable, Handler, HelpSection, TableEntry};
use crate::topics::command::Entry;
use crate::topics::draw::PICTURES;
use crate::topics::proofs::commands::INDUCTION;
use crate::topics::puzzles::commands::PUZZLES;
use crate::topics::python::commands::RUNNING_CODE;
use crate::topics::search::commands::{ASKING, CHOOSING};
use crate::topics::stepping::commands::STEPPING;
use crate::topics::towers::commands::{GAME, SOLVER};

pub static TABLE: CommandTable = CommandTable { sections: &SECTIONS, run_on_shell, judge: judge_after };

static SECTIONS: LazyLock<Vec<HelpSection>> = LazyLock::new(|| {
    vec![
        ("Game", of_topic(GAME)),
        ("Solver", of_topic(SOLVER)),
        ("Stepping", of_topic(STEPPING)),
        ("Induction", of_topic(INDUCTION)),
        ("Your Python", [WRITING_CODE, &of_topic(RUNNING_CODE), CODE_IN_LESSONS].concat()),
        ("Choosing a graph", of_topic(CHOOSING)),
        ("Puzzles", of_topic(PUZZLES)),
        ("Asking a graph", of_topic(ASKING)),
        ("Pictures", of_topic(PICTURES)),
        ("Lessons", LESSONS.to_vec()),
        ("Scripting", [SCRIPTING, RECORDING, SETTINGS].concat()),
        ("Help", HELP.to_vec()),
    ]
});

fn of_topic(entries: &[Entry]) -> Vec<TableEntry> {
    entries.iter().map(|entry| entry.run_by(Handler::OnShell(entry.run))).collect()
}
