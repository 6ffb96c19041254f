//! A command that a reply names becomes what a student would write for it in a cell, or its advice is dropped.

use super::markdown::without_commands;
use super::wording::{as_in_a_cell, is_not_in_a_cell};
use crate::base::Result;
use crate::base::markup::{Line, Piece, Role};
use crate::lesson::mixed_lines::looks_like_arrangement;
use crate::render::output::Concern;
use crate::render::stage::PaneKind;
use crate::render::{Audience, Block, Complaint, Output, Report, Shown};
use crate::syntax::lab_cell::CheckLine;

/// Advice that names one of these is given for `then`.
const RUN_AFTERWARDS: [&str; 7] = ["trace", "step", "back", "why", "values", "draw", "proof"];

const ADVICE_ON_TYPING: [&str; 4] = ["answer", "answer ANSWER", "help answer", "hint"];

/// Rewords all that passes through it.
pub struct InNotebook<'a> {
    pub output: &'a mut dyn Output,
    pub check: &'a CheckLine,
}

impl InNotebook<'_> {
    fn line(&self, line: &Line) -> Line {
        let sentences = line.sentences().into_iter().filter(|sentence| !is_about_typing(sentence));
        let mut reworded = Line::default();
        for sentence in sentences {
            let is_advice = is_advice(&sentence);
            let mut is_after_answer = false;
            for Piece { role, text } in sentence.pieces() {
                let text = text.strip_prefix(" and ").filter(|_| is_after_answer).unwrap_or(text);
                // As in "Type `answer` and the nodes".
                is_after_answer =
                    (*role, text) == (Role::Code, "answer") && reworded.to_string().ends_with("Type ");
                let first_word = text.split(' ').next().unwrap_or_default();
                match (role, text) {
                    _ if is_after_answer => {}
                    (Role::Code, "submit") => reworded.push(Role::Plain, "run the cell"),
                    (Role::Code, _) if is_advice && RUN_AFTERWARDS.contains(&first_word) => {
                        reworded.push_code(&CheckLine { then: text.into(), ..self.check.clone() }.written());
                    }
                    (Role::Code, _) => reworded.push_code(as_in_a_cell(text)),
                    _ => reworded.push(*role, text),
                }
            }
        }
        reworded.trimmed()
    }

    fn block(&self, Shown { block, style }: Shown) -> Option<Shown> {
        let all = |blocks: Vec<Shown>| blocks.into_iter().filter_map(|shown| self.block(shown)).collect();
        let block = match block {
            Block::Paragraph(line) => {
                Block::Paragraph(Some(self.line(&line)).filter(|kept| !kept.is_empty())?)
            }
            Block::Verdict { role, heading, reasons } => {
                Block::Verdict { role, heading, reasons: self.line(&reasons) }
            }
            Block::Item { label, body } => Block::Item { label, body: self.line(&body) },
            Block::Markdown(text) => Block::Markdown(without_commands(&text)),
            Block::TaskDetails(blocks) => Block::TaskDetails(all(blocks)),
            Block::OnStage(blocks) => Block::OnStage(all(blocks)),
            Block::Narration(blocks) => Block::Narration(all(blocks)),
            other => other,
        };
        Some(Shown { block, style })
    }

    /// For text whose commands are in backticks.
    fn text(&self, role: Role, text: &str) -> String {
        let piece = |Piece { role, text }: &Piece| {
            if *role == Role::Code { format!("`{text}`") } else { text.clone() }
        };
        let line = |line| self.line(&Line::prose(role, line)).pieces().iter().map(piece).collect::<String>();
        Vec::from_iter(text.lines().map(line).filter(|kept| !kept.is_empty())).join("\n")
    }
}

/// Ours is faint, which an author's words never are.
fn is_advice(sentence: &Line) -> bool {
    sentence.pieces().iter().any(|piece| piece.role == Role::Faint)
}

/// A cell's student writes the lines out instead.
fn is_arrangement(code: &str) -> bool {
    code.starts_with("answer ") && looks_like_arrangement(as_in_a_cell(code)) && code.contains('>')
}

fn is_about_typing(sentence: &Line) -> bool {
    let code = || sentence.pieces().iter().filter(|piece| piece.role == Role::Code).map(|piece| &*piece.text);
    let is_useless = |text| is_not_in_a_cell(text) || ADVICE_ON_TYPING.contains(&text);
    let opens_with_command = sentence
        .pieces()
        .first()
        .is_some_and(|first| first.role == Role::Code && is_not_in_a_cell(&first.text));
    opens_with_command
        || code().any(is_arrangement)
        || (is_advice(sentence) && (code().any(is_useless) || sentence.to_string().contains("Enter")))
}

impl Output for InNotebook<'_> {
    fn audience(&self) -> Audience {
        self.output.audience()
    }

    fn show(&mut self, block: Shown) -> Result<()> {
        self.block(block).map_or(Ok(()), |block| self.output.show(block))
    }

    fn write(&mut self, data: &str) -> Result<()> {
        self.output.write(data)
    }

    fn complain(&mut self, mut complaint: Complaint) {
        if let Concern::Error(fault) = &mut complaint.0 {
            let hint = fault.error.hint.take().map(|hint| self.text(Role::Faint, &hint));
            fault.error.hint = hint.filter(|hint| !hint.is_empty());
        }
        self.output.complain(complaint);
    }

    fn announce(&mut self, result: &dyn Report, is_frame: bool, pane: Option<PaneKind>) {
        self.output.announce(result, is_frame, pane);
    }

    fn is_full(&self) -> bool {
        self.output.is_full()
    }
}
