//! `versions` and `recover`: the way back to code, or a written answer, that something newer has replaced.

use std::cmp::Reverse;
use std::rc::Rc;

use serde::Serialize;

use super::changes::replace;
use super::{editor_files, offers};
use crate::base::markup::{Line, Role};
use crate::base::order::sorted_by;
use crate::base::text::counted;
use crate::base::{Kind, Result};
use crate::course::taking::attempt::attempt;
use crate::course::taking::recall;
use crate::formats::evidence::{Attempt, Evidence};
use crate::formats::programs::PlaceCode;
use crate::formats::stamp::Stamp;
use crate::formats::time::Zone;
use crate::formats::work::TaskWork;
use crate::render::{Block, BlockWriter, Report, Summary, View, block};
use crate::session::{Session, Turn};
use crate::syntax::merge::{self, Contents};
use crate::syntax::{Args, borrowed};
use crate::topics::command::Reply;
use crate::topics::python::program::{CodeChange, Functions};

const SHOWN_AT_ONCE: usize = 10;

/// It is read by serialising it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Versions {
    is_code: bool,
    /// The live one, if it is a written answer.
    answer: Option<String>,
    /// Newest first.
    earlier: Vec<Earlier>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Earlier {
    number: usize,
    text: String,
    /// When it was made, whether it passed, and where it is from, as far as those are known.
    about: String,
}

impl Versions {
    pub(crate) fn of(session: &Session) -> Versions {
        let is_code = !session.wants_words();
        let zone = Zone(session.shell.context.clock.as_deref());
        let found = if is_code { earlier_code(session) } else { earlier_answers(session) };
        let numbered = |(number, (text, stamp, remark)): (usize, FoundVersion)| {
            let about = Vec::from_iter(stamp.time().map(|time| time.local(zone)).into_iter().chain(remark));
            Earlier { number, text, about: about.join(", ") }
        };
        let answer = session.written_answer();
        Versions { is_code, answer, earlier: (1..).zip(found).map(numbered).collect() }
    }
}

/// A text, its stamp, and any remark on it.
type FoundVersion = (String, Stamp, Option<String>);

fn earlier_answers(session: &Session) -> Vec<FoundVersion> {
    let (Some(all), Some(open)) = (session.work_on_task(), &session.task) else { return Vec::new() };
    let newest_first = |work: &TaskWork, remark: Option<String>| {
        let found = |each: &Attempt| Some((each.written()?.to_string(), each.time, remark.clone()));
        sorted_by(work.attempts.iter().rev().filter_map(found), |(_, stamp, _)| Reverse(*stamp))
    };
    let to_another = |work: &TaskWork| {
        newest_first(work, Some(format!("in answer to another wording: {}", work.wording.replace('\n', " "))))
    };
    let own = newest_first(&open.task.own_part_of(all), None).into_iter().skip(1);
    own.chain(open.task.others_in(all).flat_map(to_another)).collect()
}

/// A function is never borrowed by its own task, so one that was written somewhere else is offered here.
fn earlier_code(session: &Session) -> Vec<FoundVersion> {
    let right_attempts =
        session.work_on_task().into_iter().flat_map(TaskWork::wordings).flat_map(TaskWork::right_attempts);
    let passed: Vec<Contents> = right_attempts
        .filter_map(
            |right| if let Evidence::Code(code) = &right.evidence { Some(&code.source) } else { None },
        )
        .map(|source| Contents::of(borrowed::own_code(source)))
        .collect();
    let own = session.programs().and_then(|programs| programs.get(&session.code_place()));
    let mut found = Vec::new();
    for version in own.map_or(&[][..], PlaceCode::earlier) {
        let contents = Contents::of(&version.text);
        let has_passed = passed.iter().any(|right| contents.differences(right).is_empty());
        found.push((version.text.clone(), version.time, has_passed.then(|| "passed".into())));
    }
    let Some(name) = session.judged_function() else { return found };
    for (place, code) in offers::elsewhere(session) {
        let text = merge::needed(code.text().unwrap_or_default(), |part, _| part.key == name);
        let is_in = |other: &str| Contents::of(&text).is_within(&Contents::of(other));
        if !is_in(session.code_to_edit()) && !found.iter().any(|(listed, ..)| is_in(listed)) {
            found.push((text, code.time_of(name), Some(format!("from {}", place.name()))));
        }
    }
    found
}

impl Report for Versions {
    fn summary(&self) -> Summary {
        let entry = |Earlier { number, text, about }: &Earlier| {
            Summary::of("number", *number).with("text", text.as_str()).with("about", about.as_str())
        };
        Summary::default().list("versions", self.earlier.iter().map(entry))
    }
}

impl View for Versions {
    fn show(&self, writer: &mut BlockWriter) {
        if let Some(answer) = &self.answer {
            show_lines(writer, Line::of(Role::Heading, "Your answer now: "), answer);
        }
        for Earlier { number, text, about } in self.earlier.iter().take(SHOWN_AT_ONCE) {
            let about = if about.is_empty() { String::new() } else { format!(" ({about})") };
            writer.paragraph(Line::of(Role::Heading, format!("Version {number}")).with(Role::Faint, about));
            match self.is_code {
                true => writer.add(Block::Code(block::Code::whole(text))),
                false => show_lines(writer, Line::default(), text),
            }
            writer.gap();
        }
        let Some(first) = self.earlier.first() else {
            return writer.say(format!("{} has no earlier versions.", self.subject()));
        };
        let older =
            self.earlier.get(SHOWN_AT_ONCE).map(|next| format!(" `versions {}` goes on.", next.number));
        let advice =
            format!("`recover {0}` brings back version {0}, and keeps what you have now.", first.number);
        writer.tell(Role::Faint, advice + &older.unwrap_or_default());
    }

    fn is_long_read(&self) -> bool {
        true
    }
}

fn show_lines(writer: &mut BlockWriter, mut opening: Line, words: &str) {
    for line in words.lines() {
        writer.paragraph(std::mem::take(&mut opening).with(Role::Plain, line.replace('\t', " ")));
    }
}

impl Versions {
    fn subject(&self) -> &'static str {
        if self.is_code { "This code" } else { "This answer" }
    }

    /// Leaves out those before the one that `args` numbers.
    fn from(mut self, args: &mut Args) -> Result<Versions> {
        let (number, span) = args.take_count("a version's number")?;
        args.end()?;
        let count = self.earlier.len();
        match usize::try_from(number).ok().filter(|number| (1..=count).contains(number)) {
            Some(number) => Ok(Versions { earlier: self.earlier.split_off(number - 1), ..self }),
            None => Err(Kind::State
                .error(format!("{} has {}.", self.subject(), counted(count, "earlier version")))
                .hint("`versions` lists them.")
                .at(span)),
        }
    }
}

pub fn versions(turn: &mut Turn, args: &mut Args) -> Result<Versions> {
    editor_files::catch_up(turn)?;
    let versions = Versions::of(turn.session);
    if args.is_empty() { Ok(versions) } else { versions.from(args) }
}

pub fn recover(turn: &mut Turn, args: &mut Args) -> Result<Rc<dyn Reply>> {
    editor_files::catch_up(turn)?;
    let mut versions = Versions::of(turn.session).from(args)?;
    let Earlier { number, text, .. } = versions.earlier.swap_remove(0);
    if !versions.is_code {
        return attempt(turn, Evidence::Written(text), None);
    }
    replace(turn, &text)?;
    recall::note_slip(turn)?;
    Ok(Rc::new(Functions { change: CodeChange::Recovered(number), source: text }))
}
