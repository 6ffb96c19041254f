//! `record`: what was typed, as a lesson draft that already passes `hanoi check`.

use std::path::Path;
use std::rc::Rc;

use super::check::fenced;
use crate::base::random::derive_seed;
use crate::base::text::{counted, excerpt, has_ending};
use crate::base::{Kind, Result, limits};
use crate::course::player::Player;
use crate::lesson::{Demo, DemoKind, FORMAT, Lesson, Script};
use crate::render::summary::Notice;
use crate::render::{Audience, Style, Summary, Transcript};
use crate::session::recorder::Typed;
use crate::session::{Turn, Voice};
use crate::syntax::Args;
use crate::topics::Shell;

const COMMANDS_IN_A_BLOCK: usize = 4;

pub fn record(turn: &mut Turn, args: &mut Args) -> Result<Notice> {
    let name = args.file()?.text;
    check_lessons_name(name, "record week1.md")?;
    let typed = turn.session.recorder.items();
    limits::RECORDED_COMMANDS.check(typed.len())?;

    let mut draft = LessonDraft::new(name, turn)?;
    for item in typed {
        match item {
            Typed::Comment(prose) => draft.add_prose(prose),
            Typed::Command(command) => draft.add_command(command)?,
        }
    }
    draft.end_block();
    if draft.recorded == 0 {
        return Err(Kind::State
            .error("There is nothing to record yet.")
            .hint("Type the lesson's commands first, and `record FILE` last."));
    }
    turn.session.shell.context.files.write(name, draft.text.as_bytes(), "empty", |_| false)?;

    let commands = counted(draft.recorded, "command");
    let text = format!("Wrote {commands} to {name}. Add prose and tasks, then run `hanoi check {name}`.");
    let summary = Summary::of("file", name).with("commands", draft.recorded);
    Ok(Notice::new(
        text + &draft.apology(),
        summary.list("left_out", draft.left_out.iter().map(|(text, _)| *text)),
    ))
}

pub fn check_lessons_name(name: &str, example: &str) -> Result<()> {
    if has_ending(name, &[".md"]) {
        return Ok(());
    }
    Err(Kind::Syntax.error("A lesson's name must end in .md.").hint(format!("For example: `{example}`.")))
}

/// Another lesson of the same name must not share its students' progress.
pub fn own_id<'a>(stem: &str, seed: u64, contents: impl Iterator<Item = &'a str>) -> String {
    let tag = derive_seed(seed, &Vec::from_iter(contents)) % 0x100_0000;
    format!("{}-{tag:06x}", stem.replace(|mark: char| !mark.is_alphanumeric(), "-"))
}

struct LessonDraft<'a> {
    player: Player,
    shell: Shell,
    text: String,
    /// Those of the block that is not yet in `text`, and what they printed.
    commands: Vec<&'a str>,
    output: String,
    recorded: usize,
    /// The commands that fail in a lesson, each with its kind of error.
    left_out: Vec<(&'a str, Kind)>,
}

impl<'a> LessonDraft<'a> {
    fn new(name: &str, turn: &Turn) -> Result<LessonDraft<'a>> {
        let title = Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let seed = turn.session.settings.seed;
        let typed = turn.session.recorder.items().iter();
        let id = own_id(&title, seed, typed.map(|(Typed::Comment(text) | Typed::Command(text))| &**text));
        let text = format!("---\nid: {id}\nformat: {FORMAT}\nseed: {seed}\n---\n\n# {title}\n");
        let folder = turn.session.shell.context.files.locate(name).parent().map(Into::into);
        let origin = name.to_string();
        let lesson = Lesson {
            title,
            id,
            origin,
            folder,
            carried: None,
            seed,
            is_test: false,
            blocks: Vec::new(),
            text: text.clone(),
        };

        let mut player = Player::new(Rc::new(lesson), turn.session, turn.table);
        player.style = Style::default();
        // `--allow-write` does not cover recording.
        player.context.files = player.context.files.read_only();
        let shell = player.demo_shell_at(0)?;
        Ok(LessonDraft {
            player,
            shell,
            text,
            commands: Vec::new(),
            output: String::new(),
            recorded: 0,
            left_out: Vec::new(),
        })
    }

    fn add_prose(&mut self, prose: &str) {
        self.end_block();
        self.text += &format!("\n{}\n", prose.trim_start_matches(['`', '~']));
    }

    fn add_command(&mut self, command: &'a str) -> Result<()> {
        let demo = Demo {
            commands: Script { text: command.to_string(), line: 1 },
            kind: DemoKind::Usual,
            output: None,
        };
        let (mut after, mut transcript) = (self.shell.clone(), Transcript::new(Audience::File));
        if let Err(stop) = self.player.demo(&demo, &mut after, &mut transcript, Voice::Text) {
            self.player.context.cancel.check()?;
            if stop.is_waiting() {
                return Err(stop.into_error());
            }
            self.left_out.push((command, stop.into_error().kind));
            return Ok(());
        }
        let lines = self.output.lines().count() + transcript.text.lines().count();
        if self.commands.len() == COMMANDS_IN_A_BLOCK || lines > limits::BLOCK_LINES.max {
            self.end_block();
        }
        self.commands.push(command);
        self.output += &transcript.text;
        self.shell = after;
        self.recorded += 1;
        Ok(())
    }

    fn end_block(&mut self) {
        if !self.commands.is_empty() {
            let commands = std::mem::take(&mut self.commands).join("\n") + "\n";
            let output = std::mem::take(&mut self.output);
            self.text += &format!("\n{}\n{}", fenced("hanoi", &commands), fenced("output", &output));
        }
    }

    /// A sentence about what was left out, if anything was.
    fn apology(&self) -> String {
        let Some((first, kind)) = self.left_out.first() else { return String::new() };
        let reason = match kind {
            Kind::Io => "a lesson looks for files beside itself",
            Kind::Locked => "a lesson may not write files",
            _ => "it fails in a lesson",
        };
        let count = counted(self.left_out.len(), "command");
        format!(
            " {count} had to be left out, which may change later output: `{}`, because {reason}.",
            excerpt(first)
        )
    }
}
