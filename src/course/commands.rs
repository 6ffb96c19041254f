//! The table's entries for lessons and for a student's saved code, and what a lesson adds to the topics' commands.

use std::rc::Rc;

use super::checking::record;
use super::own_code::{editing, versions};
use super::present;
use super::taking::submit::{submit, trace_case, try_call};
use super::taking::trust::trust;
use super::taking::{answer, hint, learn, practice, unfinished};
use crate::base::{Kind, Result};
use crate::session::table::{Handler, TableEntry, on_turn};
use crate::session::{Session, Turn};
use crate::syntax::{Args, tally};
use crate::topics::Verb;
use crate::topics::command::{Entry, Reply, ShellHandler, Takes, usual};
use crate::topics::proofs::from_code::commands::{define_from, possible_functions, prove_from};

/// Runs a topic's command. A few mean more in a lesson, and some need the code that is saved with the student's work.
pub fn run_on_shell(
    turn: &mut Turn,
    entry: &TableEntry,
    run: ShellHandler,
    args: &mut Args,
) -> Result<Rc<dyn Reply>> {
    let is_students = turn.session.progress.is_some();
    match entry.verb {
        Some(Verb::Move) => answer::make_move(turn, args),
        Some(Verb::Hint) => hint::hint(turn, args),
        Some(Verb::StepBack) => present::back(turn, args),
        Some(Verb::Undo | Verb::Redo) => undo_or_redo(turn, args, run),
        Some(Verb::DefineSequence)
            if is_students && let Some(request) = tally::request(args.clone().take_rest().text) =>
        {
            Ok(Rc::new(define_from(request, &editing::reading(turn)?, &mut turn.session.shell, args)?))
        }
        Some(Verb::Prove)
            if is_students && !possible_functions(args.rest(), turn.session.shell.sequences()).is_empty() =>
        {
            Ok(Rc::new(prove_from(&editing::reading(turn)?, &mut turn.session.shell, args)?))
        }
        Some(Verb::LoadGraph | Verb::LoadLadder) if is_students => load_graph(turn, args, run),
        _ if entry.needs_code => editing::running(turn, args, |turn, args| try_call(turn, args, run)),
        _ => run(&mut turn.session.shell, args),
    }
}

/// A graph that the student does not have may have come with the open lesson.
fn load_graph(turn: &mut Turn, args: &mut Args, run: ShellHandler) -> Result<Rc<dyn Reply>> {
    let Session { shell, lesson, .. } = &mut *turn.session;
    let mut again = args.clone();
    match (run(shell, args), lesson.as_ref().filter(|open| !open.lesson.is_built_in())) {
        (Err(error), Some(open)) if error.kind == Kind::Io => {
            let lessons = open.lesson.files(&shell.context.files, false);
            let own = std::mem::replace(&mut shell.context.files, lessons);
            let loaded = run(shell, &mut again);
            shell.context.files = own;
            loaded.map_err(|other| if matches!(other.kind, Kind::Io | Kind::Locked) { error } else { other })
        }
        (loaded, _) => loaded,
    }
}

/// The lines of a task's proof are saved with the student's work, so a change to them is too.
fn undo_or_redo(turn: &mut Turn, args: &mut Args, run: ShellHandler) -> Result<Rc<dyn Reply>> {
    let before = turn.session.shell.draft().cloned();
    let reply = run(&mut turn.session.shell, args)?;
    if before.as_ref().map(Rc::as_ptr) != turn.session.shell.draft().map(Rc::as_ptr) {
        unfinished::keep_place(turn)?;
    }
    Ok(reply)
}

pub const LESSONS: &[TableEntry] = &[
    Entry {
        name: "learn",
        arguments: "[LESSON]",
        about: "Starts a lesson, or resumes it at the first task not done. LESSON is a name or number from the list, or a file. \
                With none, it lists the lessons, your progress, and what is due for `practice`.",
        examples: &["learn", "learn game"],
        keys: "lessons",
        takes: Takes::Lesson,
        is_recorded: false,
        ..usual(Handler::Control(learn::learn))
    },
    Entry {
        name: "practice",
        arguments: "[LESSON]",
        aliases: &["practise"],
        about: "Brings back what you missed, and what you learnt some days ago, with new tasks among them. With no \
                LESSON, they come from all that you have met of the course, or from the open file. It is not graded.",
        examples: &["practice counting"],
        takes: Takes::Lesson,
        is_recorded: false,
        ..usual(Handler::Control(practice::practice))
    },
    Entry {
        name: "answer",
        verb: Some(Verb::Answer),
        arguments: "ANSWER",
        about: "Answers the open quiz or task. A wrong answer is explained, and you can try again.",
        examples: &["quiz solve; answer 0 2"],
        keys: "correct feedback",
        takes: Takes::Nodes,
        ..usual(Handler::OnTurn(answer::answer))
    },
    Entry {
        name: "skip",
        about: "Leaves the task for later, and goes on with the lesson.",
        examples: &["learn game; skip"],
        keys: "task status",
        ..usual(on_turn!(learn::skip))
    },
    Entry {
        name: "retry",
        about: "Puts the task's board, graph, quiz or code back as it was at the start. Your code is kept among the `versions`.",
        examples: &["learn game; move 0 1; retry"],
        keys: "task ask options",
        ..usual(on_turn!(answer::retry))
    },
    Entry {
        name: "tasks",
        about: "Lists the lesson's tasks, and which are done.",
        examples: &["learn game; tasks"],
        keys: "lesson task tasks",
        ..usual(on_turn!(learn::tasks))
    },
    Entry {
        name: "task",
        arguments: "[ID]",
        about: "Goes to a task by its id or number, even a finished one. With none, it shows the open task again, with its board or graph.",
        examples: &["learn game; task 2"],
        keys: "task ask options",
        takes: Takes::Task,
        ..usual(on_turn!(learn::go_to_task))
    },
    Entry {
        name: "reread",
        about: "Shows the part of the lesson that leads up to the open task again.",
        examples: &["learn game; reread"],
        keys: "task text",
        ..usual(on_turn!(learn::reread))
    },
    Entry {
        name: "next",
        about: "Shows the next screenful of a lesson, or the next block of a presentation, as Enter does.",
        examples: &["learn tour; next"],
        ..usual(on_turn!(learn::next))
    },
    Entry {
        name: "prev",
        aliases: &["previous"],
        about: "Goes back one block in `hanoi present`. With no trace open, `back` does too.",
        ..usual(on_turn!(present::previous))
    },
    Entry {
        name: "leave",
        about: "Closes the lesson, and brings back your own game. Your progress is saved.",
        examples: &["learn game; leave"],
        keys: "lesson",
        is_recorded: false,
        ..usual(on_turn!(learn::leave))
    },
];

pub const WRITING_CODE: &[TableEntry] = &[
    Entry {
        name: "def",
        verb: Some(Verb::Define),
        arguments: "NAME(ARGUMENTS): ...",
        about: "Defines a function in real Python, in place of any with its name. An empty line ends it, and a paste \
                is taken whole. `import` and `class` work too.",
        examples: &["def double(n): return 2 * n"],
        keys: "functions",
        ..usual(on_turn!(editing::define))
    },
    Entry {
        name: "python",
        verb: Some(Verb::LoadPython),
        arguments: "[FILE]",
        about: "Takes your code from a file, which is read again before each run. With no FILE, it shows your code.",
        examples: &["python"],
        keys: "functions",
        takes: Takes::File,
        ..usual(on_turn!(editing::python))
    },
    Entry {
        name: "edit",
        about: "Opens your code to be changed: at the prompt, in the editor that VISUAL or EDITOR names if one is \
                set, or in the page's own. Each task has its own code, which begins as its starter.",
        keys: "functions",
        is_recorded: false,
        ..usual(on_turn!(editing::edit))
    },
    Entry {
        name: "versions",
        arguments: "[N]",
        about: "Lists the earlier versions of your code here, or of your written answer, from the newest or from number N.",
        examples: &["def f(): return 1\ndef f(): return 2\nversions"],
        keys: "versions",
        is_recorded: false,
        ..usual(on_turn!(versions::versions))
    },
    Entry {
        name: "recover",
        arguments: "N",
        about: "Brings back one of the `versions`. What it replaces becomes one of them.",
        keys: "functions",
        is_recorded: false,
        ..usual(Handler::OnTurn(versions::recover))
    },
];

pub const CODE_IN_LESSONS: &[TableEntry] = &[
    Entry {
        name: "submit",
        verb: Some(Verb::Submit),
        about: "Has your function judged for the open task. If it is wrong, you get the smallest case on which it fails.",
        keys: "correct task case mistake blame",
        ..usual(Handler::OnTurn(|turn, args| Ok(Rc::new(editing::running(turn, args, submit)?))))
    },
    Entry {
        name: "trace case",
        verb: Some(Verb::Trace),
        about: "Opens the case that your last `submit` failed, for stepping. Of a run that never ends, you see the start.",
        keys: "done stack event",
        is_recorded: false,
        ..usual(Handler::OnTurn(|turn, args| Ok(Rc::new(editing::running(turn, args, trace_case)?))))
    },
    Entry {
        name: "trust",
        arguments: "[yes]",
        about: "Shows the Python that the open lesson would run. After that, `trust yes` lets it.",
        takes: Takes::Words(&["yes"]),
        is_recorded: false,
        ..usual(Handler::Control(trust))
    },
];

pub const RECORDING: &[TableEntry] = &[Entry {
    name: "record",
    arguments: "FILE",
    about: "Saves the commands typed so far, with their output, as a new lesson to edit. Typed # comments become its prose.",
    examples: &["new 2; solve; record draft.md"],
    keys: "file commands left_out",
    takes: Takes::File,
    is_recorded: false,
    ..usual(on_turn!(record::record))
}];
