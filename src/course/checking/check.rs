//! `hanoi check`: runs every block and model solution, and compares what they print with the lesson.

use std::rc::Rc;

use super::check_task::check_task;
use super::fill_cases::fill_cases;
use crate::base::markup::Role;
use crate::base::text::{counted, excerpt};
use crate::base::{Error, Files, Kind, Result};
use crate::course::player::Player;
use crate::lesson::library::{self, LessonSource};
use crate::lesson::{Demo, DemoKind, Lesson, LessonBlock, Recorded, to_do};
use crate::render::output::Concern;
use crate::render::{Audience, Complaint, Output, Style, Summary, Transcript};
use crate::session::failure::complain;
use crate::session::{Flow, Stop, Turn, Voice};
use crate::topics::Shell;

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
    /// How many `case` lines were given their results.
    filled: usize,
}

pub fn check(turn: &mut Turn, names: &[String], strictness: Strictness) -> Flow {
    let names: Vec<&str> =
        if names.is_empty() { library::ids().collect() } else { names.iter().map(String::as_str).collect() };
    let mut outcome = Ok(());
    for name in names {
        let findings = match check_lesson(turn, name, strictness) {
            Ok(findings) => findings,
            Err(error) if error.request().is_some() => return Err(error.into()),
            Err(error) => Findings { errors: vec![error], ..Findings::default() },
        };
        turn.session.shell.context.cancel.check()?;
        announce(turn, name, &findings)?;
        if let Some(first) = findings.errors.into_iter().next() {
            outcome = Err(Stop::Failed(first));
        }
    }
    outcome
}

/// For a lesson that is about to be handed out. Of one that passes, only the warnings are told.
pub fn check_passes(turn: &mut Turn, name: &str) -> Result<()> {
    let findings = check_lesson(turn, name, Strictness::default())?;
    turn.session.shell.context.cancel.check()?;
    complain_of(turn, &findings);
    let Some(first) = findings.errors.first() else { return Ok(()) };
    let problems = counted(findings.errors.len(), "problem");
    Err(first.kind.error(format!("{name} fails its check with {problems}, so nothing was written.")))
}

fn check_lesson(turn: &Turn, name: &str, strictness: Strictness) -> Result<Findings> {
    let files = &turn.session.shell.context.files;
    let filled = if strictness.update { fill_cases(turn, name)? } else { 0 };
    let source = LessonSource::find(name, files)?;
    let to_dos = to_do::to_dos(&source.text).into_iter();
    let mut player = match source.parse() {
        Ok(lesson) => Player::new(Rc::new(lesson), turn.session, turn.table),
        Err(problems) => {
            let errors =
                problems.into_iter().chain(to_dos).map(|problem| problem.within(&source.origin)).collect();
            return Ok(Findings { errors, ..Findings::default() });
        }
    };
    player.style = Style::default();

    let mut findings = Findings { tasks: player.lesson.tasks().count(), filled, ..Findings::default() };
    if let Some(clash) = clash_with_built_in(&player.lesson, turn)? {
        findings.warnings.push(clash.within(name));
    }
    findings
        .warnings
        .extend(player.lesson.warnings().into_iter().map(|warning| warning.within(&source.origin)));
    let slips = player.lesson.tasks().flat_map(|(_, task)| task.slips());
    findings.errors.extend(slips.chain(to_dos).map(|slip| slip.within(&source.origin)));
    let stale = run_blocks(&player, &mut findings)?;
    if strictness.update && !stale.is_empty() {
        player.check_shows_only_own_files(&turn.session.settings)?;
        rewrite(&source, &stale, files)?;
        findings.updated = stale.len();
        return Ok(findings);
    }
    let reports = if strictness.strict { &mut findings.errors } else { &mut findings.warnings };
    for (recorded, printed) in &stale {
        reports.push(staleness(recorded, printed).on_line(player.lesson.place(recorded.lines.start)));
    }
    Ok(findings)
}

fn clash_with_built_in(Lesson { id, title, .. }: &Lesson, turn: &Turn) -> Result<Option<Error>> {
    if library::ids().all(|built_in| built_in != id) || Player::named(id, turn)?.lesson.title == *title {
        return Ok(None);
    }
    let message = format!("A built-in lesson also has the id \"{id}\", so they would share progress.");
    Ok(Some(Kind::BadFile.error(message).hint("Give this one another `id` in its front matter.")))
}

/// Returns each stale `output` block, with what its commands print now.
fn run_blocks<'a>(player: &'a Player, findings: &mut Findings) -> Result<Vec<(&'a Recorded, String)>> {
    let (mut demo, mut stale) = (player.demo_shell_at(0)?, Vec::new());
    let mut is_demo_behind = false;
    for block in &player.lesson.blocks {
        let result = match block {
            LessonBlock::Prose(_) => Ok(()),
            LessonBlock::Demo(_) if is_demo_behind => Ok(()),
            LessonBlock::Task(task) => check_task(player, task),
            LessonBlock::Demo(commands) => printed_by(player, commands, &mut demo).map(|printed| {
                let is_stale = |recorded: &&Recorded| comparable(&recorded.text) != comparable(&printed);
                stale.extend(commands.output.as_ref().filter(is_stale).map(|recorded| (recorded, printed)));
            }),
        };
        match (result, block) {
            (Err(error), _) if error.is_halt() => return Err(error),
            (Err(error), LessonBlock::Task(task)) if error.is_unrun_python() => {
                let what = format!("The task \"{}\" has Python, which was not run.", task.id);
                findings.warnings.push(left_out(what, task.id_line, &error, player));
            }
            (Err(error), LessonBlock::Demo(demo))
                if error.is_unrun_python() && demo.kind == DemoKind::Picture =>
            {
                let what = "This picture has Python, so it was not checked.";
                findings.warnings.push(left_out(what.into(), demo.commands.line, &error, player));
            }
            (Err(error), LessonBlock::Demo(demo)) if error.is_unrun_python() => {
                is_demo_behind = true;
                let what = "This block has Python, so it and the later `hanoi` blocks were not checked.";
                findings.warnings.push(left_out(what.into(), demo.commands.line, &error, player));
            }
            (result, _) => findings.errors.extend(result.err()),
        }
    }
    Ok(stale)
}

fn printed_by(player: &Player, commands: &Demo, shell: &mut Shell) -> Result<String> {
    let mut transcript = Transcript::new(Audience::File);
    match commands.kind {
        // A reader may be given the `output` block in its place, which would check nothing.
        DemoKind::Picture => {
            player.picture(commands, shell)?.into_iter().try_for_each(|block| transcript.show(block))?
        }
        _ => player.demo(commands, shell, &mut transcript, Voice::Text).map_err(Stop::into_error)?,
    }
    Ok(transcript.text)
}

fn left_out(what: String, line: usize, cause: &Error, player: &Player) -> Error {
    cause.kind.error(what).hint(cause.reason_unrun().unwrap_or_default()).on_line(player.lesson.place(line))
}

/// Changes only the stale blocks.
fn rewrite(source: &LessonSource, stale: &[(&Recorded, String)], files: &Files) -> Result<()> {
    source.rewrite(files, |lines| {
        for (recorded, printed) in stale.iter().rev() {
            let rows = recorded.lines.start - 1..recorded.lines.end - 1;
            let margin: String =
                lines[rows.start].chars().take_while(|&mark| mark != '`' && mark != '~').collect();
            lines.splice(rows, fenced("output", printed).lines().map(|line| format!("{margin}{line}")));
        }
    })
}

fn complain_of(turn: &mut Turn, findings: &Findings) {
    for warning in &findings.warnings {
        turn.output.complain(Complaint(Concern::Flaw(warning.clone())));
    }
    for error in &findings.errors {
        complain(turn, error);
    }
}

fn announce(turn: &mut Turn, name: &str, findings: &Findings) -> Result<()> {
    complain_of(turn, findings);
    if turn.session.settings.voice == Voice::Json {
        let outcome = findings.errors.first().map_or_else(Summary::ok, Summary::of_error);
        return turn.write_json(
            outcome
                .with("lesson", name)
                .with("tasks", findings.tasks)
                .with("updated", findings.updated)
                .with("filled", findings.filled)
                .list("errors", findings.errors.iter().map(Error::to_string))
                .list("warnings", findings.warnings.iter().map(Error::to_string)),
        );
    }
    let mut updated = match findings.updated {
        0 => String::new(),
        blocks => format!(", {} rewritten", counted(blocks, "output block")),
    };
    if findings.filled > 0 {
        updated += &format!(", {} filled in", counted(findings.filled, "case"));
    }
    turn.show(|writer| match findings.errors.len() {
        0 => writer.lead(Role::Good, "ok", format!("{name}: {}{updated}", counted(findings.tasks, "task"))),
        count => writer.lead(Role::Bad, "FAILED", format!("{name}: {}{updated}", counted(count, "problem"))),
    })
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
    Kind::StaleOutput
        .error(format!(
            "This output is stale: its line {} has {old}, but the commands print {new}.",
            same + 1
        ))
        .hint("`hanoi check --update` rewrites it.")
}

/// A Markdown block whose fence is longer than any run of backticks inside it.
pub fn fenced(kind: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{kind}\n{text}{fence}\n")
}
