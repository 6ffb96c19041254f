//! Neighbour lists, the chart of layers, and a lesson's tasks.

use super::sheet::Sheet;
use super::table::widest;
use crate::base::markup::{Line, Role};
use crate::base::text::commas;
use crate::formats::status::Status;
use crate::graph::Graph;
use crate::render::Style;
use crate::render::block::TaskRow;
use crate::render::names::neighbour_list;

impl Sheet {
    /// Every node with its neighbours, in as many columns as fit.
    pub fn neighbour_lists(&mut self, graph: &Graph) {
        let entries: Vec<Line> = graph.nodes().map(|node| neighbour_list(graph, node)).collect();
        let width = widest(&entries) + 3;
        let column_count = match self.style {
            Style::Words => 1,
            _ => (self.screen.width / (width + 2)).clamp(1, 3),
        };
        let mut columns = Vec::new();
        for column in entries.chunks(entries.len().div_ceil(column_count).max(1)) {
            columns.push(column.iter().map(|entry| entry.clone().padded(width)).collect());
        }
        self.side_by_side(&columns);
    }

    pub fn chart(&mut self, sizes: &[usize], largest: usize) {
        let room = if self.style == Style::Words { 0 } else { self.screen.prose_width().saturating_sub(22) };
        let unit = if self.screen.has_color { "█" } else { "#" };
        self.line(Line::of(Role::Faint, "distance     nodes"));
        for (distance, &size) in sizes.iter().enumerate() {
            let bar = unit.repeat((size * room.min(largest * 4)).div_ceil(largest));
            let figures = Line::plain(format!("{distance:>8} {:>9}  ", commas(size)));
            self.line(figures.with(Role::Number, bar).trimmed());
        }
    }

    /// One line for each task, with its question cut to fit.
    pub fn tasks(&mut self, tasks: &[TaskRow]) {
        let widest_id = tasks.iter().map(|task| Line::plain(&task.id).width()).max().unwrap_or(0);
        let room = self.screen.width.saturating_sub(widest_id + "> 1    skipped  ...".len());
        let mut rows = Vec::new();
        for (number, task) in (1..).zip(tasks) {
            let mark = if task.is_open { '>' } else { ' ' };
            let role = match task.status {
                Status::Done | Status::Written => Role::Good,
                Status::Skipped => Role::Warning,
                Status::Open => Role::Plain,
            };
            let lines = Line::plain(&task.ask).wrapped(room);
            let ask = lines[0].clone().with(Role::Faint, if lines.len() > 1 { "..." } else { "" });
            rows.push(vec![
                Line::plain(format!("{mark}{number:>2}")),
                Line::of(Role::Command, &task.id),
                Line::of(role, task.status.name()),
                ask,
            ]);
        }
        self.table(&[], &rows);
    }
}
