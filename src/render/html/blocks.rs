//! Each kind of block as HTML.

use super::image::Image;
use super::inline::{fault, line};
use super::prose::{self, Medium};
use crate::base::Files;
use crate::base::markup::{Line, Role};
use crate::base::text::commas;
use crate::hanoi::Position;
use crate::render::block::{Animation, CallStack, Code, Table, TaskRow};
use crate::render::escape::escaped;
use crate::render::figure::Picture;
use crate::render::names::neighbour_list;
use crate::render::text::{self, Screen};
use crate::render::{Block, Shown, Style, svg};
use crate::topics::search::NamedGraph;
use crate::topics::towers::play::Board;

const SHOWN_CALLS: usize = 10;
/// An item's label that is padded to this width is a heading in a column, and not a marker.
const HEADING_WIDTH: usize = 10;

/// What a front end keeps on screen anyway, and so need not be drawn again in a reply.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct InView {
    /// With the stack and the code, or the graph.
    pub board: bool,
    pub task: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Formatter<'a> {
    pub in_view: InView,
    /// Where the images in prose are.
    pub files: Option<&'a Files>,
}

impl Formatter<'_> {
    pub fn blocks(&self, blocks: &[Shown]) -> String {
        blocks.iter().map(|shown| self.block(shown)).collect()
    }

    pub fn block(&self, shown: &Shown) -> String {
        let (style, is_staged) = (shown.style, self.in_view.board);
        match &shown.block {
            Block::Gap => r#"<div class="gap"></div>"#.into(),
            Block::Paragraph(text) => format!("<p>{}</p>", line(text)),
            Block::Item { label, body } => item(label, body),
            Block::Row(text) => format!(r#"<p class="row">{}</p>"#, line(text)),
            Block::Markdown(text) => self.markdown(text),
            Block::Typed(command) => {
                let lines: Vec<String> = command.lines().map(escaped).collect();
                format!(r#"<p class="typed">{}</p>"#, lines.join("\n"))
            }
            Block::Table(contents) => table(contents),
            Block::Chart { sizes, largest } => chart(sizes, *largest),
            Block::Tasks(rows) => tasks(rows),
            Block::TaskDetails(_) if self.in_view.task => String::new(),
            Block::Moment(_) if is_staged => String::new(),
            Block::Editor => String::new(),
            Block::TaskDetails(blocks) | Block::Moment(blocks) => self.blocks(blocks),
            Block::Fault(error) => fault(error),
            Block::Code(_) if is_staged => String::new(),
            Block::Code(contents) | Block::Source(contents) => code(contents),
            Block::Stack(calls) => stack(calls),
            Block::Figure(picture) => figure(&svg::draw(picture)),
            Block::Neighbours(named) if is_staged || style == Style::Words => neighbours(named),
            Block::Neighbours(named) => {
                figure(&svg::of_block(shown).unwrap_or_default()) + &neighbours(named)
            }
            Block::Drawing(_) if is_staged => String::new(),

            Block::Rows(_) => as_text(shown),
            _ if style == Style::Words => as_text(shown),
            Block::Drawing(_) => figure(&svg::of_block(shown).unwrap_or_default()),
            Block::Case(named) | Block::Lit(named, _) => {
                figure(&svg::draw(&Picture::Graph(named.clone(), Vec::new())))
            }
            Block::Tree(activity) => figure(&svg::draw(&Picture::Tree(activity.clone()))),
            Block::Picture(picture) => figure(&svg::draw(picture)),
            _ if style == Style::Classic => as_text(shown),
            Block::Board(board) | Block::Animation(Animation { end: board, .. }) if is_staged => {
                spoken(board)
            }
            Block::Paused { .. } if is_staged => String::new(),
            Block::Paused { position, stack: calls } | Block::Crashed { position, stack: calls } => {
                format!(r#"<div class="beside">{}{}</div>"#, position_figure(position), stack(calls))
            }
            Block::Board(_) | Block::Boards(_) | Block::Animation(_) => {
                figure(&svg::of_block(shown).unwrap_or_default())
            }
        }
    }

    fn markdown(&self, text: &str) -> String {
        let html = prose::to_html(text, Medium::Screen, &mut |address| Image::read(address, self.files).ok());
        // Only images can take prose past its limit.
        let html = html.unwrap_or_else(|_| prose::paragraph(text, Medium::Screen));
        maud::html! { div.prose { (html) } }.into_string()
    }
}

/// As the terminal shows it.
pub fn as_text(shown: &Shown) -> String {
    let lines: Vec<String> = text::lines(shown, Screen::PLAIN).iter().map(line).collect();
    format!(r#"<pre tabindex="0">{}</pre>"#, lines.join("\n"))
}

/// A board that is in view already is only put into words, for a screen reader.
fn spoken(board: &Board) -> String {
    let in_words = Shown { block: Block::Board(board.clone()), style: Style::Words };
    let mut lines = text::lines(&in_words, Screen { width: 10_000, ..Screen::PLAIN });
    let status = lines.pop().unwrap_or_default();
    format!(r#"<p class="spoken">{}</p><p>{}</p>"#, line(&Line::joined(lines, " ")), line(&status))
}

fn figure(svg: &str) -> String {
    format!("<figure>{svg}</figure>")
}

fn position_figure(position: &Position) -> String {
    let boards = Shown { block: Block::Boards(vec![("", position.clone())]), style: Style::Color };
    figure(&svg::of_block(&boards).unwrap_or_default())
}

fn item(label: &Line, body: &Line) -> String {
    let class = if label.width() >= HEADING_WIDTH { "item headed" } else { "item" };
    let label = label.clone().unindented().trimmed();
    format!(r#"<p class="{class}"><span>{}</span> <span>{}</span></p>"#, line(&label), line(body))
}

fn table(Table { headings, rows }: &Table) -> String {
    let heading = |text: &String| match text.is_empty() {
        true => "<td></td>".to_string(),
        false => format!("<th>{}</th>", escaped(text)),
    };
    let mut html = String::from("<table>");
    if !headings.is_empty() {
        html += &format!("<thead><tr>{}</tr></thead>", headings.iter().map(heading).collect::<String>());
    }
    html += "<tbody>";
    for row in rows {
        let cells: String = row.iter().map(|cell| format!("<td>{}</td>", line(cell))).collect();
        html += &format!("<tr>{cells}</tr>");
    }
    html + "</tbody></table>"
}

fn chart(sizes: &[usize], largest: usize) -> String {
    let mut html =
        String::from(r#"<table class="chart"><tr><th>distance</th><th colspan="2">nodes</th></tr>"#);
    for (distance, &size) in sizes.iter().enumerate() {
        let percent = (100 * size).div_ceil(largest);
        let bar = format!(r#"<svg aria-hidden="true"><rect width="{percent}%" height="100%" rx="2"/></svg>"#);
        html += &format!("<tr><td>{distance}</td><td>{}</td><td>{bar}</td></tr>", commas(size));
    }
    html + "</table>"
}

fn tasks(rows: &[TaskRow]) -> String {
    let mut html = String::from(r#"<ol class="tasks">"#);
    for TaskRow { id, is_open, status, ask } in rows {
        let (status, current) = (status.name(), if *is_open { r#" aria-current="step""# } else { "" });
        html += &format!(
            r#"<li{current}><code>{}</code> <span class="status {status}">{status}</span> {}</li>"#,
            escaped(id),
            escaped(ask)
        );
    }
    html + "</ol>"
}

fn code(code: &Code) -> String {
    let mut html = format!(r#"<ol class="code" start="{}">"#, code.first_number);
    for (number, (text, comment)) in (code.first_number..).zip(&code.lines) {
        let current = if code.current.contains(&number) { r#" aria-current="step""# } else { "" };
        let comment = if comment.is_empty() {
            String::new()
        } else {
            line(&Line::of(Role::Faint, format!("# {comment}")))
        };
        html += &format!("<li{current}><span>{}</span> {comment}</li>", escaped(text));
    }
    html + "</ol>"
}

fn stack(stack: &CallStack) -> String {
    let calls: String =
        stack.folded(SHOWN_CALLS).iter().map(|call| format!("<li>{}</li>", line(call))).collect();
    format!(r#"<div class="stack"><p class="faint">{}</p><ul>{calls}</ul></div>"#, CallStack::HEADING)
}

fn neighbours(NamedGraph { graph, .. }: &NamedGraph) -> String {
    let lists: String =
        graph.nodes().map(|node| format!("<li>{}</li>", line(&neighbour_list(graph, node)))).collect();
    format!(r#"<ul class="neighbours" aria-label="Each node's neighbours">{lists}</ul>"#)
}
