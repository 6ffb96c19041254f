//! The commands of lessons.

use crate::course::present;
use crate::course::taking::{answer, learn, practice, reread};
use crate::session::command::{Entry, Run, Takes, on_turn, usual};
use crate::topics::Verb;

pub const LESSONS: &[Entry] = &[
    Entry {
        name: "learn",
        arguments: "[LESSON]",
        about: "Starts a lesson, or resumes it at the first task not done. LESSON is a built-in name or number, or a file. \
                With none, it lists the lessons and your progress.",
        examples: &["learn", "learn game"],
        keys: "lessons",
        takes: Takes::Lesson,
        is_recorded: false,
        ..usual(Run::Control(learn::learn))
    },
    Entry {
        name: "practice",
        arguments: "[LESSON]",
        aliases: &["practise"],
        about: "Sets fresh tasks without end, most often those that you have missed. With no LESSON, they come from all \
                that you have met of the course, or from the open file. Nothing here is graded.",
        examples: &["practice counting"],
        takes: Takes::Lesson,
        is_recorded: false,
        ..usual(Run::Control(practice::practice))
    },
    Entry {
        name: "answer",
        verb: Some(Verb::Answer),
        arguments: "ANSWER",
        about: "Answers the open quiz or task. A wrong answer is explained, and you can try again.",
        examples: &["quiz solve; answer 0 2"],
        keys: "correct feedback",
        takes: Takes::Nodes,
        ..usual(Run::OnTurn(answer::answer))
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
        ..usual(on_turn!(reread::reread))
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
