//! `hanoi check`: runs every block and model solution, and compares what they print with the lesson.

use std::rc::Rc;

use super::player::Player;
use crate::app::console::Transcript;
use crate::app::session::{Flow, Session, Stop, Voice};
use crate::base::markup::Role;
use crate::base::text::{counted, decode, excerpt};
use crate::base::{Error, Kind, Result, limits};
use crate::lesson::library::{self, Source};
use crate::lesson::{Block, Lesson, Problem, Recorded, Task};
use crate::shell::{Style, Summary};
use crate::view::Screen;

/// A task with a random setup is tried as this many different students would get it.
const TRIED_SEEDS: u32 = 20;

#[derive(Clone, Copy, Default)]
pub struct Strictness {
    pub strict: bool,
    pub update: bool,
}

#[derive(Default)]
struct Findings {
    tasks: usize,
    errors: Vec<Error>,
    warnings: Vec<Error>,
    updated: usize,
}

impl Session<'_> {
    pub fn check(&mut self, names: &[String], strictness: Strictness) -> Flow {
        let names: Vec<&str> = if names.is_empty() {
            library::ids().collect()
        } else {
            names.iter().map(String::as_str).collect()
        };
        let mut outcome = Ok(());
        for name in names {
            let findings = self
                .check_lesson(name, strictness)
                .unwrap_or_else(|error| Findings { errors: vec![error], ..Findings::default() });
            self.shell.context.cancel.check()?;
            self.announce(name, &findings)?;
            if let Some(first) = findings.errors.into_iter().next() {
                outcome = Err(Stop::Failed(first));
            }
        }
        outcome
    }

    fn check_lesson(&self, name: &str, strictness: Strictness) -> Result<Findings> {
        let source = Source::find(name, &self.shell.context.files)?;
        let player = match source.parse() {
            Ok(lesson) => Player { style: Style::default(), ..self.player(lesson) },
            Err(problems) => {
                let placed = |Problem { line, error }| error.within(format!("{}:{line}", source.origin));
                return Ok(Findings {
                    errors: problems.into_iter().map(placed).collect(),
                    ..Findings::default()
                });
            }
        };
        let mut findings = Findings { tasks: player.lesson.tasks().count(), ..Findings::default() };
        let Lesson { id, title, .. } = &*player.lesson;
        if library::ids().any(|built_in| built_in == id) && self.open_lesson(id)?.lesson.title != *title {
            let clash = Kind::BadFile
                .error(format!("A built-in lesson also has the id \"{id}\", so they would share progress."));
            findings
                .warnings
                .push(clash.hint("Give this one another `id` in its front matter.").within(name));
        }
        let (mut demo, mut stale) = (player.demo_shell(), Vec::new());
        for block in &player.lesson.blocks {
            match block {
                Block::Prose(_) => {}
                Block::Task(task) => findings.errors.extend(check_task(&player, task).err()),
                Block::Demo(commands) => {
                    let mut transcript = Transcript::new(Screen::PLAIN);
                    let result = player.demo(commands, &mut demo, &mut transcript, Voice::Text);
                    let printed = transcript.into_text();
                    match (result, &commands.output) {
                        (Err(stop), _) => findings.errors.push(stop.into_error()),
                        (_, Some(recorded)) if comparable(&recorded.text) != comparable(&printed) => {
                            stale.push((recorded, printed))
                        }
                        _ => {}
                    }
                }
            }
        }
        if strictness.update && !stale.is_empty() {
            self.rewrite(&source, &stale)?;
            findings.updated = stale.len();
        } else {
            let reports = stale.iter().map(|(recorded, printed)| {
                staleness(recorded, printed).within(player.lesson.place(recorded.lines.start))
            });
            if strictness.strict {
                findings.errors.extend(reports)
            } else {
                findings.warnings.extend(reports)
            }
        }
        Ok(findings)
    }

    /// Changes only the stale blocks, and keeps the file's line ends.
    fn rewrite(&self, source: &Source, stale: &[(&Recorded, String)]) -> Result<()> {
        if source.folder.is_none() {
            return Err(Kind::Io
                .error("A built-in lesson cannot be rewritten.")
                .hint(format!("Name its file: {}.", source.origin)));
        }
        let files = &self.shell.context.files;
        let bytes = files.read(&source.origin, limits::TEXT_BYTES)?;
        let original = decode(&bytes)?;
        let mut lines: Vec<String> =
            original.replace("\r\n", "\n").split(['\n', '\r']).map(String::from).collect();
        for (recorded, printed) in stale.iter().rev() {
            let rows = recorded.lines.start - 1..recorded.lines.end - 1;
            let margin: String = lines[rows.start].chars().take_while(|c| !"`~".contains(*c)).collect();
            lines.splice(rows, fenced("output", printed).lines().map(|line| format!("{margin}{line}")));
        }
        let text = lines.join(if original.contains("\r\n") { "\r\n" } else { "\n" });
        files.write(&source.origin, text.as_bytes(), "the lesson that was checked", |now| now == bytes)
    }

    fn announce(&mut self, name: &str, findings: &Findings) -> Result<()> {
        findings.warnings.iter().for_each(|warning| self.console.warn(&warning.to_string()));
        findings.errors.iter().for_each(|error| self.console.error(error));
        if self.settings.voice == Voice::Json {
            let texts = |errors: &[Error]| errors.iter().map(Error::to_string).collect::<Vec<_>>();
            let outcome = findings.errors.first().map_or_else(Summary::ok, Summary::of_error);
            let summary =
                outcome.with("lesson", name).with("tasks", findings.tasks).with("updated", findings.updated);
            return self.print_json(
                summary.list("errors", texts(&findings.errors)).list("warnings", texts(&findings.warnings)),
            );
        }
        let updated = if findings.updated > 0 {
            format!(", {} rewritten", counted(findings.updated, "output block"))
        } else {
            String::new()
        };
        self.show(|page| match findings.errors.len() {
            0 => page.lead(Role::Good, "ok", format!("{name}: {}{updated}", counted(findings.tasks, "task"))),
            count => {
                page.lead(Role::Bad, "FAILED", format!("{name}: {}{updated}", counted(count, "problem")))
            }
        })
    }
}

fn check_task(player: &Player, task: &Rc<Task>) -> Result<()> {
    for seed in 0..TRIED_SEEDS {
        let for_others = |error: Error| match seed {
            0 => error,
            _ => error.hint(
                "The setup is random, and this happens for some students. `solution: auto` adapts to each.",
            ),
        };
        let open = player.open(task, player.seed_for(task, seed.into())).map_err(for_others)?;
        player.verify(&open).map_err(for_others)?;
        if !open.start.has_used_seed() {
            break;
        }
    }
    Ok(())
}

/// Editors strip spaces from the ends of lines, so those do not count.
fn comparable(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

fn staleness(recorded: &Recorded, printed: &str) -> Error {
    let (old, new) = (comparable(&recorded.text), comparable(printed));
    let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let [old, new] = [old, new]
        .map(|lines| lines.get(same).map_or("nothing".into(), |line| format!("\"{}\"", excerpt(line))));
    Kind::Expectation
        .error(format!(
            "This output is stale: its line {} has {old}, but the commands print {new}.",
            same + 1
        ))
        .hint("`hanoi check --update` rewrites it.")
}

/// A Markdown block whose fence is longer than any run of backticks inside it.
pub(super) fn fenced(kind: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{kind}\n{text}{fence}\n")
}
