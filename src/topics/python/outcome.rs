//! A student's code, and what a call of it came to.

use super::call::Called;
use super::program::{CodeChange, Functions};
use super::run::ILLEGAL_MOVE;
use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted, excerpt, listed};
use crate::formats::python::{CallOutcome, Recording};
use crate::render::block::Code;
use crate::render::stage::PaneKind;
use crate::render::{Block, Page, View};
use crate::syntax::borrowed::sections;

impl View for Functions {
    fn show(&self, page: &mut Page) {
        let names = self.names();
        let all = if names.is_empty() { "no functions".into() } else { listed(names, "and") };
        match &self.change {
            CodeChange::Defined(names, left_file) => {
                page.say(match &names[..] {
                    [] => "That is now part of your code.".into(),
                    [only] => format!("Defined {only}. Run it with `call {only}(...)`."),
                    _ => format!("Defined {}. Run one with `call NAME(...)`.", listed(names, "and")),
                });
                if let Some(file) = left_file {
                    page.tell(
                        Role::Faint,
                        format!("Your code is now a copy of {file}, which is not read again."),
                    );
                }
            }
            CodeChange::Loaded(file) => {
                page.say(format!("{file} defines {all}. It is read again before each run."))
            }
            CodeChange::Edited => {
                page.say(format!("Your code defines {all}."));
            }
            CodeChange::NotYetEdited => {
                page.say(format!("Your code defines {all}. Nothing has changed yet."));
                page.tell(Role::Faint, "If your editor is still open, save there, and go on here.");
            }
            CodeChange::Recovered(number) => {
                page.say(format!("Version {number} is back. What it replaced is now among the `versions`."));
                page.add(Block::Code(Code::whole(&self.source)));
            }
            CodeChange::None(others) => {
                match self.source.is_empty() {
                    true => page.say(
                        "You have no code here yet. Type `def` and a function, or `python FILE`, or `edit`.",
                    ),
                    false => page.add(Block::Code(Code::whole(&self.source))),
                }
                if !others.is_empty() {
                    let names = listed(others, "and");
                    page.tell(Role::Faint, format!("From your other code, you can also call {names}."));
                }
            }
        }
    }

    fn pane(&self) -> Option<PaneKind> {
        matches!(self.change, CodeChange::Edited | CodeChange::Recovered(_)).then_some(PaneKind::Code)
    }
}

/// Names what a run of this source took from elsewhere.
pub fn show_borrowed(page: &mut Page, source: &str) {
    let given = sections(source).into_iter().flat_map(|section| section.gives);
    let names: Vec<String> = given.map(|name| format!("`{}`", name.replace('*', "import *"))).collect();
    if !names.is_empty() {
        page.tell(Role::Faint, format!("Borrowed from your other code: {}.", listed(names, "and")));
    }
}

impl View for Called {
    fn show(&self, page: &mut Page) {
        show_outcome(page, &self.run.recording);
        if let Some(played) = &self.played {
            played.show(page);
        }
        let Recording { start, outcome: CallOutcome { calls, depth, raised, .. }, .. } = &self.run.recording;
        let (calls, depth) = (*calls, *depth);
        if raised.as_ref().is_some_and(|raised| raised.kind == ILLEGAL_MOVE) {
            let remedy = match self.began_part_way {
                true => ", from earlier moves. `reset` puts them back",
                false => ". `new N` gives you another tower",
            };
            page.tell(Role::Faint, format!("The disks began at \"{start}\"{remedy}."));
        }
        if calls > 1 {
            let size =
                format!("{} of your functions, at most {} deep.", counted(calls, "call"), commas(depth));
            page.tell(Role::Faint, format!("{size} `trace call` steps through them."));
        }
        show_borrowed(page, &self.run.recording.source);
    }

    fn pane(&self) -> Option<PaneKind> {
        self.played.as_ref()?.pane()
    }
}

/// What it printed, and then its value or its exception.
pub fn show_outcome(page: &mut Page, Recording { source, expression, outcome, .. }: &Recording) {
    for line in outcome.printed.lines() {
        page.row(Line::plain(line.replace('\t', "    ")));
    }
    if let Some(value) = outcome.value.as_ref().filter(|value| *value != "None" || outcome.moves.is_empty()) {
        page.paragraph(
            Line::of(Role::Name, expression).with(Role::Plain, " returns ").with(Role::Strong, value),
        );
    }
    if outcome.limit.is_some() {
        page.tell(Role::Warning, "The run goes on and on. This is as far as it is shown.");
        let values: Vec<String> = outcome
            .last_variables
            .iter()
            .filter(|(name, value)| name != value)
            .map(|(name, value)| format!("{name} = {}", excerpt(value)))
            .collect();
        if !values.is_empty() {
            page.paragraph(Line::plain(format!("When it was stopped: {}.", values.join(", "))));
        }
    }
    if let Some(raised) = &outcome.raised {
        let place = raised.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        let what = Line::of(Role::Bad, format!("{}{place}:", raised.kind));
        page.paragraph(what.with(Role::Plain, format!(" {}", raised.message)));
        match raised.line {
            Some(line) => page.add(Block::Code(Code::of_source(source, line..=line, Some(line)))),
            None if source.is_empty() => {
                page.tell(Role::Faint, "You have no code yet. Type `def` and a function, or `edit`.")
            }
            None => {}
        }
    }
}
