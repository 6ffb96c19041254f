//! What a task refuses, which follows from its goal and from what each command can do.

use crate::app::session::Session;
use crate::app::table::{self, Entry};
use crate::base::{Kind, Result};
use crate::lesson::{Key, Lesson, Script, Task};
use crate::shell::graphs::lookup::Wanted;
use crate::shell::graphs::measure;
use crate::shell::{Powers, Shell};
use crate::syntax::Args;

/// Which commands may run while a task is open.
#[derive(Clone)]
pub struct Rules {
    refused: Powers,
    allowed: Vec<&'static Entry>,
}

impl Rules {
    pub(super) fn new(task: &Task, key: &Key, lesson: &Lesson) -> Result<Rules> {
        let mut allowed = named(&task.allow, lesson)?;
        if allowed.iter().any(|entry| entry.words().0 == "trace") {
            allowed.extend(table::entries().filter(|entry| entry.powers.contains(Powers::FOLLOWS_TRACE)));
        }
        Ok(Rules { refused: key.refuses() | powers(&named(&task.refuse, lesson)?), allowed })
    }

    /// What the commands named by `allow:` can do, which then counts towards the goal.
    pub fn allowed_powers(&self) -> Powers {
        powers(&self.allowed)
    }
}

fn powers(entries: &[&Entry]) -> Powers {
    entries.iter().map(|entry| entry.powers).collect::<Powers>() - Powers::FOLLOWS_TRACE
}

/// The commands that `allow:` or `refuse:` lines name. A first word alone names all that begin with it.
fn named(lines: &[Script], lesson: &Lesson) -> Result<Vec<&'static Entry>> {
    let mut entries = Vec::new();
    for Script { text, line } in lines {
        for group in text.split([',', ';']) {
            let mut words = group.split_whitespace().map(|word| word.trim_matches('`')).peekable();
            while let Some(word) = words.next() {
                let before = entries.len();
                let exact = table::family(word)
                    .find(|entry| entry.words().1.is_some_and(|second| words.next_if_eq(&second).is_some()));
                entries.extend(exact.map_or_else(|| table::family(word).collect(), |entry| vec![entry]));
                if entries.len() == before {
                    return Err(table::unknown(word, false).within(lesson.place(*line)));
                }
            }
        }
    }
    Ok(entries)
}

/// What a command would do with these arguments, in this shell.
fn powers_now(entry: &Entry, args: &Args, shell: &Shell) -> Powers {
    let mut powers = entry.powers;
    let mut network = None;
    if let Some(open) = shell.activity().filter(|_| powers.contains(Powers::FOLLOWS_TRACE))
        && let Some(search) = open.search()
    {
        // After a quiz, `step` starts the solver.
        powers = if open.quiz.is_some() { powers | Powers::SEARCHES } else { Powers::SEARCHES };
        network = Some(search.query.network.clone());
    }
    if !powers.contains(Powers::SEARCHES) {
        return powers;
    }
    let mut names = args.clone();
    measure::wants_all(&mut names);
    let queried = || shell.graphs().query(&mut names, Wanted::OneOrTwo).map(|query| query.network);
    let network = network.map_or_else(queried, Ok).unwrap_or_else(|_| shell.graphs().current());
    // A path between positions is a solution.
    if network.has_positions() { powers | Powers::REVEALS_SOLUTION | Powers::COUNTS } else { powers }
}

impl Session<'_> {
    pub(in crate::app) fn check_allowed(&self, entry: &Entry, args: &Args) -> Result<()> {
        let Some(open) = self.task.as_ref().filter(|open| !open.is_unguarded) else { return Ok(()) };
        let is_own = entry.name == open.key.command()
            || (matches!(open.key, Key::Quiz(_)) && entry.words().0 == "quiz");
        let refused = powers_now(entry, args, &self.shell) & open.rules.refused;
        if is_own || refused.is_empty() || open.rules.allowed.iter().any(|allowed| allowed.name == entry.name)
        {
            return Ok(());
        }
        Err(Kind::Locked
            .error(format!(
                "`{}` is refused during this task, because it {}.",
                entry.name,
                refused.described()
            ))
            .hint(if self.course.is_some() {
                "Type `hint` for help, or `skip` to move on."
            } else {
                "`allow:` in the task lifts this."
            }))
    }
}
