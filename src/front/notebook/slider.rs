//! The frames of a trace or an animation, made beforehand, so that a slider works with no shell behind it.

use std::collections::VecDeque;
use std::iter::successors;
use std::rc::Rc;

use num_bigint::BigUint;

use super::html::{self, Mark, Slider};
use crate::base::markup::{Line, Role};
use crate::base::text::commas;
use crate::engine::Engine;
use crate::engine::table::TABLE;
use crate::graph::NodeId;
use crate::render::figure::Picture;
use crate::render::html::InView;
use crate::render::{Audience, Block, Shown, Style, Transcript, View, svg};
use crate::session::rules;
use crate::syntax::Args;
use crate::topics::search::run::Standing;
use crate::topics::search::{NamedGraph, Network};
use crate::topics::stepping::{Activity, Subject, trace};
use crate::topics::{Shell, Verb};

/// A notebook is saved with its outputs, so a long run gets a slider over only a part of it.
const MOST_FRAMES: usize = 400;
const MOST_BYTES: usize = 4_000_000;
/// A larger tree would crowd out the frames.
const MOST_CALLS_IN_TREE: usize = 31;
const TRACE_PAUSE_MS: u128 = 700;

/// A block with no slider.
pub fn still(shown: &Shown, engine: &Engine) -> String {
    engine.html(shown, InView::default())
}

/// `None` unless the block is an animation that is short enough.
pub fn of_animation(shown: &Shown, engine: &Engine) -> Option<String> {
    let Block::Animation(animation) = &shown.block else { return None };
    if animation.plan.length() >= BigUint::from(MOST_FRAMES) {
        return None;
    }
    let (mut frames, mut bytes) = (Vec::new(), 0);
    for (made, board) in animation.frames() {
        let caption = made.map_or_else(|| "At the start".into(), |made| made.to_string());
        let blocks = [Block::Paragraph(Line::of(Role::Strong, caption)), Block::Board(board)];
        let html = blocks.map(|block| still(&Shown { block, style: shown.style }, engine)).concat();
        bytes += html.len();
        if bytes > MOST_BYTES {
            return None;
        }
        frames.push(html);
    }
    Some(Slider { shown: frames.len() - 1, frames, pause_ms: animation.pause.as_millis() }.to_html())
}

/// `reply` is the open trace as it stands. The other frames are made on a copy of the shell.
pub fn of_trace(reply: &[&Shown], engine: &mut Engine) -> String {
    let may_step = rules::check_allowed(engine.session(), TABLE.entry(Verb::Step), &Args::of("")).is_ok();
    let Some(trace) = engine.session().shell.activity().filter(|_| may_step).cloned() else {
        return reply.iter().map(|shown| still(shown, engine)).collect();
    };
    let mut studio =
        Studio { graph: graph_picture(&trace, engine), shell: engine.session().shell.clone(), engine };
    let (events, at) = (trace.subject.events(), &trace.at);

    // What is to come matters more, so it has the first claim on the room.
    let mut reel = Reel::of(studio.frame(reply, &trace));
    let later = successors(Some(at + 1u8), |event| Some(event + 1u8)).take_while(|event| *event <= events);
    for event in later {
        let Some(frame) = studio.frame_at(&event).filter(|frame| reel.make_room(frame)) else { break };
        reel.frames.push_back(frame);
    }
    let (mut first, mut shown) = (at.clone(), 0);
    while first > BigUint::ZERO {
        let Some(frame) = studio.frame_at(&(&first - 1u8)).filter(|frame| reel.make_room(frame)) else {
            break;
        };
        reel.frames.push_front(frame);
        (first, shown) = (first - 1u8, shown + 1);
    }

    let last = &first + reel.frames.len() - 1u8;
    let mut html = Slider { frames: reel.frames.into(), shown, pause_ms: TRACE_PAUSE_MS }.to_html();
    if first > BigUint::ZERO || last < events {
        let (first, last) = (commas(first), commas(last));
        let note = format!("The slider covers steps {first} to {last}. `step to N` gives one from step N.");
        let block = Block::Paragraph(Line::prose(Role::Faint, note));
        html += &still(&Shown { block, style: Style::default() }, engine);
    }
    html
}

struct Reel {
    frames: VecDeque<String>,
    bytes: usize,
}

impl Reel {
    fn of(frame: String) -> Reel {
        Reel { bytes: frame.len(), frames: VecDeque::from([frame]) }
    }

    /// Counts a frame in, and says whether it fits.
    fn make_room(&mut self, frame: &str) -> bool {
        self.bytes += frame.len();
        self.frames.len() < MOST_FRAMES && self.bytes <= MOST_BYTES
    }
}

/// The graph that is being searched, laid out once for all the frames. A puzzle's frames draw their own.
fn graph_picture(trace: &Activity, engine: &mut Engine) -> Option<Rc<str>> {
    let named = match &trace.subject {
        Subject::Search(search) => Some(&search.named).filter(|named| named.puzzle.is_none()),
        Subject::Call(run) => run.graph.as_ref(),
        Subject::Solver(_) => None,
    };
    let named = named.filter(|_| engine.session().shell.style != Style::Words)?;
    engine.drawings.searched(&Network::Stored(named.clone()))
}

struct Studio<'a> {
    engine: &'a Engine,
    shell: Shell,
    graph: Option<Rc<str>>,
}

impl Studio<'_> {
    /// `None` once the notebook has asked for a stop.
    fn frame_at(&mut self, event: &BigUint) -> Option<String> {
        self.shell.context.cancel.check().ok()?;
        let stepped = trace::step_to(&mut self.shell, &mut Args::of(&event.to_string())).ok()?;
        let said = Transcript::of(Audience::File, self.shell.style, |page| stepped.show(page)).ok()?;
        Some(self.frame(&said.blocks.iter().collect::<Vec<_>>(), &stepped.now.activity))
    }

    fn frame(&self, blocks: &[&Shown], trace: &Activity) -> String {
        let words: String = blocks.iter().map(|shown| self.block(shown)).collect();
        match self.picture(trace) {
            Some(picture) => html::with_picture(&words, &picture),
            None => words,
        }
    }

    /// Leaves out the graph, if that is beside it.
    fn block(&self, shown: &Shown) -> String {
        match &shown.block {
            Block::Moment(blocks) => blocks.iter().map(|inner| self.block(inner)).collect(),
            Block::Lit(..) if self.graph.is_some() => String::new(),
            Block::Neighbours(_) if self.graph.is_some() => {
                self.engine.html(shown, InView { board: true, task: false })
            }
            _ => still(shown, self.engine),
        }
    }

    fn picture(&self, trace: &Activity) -> Option<String> {
        match (&trace.subject, &self.graph) {
            (Subject::Search(search), Some(graph)) => {
                let Standing { seen, current, waiting } = search.standing(trace.index(), false);
                Some(marked(graph, &search.named, &seen, &waiting.unwrap_or_default(), current))
            }
            (Subject::Call(run), Some(graph)) => {
                let read = run.lit_nodes(trace.index());
                Some(marked(graph, run.graph.as_ref()?, &read, &[], read.last().copied()))
            }
            (Subject::Call(run), None) if self.shell.style != Style::Words => {
                let has_tree = (2..=MOST_CALLS_IN_TREE).contains(&run.calls.len());
                has_tree.then(|| svg::draw(&Picture::Tree(trace.clone())))
            }
            _ => None,
        }
    }
}

fn marked(
    picture: &str,
    named: &NamedGraph,
    seen: &[NodeId],
    waiting: &[NodeId],
    current: Option<NodeId>,
) -> String {
    let mark = |node: NodeId| match current == Some(node) {
        true => Mark::Current,
        false if waiting.contains(&node) => Mark::Waiting,
        false => Mark::Done,
    };
    html::marked(picture, seen.iter().map(|&node| (named.graph.name(node), mark(node))))
}
