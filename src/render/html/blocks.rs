//! Each kind of block as HTML.

use maud::{Markup, html};

use super::card;
use super::formatter::{Formatter, InView};
use super::image::Image;
use super::inline::line;
use super::prose::{self, Medium};
use super::text::Text;
use crate::base::markup::{Line, Role};
use crate::base::text::commas;
use crate::graph::Graph;
use crate::render::block::{Animation, CallStack, Code, InText, Table, TaskRow};
use crate::render::figure::{Board, Drawing, Figure};
use crate::render::names::neighbour_list;
use crate::render::text::{self, Screen};
use crate::render::{Block, Shown, Style, svg};

const SHOWN_CALLS: usize = 10;
/// An item's label that is padded to this width is a heading in a column, and not a marker.
const HEADING_WIDTH: usize = 10;

impl Formatter<'_> {
    pub fn blocks(&self, blocks: &[Shown]) -> Markup {
        html! { @for shown in blocks { (self.block(shown)) } }
    }

    pub fn block(&self, shown: &Shown) -> Markup {
        let has_stage = self.in_view == InView::Stage;
        match &shown.block {
            Block::Gap => html! { div.gap {} },
            Block::Paragraph(text) => self.paragraph(text),
            Block::Verdict { role, heading, reasons } => {
                self.paragraph(&Line::led(*role, heading, reasons.clone()))
            }
            Block::Item { label, body } => self.item(label, body),
            Block::Row(text) => html! { p.row { (line(text)) } },
            Block::Rows(_) => as_text(shown),
            Block::Markdown(text) => self.markdown(text),
            Block::Typed(command) if self.card.is_some() => {
                html! { @if let Some(value) = card::value_in(command) { p { code { (Text(value)) } } } }
            }
            Block::Typed(command) => {
                html! { p.typed { (broken(command.lines().map(|each| html! { (Text(each)) }))) } }
            }
            Block::Table(contents) => table(contents),
            Block::Code(contents) => code(contents),
            Block::Chart { sizes, largest } => chart(sizes, *largest),
            Block::Tasks(rows) => tasks(rows),
            Block::Stack(calls) => stack(calls),
            Block::Neighbours(graph) => neighbours(graph),
            Block::Fault(error) => self.fault(error),
            Block::TaskDetails(_) if has_stage || self.in_view == InView::Task => html! {},
            Block::OnStage(_) if has_stage => html! {},
            Block::TaskDetails(blocks) | Block::OnStage(blocks) | Block::Narration(blocks) => {
                self.blocks(blocks)
            }
            Block::Figure(figure, in_text) => match figure.drawing {
                Drawing::Graph(..) if self.in_view == InView::Graph => html! {},
                _ if *in_text == InText::Nothing => picture(figure),
                Drawing::Boards(_) if shown.style != Style::Color => as_text(shown),
                _ if shown.style == Style::Words => as_text(shown),
                _ => picture(figure),
            },
            // The other blocks are boards, which only the usual style draws as pictures.
            _ if shown.style != Style::Color => as_text(shown),
            Block::Board(board) | Block::Animation(Animation { end: board, .. }) => match has_stage {
                true => spoken(board),
                false => picture(&Drawing::Board(board.clone()).into()),
            },
            Block::Paused { .. } if has_stage => html! {},
            Block::Paused { position, stack: calls } | Block::Crashed { position, stack: calls } => {
                let board = Drawing::Boards(vec![("", position.clone())]);
                html! { div.beside { (picture(&board.into())) (stack(calls)) } }
            }
        }
    }

    fn markdown(&self, text: &str) -> Markup {
        let medium = self.card.map_or(Medium::Screen, Medium::Card);
        let html = prose::to_html(text, medium, &mut |address| Image::read(address, self.files).ok());
        // Only images can take prose past its limit.
        let html = html.unwrap_or_else(|_| prose::paragraph(text, medium));
        html! { div.prose { (html) } }
    }

    fn item(&self, label: &Line, body: &Line) -> Markup {
        html! {
            p.item.headed[label.width() >= HEADING_WIDTH] {
                span { (line(&label.clone().unindented().trimmed())) } " " span { (self.line(body)) }
            }
        }
    }
}

/// For an element that keeps its line breaks.
fn broken(lines: impl Iterator<Item = Markup>) -> Markup {
    html! { @for (index, each) in lines.enumerate() { @if index > 0 { "\n" } (each) } }
}

/// As the terminal shows it.
pub fn as_text(shown: &Shown) -> Markup {
    let lines = text::lines(shown, Screen::PLAIN);
    html! { @if !lines.is_empty() { pre tabindex="0" { (broken(lines.iter().map(line))) } } }
}

/// A board that is in view already is only put into words, for a screen reader.
fn spoken(board: &Board) -> Markup {
    let in_words = Shown { block: Block::Board(board.clone()), style: Style::Words };
    let mut lines = text::lines(&in_words, Screen { width: 10_000, ..Screen::PLAIN });
    let status = lines.pop().unwrap_or_default();
    html! { p.spoken { (line(&Line::joined(lines, " "))) } p { (line(&status)) } }
}

pub fn picture(figure: &Figure) -> Markup {
    html! { figure { (svg::draw(figure).markup) } }
}

fn table(Table { headings, rows }: &Table) -> Markup {
    html! {
        table {
            @if !headings.is_empty() {
                thead { tr { @for text in headings { @if text.is_empty() { td {} } @else { th { (Text(text)) } } } } }
            }
            tbody { @for row in rows { tr { @for cell in row { td { (line(cell)) } } } } }
        }
    }
}

fn chart(sizes: &[usize], largest: usize) -> Markup {
    html! {
        table.chart {
            tr { th { "distance" } th colspan="2" { "nodes" } }
            @for (distance, &size) in sizes.iter().enumerate() {
                @let percent = (100 * size).div_ceil(largest);
                tr {
                    td { (distance) }
                    td { (commas(size)) }
                    td { svg aria-hidden="true" { rect width={ (percent) "%" } height="100%" rx="2" {} } }
                }
            }
        }
    }
}

fn tasks(rows: &[TaskRow]) -> Markup {
    html! {
        ol.tasks {
            @for TaskRow { id, is_open, status, ask } in rows {
                li aria-current=[is_open.then_some("step")] {
                    code { (Text(id)) } " " span.status.(status.name()) { (status.name()) } " " (Text(ask))
                }
            }
        }
    }
}

fn code(code: &Code) -> Markup {
    html! {
        ol.code.commented[code.needs_comments] start=(code.first_number) {
            @for (number, (text, comment)) in (code.first_number..).zip(&code.lines) {
                li aria-current=[code.current.contains(&number).then_some("step")] {
                    span { (Text(text)) } " "
                    @if !comment.is_empty() { (line(&Line::of(Role::Faint, format!("# {comment}")))) }
                }
            }
        }
    }
}

fn stack(stack: &CallStack) -> Markup {
    html! {
        div.stack {
            p.faint { (CallStack::HEADING) }
            ul { @for call in stack.folded(SHOWN_CALLS) { li { (line(&call)) } } }
        }
    }
}

fn neighbours(graph: &Graph) -> Markup {
    html! {
        ul.neighbours aria-label="Each node's neighbours" {
            @for node in graph.nodes() { li { (line(&neighbour_list(graph, node))) } }
        }
    }
}
