//! Turns roles into colours. Only the terminal's own 16 are used, so that its theme keeps them readable.

use colored::{Color, Colorize};

use crate::base::markup::{Line, Role};

const DISKS: [Color; 6] = [Color::Red, Color::Yellow, Color::Green, Color::Cyan, Color::Blue, Color::Magenta];

pub fn paint(role: Role, text: &str) -> String {
    let painted = match role {
        Role::Plain | Role::Maths => return text.to_string(),
        Role::Disk(disk) => return paint_disk(DISKS[disk % DISKS.len()], text),
        Role::Heading => text.bold().underline(),
        Role::Strong | Role::Number => text.bold(),
        Role::Faint => text.dimmed(),
        Role::Command | Role::Code => text.cyan().bold(),
        Role::Name => text.cyan(),
        Role::Good => text.green().bold(),
        Role::Bad => text.red().bold(),
        Role::Warning => text.yellow(),
        Role::Current => text.bold().reversed(),
        Role::Hypothesis => text.magenta().bold(),
    };
    painted.to_string()
}

/// The number is cut out of the disk's own colour.
fn paint_disk(color: Color, text: &str) -> String {
    let number = text.trim_matches('█');
    let (left, right) = text.split_once(number).unwrap_or_default();
    format!("{}{}{}", left.color(color), number.color(color).reversed().bold(), right.color(color))
}

pub fn render(line: &Line, has_color: bool) -> String {
    if has_color {
        line.pieces().iter().map(|piece| paint(piece.role, &piece.text)).collect()
    } else {
        line.to_string()
    }
}
