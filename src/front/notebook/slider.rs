//! The frames of a trace or an animation, made beforehand, so that a slider works with no shell behind it.

use std::collections::VecDeque;
use std::iter::successors;

use maud::{Markup, html};
use num_bigint::BigUint;

use super::html::Slider;
use crate::base::markup::{Line, Role};
use crate::base::text::commas;
use crate::engine::table::TABLE;
use crate::render::block_writer::blocks_of;
use crate::render::html::{Formatter, InView, picture};
use crate::render::{Audience, Block, Shown, Style, View};
use crate::session::{Session, panes, rules};
use crate::syntax::Args;
use crate::topics::stepping::trace;
use crate::topics::{Shell, Verb};

/// A notebook is saved with its outputs, so a long run gets a slider over only a part of it.
const MOST_FRAMES: usize = 400;
const MOST_BYTES: usize = 4_000_000;
const TRACE_PAUSE_MS: u128 = 700;

/// `None` unless the block is an animation that is short enough.
pub fn of_animation(shown: &Shown) -> Option<Markup> {
    let Block::Animation(animation) = &shown.block else { return None };
    if animation.plan.length() >= BigUint::from(MOST_FRAMES) {
        return None;
    }
    let mut frames = Frames::default();
    for (made, board) in animation.frames() {
        let caption = made.map_or_else(|| "At the start".into(), |made| made.to_string());
        let blocks = [Block::Paragraph(Line::of(Role::Strong, caption)), Block::Board(board)];
        let frame = Formatter::default().blocks(&blocks.map(|block| Shown { block, style: shown.style }));
        if !frames.make_room(&frame) {
            return None;
        }
        frames.html.push_back(frame);
    }
    let (shown, pause_ms) = (frames.html.len() - 1, animation.pause.as_millis());
    Some(Slider { frames: frames.html.into(), shown, pause_ms }.to_html())
}

/// `reply` is the open trace as it stands. The other frames are made on a copy of the shell.
pub fn of_trace(reply: &[Shown], session: &Session) -> Markup {
    let may_step = rules::check_allowed(session, TABLE.entry(Verb::Step), &Args::of("")).is_ok();
    let Some(trace) = session.shell.activity().filter(|_| may_step) else {
        return Formatter::default().blocks(reply);
    };
    let (events, at, mut shell) = (trace.subject.events(), &trace.at, session.shell.clone());
    let present = frame(reply, &shell, session);
    let mut frames = Frames { bytes: present.0.len(), html: VecDeque::from([present]) };

    // What is to come matters more, so it has the first claim on the room.
    let later = successors(Some(at + 1u8), |event| Some(event + 1u8)).take_while(|event| *event <= events);
    for event in later {
        let Some(frame) = frame_at(&event, &mut shell, session).filter(|frame| frames.make_room(frame))
        else {
            break;
        };
        frames.html.push_back(frame);
    }
    let (mut first, mut shown) = (at.clone(), 0);
    while first > BigUint::ZERO {
        let earlier = frame_at(&(&first - 1u8), &mut shell, session);
        let Some(frame) = earlier.filter(|frame| frames.make_room(frame)) else { break };
        frames.html.push_front(frame);
        (first, shown) = (first - 1u8, shown + 1);
    }

    let last = &first + frames.html.len() - 1u8;
    let note = (first > BigUint::ZERO || last < events).then(|| {
        let (first, last) = (commas(first), commas(last));
        let note = format!("The slider covers steps {first} to {last}. `step to N` gives one from step N.");
        Shown { block: Block::Paragraph(Line::prose(Role::Faint, note)), style: Style::default() }
    });
    let slider = Slider { frames: frames.html.into(), shown, pause_ms: TRACE_PAUSE_MS };
    html! { (slider.to_html()) (Formatter::default().blocks(note.as_slice())) }
}

#[derive(Default)]
struct Frames {
    html: VecDeque<Markup>,
    bytes: usize,
}

impl Frames {
    /// Counts a frame in, and says whether it fits.
    fn make_room(&mut self, frame: &Markup) -> bool {
        self.bytes += frame.0.len();
        self.html.len() < MOST_FRAMES && self.bytes <= MOST_BYTES
    }
}

/// `None` once the notebook has asked for a stop.
fn frame_at(event: &BigUint, shell: &mut Shell, session: &Session) -> Option<Markup> {
    shell.context.cancel.check().ok()?;
    let stepped = trace::step_to(shell, &mut Args::of(&event.to_string())).ok()?;
    let reply = blocks_of(Audience::File, shell.style, |writer| stepped.show(writer));
    Some(frame(&reply, shell, session))
}

/// The words of a reply, beside the figure of the stage as it is in `shell`.
fn frame(reply: &[Shown], shell: &Shell, session: &Session) -> Markup {
    let words = |in_view| Formatter { in_view, ..Formatter::default() }.blocks(reply);
    let trace = shell.activity().filter(|_| shell.style != Style::Words);
    let pane = trace.and_then(|trace| panes::contents(trace.pane(), shell, session.task.as_ref()));
    match pane.and_then(|pane| pane.figure_beside_text()) {
        Some(figure) => html! {
            div.beside { div.words { (words(InView::Graph)) } (picture(&figure)) }
        },
        None => words(InView::Nothing),
    }
}
