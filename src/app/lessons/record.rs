//! `record`: what was typed, as a lesson draft that already passes `hanoi check`.

use std::path::Path;

use super::check::fenced;
use super::player::Player;
use crate::app::console::Transcript;
use crate::app::session::{Session, Voice};
use crate::app::table::Entry;
use crate::base::text::{counted, excerpt};
use crate::base::{Kind, Result, limits};
use crate::lesson::{Demo, FORMAT, Lesson, Script};
use crate::shell::summary::Notice;
use crate::shell::{Style, Summary};
use crate::syntax::Args;
use crate::view::Screen;

const COMMANDS_IN_A_BLOCK: usize = 4;
const NOT_RECORDED: [&str; 4] = ["help", "record", "learn", "leave"];

enum Item {
    Command(String),
    Comment(String),
}

#[derive(Default)]
pub struct Typed(Vec<Item>);

impl Session<'_> {
    fn note(&mut self, item: impl FnOnce() -> Item) {
        let is_own = self.nesting.is_outermost()
            && self.progress.is_some()
            && self.task.is_none()
            && self.unread_lesson.is_empty();
        if is_own && self.typed.0.len() <= limits::RECORDED_COMMANDS.max {
            self.typed.0.push(item());
        }
    }

    pub(in crate::app) fn note_typed(&mut self, entry: &Entry, text: &str) {
        if !NOT_RECORDED.contains(&entry.name) {
            self.note(|| {
                Item::Command(if entry.name == "graph paste" {
                    format!("{text}\nend")
                } else {
                    text.to_string()
                })
            });
        }
    }

    pub(in crate::app) fn note_comment(&mut self, rest: &str) {
        if let Some(comment) = rest.strip_prefix('#') {
            self.note(|| Item::Comment(comment.lines().next().unwrap_or_default().trim().to_string()));
        }
    }

    /// Makes a graph given with `--graph` part of any draft.
    pub fn load_first_graph(&mut self, name: &str) -> Result<()> {
        self.shell.load_graph(name, Default::default())?;
        self.note(|| Item::Command(format!("graph load {name}")));
        Ok(())
    }
}

#[derive(Default)]
struct Draft {
    text: String,
    commands: Vec<String>,
    output: String,
}

impl Draft {
    fn end_block(&mut self) {
        if !self.commands.is_empty() {
            let (commands, output) =
                (std::mem::take(&mut self.commands).join("\n") + "\n", std::mem::take(&mut self.output));
            self.text += &format!("\n{}\n{}", fenced("hanoi", &commands), fenced("output", &output));
        }
    }
}

pub fn record(session: &mut Session, args: &mut Args) -> Result<Notice> {
    let name = args.file()?.text;
    if !name.to_ascii_lowercase().ends_with(".md") {
        return Err(Kind::Syntax
            .error("A lesson's name must end in .md.")
            .hint("For example: `record week1.md`."));
    }
    limits::RECORDED_COMMANDS.check(session.typed.0.len())?;
    let path = session.shell.context.files.locate(name);
    let id = Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let seed = session.settings.seed;
    let mut draft = Draft {
        text: format!("---\nid: {id}\nformat: {FORMAT}\nseed: {seed}\n---\n\n# {id}\n"),
        ..Draft::default()
    };
    let lesson = Lesson {
        title: id.clone(),
        id,
        origin: name.into(),
        folder: path.parent().map(Into::into),
        seed,
        blocks: Vec::new(),
    };
    let player = Player { style: Style::default(), ..session.player(lesson) }.without_writing();
    let (mut shell, mut recorded, mut left_out) = (player.demo_shell(), 0usize, Vec::new());
    for item in &session.typed.0 {
        match item {
            Item::Comment(prose) => {
                draft.end_block();
                draft.text += &format!("\n{}\n", prose.trim_start_matches(['`', '~']));
            }
            Item::Command(text) => {
                let demo = Demo {
                    commands: Script { text: text.clone(), line: 1 },
                    keeps_going: false,
                    output: None,
                };
                let (mut after, mut transcript) = (shell.clone(), Transcript::new(Screen::PLAIN));
                let ran = player.demo(&demo, &mut after, &mut transcript, Voice::Text);
                session.shell.context.cancel.check()?;
                let printed = transcript.into_text();
                if let Err(stop) = ran {
                    left_out.push((text.as_str(), stop.into_error().kind));
                    continue;
                }
                if draft.commands.len() == COMMANDS_IN_A_BLOCK
                    || draft.output.lines().count() + printed.lines().count() > limits::BLOCK_LINES.max
                {
                    draft.end_block();
                }
                draft.commands.push(text.clone());
                draft.output += &printed;
                (shell, recorded) = (after, recorded + 1);
            }
        }
    }
    draft.end_block();
    if recorded == 0 {
        return Err(Kind::State
            .error("There is nothing to record yet.")
            .hint("Type the lesson's commands first, and `record FILE` last."));
    }
    session.shell.context.files.write(name, draft.text.as_bytes(), "empty", |_| false)?;
    let missing = left_out.first().map(|(first, kind)| {
        let reason = match kind {
            Kind::Io => "a lesson looks for files beside itself",
            Kind::Locked => "a lesson may not write files",
            _ => "it fails in a lesson",
        };
        let count = counted(left_out.len(), "command");
        format!(
            " {count} had to be left out, which may change later output: `{}`, because {reason}.",
            excerpt(first)
        )
    });
    let text = format!(
        "Wrote {} to {name}. Add prose and tasks, then run `hanoi check {name}`.{}",
        counted(recorded, "command"),
        missing.unwrap_or_default()
    );
    Ok(Notice::new(
        text,
        Summary::of("file", name)
            .with("commands", recorded)
            .list("left_out", left_out.into_iter().map(|(text, _)| text)),
    ))
}
