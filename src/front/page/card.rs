//! The card of a lesson that is in view, and what a reply has to say on it.

use serde::Serialize;
use serde_json::json;

use crate::base::markup::Role;
use crate::course::taking::cards;
use crate::engine::Engine;
use crate::engine::stage::formulas;
use crate::lesson::cards::CardKind;
use crate::render::block_writer::blocks_of;
use crate::render::html::{Formatter, InView};
use crate::render::{Audience, Block, Shown};
use crate::session::task_view::show_hints;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonCard {
    /// Changes with the card, and with each fresh instance of its task.
    key: String,
    face: CardFace,
    /// Its text, or the story of its task.
    html: String,
    can_go_back: bool,
    /// Whether what comes next is another instance of its task.
    has_another: bool,
    /// How many of the lesson's tasks come before it.
    tasks_before: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum CardFace {
    /// The engine needs something before it can go on.
    Waiting,
    Text,
    Task,
    /// A task that could not be opened.
    Broken,
    End,
}

impl LessonCard {
    pub fn of(engine: &Engine) -> Option<LessonCard> {
        let session = &engine.session;
        let (lesson, course) = (&session.lesson.as_ref()?.lesson, session.course()?);
        let (index, cards) = (cards::in_view(session), session.lesson.as_ref()?.cards());
        let face = match index.map(|index| cards[index].kind) {
            None => CardFace::Waiting,
            Some(CardKind::Text) => CardFace::Text,
            Some(CardKind::End) => CardFace::End,
            Some(CardKind::Task) if course.card.is_some() => CardFace::Broken,
            Some(CardKind::Task) => CardFace::Task,
        };
        let task = session.task.as_ref().or(session.judged_task()).filter(|_| course.card.is_none());
        let text = course.text.iter().filter(|_| index.is_some() && !cards::needs_text(session));
        let hints = blocks_of(Audience::Watcher, session.shell.style, |writer| {
            if let Some(open) = task {
                show_hints(writer, &open.instance, open.steps_of_help());
            }
        });
        // A lesson that asks nothing is there to show commands.
        let card = lesson.tasks().next().map(|_| formulas(session, None));
        let blocks = text.flat_map(|text| &text.blocks).chain(&hints);
        let before = &cards[..index.unwrap_or(0)];
        Some(LessonCard {
            key: json!([lesson.id, index, task.map(|open| open.seed)]).to_string(),
            face,
            html: blocks
                .map(|block| engine.html_by(block, Formatter { card, ..Formatter::default() }).0)
                .collect(),
            can_go_back: !before.is_empty() && course.practice.is_none(),
            has_another: course.upcoming.is_some(),
            tasks_before: before.iter().filter(|card| card.kind == CardKind::Task).count(),
        })
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CardReply {
    /// The last that it gave.
    verdict: Option<CardVerdict>,
    /// All that the stage does not show. It begins with the verdict's reasons.
    pub html: String,
    /// What the stage does show, for a screen reader.
    spoken: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CardVerdict {
    tone: VerdictTone,
    heading: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum VerdictTone {
    Right,
    Wrong,
    Neither,
}

impl CardReply {
    pub fn of(blocks: &[&Shown], engine: &Engine) -> CardReply {
        let session = &engine.session;
        let task = session.task.as_ref().or(session.judged_task());
        let formatter =
            Formatter { in_view: InView::Stage, files: None, card: Some(formulas(session, task)) };
        let (mut reply, mut reasons_given) = (CardReply::default(), String::new());
        for shown in blocks {
            match &shown.block {
                Block::Narration(told) => reply.spoken += &formatter.blocks(told).0,
                Block::Board(_) | Block::Animation(_) => reply.spoken += &formatter.block(shown).0,
                Block::Gap => {}
                Block::Verdict { role, heading, reasons } => {
                    let block = Block::Paragraph(reasons.clone());
                    reasons_given += &formatter.block(&Shown { block, style: shown.style }).0;
                    reply.verdict = Some(CardVerdict { tone: tone_of(*role), heading });
                }
                _ => reply.html += &engine.html_by(shown, formatter).0,
            }
        }
        CardReply { html: reasons_given + &reply.html, ..reply }
    }
}

fn tone_of(role: Role) -> VerdictTone {
    match role {
        Role::Good => VerdictTone::Right,
        Role::Bad => VerdictTone::Wrong,
        _ => VerdictTone::Neither,
    }
}
